"""Faults that were found with the simulator, each in its smallest form."""

import re

import pytest
from sqlalchemy import text

from tests.kit import HOUR
from wordhall.api import Message, Platform, Renamed, User
from wordhall.engine import history
from wordhall.engine.background import Background


class Elsewhere(Platform):
    async def run(self):
        """The test submits its messages."""

    def deliver(self, post):
        self.hall.done(post)


def say_elsewhere(chat, line):
    hall = (chat.engine.platforms.get("elsewhere") or chat.engine.connect("elsewhere", Elsewhere)).hall

    async def say():
        await hall.submit(Message(User("me", "me"), line, None))

    chat.run(say())


def link_code(chat):
    return re.search(r"!link \w+", chat.type("/dm link"))[0]


def sums(chat, query):
    return dict(chat.call(lambda batch: batch.tables.connection.execute(text(query)).all()))


def test_a_post_that_is_for_nobody_holds_no_view_with_a_players_words(chat):
    say_elsewhere(chat, link_code(chat))
    chat.wordle("crane")
    chat.type("/dm slate")
    say_elsewhere(chat, "!wordle stats")
    posts = []
    chat.terminal.deliver = posts.append
    say_elsewhere(chat, "crane")
    [board] = [post for post in posts if post.user is None]
    assert "slate" not in repr(board).lower()


@pytest.mark.parametrize("last_line", ["link", "forgetme"])
def test_the_ledger_adds_up_if_the_bot_stops_between_two_slices_of_a_history(chat, monkeypatch, last_line):
    monkeypatch.setattr(history, "SLICE", 3)
    chat.type("!economy on", *[f"!give {chat.terminal.user.name} {amount}" for amount in range(1, 8)])
    code = link_code(chat)
    lines = ["/as other", f"/dm {code}"] if last_line == "link" else ["/dm forgetme", "/dm forgetme confirm"]

    async def never(*_):
        """The bot stops before the next slice."""

    monkeypatch.setattr(Background, "_run", never)
    chat.type(*lines)
    assert chat.count("ledger WHERE reason LIKE 'carried %'")
    booked = sums(chat, "SELECT player, sum(amount) FROM ledger GROUP BY player HAVING sum(amount) != 0")
    assert booked == sums(chat, "SELECT player, points FROM scores WHERE board = 'balance'")
    assert list(booked.values()) == [28]


def forget(chat):
    chat.type("!forgetme", "!forgetme confirm")
    assert chat.count("players") == 0


def change_nick(chat):
    old = chat.terminal.user
    chat.type("/as newnick")
    chat.submit(Renamed(old, chat.terminal.user))


@pytest.mark.parametrize("start_afresh", [forget, change_nick])
def test_starting_afresh_buys_no_second_prize_in_another_language(chat, start_afresh):
    chat.type("!economy on")
    assert "Prize: 2,600" in chat.win_wordle()
    chat.type("!set language es")
    start_afresh(chat)
    said = chat.win_wordle()
    assert "Resuelto" in said
    assert "Premio" not in said
    chat.type("/wait 86400")
    assert "Premio" in chat.win_wordle()


def test_a_clock_set_back_during_a_restart_holds_up_no_game_on_a_platform_that_catches_up(chat, monkeypatch):
    monkeypatch.setattr(type(chat.terminal), "catches_up", True)
    chat.type("!tournament")
    left = chat.match("wordhall.tournament").wake_at - chat.clock.time
    chat.restart(after=-4000)
    assert chat.match("wordhall.tournament").wake_at - chat.clock.time == left


def test_being_forgotten_and_then_changing_nick_buys_no_second_attempt(chat):
    chat.win_wordle()
    forget(chat)
    change_nick(chat)
    assert "You've played today's Wordle" in chat.type("!wordle")


def test_a_change_of_nick_in_mid_game_buys_no_second_prize_for_one_address(chat):
    chat.type("!economy on")
    said = []
    for name in ("ann", "bea"):
        old, new = (User(f"nick:{nick}", nick, logged_in=False) for nick in (name, f"{name}2"))
        chat.submit(Message(old, "!wordle", chat.terminal.room, host="one"), Renamed(old, new, "one"))
        said.append(chat.submit(Message(new, chat.match("wordle").board.answer, None, host="one")))
    assert ["Prize" in each for each in said] == [True, False]
    assert "Somebody at your address" in said[1]


def test_a_clock_set_back_over_midnight_gives_a_new_nick_no_second_attempt(chat):
    chat.win_wordle()
    change_nick(chat)
    chat.type(f"/wait {13 * HOUR}")
    chat.restart(after=-2 * HOUR)
    assert "newnick: You've played today's Wordle" in chat.type("/as newnick", "!wordle")


def test_a_clock_set_back_keeps_an_unplayed_botgle_up_no_longer(chat):
    chat.type("!botgle")
    left = chat.match("botgle").wake_at - chat.clock.time
    chat.restart(after=-10 * HOUR)
    assert chat.match("botgle").wake_at - chat.clock.time == left


@pytest.mark.parametrize("again", [False, True])
def test_a_game_past_midnight_buys_a_new_nick_no_second_prize(chat, again):
    chat.type("!economy on", f"/wait {12 * HOUR - 60}")
    chat.win_wordle()
    chat.type("!set language es")
    old, new, newer = chat.terminal.user, *(User(f"nick:{name}", name, logged_in=False) for name in ("bea", "cy"))
    chat.submit(Renamed(old, new), Message(new, "!wordle", chat.terminal.room))
    chat.type("/wait 90")
    chat.submit(*[Renamed(new, newer)] * again)
    said = chat.submit(Message(newer if again else new, chat.match("wordle").board.answer, None))
    assert ("Resuelto" in said, "Premio" in said) == (True, False)


def test_being_forgotten_clears_no_day_of_somebody_who_had_the_nick_before(chat):
    ann, bea = (User(f"nick:{name}", name, logged_in=False) for name in ("ann", "bea"))
    room = chat.terminal.room

    def say(user, *lines):
        return chat.submit(*(Message(user, line, room) for line in lines))

    say(ann, "!wordle", "give up")
    chat.type("/wait 86400")
    say(bea, "!wordle", "give up", "!forgetme", "!forgetme confirm")
    chat.submit(Renamed(ann, bea))
    say(ann, "!forgetme", "!forgetme confirm")
    assert "You've played today's Wordle" in say(bea, "!wordle")
