"""Each scenario raises at a broken promise. What is asserted here is that it really played."""

from random import Random

import pytest

from tests.faults.bot import Bot
from tests.faults.kills import kill_under_play
from tests.faults.players import Players
from tests.faults.race import PRIZE, race_two_processes
from tests.faults.restarts import MANNERS, restart_under_play
from tests.faults.soak import soak
from tests.kit import NOON

on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)


@on_both
def test_kills_lose_nothing_and_pay_nothing_twice(database):
    figures = kill_under_play(database, kills=10, seed=1)
    assert figures["kills during a start"] < 10


def test_two_processes_share_one_word_one_attempt_and_one_ledger(postgres_url):
    figures = race_two_processes(postgres_url, players=25, seed=1)
    assert (figures["attempts"], figures["prizes"], figures["coins held"]) == (25, 25, 25 * PRIZE)


def test_play_outlasts_restarts_of_postgres(postgres, postgres_url):
    figures = restart_under_play(postgres, postgres_url, restarts=len(MANNERS), seed=1)
    assert figures["restarts"] == dict.fromkeys(MANNERS, 1)


@on_both
def test_memory_and_working_tables_stay_level(database, logs):
    figures = soak(database, days=14, players=4, seed=1)
    assert all(figures["rows at the end"][table] for table in ("inbox", "attempts", "memos"))
    assert [entry for entry in logs if entry["log_level"] == "error"] == []


def test_the_audit_notices_a_move_that_is_lost_or_doubled(database):
    players = Players(database, Random(1), count=2)
    with Bot(database, at=NOON, seed=1) as bot:
        players.arrive(bot)
        players.check()
        transfer = players.transfer()
        players.facts.update(transfer.effect)
        with pytest.raises(AssertionError, match="balance"):
            players.check()
        bot.ask(f"/as {transfer.name}")
        bot.ask(transfer.line)
        players.check()
        bot.ask(transfer.line)
        with pytest.raises(AssertionError, match="balance"):
            players.check()
