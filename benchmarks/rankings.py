"""Leaderboards, ratings and stats among very many players, beside a very long history."""

import asyncio
import json
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.crowd import crowd_on
from wordhall.api import Message, Room, User, day_of
from wordhall.games import GAMES
from wordhall.store.database import Database
from wordhall.store.ids import id_of

PLAYERS = 1_000_000
RESULTS_A_PLAYER = 10
DISK_NEEDED = 12 * 10**9
ASKED = (
    ("leaderboard worddle week", "all"),
    ("leaderboard worddle month", "all"),
    ("leaderboard worddle", "all"),
    ("ratings worddle", "all"),
    ("rating player77", "all"),
    ("champions", "all"),
    ("champions worddle", "all"),
    ("wordle leaderboard", "all"),
    ("wordle guildleaderboard", "all"),
    ("wordle guildleaderboard", "mid"),
    ("wordle guildleaderboard", "few"),
    ("top10", "all"),
    ("rank", "all"),
    ("wordle stats player77", "all"),
)
# Everybody is in the server "all", 2,000 in "mid" and 100 in "few". A third of the streaks stand.
# Ids are as long as real ones, because SQLite stores a small number in fewer bytes.
_PLAYERS = """
    CREATE TEMP TABLE n AS
        WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < {size})
        SELECT i, {first_id} + i AS id FROM c;
    CREATE TEMP TABLE boards AS SELECT value AS name FROM json_each('{boards}');
    CREATE TEMP TABLE seasons AS SELECT value AS name FROM json_each('{seasons}');
    INSERT INTO servers VALUES ({all}, 'bench', 'all'), ({mid}, 'bench', 'mid'), ({few}, 'bench', 'few');
    INSERT INTO rooms VALUES ({room}, {all}, 'bench', 'all', 'room', '#room', 'all');
    INSERT INTO players (id, name, folded_name, connection, user_id, logged_in)
        SELECT id, 'player' || i, 'player' || i, 'bench', i, 1 FROM n;
    INSERT INTO accounts VALUES ('1', 'bench', {first_id} + 1, NULL);
    INSERT INTO members SELECT id, {all} FROM n;
    INSERT INTO members SELECT id, {mid} FROM n WHERE i % ({size} / 2000) = 0;
    INSERT INTO members SELECT id, {few} FROM n WHERE i % ({size} / 100) = 0;
    INSERT INTO scores SELECT id, 'scramble', 'bench all room', 1 + i * 7919 % 2003, NULL FROM n;
    INSERT INTO tallies SELECT board, scope, points, count(*) FROM scores GROUP BY 1, 2, 3;
    INSERT INTO scores SELECT id, name, 'bench all', 1 + i * 7919 % 2003, NULL FROM n CROSS JOIN boards;
    INSERT INTO scores SELECT id, name, 'bench all', i, NULL FROM n CROSS JOIN seasons WHERE i % 100 = 0;
    INSERT INTO notes VALUES ('bench all', 'wordhall.seasons', 1, '{{"months": {months}}}');
    INSERT INTO ratings
        SELECT id, {all}, 'worddle', 10 + i * 7919 % 30011 / 1000.0, 3, 1 + i % 20, i % 20 >= 9, 0, 0, 25, 8, 0 FROM n;
    INSERT INTO streaks
        SELECT id, 'wordle', 'bench', {today} - i * 31 % 97 % 6, i * 13 % 307, 1 + i * 13 % 307 + i % 11 FROM n;
    INSERT INTO uptime VALUES ('bench', {today} - 1, '', 0, 1, 1);
"""
# As many results as there are players.
_RESULTS = """
    INSERT INTO results SELECT {after} + i, '{game}', '{mode}', {room}, 'en', {now} + i / 7.0, {rated_in} FROM n;
    INSERT INTO placings
        SELECT {first_id} + (i + seat.value * (1 + {after} % 997)) % {size} + 1, {after} + i, seat.value + 1, i % 7,
            seat.value = 0, {skill}
        FROM n CROSS JOIN json_each('{seats}') seat;
"""
_KINDS: dict[str, dict[str, object]] = {
    "A daily Wordle": {
        "game": "wordle",
        "mode": "daily",
        "rated_in": "NULL",
        "seats": [0],
        "skill": "NULL, NULL, NULL",
    },
    "A rated game of two": {
        "game": "worddle",
        "mode": "",
        "rated_in": id_of("bench", "all"),
        "seats": [0, 1],
        "skill": "i / 7.0 + 0.01, i / 9.0 + 0.01, 20",
    },
}


def _fill(database: str, size: int) -> dict[str, float]:
    """Returns the bytes by which each kind of result grows the file."""
    now, first_id = datetime.now(UTC), 2**57
    months = sorted({f"{now.replace(day=1) - timedelta(back):%Y-%m}" for back in range(1, 360)})
    names = ["botgle points" if game.name == "botgle" else f"{game.name} leaderboard" for game in GAMES]
    given = {name: id_of("bench", name) for name in ("all", "mid", "few")} | {
        "room": id_of("bench", "all", "room"),
        "size": size,
        "first_id": first_id,
        "now": now.timestamp(),
        "today": day_of(now.timestamp()),
        "months": json.dumps(months),
        "boards": json.dumps([f"worddle leaderboard{label}" for label in ("", f" {now:%Y-%m}", f" {now:%G-W%V}")]),
        "seasons": json.dumps([f"{name} {month}" for name in names for month in months]),
    }
    with closing(sqlite3.connect(database)) as filler:

        def bytes_after(script: str) -> int:
            filler.executescript(f"BEGIN; {script} COMMIT; PRAGMA wal_checkpoint(TRUNCATE);")
            return Path(database).stat().st_size

        filler.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;")
        grown, used = dict.fromkeys(_KINDS, 0), bytes_after(_PLAYERS.format(**given))
        for number, kind in zip(range(RESULTS_A_PLAYER), cycle(_KINDS)):
            before, used = used, bytes_after(_RESULTS.format(after=first_id + number * size, **given, **_KINDS[kind]))
            grown[kind] += used - before
    return {kind: total * len(_KINDS) / (size * RESULTS_A_PLAYER) for kind, total in grown.items()}


async def _timings(database: str) -> list[float]:
    async with crowd_on(database, 0) as crowd:
        medians = []
        for command, server in ASKED:
            message = Message(
                User("1", "player1"), command, Room("bench", server, "room", "#room", server), command=True
            )
            taken = []
            for _ in range(21):
                began = time.perf_counter()
                await crowd.sink.hall.submit(message)
                taken.append((time.perf_counter() - began) * 1000)
            if "no " in (answer := crowd.sink.latest) or not re.search("player[0-9]", answer):
                raise RuntimeError(f"{command} found nothing: {answer}")
            medians.append(median(taken))
    return medians


def run() -> Iterator[tuple[str, str, str]]:
    with TemporaryDirectory() as folder:
        if shutil.disk_usage(folder).free < DISK_NEEDED:
            raise SystemExit(f"{folder} needs {DISK_NEEDED / 10**9:.0f} GB free")
        Database(database := f"{folder}/rankings.db").close()
        costs = _fill(database, PLAYERS)
        timings = asyncio.run(_timings(database))
    members = {"all": "", "mid": ", 2,000 members", "few": ", 100 members"}
    for (command, server), taken in zip(ASKED, timings, strict=True):
        yield f"`{command}`{members[server]}", f"{taken:.1f} ms", "10 ms"
    for kind, cost in costs.items():
        yield f"{kind} in the history", f"{cost:.0f} bytes", ""
