"""Reads a database with plain SQL, through none of the bot's code."""

import json
import sqlite3
import time
from collections import Counter
from contextlib import closing

import psycopg

_FACTS = {
    "balance": "SELECT name, points FROM scores JOIN players ON id = player WHERE board = 'balance'",
    "points": "SELECT name, points FROM scores JOIN players ON id = player WHERE board = 'scramble'",
    "wins": "SELECT name, won FROM stats JOIN players ON id = player WHERE game = 'wordle'",
    "streak": "SELECT name, length FROM streaks JOIN players ON id = player",
    "prizes": "SELECT name, 1 FROM ledger JOIN players ON id = player WHERE reason LIKE 'wordle %'",
}


def wait_until(condition, patience=30):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


class Audit:
    def __init__(self, database):
        self._database = database
        self._on_postgres = database.startswith("postgresql://")

    def rows(self, *queries):
        """The rows of each query."""
        with closing((psycopg if self._on_postgres else sqlite3).connect(self._database)) as connection:
            return [connection.execute(query).fetchall() for query in queries]

    def count(self, rows):
        return self.rows(f"SELECT count(*) FROM {rows}")[0][0][0]

    def await_departure(self):
        """A commit that a killed bot had already sent may still land."""
        others = "datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        wait_until(lambda: not (self._on_postgres and self.count(f"pg_stat_activity WHERE {others}")))

    def daily_word(self, day):
        [notes] = self.rows(f"SELECT state FROM notes WHERE kind = 'wordle.word' AND owner LIKE '%day {day}'")
        return json.loads(notes[0][0])["word"] if notes else None

    def scrambled_word(self):
        [loops] = self.rows("SELECT state FROM matches WHERE kind = 'scramble'")
        current = loops and json.loads(loops[0][0]).get("round")
        return current["word"] if current else None

    def facts(self, day):
        """All that the players have, by (what, name). It also checks each balance against the ledger."""
        *found, attempts, ledger, boards, names = self.rows(
            *_FACTS.values(),
            f"SELECT name, 1 FROM attempts JOIN players ON id = player WHERE day = {day}",
            "SELECT name, amount FROM ledger JOIN players ON id = player",
            "SELECT state FROM matches WHERE kind = 'wordle'",
            "SELECT id, name FROM players",
        )
        names, facts, booked = dict(names), Counter(), Counter()
        assert len(set(names.values())) == len(names), "somebody became two players"
        for what, rows in (*zip(_FACTS, found, strict=True), ("attempts", attempts)):
            for name, amount in rows:
                facts[what, name] += amount
        for game in (json.loads(state) for (state,) in boards):
            facts["open", names[game["player"]]] += 1
            facts["guesses", names[game["player"]]] += len(game["board"]["guesses"])
        for name, amount in ledger:
            booked[name] += amount
        unbalanced = [name for name in names.values() if booked[name] != facts["balance", name]]
        assert not unbalanced, f"the ledger and the balance differ for {unbalanced}"
        return facts


def differences(expected, found):
    return {
        key: f"expected {expected[key]}, found {found[key]}"
        for key in {*expected, *found}
        if expected[key] != found[key]
    }
