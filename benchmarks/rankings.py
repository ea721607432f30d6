"""Leaderboards, stats and rank among very many players."""

import asyncio
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.crowd import crowd_on
from wordhall.api import Message, Room, User, day_of
from wordhall.store.ids import id_of

SIZES = (100_000, 1_000_000)
ASKED = (
    ("wordle leaderboard", "all"),
    ("wordle guildleaderboard", "all"),
    ("wordle guildleaderboard", "mid"),
    ("wordle guildleaderboard", "few"),
    ("top10", "all"),
    ("rank", "all"),
    ("wordle stats player77", "all"),
)
# Everybody is in the server "all", 2,000 in "mid" and 100 in "few". A third of the streaks stand.
_FILL = """
    CREATE TEMP TABLE n AS
        WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < {size}) SELECT i FROM c;
    INSERT INTO servers VALUES ({all}, 'bench', 'all'), ({mid}, 'bench', 'mid'), ({few}, 'bench', 'few');
    INSERT INTO players (id, name, folded_name, connection, user_id, logged_in)
        SELECT i, 'player' || i, 'player' || i, 'bench', i, 1 FROM n;
    INSERT INTO accounts VALUES ('1', 'bench', 1, NULL);
    INSERT INTO members SELECT i, {all} FROM n;
    INSERT INTO members SELECT i, {mid} FROM n WHERE i % ({size} / 2000) = 0;
    INSERT INTO members SELECT i, {few} FROM n WHERE i % ({size} / 100) = 0;
    INSERT INTO scores SELECT i, 'scramble', 'bench all room', 1 + i * 7919 % 2003, NULL FROM n;
    INSERT INTO tallies SELECT board, scope, points, count(*) FROM scores GROUP BY 1, 2, 3;
    INSERT INTO streaks
        SELECT i, 'wordle', 'bench', {today} - i * 31 % 97 % 6, i * 13 % 307, 1 + i * 13 % 307 + i % 11 FROM n;
    INSERT INTO uptime VALUES ('bench', {today} - 1, '', 0, 1, 1);
"""


async def _timings(database: str, size: int) -> list[float]:
    async with crowd_on(database, 0) as crowd:
        with closing(sqlite3.connect(database)) as filler:
            servers = {name: id_of("bench", name) for name in ("all", "mid", "few")}
            filler.executescript(f"BEGIN; {_FILL.format(size=size, today=day_of(time.time()), **servers)} COMMIT;")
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
            medians.append(median(taken))
    return medians


def run() -> Iterator[tuple[str, str, str]]:
    with TemporaryDirectory() as folder:
        small, large = (asyncio.run(_timings(f"{folder}/{size}.db", size)) for size in SIZES)
    members = {"all": "", "mid": ", 2,000 members", "few": ", 100 members"}
    for (command, server), before, after in zip(ASKED, small, large, strict=True):
        yield (
            f"`{command}`{members[server]}, at 100,000 and 1,000,000 players",
            f"{before:.1f} and {after:.1f} ms",
            "10 ms",
        )
