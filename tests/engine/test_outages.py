"""The database, the clock or the queue misbehaves."""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pytest
from sqlalchemy import text

from tests.kit import DAY, NOON
from wordhall.api import Message, Outcome, Rejoined, User
from wordhall.engine import committer, health
from wordhall.engine import engine as engine_module
from wordhall.store import sqlite
from wordhall.store.errors import StoreError
from wordhall.store.rows import Rows

pytestmark = pytest.mark.faults
REFUSAL = "I can't save anything just now, so that didn't count."


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(health, "PATIENCE", 0.05)
    monkeypatch.setattr(engine_module, "RETRY_PAUSE", 0.01)
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.01)


def recover(chat):
    """The first batch that works resumes the games."""
    said = chat.type("hm")
    assert chat.engine.healthy
    return said


@pytest.mark.sqlite_only
def test_a_locked_database_refuses_visibly_and_costs_no_time(chat, database, logs):
    chat.wordle("those")
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert REFUSAL in chat.type("those")
        assert not chat.terminal.hall.healthy
        assert chat.type("/wait 1000") == ""
    assert "You have 3 minutes" in recover(chat)
    assert "Solved in 1" in chat.type("those")
    assert [entry["cause"] for entry in logs if entry["log_level"] == "error"] == [f"{database}: database is locked"]


@pytest.mark.sqlite_only
def test_a_full_disk_acknowledges_nothing_and_needs_no_restart(chat, logs):
    chat.call(lambda batch: batch.tables.connection.exec_driver_sql("PRAGMA max_page_count = 1"))
    players = [Message(User(str(n), f"p{n}"), "!wordle", chat.terminal.room) for n in range(100)]
    assert "five-letter" not in chat.submit(*players)
    assert set(chat.outcomes) == {Outcome.REFUSED}
    assert "full" in logs[0]["cause"]
    chat.call(lambda batch: batch.tables.connection.exec_driver_sql("PRAGMA max_page_count = 100000"))
    assert chat.submit(*players).count("five-letter") == 100


@pytest.mark.parametrize("took", [True, False])
def test_a_commit_in_doubt_takes_effect_exactly_once(chat, monkeypatch, took):
    chat.type("!economy on")
    database, failures = chat.engine._database, [True]
    transaction = database.transaction

    @contextmanager
    def losing_the_answer(**how):
        with transaction(**how) as tables:
            yield tables
            fails = tables.mark() and failures and failures.pop()
            if fails and not took:
                raise StoreError("the connection was lost")
        if fails:
            raise StoreError("the connection was lost")

    monkeypatch.setattr(database, "transaction", losing_the_answer)
    assert chat.type("!give you 5") == "[#hall] you got 5 coins. That makes 5."
    assert chat.type("!balance") == "[#hall] you: 5 coins"


def test_one_poisonous_message_does_not_sink_its_batch(chat, monkeypatch):
    prefetch = committer._prefetch

    def choking(batch, arrivals):
        assert not any(getattr(each.event, "text", "") == "poison" for each in arrivals)
        prefetch(batch, arrivals)

    monkeypatch.setattr(committer, "_prefetch", choking)
    chat.submit(*(Message(chat.terminal.user, line, chat.terminal.room) for line in ("!top10", "poison", "!help")))
    assert chat.outcomes == [Outcome.HANDLED, Outcome.REFUSED, Outcome.HANDLED]


def test_a_full_queue_refuses_visibly(chat, monkeypatch):
    monkeypatch.setattr(engine_module, "QUEUE_LIMIT", 2)
    said = chat.submit(*(Message(User(str(n), f"p{n}"), "!top10", chat.terminal.room) for n in range(5)))
    assert chat.outcomes == [Outcome.HANDLED] * 2 + [Outcome.REFUSED] * 3
    assert said.count("too busy") == 3


def test_spam_is_turned_away_and_starves_nobody(open_chat):
    chat = open_chat(spam={"burst": 3, "rate": 0.001})
    chat.terminal.limits_spam = True
    spam = Message(User("spammer", "spammer"), "!top10", chat.terminal.room)
    said = chat.submit(*[spam] * 500, Message(chat.terminal.user, "!wordle", chat.terminal.room))
    assert (said.count("Nobody has scored"), said.count("Not so fast"), said.count("five-letter")) == (3, 1, 1)


@dataclass
class WallClock:
    """Unlike the manual clock, the engine does not expect this one to leap."""

    time: float

    def now(self):
        return self.time


@pytest.mark.parametrize("jump", [3600, -3600, 400 * DAY, -400 * DAY])
def test_a_clock_that_jumps_and_comes_back_does_no_harm(chat, jump):
    chat.win_wordle()
    chat.type(f"/wait {DAY}", "!scramble", "!wordtwist", "/as bob")
    chat.wordle("those")
    chat.engine.clock = clock = WallClock(NOON + DAY + jump)
    said = chat.type("hm")
    assert "Out of time" not in said
    assert said.count("Unscramble") == 1
    assert "streak 1" in chat.type("!wordle stats you")
    clock.time -= jump
    assert chat.type("hm").count("Unscramble") == 1
    assert chat.match("wordtwist")
    assert "lost 0" in chat.type("!stats wordle", "/as you")
    assert "Streak: 2 days" in chat.win_wordle()


def test_old_working_rows_are_pruned_but_not_by_downtime(chat):
    def rows():
        tables = ("inbox", "attempts", "matches", "streaks")
        return chat.call(
            lambda batch: [batch.tables.connection.scalar(text(f"SELECT count(*) FROM {name}")) for name in tables]
        )

    chat.acts_on("!wordtwist")
    chat.win_wordle()
    chat.restart(after=400 * DAY)
    assert rows() == [1, 1, 1, 1]
    chat.type(f"/wait {8 * DAY}")
    assert rows() == [0, 0, 1, 1]
    chat.type(f"/wait {175 * DAY}")
    assert rows() == [0, 0, 0, 1]


def test_servers_that_return_together_each_get_their_time_back_in_one_reading(chat, monkeypatch):
    servers = ["home", "away", "afar"]
    for server in servers:
        chat.type(f"/server {server}", f"/as {server}", "!wordle")
    readings, read = [], Rows._read
    monkeypatch.setattr(Rows, "_read", lambda *arguments: readings.append(arguments[1]) or read(*arguments))
    chat.clock.time += 1000
    said = chat.submit(*(Rejoined(server) for server in servers))
    assert said.count("your Wordle is still on") == 3
    assert sum("FROM matches" in reading for reading in readings) == 1


@pytest.mark.parametrize("days_back", [1, 2])
def test_a_win_after_the_clock_steps_back_over_midnight_costs_no_streak(open_chat, days_back):
    chat = open_chat(at=NOON - DAY / 2 + 120)
    assert "Streak: 1 day" in chat.win_wordle()
    chat.restart(after=-240 - (days_back - 1) * DAY)
    assert "Streak: 2 days" in chat.win_wordle()
    chat.type(f"/wait {days_back * DAY + 3600}")
    assert "Streak: 3 days" in chat.win_wordle()


@pytest.mark.sqlite_only
def test_each_command_and_each_guess_is_told_that_it_did_not_count(chat, database):
    chat.type("!economy on", "!give you 10", "/as bob", "!wordle", "/as you")
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert chat.type("!pay bob 1", "!pay bob 2", "/dm pay bob 3", "wordhall: pay bob 4").count(REFUSAL) == 4
        assert chat.type("/as bob", "crane", "house").count(REFUSAL) == 2
        assert chat.type("/as cy", "just chatting", "and again").count(REFUSAL) == 1
