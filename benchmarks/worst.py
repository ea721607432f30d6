"""How long the worst input of each kind holds the engine. Each kind has a new process, started as `wordhall run` is."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator
from itertools import count
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks._worst_inputs import KINDS, LANGUAGE, TIMINGS, write_language
from benchmarks.crowd import Sink
from wordhall.api import Action, ManualClock, Message, Post, Room, User, plain
from wordhall.cli.config import Config
from wordhall.cli.logs import configure_logging
from wordhall.cli.warming import warm_up
from wordhall.cli.wiring import open_engine
from wordhall.engine.committer import Committed, Work
from wordhall.engine.engine import Engine

_RUNS = 3
_BETWEEN_LINES = 2
"""Seconds on the manual clock, so that no line is spared by the flood limit."""


class Held(NamedTuple):
    milliseconds: float
    by: str


class _Transcript(Sink):
    said = ""

    def deliver(self, post: Post) -> None:
        self.said += plain(post.view) + "\n"
        self.hall.done(post)


class Stage:
    """Sends one line at a time to the real engine, and keeps the longest step that each brought about."""

    def __init__(self, engine: Engine, clock: ManualClock) -> None:
        self.engine = engine
        self.sink = engine.connect("bench", _Transcript)
        self.held: list[Held] = []
        self._clock = clock
        self._ids = count()
        self._steps: list[float] = []
        process = engine._committer.process

        def timed(work: Work) -> Committed:
            began = time.perf_counter()
            committed = process(work)
            self._steps.append(time.perf_counter() - began)
            return committed

        engine._committer.process = timed  # type: ignore[method-assign]

    def newcomer(self) -> tuple[User, Room]:
        """Somebody who is staff of a new server."""
        n = next(self._ids)
        return User(f"u{n}", f"player{n}"), Room("bench", f"s{n}", f"r{n}", f"#r{n}", f"Server {n}")

    async def say(
        self, user: User, room: Room | None, text: str, *, addressed: bool = False, after: float = _BETWEEN_LINES
    ) -> str:
        """Returns what the bot says."""
        self._clock.time += after
        await self.engine.settle()
        self.sink.said, self._steps = "", []
        message = Message(user, text, room, id=str(next(self._ids)), addressed=addressed, staff_in=_EveryServer())
        began = time.perf_counter()
        outcome = self.sink.hall.submit(message)
        on_the_loop = time.perf_counter() - began  # a busy room's chatter is sifted before the queue
        await outcome
        return self._note(text, on_the_loop)

    async def move(self, user: User, room: Room, kind: str, **fields: object) -> None:
        """Make a move on each screen that somebody has."""
        for panel in (await self.sink.hall.screens(room, [user]))[0]:
            self._clock.time += _BETWEEN_LINES
            self._steps = []
            await self.sink.hall.act(Action(user, room, match=panel.match, move={"kind": kind, **fields}))
            self._note(f"{kind} {fields}", 0)

    async def wait(self, seconds: float, what: str) -> str:
        self.sink.said, self._steps = "", []
        await self.engine.fast_forward(seconds)
        return self._note(what, 0)

    def _note(self, what: str, extra: float) -> str:
        if "went wrong" in self.sink.said:
            raise RuntimeError(f"the bot failed on {what[:60]!r}")
        self.held.append(Held((max(self._steps, default=0) + extra) * 1000, what[:60]))
        return self.sink.said


class _EveryServer:
    def __contains__(self, server: object) -> bool:
        return True


async def _measure(kind: str) -> list[Held]:
    with TemporaryDirectory() as folder:
        settings = {"database": f"{folder}/bench.db", "games": TIMINGS}
        config = Config.model_validate(settings | {"extra_languages": [write_language(folder, LANGUAGE)]})
        clock = ManualClock(1_800_000_000)
        async with open_engine(config, clock, seed=1) as engine:
            stage = Stage(engine, clock)
            await engine.start()
            await stage.sink.run()
            await warm_up(engine.rulebook, pause=0)
            await KINDS[kind](stage)
            return stage.held


def _in_new_process(kind: str) -> list[Held]:
    configure_logging()
    return asyncio.run(_measure(kind))


def measure(kind: str, runs: int = _RUNS) -> list[Held]:
    """The median of some runs for each line, slowest line first. The runs are alike, so this drops only noise."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        every = pool.map(_in_new_process, [kind] * runs, chunksize=1)
    return sorted((sorted(line)[runs // 2] for line in zip(*every, strict=True)), reverse=True)


def run() -> Iterator[tuple[str, str, str]]:
    for kind in KINDS:
        held = measure(kind)
        yield kind, f"{held[0].milliseconds:.0f} ms for the slowest of {len(held):,} lines", "50 ms"
