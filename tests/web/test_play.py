import json

import pytest

from tests.kit import DAY, HOUR
from tests.web.hall import prose

ABAFT = {"kind": "guess", "word": "abaft"}


async def test_a_move_is_answered_after_its_board_in_every_tab(hall):
    alice = await hall.join("alice")
    elsewhere = await hall.connect(alice.cookies, "den")
    await alice.press("wordle")
    assert (await alice.play("wordle", **ABAFT))["accepted"]
    assert [frame["type"] for frame in alice.frames[-2:]] == ["panels", "answer"]
    assert alice.guesses() == elsewhere.guesses() == ["abaft"]


async def test_a_movers_screen_is_drawn_before_the_rooms(hall, monkeypatch):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.press("wordle coop")
    drawn, screens = [], hall.platform.hall.screens

    def noted(room, viewers, **scope):
        drawn.append([viewer.name for viewer in viewers])
        return screens(room, viewers, **scope)

    monkeypatch.setattr(hall.platform.hall, "screens", noted)
    await bob.play("wordle.coop", **ABAFT)
    assert drawn == [["bob"], ["alice"]] and alice.guesses("wordle.coop") == ["abaft"]


async def test_only_the_panels_that_changed_are_sent(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.press("wordle")
    await bob.press("wordtwist")
    heard = len(bob.frames)
    await alice.play("wordle", **ABAFT)
    assert [panel["kind"] for panel in alice.of("panels")[-1]["panels"]] == ["wordle"] and bob.frames[heard:] == []


@pytest.mark.parametrize("between", ["nothing", "a reconnect", "a restart"])
async def test_a_move_sent_twice_counts_once(hall, between):
    alice = await hall.join("alice")
    await alice.press("wordshrink")
    hint = {"id": "once", "match": alice.panels["ladder"]["match"], "move": {"kind": "hint"}}
    await alice.send(**hint)
    if between != "nothing":
        await (hall.settle() if between == "a restart" else alice.leave())
        await (hall.restart() if between == "a restart" else hall.settle())
        alice = await hall.connect(alice.cookies)
    assert (await alice.ask(**hint))["accepted"] and (await hall.state("wordshrink"))["revealed"] == 1
    assert (await (await hall.join("bob")).ask(**hint))["accepted"]
    assert (await hall.state("wordshrink"))["revealed"] == 2


async def test_a_winning_move_sent_again_is_not_refused_and_a_refused_one_is_refused_again(hall):
    alice = await hall.join("alice")
    await alice.press("wordle")
    match, answer = alice.panels["wordle"]["match"], (await hall.state("wordle"))["board"]["answer"]
    for word, accepted in [("zzzzz", False), (answer, True)]:
        for _ in range(2):
            assert (await alice.ask(id=word, match=match, move={"kind": "guess", "word": word}))["accepted"] is accepted
    assert alice.screen("wordle.today")["played"] == 1


async def test_a_move_for_a_match_that_is_gone_or_is_not_yours_is_refused(hall):
    alice, bob, carol = await hall.join("alice"), await hall.join("bob"), await hall.join("carol", "den")
    await alice.press("wordle practice")
    gone = alice.panels["wordle"]["match"]
    await alice.play("wordle", "give_up")
    await alice.press("wordle")
    await bob.press("wordle coop")
    finished = bob.panels["wordle.coop"]["match"]
    await bob.play("wordle.coop", "give_up")
    await bob.press("wordle coop")
    hers, theirs = alice.panels["wordle"]["match"], bob.panels["wordle.coop"]["match"]
    for tab, match in [(alice, gone), (bob, finished), (bob, hers), (carol, theirs), (alice, "0")]:
        for move in (ABAFT, {"kind": "give_up"}):
            answer = await tab.ask(match=match, move=move)
            assert (answer["accepted"], prose(answer)) == (False, "That game is over.")
    assert alice.guesses() == bob.guesses("wordle.coop") == []


async def test_a_move_that_makes_no_sense_is_refused(hall):
    alice = await hall.join("alice")
    await alice.press("wordle")
    before = await hall.state("wordle")
    words = [5, None, ["abaft"], {"a": 1}, "", "\x00", "ﷺ" * 500, "a" * 3000]
    for move in [{}, {"kind": []}, {"kind": "hint"}, {"kind": "guess"}, *(ABAFT | {"word": word} for word in words)]:
        await alice.socket.send_str(
            json.dumps({"match": alice.panels["wordle"]["match"], "move": move}, ensure_ascii=False)
        )
        await hall.settle()
        assert not alice.frames[-1]["accepted"] and prose(alice.frames[-1]), move
    assert await hall.state("wordle") == before


async def test_a_game_that_is_off_leaves_the_menu_and_cannot_be_started(hall):
    staff, alice, bob = await hall.join_as_staff("sam"), await hall.join("alice"), await hall.join("bob", "den")
    assert (await staff.press("set worddle off"))["accepted"]
    on = [name for name in alice.of("hello")[0]["on"] if name != "worddle"]
    assert [frame["on"] for frame in alice.of("settings")] == [on] and not bob.of("settings")
    assert (await (await hall.request("/r/hall/page.json")).json())["on"] == on
    assert (await hall.connect(alice.cookies)).of("hello")[0]["on"] == on
    assert not (await alice.press("worddle"))["accepted"] and await hall.state("worddle") is None
    await staff.say("!set worddle on")
    assert "worddle" in alice.of("settings")[-1]["on"] and (await alice.press("worddle"))["accepted"]


async def test_the_days_result_stays_until_the_next_word_comes(hall):
    alice = await hall.join("alice")
    await alice.press("wordle coop")
    await alice.win_wordle()
    await alice.press("wordle practice")
    await alice.play("wordle", "give_up")
    await hall.restart()
    alice = await hall.connect(alice.cookies)
    today = alice.screen("wordle.today")
    assert today["daily"]["solved"] and today["share"] and today["streak"] == 1
    await hall.wait(DAY / 2)
    while alice.screen("wordle.today")["title"] == today["title"]:
        await alice.receive()
    assert not alice.screen("wordle.today")["attempted"]


async def test_a_reconnect_brings_back_chat_and_games(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.press("wordle")
    await alice.play("wordle", **ABAFT)
    await alice.say("a note", private=True)
    await alice.leave()
    await bob.say("where did she go?")
    await bob.press("wordtwist")
    again = await hall.connect(alice.cookies)
    assert again.frames[0]["type"] == "hello" and again.chat == ["where did she go?", "a note"]
    assert "ladder" in again.panels and again.guesses() == ["abaft"]


async def test_players_and_games_outlast_a_restart_and_chat_does_not(hall):
    alice = await hall.join("alice")
    await alice.press("wordle")
    await alice.play("wordle", **ABAFT)
    await alice.say("back soon")
    await hall.restart(after=HOUR)
    assert (await hall.claim("alice")).status == 409
    again = await hall.connect(alice.cookies)
    assert (again.you["name"], again.guesses(), again.chat) == ("alice", ["abaft"], [])


async def test_an_empty_room_pauses_after_ten_minutes(hall):
    alice = await hall.join("alice", "scramble")
    await alice.leave()
    first = await hall.state("scramble")
    await hall.wait(600)
    paused = await hall.state("scramble")
    await hall.wait(HOUR)
    assert first != paused == await hall.state("scramble")
    again = await hall.connect(alice.cookies, "scramble")
    await hall.wait(75)
    assert await hall.state("scramble") != paused and len(again.of("panels")) > 1


async def test_old_deadlines_do_not_run_before_a_paused_room_has_resumed(hall):
    alice = await hall.join("alice", "scramble")
    hub = hall.platform._hub
    (visitor,) = hub.rooms.everyone()
    await alice.leave()
    await hall.wait(HOUR)
    visitor = await hub.enter(visitor.request)
    served_early = hall.platform.serves(visitor.room)
    await hall.settle()
    assert (served_early, hall.platform.serves(visitor.room)) == (False, True)
    hub.leave(visitor)
