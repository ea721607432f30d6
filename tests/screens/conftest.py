import pytest

from tests.kit import NOON
from tests.screens.lounge import Bot
from tests.screens.site import Site, browser
from wordhall.api import ManualClock


@pytest.fixture
async def site():
    async with browser() as client:
        yield Site(client)


@pytest.fixture
async def start_bot(database, site, logs, caplog, monkeypatch):
    """All the bots of a test share a clock. An error in the engine's log or in aiohttp's fails the test."""
    monkeypatch.setattr("wordhall.engine.peers.ASK_AGAIN_AFTER", 0.1)
    clock, started = ManualClock(NOON), []

    async def start(*, web=True, chat=True, **config):
        started.append(bot := Bot(clock, {"database": database, **config}, site if web else None, chat=chat))
        await bot.start()
        return bot

    yield start
    for bot in started:
        await bot.stop()
    assert [entry for entry in logs if entry["log_level"] == "error"] == []
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
async def bot(start_bot):
    return await start_bot()


@pytest.fixture
async def ann(bot, site):
    """Her screen for #games."""
    return await site.open(await bot.say("ann", "!screen"))
