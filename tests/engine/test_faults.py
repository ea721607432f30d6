"""A game's fault stays in that game."""

import pytest

from wordhall.games.scramble import loop as scramble
from wordhall.games.wordle import diary

pytestmark = pytest.mark.faults


def broken(*args, **kwargs):
    raise RuntimeError("on purpose")


def test_a_step_that_raises_is_undone_whole(chat, monkeypatch):
    chat.type("!economy on")
    chat.wordle("those")
    with monkeypatch.context() as patch:
        patch.setattr(diary, "payout", broken)
        assert chat.type("/dm those") == "[@you] Sorry, something went wrong on my side. That didn't count."
    assert "played 0" in chat.type("!stats wordle")
    assert "Solved in 1. A hole in one! Streak: 1 day. Prize: 2,600 coins." in chat.type("those")


def test_a_match_that_raises_does_not_deafen_the_others(chat, monkeypatch):
    chat.scramble()
    chat.wordle("those")
    monkeypatch.setattr(scramble.Loop, "hear", broken)
    assert "Solved" in chat.type("those")


def test_the_loop_heals_after_an_error_in_one_round(chat, monkeypatch):
    chat.scramble()
    with monkeypatch.context() as patch:
        patch.setattr(scramble.Loop, "help_out", broken)
        assert "doesn't count" in chat.type("/wait 20")
    assert chat.type("/wait 30").count("Unscramble") == 1
    assert chat.rows()[0].failures == 0


def test_a_match_that_keeps_raising_is_set_aside(chat, monkeypatch, logs):
    chat.type("!worddle")
    monkeypatch.setattr(type(chat.match("worddle")), "wake", broken)
    assert chat.type("/wait 1000") == "[#hall] Sorry, a game here broke and had to end. It does not count."
    assert "set aside" in logs[-1]["event"]
    assert "WordTwist" in chat.type("!wordtwist")


@pytest.mark.parametrize("damage", [{"state": "{"}, {"state": "{}"}, {"version": 99}, {"kind": "chess"}])
def test_a_match_that_cannot_be_read_frees_its_slot(chat, logs, damage):
    word = chat.wordle()
    row = chat.rows()[0]
    chat.call(lambda batch: batch.tables.matches.put(row._replace(**damage)))
    assert "Type a five-letter word" in chat.type("!wordle practice")
    assert word not in str(logs)
    assert chat.call(lambda batch: len(batch.tables.player_notes.group(row.held_by_player))) == 1
