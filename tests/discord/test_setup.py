"""`/setup`, the staff role, and who is offered which command."""

import pytest

from tests.discord.bot import said
from tests.discord.standin.things import MANAGE_GUILD, MANAGE_MESSAGES, SEND, Role
from tests.discord.standin.world import COMMAND, COMPONENT

CHANNELS, STAFF = "Channels to play in", "Staff role"


@pytest.fixture
def hosts(world, general, alice):
    return world.role(general.guild, "hosts", holders={alice})


def picked(page, placeholder):
    return [str(each["id"]) for each in page.pickers[placeholder].get("default_values", [])]


async def is_staff(bot, user, channel):
    by_message = "for staff" not in await bot.ask(user, channel, "!ignored")
    assert by_message == ("for staff" not in (await bot.slash(user, channel, "staff", command="ignored")).text)
    return by_message


async def test_a_server_is_set_up_in_private_and_the_log_says_by_whom(bot, world, general, admin, alice, hosts):
    games = world.channel(general.guild, "games")
    page = await bot.setup(admin, general)
    await bot.pick(admin, page, CHANNELS, games)
    await bot.pick(admin, page, STAFF, hosts)
    await bot.press(admin, page, "Turn the economy on")
    assert (picked(page, CHANNELS), picked(page, STAFF)) == ([games.id], [hosts.id])
    assert all(part in page.text for part in (f"<#{games.id}>", f"<@&{hosts.id}>", "Daily wins pay coins."))
    assert (general.messages, page.only_for) == ([page], admin)
    assert await bot.ask(alice, general, "!economy") == ""
    assert "The economy is on" in await bot.ask(alice, games, "!economy")
    log = (await bot.slash(admin, general, "audit")).text
    assert all(f"admin in #general: {did}" in log for did in ("rooms only", "setup staff role @hosts", "economy on"))
    await bot.pick(admin, page, CHANNELS)
    await bot.pick(admin, page, "Language", "Deutsch")
    assert "Sprache: Deutsch" in page.text
    assert "Spiele" in await bot.ask(alice, general, "!help")


async def test_a_thread_counts_as_its_channel(bot, world, general, admin, alice):
    games = world.channel(general.guild, "games")
    inside, outside = (world.channel(general.guild, "words", parent=each) for each in (games, general))
    await bot.pick(admin, await bot.setup(admin, general), CHANNELS, games)
    assert await bot.ask(alice, outside, "!help") == ""
    assert "Unscramble" in await bot.ask(admin, inside, "!scramble")
    await bot.stop()
    await bot.start()
    before = len(said(inside))
    await bot.wait(30)
    assert len(said(inside)) > before


async def test_a_chosen_channel_that_is_shut_to_the_bot_is_pointed_out(bot, world, general, admin):
    world.deny(games := world.channel(general.guild, "games"), SEND)
    await bot.pick(admin, page := await bot.setup(admin, general), CHANNELS, general, games)
    assert f"I may not post in <#{games.id}>." in page.text


async def test_more_channels_than_the_picker_holds_are_not_lost(bot, world, general, admin):
    names = [world.channel(general.guild, f"room{number}").name for number in range(26)]
    await bot.slash(admin, general, "rooms only", rooms=" ".join(names))
    page = await bot.setup(admin, general)
    assert page.pickers[CHANNELS]["disabled"]
    assert "/rooms only" in page.text


async def test_the_staff_role_takes_the_place_of_manage_messages(unstarted, world, general, admin, alice, bob, hosts):
    master, elsewhere = world.user("master"), world.guild("Riddlers")
    for guild in (general.guild, elsewhere.guild):
        world.grant(guild, bob, MANAGE_MESSAGES)
    bot = await unstarted.start(masters=[int(master.id)])

    async def staff():
        return [user.name for user in (admin, alice, bob, master) if await is_staff(bot, user, general)]

    assert await staff() == ["admin", "bob", "master"]
    await bot.pick(admin, page := await bot.setup(admin, general), STAFF, hosts)
    await bot.stop()
    await bot.start(masters=[int(master.id)])
    assert await staff() == ["admin", "alice", "master"]
    assert await is_staff(bot, bob, elsewhere)
    world.delete_role(general.guild, hosts)
    assert await staff() == ["admin", "master"]
    assert "has been deleted" in (await bot.setup(admin, general)).text
    await bot.pick(admin, page, STAFF)
    assert await staff() == ["admin", "bob", "master"]


