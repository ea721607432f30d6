import pytest

from tests.discord.bot import said, shown
from tests.discord.standin.things import MANAGE_MESSAGES, SEND

GEESE = "Row 1: not in the word, not in the word, not in the word, right place, right place."
LETTERED = "Row 1: G not in the word, E not in the word, E not in the word, S right place, E right place."


async def test_one_board_is_edited_in_place_and_guesses_are_deleted(bot, world, general, alice):
    world.grant(general.guild, world.bot, MANAGE_MESSAGES)
    board = await bot.wordle(alice, general)
    await bot.say(alice, general, "geese")
    assert general.messages == [board]
    assert GEESE in board.text
    assert board.body["content"].splitlines()[-1].startswith("||")
    await bot.say(alice, general, "||THOSE||")
    assert general.messages == [board]
    assert "Solved in 2" in board.text
    assert not any(secret in board.text.lower() for secret in ("geese", "those", "||"))
    assert list(board.buttons) == ["My words"]


async def test_without_the_permission_guesses_are_left_alone(bot, world, general, alice, logs):
    board = await bot.wordle(alice, general)
    guess = await bot.say(alice, general, "geese")
    assert general.messages == [board, guess]
    assert GEESE in board.text
    assert not [call for call in world.rest.calls if call.status >= 400]
    assert not [entry for entry in logs if entry["log_level"] == "warning"]


async def test_a_refused_deletion_is_no_trouble(bot, world, general, alice):
    world.grant(general.guild, world.bot, MANAGE_MESSAGES)
    board = await bot.wordle(alice, general)
    world.deny(general, MANAGE_MESSAGES, announced=False)
    await bot.say(alice, general, "geese")
    await bot.say(alice, general, "those")
    assert [call.code for call in world.rest.calls if call.code] == [50013, 50013]
    assert "Solved in 2" in board.text


async def test_practice_shows_its_words_and_letters(bot, general, alice):
    await bot.say(alice, general, "!wordle practice")
    await bot.say(alice, general, "aahed")
    assert "Row 1: A " in shown(general)
    assert "||" not in shown(general)


async def test_a_deleted_board_is_posted_again_and_then_edited(bot, world, general, alice):
    world.delete(await bot.wordle(alice, general))
    await bot.say(alice, general, "geese")
    await bot.say(alice, general, "those")
    (board,) = said(general)
    assert GEESE in board.text
    assert "Solved in 2" in board.text


async def test_the_button_shows_each_presser_only_their_own_words(bot, general, alice, bob):
    board = await bot.wordle(alice, general)
    await bot.say(alice, general, "geese")
    (mine,) = (await bot.press(alice, board, "My words")).answers
    assert mine.only_for is alice
    assert LETTERED in mine.text
    assert "THOSE" not in mine.text
    (theirs,) = (await bot.press(bob, board, "My words")).answers
    assert theirs.only_for is bob
    assert "no board" in theirs.text


@pytest.mark.parametrize("refusal", [0, 50007])
async def test_a_loser_learns_the_answer_and_the_channel_does_not(bot, general, alice, refusal):
    alice.refuses_private = refusal
    board = await bot.wordle(alice, general)
    await bot.say(alice, general, "give up")
    (answer,) = (await bot.press(alice, board, "My words")).answers
    assert answer.only_for is alice
    assert "THOSE" in answer.text
    assert ("THOSE" in shown(alice.private)) == (not refusal)
    assert "THOSE" not in shown(general)


async def test_private_play_by_slash_command_and_modal(bot, general, alice):
    board = await bot.wordle(alice, general)
    (lettered,) = (await bot.slash(alice, general, "guess", words="geese")).answers
    assert lettered.only_for is alice
    assert LETTERED in lettered.text
    assert GEESE in board.text
    assert "||" not in board.text
    assert "not a word" in (await bot.guess_by_modal(alice, board, "zzzzz")).text
    (won,) = (await bot.guess_by_modal(alice, lettered, "those")).answers
    assert won.only_for is alice
    assert "T right place, H right place" in won.text
    assert said(general) == [board]
    assert "Solved in 2" in board.text
    assert not any(word in board.text.upper() for word in ("GEESE", "THOSE"))
    assert said(alice.private) == []


@pytest.mark.parametrize("announced", [True, False])
async def test_private_play_needs_no_permission_at_all(bot, world, general, alice, announced):
    await bot.after(world.deny(general, SEND, announced=announced))
    assert "Guess" in (await bot.wordle(alice, general)).buttons
    assert LETTERED in (await bot.slash(alice, general, "guess", words="geese")).text
    assert "Solved in 2" in (await bot.slash(alice, general, "guess", words="those")).text
    assert "THOSE" not in shown(general)


async def test_a_game_in_private_messages(bot, general, alice):
    await bot.say(alice, general, "!help")
    await bot.say(alice, alice.private, "wordle")
    await bot.rig("wordle", board={"answer": "those"})
    (board,) = (message for message in said(alice.private) if message.buttons)
    await bot.say(alice, alice.private, "geese")
    assert LETTERED in board.text
    await bot.guess_by_modal(alice, board, "those")
    assert "Solved in 2" in shown(alice.private)
    assert "Solved" not in shown(general)


async def test_two_players_in_one_channel_have_a_board_each(bot, general, alice, bob):
    hers, his = await bot.wordle(alice, general), await bot.wordle(bob, general)
    await bot.say(bob, general, "geese")
    await bot.say(alice, general, "those")
    assert said(general) == [hers, his]
    assert ("Solved in 1" in hers.text, GEESE in hers.text, GEESE in his.text) == (True, False, True)


async def test_the_board_and_its_buttons_outlast_a_restart(bot, general, alice):
    board = await bot.wordle(alice, general)
    await bot.stop()
    await bot.start()
    await bot.guess_by_modal(alice, board, "those")
    assert "Solved in 1" in said(general)[-1].text
    assert board not in general.messages


async def test_two_guilds_share_one_word_and_one_leaderboard(bot, world, general, alice, bob):
    elsewhere = world.guild("Riddlers")
    await bot.say(alice, general, "!wordle")
    await bot.say(bob, elsewhere, "!wordle")
    (answer,) = {game.board.answer for game in await bot.matches("wordle")}
    for player, channel in ((alice, general), (bob, elsewhere)):
        await bot.say(player, channel, answer)
        assert "Solved in 1" in shown(channel)
    for channel, player in ((general, alice), (elsewhere, bob)):
        (everywhere,) = (await bot.slash(player, channel, "wordle leaderboard")).answers
        assert all(f"{name}: 1 day" in everywhere.body["embeds"][0]["description"] for name in ("alice", "bob"))
    here = await bot.ask(alice, general, "!wordle guildleaderboard")
    assert ("alice" in here, "bob" in here) == (True, False)
    assert "played today's" in await bot.ask(alice, elsewhere, "!wordle")
    (stats,) = (await bot.slash(bob, general, "wordle stats", member=alice)).answers
    assert "alice at the daily Wordle: played 1" in stats.text
    assert stats.body["embeds"][0]["title"] == "Wins by guesses"


@pytest.mark.parametrize("answer", ["those 🎉", "||Those|| <a:tada:123456789012345678>", "those :tada: 1️⃣"])
async def test_the_daily_answer_with_an_emoji_is_counted_and_deleted(bot, world, general, alice, answer):
    world.grant(general.guild, world.bot, MANAGE_MESSAGES)
    board = await bot.wordle(alice, general)
    await bot.say(alice, general, answer)
    assert general.messages == [board]
    assert "Solved in 1" in board.text
