"""One crowded room: what its arrivals cost, and how long its screens hold the engine."""

import asyncio
import os
import threading
import time
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks._hall import Hall, running_hall
from wordhall.api import ManualClock
from wordhall.cli.config import Config
from wordhall.cli.warming import warm_up
from wordhall.cli.wiring import open_engine
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.platform import WebPlatform

TARGET_MB, TARGET_HOLD_MS = 20, 50


class Tab:
    """Counts what it is sent."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket, self.bytes = socket, 0
        self.drawn, self.answered = asyncio.Event(), asyncio.Event()
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for received in self.socket:
            size = len(received.data.encode())
            self.bytes += size + (2 if size < 126 else 4 if size < 65536 else 10)  # with its WebSocket header
            if received.data.startswith('{"type":"panels"'):
                self.drawn.set()
            elif received.data.startswith('{"type":"answer"'):
                self.answered.set()

    async def ask(self, **request: object) -> None:
        self.answered.clear()
        await self.socket.send_json(request)
        await self.answered.wait()


async def fill(hall: Hall, count: int) -> list[Tab]:
    tabs = []
    for number in range(count):
        tabs.append(Tab(await hall.enter(f"player {number}", "hall")))
        await tabs[-1].drawn.wait()
    await asyncio.gather(*(tab.ask(ping=True) for tab in tabs))
    return tabs


async def arrivals(count: int) -> bool:
    async with running_hall(count) as hall:
        before = hall.cpu_seconds()
        tabs = await fill(hall, count)
        cpu, megabytes = hall.cpu_seconds() - before, sum(tab.bytes for tab in tabs) / 1e6
    print(f"{count} arrivals in one room: {megabytes:.1f} MB of frames, {cpu:.1f} s of the server's CPU")
    return megabytes < TARGET_MB


async def holds(count: int, playing: int) -> bool:
    """The hall runs in this process, to time each batch by the processor time of the engine's thread."""
    with TemporaryDirectory() as folder:
        web = {"listen": "127.0.0.1:0", "connections_per_address": count}
        config = Config.model_validate({"database": str(Path(folder, "wordhall.db")), "web": web})
        connector, jar = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
        async with (
            open_engine(config, ManualClock(time.time()), seed=1) as engine,
            aiohttp.ClientSession(connector=connector, cookie_jar=jar) as client,
        ):
            platform = engine.connect("web", partial(WebPlatform, options=WebOptions.model_validate(web)))
            await engine.start()
            await warm_up(engine.rulebook, pause=0)
            with redirect_stdout(StringIO()):
                serving = asyncio.create_task(platform.run())
                await engine.settle()
                while platform.port is None:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
            tabs = await fill(Hall(f"http://127.0.0.1:{platform.port}", os.getpid(), client), count)
            thread = await engine.enqueue("", lambda batch: time.pthread_getcpuclockid(threading.get_ident()))
            marks: list[float] = []
            engine.on_commit = lambda seconds: marks.append(time.clock_gettime(thread))
            longest: dict[str, float] = {}

            async def note(title: str) -> None:
                await _quiet(tabs)
                longest[title] = 1000 * max(later - earlier for earlier, later in pairwise(marks))
                del marks[:-1]

            marks.append(time.clock_gettime(thread))
            for command in ("wordtwist", "wordquit", "wordle race", "worddle"):
                for tab in tabs[: 1 if command in ("wordtwist", "wordquit") else playing]:
                    await tab.ask(command=command)
                await note(command)
            await engine.fast_forward(30)
            await note("both start")
            await engine.fast_forward(300)
            await note("both end")
            serving.cancel()
            await asyncio.wait([serving])
    each = ", ".join(f"{command} {held:.0f} ms" for command, held in longest.items())
    print(f"Longest batch with {count} in the room, {playing} of them joining each game: {each}")
    return max(longest.values()) < TARGET_HOLD_MS


async def _quiet(tabs: list[Tab]) -> None:
    received = -1
    while received != (received := sum(tab.bytes for tab in tabs)):  # noqa: ASYNC110
        await asyncio.sleep(1)
