"""Moderation and fair play, as Discord's members meet them."""

import pytest

from tests.discord.bot import said, shown
from tests.discord.standin.things import MANAGE_MESSAGES, VIEW
from tests.discord.test_access import WAYS_OUT
from tests.kit import BOARD
from wordhall.platforms.discord.members import FRESH_SECONDS

NOT_IN = "You aren't in #general of Puzzlers, so you can't play there."


@pytest.fixture
def mod(world, general):
    world.grant(general.guild, mod := world.user("mod"), MANAGE_MESSAGES)
    world.grant(general.guild, world.bot, MANAGE_MESSAGES)
    return mod


@pytest.mark.parametrize("way", WAYS_OUT)
async def test_somebody_who_is_shut_out_cannot_act_in_private(bot, world, general, mod, bob, way):
    general.denied_to_muted = VIEW
    world.deny(general, 0)
    for line in ("!economy on", f"!give {bob.mention} 50"):
        await bot.say(mod, general, line)
    await bot.say(bob, general, "!worddle")
    await bot.rig("worddle", letters=BOARD)
    await bot.wait(15)
    board = said(bob.private)[-1]
    assert "Accepted: cat" in await bot.ask(bob, bob.private, "cat")
    await bot.after(WAYS_OUT[way](world, general, bob))
    await bot.wait(FRESH_SECONDS)
    before = shown(general)
    for line in ("train", "!wordquit", "!botgle", f"!pay {mod.mention} 5"):
        assert await bot.ask(bob, bob.private, line) == NOT_IN
    assert (await bot.slash(bob, bob.private, "worddle stop")).text == NOT_IN
    assert (await bot.guess_by_modal(bob, board, "train")).text == NOT_IN
    await bot.wordle(bob, bob.private)
    await bot.say(bob, bob.private, "those")
    assert ("Solved in 1" in shown(bob.private), "Prize" in shown(bob.private)) == (True, False)
    assert shown(general) == before


async def test_access_comes_back_with_the_permission(bot, world, general, bob):
    await bot.say(bob, general, "!help")
    await bot.after(world.deny(general, VIEW, to=bob))
    assert await bot.ask(bob, bob.private, "!botgle") == NOT_IN
    await bot.after(world.deny(general, 0, to=bob))
    await bot.say(bob, bob.private, "!botgle")
    assert "TIME FOR BOGGLE" in shown(general)


async def test_a_blocked_word_is_not_left_on_show(bot, general, mod):
    await bot.say(mod, general, "!block zebra")
    (answer,) = (await bot.slash(mod, general, "block", word="slate")).answers
    assert answer.only_for is mod
    assert "Blocked in Puzzlers" in shown(general)
    assert not [message for message in general.messages if "zebra" in message.text or "slate" in message.text]


async def test_talk_costs_no_guess_and_is_not_deleted(bot, world, general, mod, alice, bob):
    await bot.wordle(alice, general)
    await bot.say(bob, general, "!wordle coop")
    his = await bot.say(bob, general, "ready?")
    talk = [
        his,
        await bot.say(alice, general, "Sorry!", reply_to=his),
        await bot.say(alice, general, f"sorry {bob.mention}"),
    ]
    assert all(message in general.messages for message in talk)
    assert [game.board.guesses for kind in ("wordle", "wordle.coop") for game in await bot.matches(kind)] == [[], []]
    guess = await bot.say(alice, general, "sorry", reply_to=said(general)[0])
    assert guess not in general.messages
    assert (await bot.matches("wordle"))[0].board.guesses == ["sorry"]


async def test_ignoring_by_slash_command(bot, general, mod, bob):
    assert "ignore bob in Puzzlers for 2 hours" in (
        await bot.slash(mod, general, "ignore", member=bob, duration="2h")
    ).text.replace("*", "")
    assert "bob: ignored" in (await bot.slash(mod, general, "ignored")).text
    before = shown(general)
    await bot.say(bob, general, "!help")
    (answer,) = (await bot.slash(bob, general, "worddle play")).answers
    assert (answer.only_for, shown(general)) == (bob, before)
    assert "not to answer" in answer.text
    await bot.slash(mod, general, "unignore", member=bob)
    assert "Games:" in await bot.ask(bob, general, "!help")
    (log,) = (await bot.slash(mod, general, "audit")).answers
    assert (log.only_for, "ignore bob 2h" in log.text) == (mod, True)


async def test_scores_and_settings_by_slash_command(bot, general, mod, bob):
    async def slash(name, **options):
        return (await bot.slash(mod, general, name, **options)).text.replace("*", "")

    await slash("adjust", member=bob, points="7")
    assert "bob now has 5 points" in await slash("adjust", member=bob, points="-2")
    await slash("disqualify", member=bob)
    assert "bob" not in await slash("top10")
    await slash("reinstate", member=bob)
    assert "bob: 5" in await slash("top10")
    assert "#general are now in English" in await slash("set language", code="en", where="here")
    assert "address" in await slash("economy households", switch="on")
    await slash("botgle play")
    assert "no game to quit" in await slash("wordquit", game="worddle")
    assert "stopped by mod" in await slash("wordquit", game="botgle")


async def test_staff_cannot_ignore_a_master(unstarted, general, mod, bob):
    bot = await unstarted.start(masters=[int(bob.id)])
    assert "is a bot master" in (await bot.slash(mod, general, "ignore", member=bob)).text


async def test_choosing_rooms_by_slash_command(bot, world, general, mod, bob):
    games, quiz = (world.channel(general.guild, name) for name in ("games", "quiz"))

    async def heard():
        return [channel.name for channel in (general, games, quiz) if await bot.ask(bob, channel, "!help")]

    answer = await bot.slash(mod, general, "rooms only", rooms=f"<#{games.id}><#{quiz.id}>")
    assert f"only in <#{games.id}> and <#{quiz.id}>." in answer.text
    assert await heard() == ["games", "quiz"]
    await bot.slash(mod, games, "set all", switch="off")
    assert await heard() == ["quiz"]
    assert "not to answer" in (await bot.slash(bob, games, "settings")).text
    assert (await bot.slash(bob, games, "help")).text == "I'm switched off in #games of Puzzlers."
    await bot.slash(mod, games, "set all", switch="on")
    await bot.slash(mod, general, "rooms all")
    assert await heard() == ["general", "games", "quiz"]
