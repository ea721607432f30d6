"""Every game from a screen: moves and their answers cost no chat lines, and the room gets the results."""

import re
from pathlib import Path

import pytest

from tests.kit import BOARD, DAY
from tests.screens.site import refusal
from wordhall.api import Offline, Online

HANGMAN = Path(__file__).parents[1] / "examples" / "released" / "hangman.py"


def targets(said):
    return set(re.findall(r"(?m)^(#games|ann|bob) ", said))


async def test_worddle(bot, ann):
    await bot.worddle("bob")
    await ann.does("worddle", "join")
    assert await bot.said() == ""
    assert targets(await bot.wait(15)) == {"#games", "bob"}
    assert await ann.does("worddle", "words", words=["cat", "train"]) == "Accepted: cat, train."
    assert "zebra" in refusal(await ann.play("worddle", "words", words=["zebra"]))
    assert await bot.say("bob", "cat dog", None) == "bob Accepted: cat, dog."
    assert "dog" not in ann.everything
    assert targets(await bot.wait(89)) == {"bob"}
    assert re.match(r"(?s)#games Worddle: Time's up!.*ann: 2 points.*bob: 1 point", await bot.wait(1))
    await ann.shows("worddle", lambda screen: screen["scored"])


async def test_more_moves_at_once_than_chat_would_take(bot, ann):
    await bot.worddle("ann")
    await bot.wait(15)
    await ann.shows("worddle", lambda screen: screen["grid"])
    for _ in range(50):
        await ann.send(match=ann.panels["worddle"]["match"], move={"kind": "words", "words": ["zebra"]})
    assert await ann.does("worddle", "words", words=["cat"]) == "Accepted: cat."
    assert "not so fast" not in ann.everything


async def test_moves_wait_in_order_for_a_bot_that_is_rejoining_its_room(bot, ann):
    await bot.worddle("ann")
    await bot.wait(15)
    await ann.shows("worddle", lambda screen: screen["grid"])
    await bot.submit(Offline())
    for word in ("cat", "dog"):
        await ann.send(match=ann.panels["worddle"]["match"], move={"kind": "words", "words": [word]})
    await ann.ask(ping=True)
    assert list((await bot.state("worddle"))["found"].values()) == [[]]
    await bot.submit(Online())
    await ann.until(lambda: len(ann.of("answer")) == 3)
    assert list((await bot.state("worddle"))["found"].values()) == [["cat", "dog"]]


async def test_a_move_that_is_sent_again_after_a_restart_counts_once(bot, ann):
    await ann.starts("wordle practice")
    await bot.rig("wordle", board={"answer": "those"})
    move = {"id": "again", "match": ann.panels["wordle"]["match"], "move": {"kind": "guess", "word": "crane"}}
    await ann.ask(**move)
    await bot.restart()
    ann = await ann.again()
    assert (await ann.ask(**move))["accepted"]
    assert ann.guesses() == ["crane"] and await bot.said() == ""


@pytest.mark.parametrize("game", ["wordshrink", "wordtwist"])
async def test_ladders(bot, ann, game):
    await bot.say("bob", f"!{game}")
    chain = (await bot.state(game))["solution"]
    await ann.does("ladder", "hint")
    await ann.starts("hint")
    await ann.does("ladder", "check", before=chain[0], word=chain[1], after="")
    assert "fails" in refusal(await ann.play("ladder", "words", words=["zzzz", "zzzy"]))
    assert await bot.said() == ""
    await ann.does("ladder", "words", words=chain)
    assert re.fullmatch(rf"#games Word\w+: ann got it!\n{' > '.join(chain)}", await bot.said())


async def test_botgle(bot, ann):
    await bot.say("bob", "!botgle")
    await bot.rig("botgle", letters=BOARD)
    await ann.does("botgle", "words", words=["cat"])
    clock = await bot.said()
    assert clock.startswith("#games The clock is running!") and "cat" not in clock
    await bot.say("bob", "dog")
    await ann.does("botgle", "words", words=["train"])
    assert refusal(await ann.play("botgle", "words", words=["dog"])) == "bob has dog."
    assert await bot.said() == ""
    assert re.search(r"(?s)is over.*ann: 3 points.*bob: 1 point", await bot.wait(480))


