import json
import threading

import pytest

from tests.kit import HOUR
from tests.web.hall import blocks, guesses
from wordhall.words import Grid, Lexicon


async def test_chat_stays_in_its_room_and_private_lines_with_their_author(hall):
    alice, bob, carol = await hall.join("alice"), await hall.join("bob"), await hall.join("carol", "den")
    await alice.say("<i>hello</i>")
    await alice.say("help", private=True)
    assert (alice.chat, bob.chat, carol.chat) == (["<i>hello</i>", "help"], ["<i>hello</i>"], [])
    assert alice.of("post") and not bob.of("post")
    assert (bob.people, carol.people) == (["alice", "bob"], ["carol"])


async def test_lines_sent_together_are_shown_in_order_and_before_their_answers(hall):
    alice = await hall.join("alice")
    for text in ("one", "two", "!wordshrink", "three"):
        await alice.socket.send_json({"text": text})
    await hall.settle()
    shown = [frame.get("text", "post") for frame in alice.frames if frame["type"] in ("chat", "post")]
    assert shown == ["one", "two", "!wordshrink", "post", "three"]


@pytest.mark.parametrize("command", ["wordle", "wordle practice"])
@pytest.mark.parametrize("manner", [{}, {"private": True}, {"game": "wordle"}, {"game": "wordle", "private": True}])
async def test_onlookers_get_a_wordles_tiles_and_none_of_its_letters(hall, command, manner):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.press(command)
    answer = (await hall.state("wordle"))["board"]["answer"]
    for word in ("abaft", "zzzzz", "fjord"):
        await alice.say(word, **manner)
    assert guesses(alice.panels["wordle"]) == ["ABAFT", "FJORD"] and answer not in alice.everything
    during = await hall.connect(bob.cookies)
    await alice.say(answer, **manner)
    await alice.say("wordle board", command=True, private=True)
    for onlooker in (bob, during, await hall.connect(bob.cookies)):
        assert guesses(onlooker.of("post")[-1]["view"]) == ["", "", ""]
        assert [word for word in ("abaft", "zzzzz", "fjord", answer, '"keys"') if word in onlooker.everything] == []


async def test_only_the_loser_is_told_the_word(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.press("wordle")
    answer = (await hall.state("wordle"))["board"]["answer"]
    await hall.wait(180)
    assert answer in alice.everything and answer not in bob.everything


async def test_worddle_words_are_private_until_the_end(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.press("worddle")
    await bob.press("worddle")
    assert not blocks(bob.panels["worddle"], "grid")
    await hall.wait(15)
    word = max(Grid((await hall.state("worddle"))["letters"]).words(Lexicon.bundled()), key=len)
    await alice.say(word, game="worddle", private=True)
    assert word in json.dumps(alice.panels) and word not in bob.everything
    await hall.wait(90)
    assert word in bob.everything


async def test_scramble_starts_by_itself_and_its_answer_stays_on_the_server(hall):
    alice = await hall.join("alice", "scramble")
    word = (await hall.state("scramble"))["round"]["word"]
    await alice.say("zzz", game="scramble")
    assert alice.of("miss") == [{"type": "miss", "game": "scramble"}]
    assert "scramble" in alice.panels and word not in alice.everything


@pytest.mark.parametrize("game", ["wordshrink", "wordtwist"])
async def test_a_ladders_steps_stay_on_the_server(hall, game):
    alice = await hall.join("alice")
    await alice.press(game)
    first, *steps, _ = (await hall.state(game))["solution"]
    shown = json.dumps([alice.of("post"), alice.panels]).lower()
    assert first in shown and [step for step in steps if step in shown] == []


async def test_a_reconnect_brings_back_chat_and_games(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.press("wordle")
    await alice.say("abaft", private=True)
    await alice.leave()
    await bob.say("where did she go?")
    await bob.press("wordtwist")
    again = await hall.connect(alice.cookies)
    assert again.frames[0]["type"] == "hello" and again.chat == ["where did she go?", "abaft"]
    assert set(again.panels) == {"wordle", "wordtwist"} and guesses(again.panels["wordle"]) == ["ABAFT"]
    boards = [post for post in again.of("post") if post["slot"] and not post["private"] and post["game"] == "wordle"]
    assert [guesses(board["view"]) for board in boards] == [["ABAFT"]]


async def test_players_and_games_outlast_a_restart_and_chat_does_not(hall):
    alice = await hall.join("alice")
    await alice.press("wordle")
    await alice.say("abaft")
    await alice.say("back soon")
    await hall.restart(after=HOUR)
    assert (await hall.claim("alice")).status == 409
    again = await hall.connect(alice.cookies)
    assert (again.you["name"], guesses(again.panels["wordle"]), again.chat) == ("alice", ["ABAFT"], [])


async def test_an_empty_room_pauses_after_ten_minutes(hall):
    alice = await hall.join("alice", "scramble")
    await alice.leave()
    first = await hall.state("scramble")
    await hall.wait(600)
    paused = await hall.state("scramble")
    await hall.wait(HOUR)
    assert first != paused == await hall.state("scramble")
    again = await hall.connect(alice.cookies, "scramble")
    again.frames.clear()
    await hall.wait(75)
    assert "unscramble" in again.everything


async def test_old_deadlines_do_not_run_before_a_paused_room_has_resumed(hall):
    alice = await hall.join("alice", "scramble")
    (visitor,) = hall.platform._hub.rooms.everyone()
    await alice.leave()
    await hall.wait(HOUR)
    busy = threading.Event()
    hall.engine.enqueue("", lambda batch: busy.wait(10))
    hall.platform._hub.enter(visitor)
    served_early = hall.platform.serves(visitor.room)
    busy.set()
    await hall.settle()
    assert (served_early, hall.platform.serves(visitor.room)) == (False, True)
    hall.platform._hub.rooms.leave(visitor)


@pytest.mark.parametrize(("ranked", "everywhere"), [(True, ["alice"]), (False, [])])
async def test_leaderboards(open_hall, ranked, everywhere):
    hall = await open_hall(ranked=ranked, name="The Den")
    await (await hall.join("alice")).win_wordle()
    page = await (await hall.request("/r/hall/leaderboards.json")).json()
    leaders = [
        [row["name"] for table in blocks(view, "table") for row in table["rows"]]
        for board in page["boards"]
        for view in board["views"]
        if board["game"] == "Wordle"
    ]
    assert (page["hall"], leaders) == ("The Den", [["alice"], everywhere])
    assert {board["game"] for board in page["boards"]} >= {"Scramble", "Botgle"}
