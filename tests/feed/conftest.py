import importlib
import json
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from tests.kit import BOARD, NOON
from wordhall.api import ManualClock
from wordhall.cli.config import Config
from wordhall.cli.connections import connections
from wordhall.cli.wiring import open_engine


class Bot:
    """The real engine and adapter on the manual clock. The test decides when it reads and when it writes."""

    def __init__(self, world, clock, database):
        self.world, self.clock = world, clock
        self.config = Config.model_validate({"database": database, world.table: {"test": world.settings}})

    async def start(self):
        self._stack = AsyncExitStack()
        self.engine = await self._stack.enter_async_context(open_engine(self.config, self.clock, seed=1))
        ((self.connection, make),) = connections(self.config).items()
        self.platform = self.engine.connect(self.connection, make)
        self._stack.push_async_callback(self.platform.network.http.close)
        await self.engine.start()

    async def stop(self):
        await self._stack.aclose()

    async def restart(self, after=0):
        await self.stop()
        self.clock.time += after
        await self.start()

    async def poll(self, after=5):
        """Let time pass, read, and write. Returns what is newly published."""
        before = len(await self.world.published())
        self.clock.time += after
        await self.platform.read()
        await self.platform.write()
        return (await self.world.published())[before:]

    async def deal(self):
        """Go on to 14:00, and make the board a known one."""

        def rig(batch):
            row = next(row for row in batch.tables.matches_on(self.connection) if row.kind == "botgle")
            batch.tables.matches.put(row._replace(state=json.dumps(json.loads(row.state) | {"letters": BOARD})))

        (board,) = await self.poll(after=NOON + 7205 - self.clock.time)
        await self.engine.enqueue("", rig)
        return board


@asynccontextmanager
async def running_bot(network, database, logs):
    clock = ManualClock(NOON)
    async with importlib.import_module(f"tests.feed.{network}.world").open_world(clock) as world:
        bot = Bot(world, clock, database)
        await bot.start()
        try:
            await bot.poll()
            yield bot
        finally:
            await bot.stop()
    assert [entry for entry in logs if entry["log_level"] == "error"] == []
    assert not any(secret in str(logs) for secret in world.secrets)


@pytest.fixture(params=["mastodon", "bluesky", "x"])
async def bot(request, database, logs):
    async with running_bot(request.param, database, logs) as bot:
        yield bot
