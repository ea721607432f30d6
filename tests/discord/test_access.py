"""What the engine is told about who may be in a room, and about whom a line is for."""

import asyncio

import pytest

from tests.discord.standin.things import MANAGE_THREADS, VIEW, VIEW_AUDIT_LOG
from tests.platforms.driving import until
from wordhall.api import Barred, Message, Room, User
from wordhall.platforms import membership
from wordhall.platforms.discord.members import FRESH_SECONDS, Members

WAYS_OUT = {
    "ban": lambda world, channel, user: world.ban(channel.guild, user),
    "kick": lambda world, channel, user: world.kick(channel.guild, user),
    "timeout": lambda world, channel, user: world.time_out(channel.guild, user),
    "role": lambda world, channel, user: world.mute(channel.guild, user),
    "overwrite": lambda world, channel, user: world.deny(channel, VIEW, to=user),
}


@pytest.fixture
def general(general):
    general.denied_to_muted = VIEW
    return general


@pytest.fixture
def events(bot, monkeypatch):
    seen, submit = [], bot.platform.hall.submit
    monkeypatch.setattr(bot.platform.hall, "submit", lambda event: seen.append(event) or submit(event))
    return seen


def last_message(events):
    return [event for event in events if isinstance(event, Message)][-1]


def open_rooms(events):
    rooms = last_message(events).may_enter
    return rooms if rooms is None else {room.id for room in rooms}


def lookups(world):
    return [call for call in world.rest.calls if "/members/" in call.path]


@pytest.mark.parametrize("way", WAYS_OUT)
async def test_with_the_audit_log_every_way_out_is_known_at_once(bot, world, general, alice, events, way):
    world.grant(general.guild, world.bot, VIEW_AUDIT_LOG)
    await bot.say(alice, general, "!help")
    await bot.say(alice, alice.private, "help")
    assert open_rooms(events) == {general.id}
    await bot.after(WAYS_OUT[way](world, general, alice))
    (barred,) = (event for event in events if isinstance(event, Barred))
    assert (barred.user.id, barred.server, barred.room) == (
        alice.id,
        general.guild.id,
        None if way == "ban" else general.id,
    )
    await bot.say(alice, alice.private, "help")
    assert open_rooms(events) == set()


@pytest.mark.parametrize("way", WAYS_OUT)
async def test_without_it_the_next_private_line_finds_out(bot, world, general, alice, events, way):
    await bot.say(alice, general, "!help")
    await bot.slash(alice, alice.private, "help")
    assert open_rooms(events) == {general.id}
    await bot.after(WAYS_OUT[way](world, general, alice))
    await bot.wait(0 if way in ("ban", "overwrite") else FRESH_SECONDS)
    await bot.slash(alice, alice.private, "help")
    assert open_rooms(events) == set()


async def test_a_private_thread_is_for_its_members_and_moderators(bot, world, general, alice, events):
    thread = world.channel(general.guild, "secret", parent=general, invited={world.bot, alice})
    await bot.say(alice, thread, "!help")
    await bot.say(alice, alice.private, "help")
    assert open_rooms(events) == {thread.id}
    thread.invited.remove(alice)
    await bot.wait(FRESH_SECONDS)
    await bot.say(alice, alice.private, "help")
    assert open_rooms(events) == set()
    world.grant(general.guild, alice, MANAGE_THREADS)
    await bot.wait(FRESH_SECONDS)
    await bot.say(alice, alice.private, "help")
    assert open_rooms(events) == {thread.id}


async def test_a_server_of_another_process_is_looked_up(unstarted, world, alice, bob):
    channel = world.guild("Riddlers", shard=1)
    thread = world.channel(channel.guild, "words", parent=channel)
    world.deny(channel, VIEW, to=bob)
    bot = await unstarted.start(shard_count=2, shard_ids=[0])
    rooms = [Room("discord", channel.guild.id, each.id, "", "") for each in (channel, thread)]
    asking = Members(bot.platform.client, bot.clock)
    assert await asking.may_enter(int(alice.id), rooms) == dict.fromkeys(rooms, True)
    assert await asking.may_enter(int(bob.id), rooms) == dict.fromkeys(rooms, False)


async def test_a_slow_answer_keeps_the_order_and_holds_up_nobody_else(bot, world, general, alice, bob, events):
    await bot.say(alice, general, "!help")
    world.rest.stalls[general.guild.id] = released = asyncio.Event()
    for word in ("one", "two", "three"):
        world.say(alice, alice.private, word)
    world.say(bob, bob.private, "mine")
    await until(lambda: last_message(events).text == "mine")
    await bot.after(released.set())
    assert [event.text for event in events if isinstance(event, Message)] == ["!help", "mine", "one", "two", "three"]
    assert len(lookups(world)) == 1


async def test_no_answer_is_not_a_no(bot, world, general, alice, events, monkeypatch):
    monkeypatch.setattr(membership, "PATIENCE_SECONDS", 0.05)
    await bot.say(alice, general, "!help")
    world.rest.stalls[general.guild.id] = asyncio.Event()
    assert await bot.ask(alice, alice.private, "help")
    assert open_rooms(events) is None


async def test_a_line_for_another_person_is_an_aside(bot, world, general, alice, bob, events):
    async def is_aside(text, **how):
        await bot.say(alice, general, text, **how)
        return last_message(events).aside

    board = await bot.wordle(bob, general)
    his, hers, gone = (world.say(author, general, "good morning") for author in (bob, alice, bob))
    world.delete(gone)
    assert await is_aside("sorry", reply_to=his)
    assert await is_aside("sorry", reply_to=his, ping=False)
    assert await is_aside("sorry", reply_to=gone, ping=False)
    assert await is_aside(f"sorry {bob.mention}", reply_to=board)
    assert not await is_aside("crane", reply_to=board)
    assert not await is_aside("crane", reply_to=hers)
    assert not await is_aside(f"{world.bot.mention} crane", reply_to=his)


async def test_masters_are_known_by_id(unstarted, alice, bob):
    bot = await unstarted.start(masters=[int(alice.id)])
    assert [bot.platform.is_master(User(each.id, "alice")) for each in (alice, bob)] == [True, False]
