import pytest

from tests.discord.bot import said, shown
from tests.discord.standin.limits import INTEGER, STRING, SUBCOMMAND, USER, check_commands
from tests.discord.standin.things import MANAGE_GUILD, MANAGE_MESSAGES, SEND, SEND_IN_THREADS
from tests.discord.standin.world import COMMAND, COMPONENT
from wordhall.api import Command
from wordhall.platforms.discord.slash import SlashCommands


def runnable(commands):
    for name, command in commands.items():
        subcommands = [option for option in command["options"] if option["type"] == SUBCOMMAND]
        yield from [(f"{name} {sub['name']}", sub) for sub in subcommands] or [(name, command)]


async def test_every_command_has_a_slash_command_that_answers(bot, world, general, alice, bob):
    world.grant(general.guild, alice, MANAGE_GUILD | MANAGE_MESSAGES)
    slashed = dict(runnable(world.rest.commands))
    assert len(slashed) == len(bot.platform.hall.commands) + len(["guess", "setup", "staff"])
    for name, command in slashed.items():
        samples = {USER: bob, INTEGER: 5, STRING: "?"}
        given = {
            option["name"]: option["choices"][0]["value"] if "choices" in option else samples[option["type"]]
            for option in command["options"]
            if option["required"]
        }
        before = [message.text for message in general.messages]
        await bot.slash(alice, general, name, **given)
        assert [message.text for message in general.messages] != before, name


async def test_each_guild_has_its_own_prefix(bot, world, general, alice):
    elsewhere = world.guild("Riddlers")
    world.grant(general.guild, alice, MANAGE_GUILD)
    await bot.say(alice, general, "!set prefix ^")
    for channel, own, other in ((general, "^", "!"), (elsewhere, "!", "^")):
        assert await bot.ask(alice, channel, f"{other}help") == ""
        assert f"{own}help" in await bot.ask(alice, channel, f"{own}help")
    assert "`/help <game>`" in (await bot.slash(alice, general, "help")).text


async def test_members_as_arguments(bot, world, general, alice, bob):
    world.grant(general.guild, alice, MANAGE_MESSAGES)
    await bot.say(alice, general, "!economy on")
    await bot.say(alice, general, f"!give {bob.mention} 70")
    await bot.slash(alice, general, "give", amount=5, member=bob)
    assert "75" in await bot.ask(alice, general, f"!balance <@!{bob.id}>")
    assert "75" in (await bot.slash(alice, general, "balance", member=bob)).text


@pytest.mark.parametrize(("permissions", "staff"), [(0, False), (MANAGE_GUILD, True), (MANAGE_MESSAGES, True)])
async def test_staff_by_permission_in_that_guild_only(bot, world, general, alice, permissions, staff):
    elsewhere = world.guild("Riddlers")
    world.grant(general.guild, alice, permissions)
    for channel, allowed in ((general, staff), (elsewhere, False)):
        assert ("staff" in await bot.ask(alice, channel, "!economy on")) != allowed
        assert ("staff" in (await bot.slash(alice, channel, "economy off")).text) != allowed


async def test_a_master_is_staff_everywhere(unstarted, general, alice):
    await unstarted.start(masters=[int(alice.id)])
    assert "Unscramble" in await unstarted.ask(alice, general, "!scramble")


async def test_bots_webhooks_notices_and_edits_are_not_moves(bot, world, general, alice):
    board = await bot.wordle(alice, general)
    before = board.text
    world.say(world.user("rival", bot=True), general, "!help")
    world.say(world.user("hook"), general, "!help", webhook_id="7")
    world.say(alice, general, "those", type=18)
    world.edit(world.say(alice, general, "good morning"), "those")
    await bot.settle()
    assert [message.text for message in general.messages if message.author is world.bot] == [before]


async def test_the_bots_own_role_addresses_it(bot, world, general, alice):
    assert "Wordle" in await bot.ask(alice, general, f"<@&{general.guild.roles[world.bot][0]}> wordle")