async def test_scramble(bot, ann):
    await bot.say("op", "!scramble")
    word = (await bot.state("scramble"))["round"]["word"]
    await ann.does("scramble", "shuffle")
    assert refusal(await ann.play("scramble", "guess", word="zzz")) == "That's not it."
    assert await bot.said() == ""
    await ann.does("scramble", "guess", word=word)
    assert re.fullmatch(f"#games .*ann got {word.upper()}.*", await bot.said())
    assert "ann: 1" in await bot.say("bob", "!top10")


async def test_wordle(bot, ann):
    await ann.starts("wordle")
    await bot.rig("wordle", board={"answer": "those"})
    await ann.does("wordle", "guess", word="crane")
    assert refusal(await ann.play("wordle", "guess", word="zzzzz"))
    assert await bot.wait(149) == ""
    await ann.does("wordle", "guess", word="those")
    result = await bot.said()
    assert targets(result) == {"#games"} and "🟩🟩🟩🟩🟩" in result and "Solved in 2" in result
    assert not re.search("(?i)crane|those", result)


async def test_a_daily_wordle_warns_in_private_and_shows_its_answer_on_the_screen_alone(bot, ann):
    await ann.starts("wordle")
    await bot.rig("wordle", board={"answer": "those"})
    assert re.fullmatch("ann 30 seconds left.*your streak are lost.", await bot.wait(150))
    result = await bot.wait(30)
    assert targets(result) == {"#games"} and "Out of time." in result and "those" not in result.lower()
    assert (await ann.shows("wordle.today", lambda screen: screen["daily"]))["daily"]["answer"] == "those"


async def test_a_wordle_goes_back_to_chat_with_a_typed_guess(bot, ann):
    await ann.starts("wordle practice")
    assert await bot.wait(179) == ""
    await bot.rig("wordle", board={"answer": "those"})
    assert targets(await bot.say("ann", "crane", None)) == {"ann"}
    await ann.until(lambda: ann.guesses() == ["crane"])
    assert (await bot.wait(150)).startswith("ann 30 seconds left")


async def test_a_void_wordle_is_told_in_chat(bot, ann):
    await ann.starts("wordle")
    await bot.restart(after=2 * DAY)
    assert (await bot.said()).startswith("ann I was away so long that your Wordle is void.")


async def test_a_co_op(bot, ann):
    await bot.say("bob", "!wordle coop")
    await bot.rig("wordle.coop", board={"answer": "those"})
    await ann.does("wordle.coop", "guess", word="crane")
    assert await bot.said() == ""
    assert "CRANE" in (await bot.say("bob", "shout")).upper()
    await ann.does("wordle.coop", "guess", word="those")
    assert "Solved!" in await bot.said()


async def test_a_race(bot, ann):
    await bot.say("bob", "!wordle race")
    answer = (await bot.state("wordle.race"))["answer"]
    await ann.does("wordle.race", "join")
    assert await bot.said() == ""
    assert targets(await bot.wait(60)) == {"#games", "bob"}
    await ann.does("wordle.race", "guess", word="aahed")
    assert await bot.said() == ""
    await ann.does("wordle.race", "guess", word=answer)
    assert re.fullmatch("#games .*ann solved it in 2.", await bot.said())


@pytest.mark.english_only
async def test_a_game_that_knows_nothing_of_screens(start_bot, site, word_list):
    bot = await start_bot(extra_games=[HANGMAN], words=word_list("llama"))
    ann = await site.open(await bot.say("ann", "!screen"))
    await ann.starts("hangman")
    assert "- - - - -" in await bot.said()
    assert (await ann.say("l", game="hangman"))["accepted"]
    assert ann.panels["hangman"]["view"][0]["spans"][0]["text"] == "l l - - -"
    assert refusal(await ann.say("l", game="hangman")) == "L has been tried."
    assert await bot.said() == ""
    assert "l l a - a" in await bot.say("bob", "a")
    await ann.say("m", game="hangman")
    assert await bot.said() == "#games ann got it! The word was LLAMA."
