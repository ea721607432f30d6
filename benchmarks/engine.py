"""Moves and chatter through the engine, from arrival to commit."""

import asyncio
import importlib
import multiprocessing
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks._runs import RUNS, spread
from benchmarks.crowd import Crowd, crowd_on
from wordhall.api import Message, count
from wordhall.cli.logs import configure_logging

SECONDS = 6
_IN_FLIGHT = 2000


async def open_loop(crowd: Crowd, rate: int, seconds: float = SECONDS) -> list[float]:
    """Milliseconds from when each move was due, whether or not the engine has kept up."""
    delays: list[float] = []
    began, sent = time.perf_counter(), 0

    def committed(due: float, _outcome: object) -> None:
        delays.append((time.perf_counter() - due) * 1000)

    while sent < rate * seconds:
        while (due := began + sent / rate) <= time.perf_counter():
            asyncio.ensure_future(crowd.sink.hall.submit(crowd.move())).add_done_callback(partial(committed, due))
            sent += 1
        await asyncio.sleep(0.001)
    await crowd.engine.settle()
    return delays


async def flat_out(crowd: Crowd, line: Callable[[], Message], seconds: float = SECONDS / 2) -> float:
    """Lines a second."""
    began, done = time.perf_counter(), 0
    while time.perf_counter() - began < seconds:
        for outcome in [crowd.sink.hall.submit(line()) for _ in range(_IN_FLIGHT)]:
            await outcome
        await asyncio.sleep(0)
        done += _IN_FLIGHT
    return done / (time.perf_counter() - began)


def _resident() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


async def _on_sqlite(database: str) -> list[tuple[str, str, str]]:
    async with crowd_on(database, 1000) as crowd:

        async def changes() -> Any:
            return await crowd.engine.enqueue(
                "", lambda batch: batch.tables.connection.exec_driver_sql("SELECT total_changes()").scalar()
            )

        # First, because Scramble's clues will soon be due, and they are written.
        written = await changes()
        chatter = await flat_out(crowd, crowd.chatter)
        written = await changes() - written
        await open_loop(crowd, 500, 2)
        rows = []
        for rate in (1000, 2000):
            runs = [await open_loop(crowd, rate) for _ in range(RUNS)]
            middles, tails = map(median, runs), [quantiles(delays, n=100)[98] for delays in runs]
            measured = f"p50 {median(middles):.0f} ms, p99 {spread(tails, 'ms')}"
            rows.append((f"{rate:,} mixed moves a second, 1,000 matches", measured, "p99 under 50 ms" * (rate == 2000)))
        small, before = [await flat_out(crowd, crowd.move) for _ in range(RUNS)], _resident()
        await crowd.seat(9000)
        large, growth = [await flat_out(crowd, crowd.move) for _ in range(RUNS)], (_resident() - before) / 9
    return [
        *rows,
        ("Mixed moves flat out, 1,000 matches", spread(small, "/s"), "5,000/s"),
        ("Mixed moves flat out, 10,000 matches", spread(large, "/s"), ""),
        ("Chat that no game claims", f"{chatter:,.0f} lines/s; {written} rows written", "30,000/s, and none"),
        ("Resident, each further 1,000 matches", f"{growth:.1f} MB", "10 MB"),
    ]


def _one_process(database: str, matches: int, connection: str, together: Any) -> float:
    async def measure() -> float:
        async with crowd_on(database, matches, connection) as crowd:
            await asyncio.to_thread(together.wait)
            return await flat_out(crowd, crowd.move, SECONDS)

    configure_logging()
    return asyncio.run(measure())


def on_postgres(database: str, processes: int) -> float:
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, context.Pool(processes) as pool:
        together = manager.Barrier(processes)
        return sum(
            pool.starmap(_one_process, [(database, 1000 // processes, f"bench{n}", together) for n in range(processes)])
        )


def run() -> Iterator[tuple[str, str, str]]:
    configure_logging()
    with TemporaryDirectory() as folder:
        yield from asyncio.run(_on_sqlite(f"{folder}/bench.db"))
    # The tests' helper is not typed, so it is loaded by name.
    with importlib.import_module("tests.postgres").Postgres(fsync=True) as server:
        for processes in (1, 2):
            rates = []
            for _ in range(3):
                with server.fresh_database() as url:
                    rates.append(on_postgres(url, processes))
            measured = spread(rates, "/s")
            yield f"Mixed moves flat out on PostgreSQL, {count(processes, 'process', 'processes')}", measured, "1,000/s"