async def test_a_holder_reaches_hidden_commands_but_cannot_change_the_role(bot, general, admin, alice, bob, hosts):
    await bot.pick(admin, await bot.setup(admin, general), STAFF, hosts)
    (page,) = (await bot.slash(alice, general, "staff", command="setup")).answers
    await bot.press(alice, page, "Turn the economy on")
    assert "bob got 50" in (await bot.slash(alice, general, "staff", command="give", member=bob, rest="50")).text
    assert "start with ^" in (await bot.slash(alice, general, "staff", command="set", rest="prefix ^")).text
    assert (await bot.slash(alice, general, "staff", command="audit")).answers[0].only_for is alice
    assert page.pickers[STAFF].pop("disabled")
    await bot.pick(alice, page, STAFF)
    assert "Only those who can manage the server" in page.text
    assert picked(page, STAFF) == [hosts.id]


async def test_everybody_cannot_be_staff(bot, general, admin, bob):
    await bot.pick(admin, page := await bot.setup(admin, general), STAFF, Role("@everyone", id=general.guild.id))
    assert "can't be the staff role" in page.text
    assert not await is_staff(bot, bob, general)


async def test_an_open_page_is_no_use_after_a_demotion(bot, world, general, admin):
    page = await bot.setup(admin, general)
    world.grant(general.guild, admin, 0)
    await bot.press(admin, page, "Turn the economy on")
    assert (page.text, page.controls) == ("That command is for staff.", [])
    assert "is off" in await bot.ask(admin, general, "!economy")


async def test_a_player_is_refused_where_nobody_sees_it(bot, world, general, bob):
    events = [await bot.slash(bob, general, "staff", command=name, member=bob, rest="9") for name in ("give", "setup")]
    events.append(await bot.after(world.interact(COMMAND, bob, general, {"id": "1", "name": "setup", "type": 1})))
    assert [event.text for event in events] == ["That command is for staff."] * 3
    assert said(general) == []


async def test_who_is_offered_what(bot, world, general, admin, alice, bob):
    world.grant(general.guild, bob, MANAGE_GUILD)
    everything, for_players = world.offered(admin, general), world.offered(alice, general)
    assert everything == set(world.rest.commands)
    assert {"give", "take", "set", "scramble", "ignore", "audit", "setup"} <= everything - for_players
    assert {command.name.split()[0] for command in bot.platform.hall.commands if not command.staff} <= for_players
    assert world.offered(bob, general) - for_players == {"setup"}
    choices = world.rest.commands["staff"]["options"][0]["choices"]
    assert {choice["value"] for choice in choices} == everything - for_players
    assert world.offered(alice, alice.private) == everything - {"setup"}


@pytest.mark.parametrize("where", ["a group", "a server without the bot"])
async def test_commands_stay_where_the_bot_is(bot, world, alice, where):
    if where == "a group":
        channel = world.group()
    else:
        world.kick_bot((channel := world.guild("Strangers")).guild)
    assert world.offered(alice, channel) == set()
    # Discord's app may still list what an earlier release registered.
    play = {"name": "botgle", "options": [{"name": "play", "type": 1}]}
    for kind, data in (
        (COMMAND, {"id": "1", "type": 1, "name": "link"}),
        (COMMAND, {"id": "1", "type": 1, **play}),
        (COMPONENT, {"custom_id": "public::botgle", "component_type": 2}),
    ):
        (answer,) = (await bot.after(world.interact(kind, alice, channel, data))).answers
        assert (answer.only_for, answer.text) == (alice, "That doesn't work here. Use it in a server that I'm in.")
    assert await bot.call(lambda batch: batch.tables.matches_on("discord")) == []