async def test_so_does_its_name(bot, general, alice):
    for line in ("wordhall: help", "Wordhall, help", "@wordhall help"):
        assert "Games: " in await bot.ask(alice, general, line)
    assert await bot.ask(alice, general, "help wordhall") == ""


def test_a_game_may_have_a_guess_command_of_its_own(chat):
    slash = SlashCommands([Command("guess", "Name the word", print)], [])
    assert [each["description"] for each in slash.payload(chat.terminal.hall) if each["name"] == "guess"] == [
        "Name the word"
    ]


def test_descriptions_come_in_every_language_and_load_none(open_chat):
    chat = open_chat(language="fr")
    hall = chat.terminal.hall
    commands = SlashCommands(hall.commands, hall.games).payload(hall)
    check_commands(commands)
    define = next(each for each in commands if each["name"] == "define")
    local = define["options"][0]["description_localizations"]
    assert sorted(local) == ["de", "en-GB", "en-US", "es-419", "es-ES", "fr", "pt-BR"]
    assert (local["en-US"], local["es-ES"], local["de"]) == ("One word", "Una palabra", "Ein Wort")
    assert define["options"][0]["description"] == local["fr"] == "Un seul mot"
    assert [each.code for each in chat.engine.rulebook.languages.in_use] == ["fr"]


async def test_names_are_escaped_and_ping_nobody(bot, world, general):
    prankster = world.user("@everyone <@&12> **x** ||y")
    await bot.wordle(prankster, general)
    await bot.say(prankster, general, "those")
    await bot.slash(prankster, general, "wordle leaderboard")
    assert shown(general).count("@\u200beveryone \\<@&12> \\*\\*x\\*\\* \\|\\|y") == 2
    assert all(message.body["allowed_mentions"] == {"parse": []} for message in said(general))


async def test_long_results_are_split_and_lose_nobody(bot, world, general):
    players = [world.user(f"{number:03}" + "_*" * 14) for number in range(100)]
    for player in players:
        player.refuses_private = 50007
        world.say(player, general, "!worddle")
    await bot.settle()
    await bot.wait(15)
    before = len(said(general))
    await bot.wait(90)
    results = said(general)[before:]
    assert len(results) > 1
    assert sum(message.text.count(": 0 points") for message in results) == len(players)


async def test_a_thread_is_a_room_with_its_own_permission(bot, world, general, alice):
    world.deny(general, SEND)
    thread = world.channel(general.guild, "words", parent=general)
    board = await bot.wordle(alice, thread)
    await bot.say(alice, general, "geese")
    await bot.say(alice, thread, "those")
    assert "Solved in 1" in board.text
    world.deny(general, SEND_IN_THREADS)
    assert await bot.ask(alice, thread, "!help") == ""
    assert await bot.ask(alice, general, "!help")
    assert not [call for call in world.rest.calls if call.status >= 400]


async def test_a_board_in_an_archived_thread_is_posted_again(bot, world, general, alice):
    thread = world.channel(general.guild, "words", parent=general)
    await bot.wordle(alice, thread)
    world.archive(thread)
    await bot.say(alice, alice.private, "those")
    assert 50083 in [call.code for call in world.rest.calls]
    assert "Solved in 1" in said(thread)[-1].text


async def test_commands_in_private(bot, alice):
    assert "wordle" in (await bot.ask(alice, alice.private, "help")).lower()
    assert "wordle" in (await bot.slash(alice, alice.private, "help")).text.lower()


async def test_a_guess_with_no_game_is_answered_in_private(bot, general, alice):
    (answer,) = (await bot.slash(alice, general, "guess", words="those")).answers
    assert answer.only_for is alice


@pytest.mark.parametrize(
    ("kind", "data"),
    [(COMMAND, {"id": "1", "name": "gone", "type": 1}), (COMPONENT, {"custom_id": "gone", "component_type": 2})],
)
async def test_a_control_of_another_release(bot, world, general, alice, kind, data):
    (answer,) = (await bot.after(world.interact(kind, alice, general, data))).answers
    assert answer.only_for is alice
    assert "no longer works" in answer.text
