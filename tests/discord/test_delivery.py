"""Trouble in one room, with Discord, or in the engine."""

import asyncio
import threading

import pytest

from tests.discord.bot import said, shown
from tests.discord.standin.rest import FIRST_ANSWER_SECONDS, TOKEN_SECONDS
from tests.discord.standin.things import SEND, VIEW
from tests.platforms.driving import until

LOSSES = {
    "channel deleted": lambda world, channel, **how: world.delete_channel(channel, **how),
    "cannot send": lambda world, channel, **how: world.deny(channel, SEND, **how),
    "cannot see": lambda world, channel, **how: world.deny(channel, VIEW, **how),
    "removed from the guild": lambda world, channel, **how: world.kick_bot(channel.guild, **how),
}


def calls_to(world, channel):
    return [call for call in world.rest.calls if f"/channels/{channel.id}/" in call.path]


def rounds(channel):
    return shown(channel).count("Unscramble --->")


@pytest.fixture
async def elsewhere(unstarted, world, general):
    """A channel of a second guild. Scramble runs in both."""
    elsewhere = world.guild("Riddlers")
    await unstarted.start(scramble=[int(general.id), int(elsewhere.id)])
    return elsewhere


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.parametrize("loss", LOSSES)
async def test_a_lost_room_is_not_retried_and_holds_up_no_other(unstarted, world, general, elsewhere, loss, announced):
    before = len(calls_to(world, general))
    await unstarted.after(LOSSES[loss](world, general, announced=announced))
    for _ in range(6):
        await unstarted.wait(25)
    assert len(calls_to(world, general)) - before == (0 if announced else 1)
    assert rounds(elsewhere) >= 2  # a round waits for each of its lines, so leaps of the clock lengthen it


@pytest.mark.parametrize("announced", [True, False])
async def test_a_game_goes_on_when_the_permission_returns(unstarted, world, general, elsewhere, announced):
    await unstarted.after(world.deny(general, SEND, announced=announced))
    await unstarted.wait(20)
    await unstarted.wait(600)
    await unstarted.after(world.deny(general, 0))
    await unstarted.wait(75)
    assert rounds(general) > 1


async def test_a_locked_thread_is_not_retried(unstarted, world, general):
    thread = world.channel(general.guild, "words", parent=general)
    bot = await unstarted.start(scramble=[int(thread.id)])
    world.archive(thread, locked=True)
    for _ in range(4):
        await bot.wait(25)
    assert [call.code for call in calls_to(world, thread) if call.code] == [160005]


async def test_a_wordle_in_a_deleted_channel_does_not_trap_its_player(bot, world, general, alice):
    other = world.channel(general.guild, "other")
    await bot.wordle(alice, general)
    await bot.after(world.delete_channel(general))
    await bot.say(alice, other, "!wordle stop")
    assert "Practice Wordle" in await bot.ask(alice, other, "!wordle practice")


async def test_a_stalled_channel_holds_up_no_other(bot, world, general, alice):
    other = world.channel(general.guild, "other")
    world.rest.stalls[general.id] = released = asyncio.Event()
    world.say(alice, general, "!help")
    await until(lambda: calls_to(world, general))
    world.say(alice, other, "!help")
    await until(lambda: said(other))
    assert said(general) == []
    await bot.after(released.set())
    assert shown(general) == shown(other)


async def test_in_a_busy_channel_a_game_goes_first_and_then_people_take_turns(bot, world, general, alice, bob):
    world.rest.stalls[general.id] = released = asyncio.Event()
    for _ in range(4):
        world.say(alice, general, "!wordle stats")
    await until(lambda: calls_to(world, general))
    world.say(bob, general, "!wordle stats")
    world.say(bob, general, "!wordtwist")
    await until(lambda: len(bot.engine.unsent) == 6)
    await bot.after(released.set())
    first, puzzle, *rest = (message.text for message in said(general))
    assert "WordTwist" in puzzle
    assert [text.split()[0] for text in (first, *rest)] == ["alice", "bob", "alice", "alice", "alice"]


async def test_a_rate_limit_is_kept_to_and_a_429_is_waited_out(bot, world, general):
    world.rest.limits[general.id] = 2, 0.1
    world.rest.outages[general.id] = [(429, False)]
    players = [world.user(f"player{number}") for number in range(6)]
    for player in players:
        world.say(player, general, "!wordle stats")
    await bot.settle()
    assert [message.text.split()[0] for message in said(general)] == [player.name for player in players]
    assert [call.status for call in calls_to(world, general)] == [429] + [200] * 6


@pytest.mark.parametrize(("status", "arrived"), [(503, False), (503, True), (502, True)])
async def test_a_send_that_failed_shows_once(bot, world, general, alice, status, arrived):
    world.rest.outages[general.id] = [(status, arrived)]
    await bot.say(alice, general, "!wordle stats")
    assert [call.status for call in calls_to(world, general)] == [status, 200]
    assert len(said(general)) == 1


async def test_a_send_cut_off_by_a_restart_shows_once(bot, world, general, alice):
    world.rest.outages[general.id] = [(503, True)]
    world.say(alice, general, "!wordle stats")
    await until(lambda: said(general))
    await bot.stop()
    await bot.start()
    assert [call.status for call in calls_to(world, general)] == [503, 200]
    assert len(said(general)) == 1


@pytest.fixture
def hold_engine(bot):
    """Keeps the engine's thread busy until the event that it returns is set."""
    released = threading.Event()

    def hold():
        bot.engine.enqueue("discord", lambda batch: released.wait())
        return released

    yield hold
    released.set()


async def test_interactions_are_acknowledged_while_the_engine_is_behind(bot, world, general, alice, bob, hold_engine):
    board = await bot.wordle(alice, general)
    released = hold_engine()
    events = [
        world.slash(bob, general, "help"),
        world.slash(alice, general, "guess", words="geese"),
        world.press(alice, board, "My words"),
        world.press(alice, board, "Guess"),
    ]
    await until(lambda: all(event.acknowledged for event in events))
    assert [event.text for event in events] == [""] * 4
    for event in events:
        event.began -= 10 * FIRST_ANSWER_SECONDS
    await bot.after(released.set())
    assert "wordle" in events[0].text.lower()
    assert all("G not in the word" in event.text for event in events[1:3])
    assert "G not in the word" not in shown(general)


@pytest.mark.parametrize("acknowledged", [False, True])
async def test_an_expired_interaction_is_answered_by_message(bot, world, general, alice, hold_engine, acknowledged):
    await bot.wordle(alice, general)
    released = hold_engine()
    events = [world.slash(alice, general, "wordle stats"), world.slash(alice, general, "guess", words="geese")]
    if acknowledged:
        await until(lambda: all(event.acknowledged for event in events))
    for event in events:
        event.began -= TOKEN_SECONDS + 1
    await bot.after(released.set())
    assert "alice at the daily Wordle" in shown(general)
    assert "G not in the word" in shown(alice.private)
    assert "G not in the word" not in shown(general)
