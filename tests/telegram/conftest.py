import functools

import httpx
import pytest

from tests.kit import NOON
from tests.telegram.bot import Bot
from tests.telegram.standin import ME, TOKEN, Telegram
from wordhall.api import ManualClock
from wordhall.delivery import sender
from wordhall.delivery.backoff import Backoff
from wordhall.platforms.telegram import outbox, platform, session


@pytest.fixture
def _hurried(monkeypatch):
    """What runs on real time is sped up. A group's twenty messages a minute go by the manual clock, and stay."""
    monkeypatch.setattr(outbox, "IN_A_CHAT", (1000, 1000))
    monkeypatch.setattr(outbox, "IN_ALL", (1000, 1000))
    monkeypatch.setattr(sender, "_RECHECK_SECONDS", 0.005)
    monkeypatch.setattr(session, "IDLE_PAUSE", 0)
    monkeypatch.setattr(platform, "RECONNECT", Backoff(0.01, 0.01))
    # Nothing here uses TLS, and loading the certificates takes longer than a test.
    monkeypatch.setattr(httpx, "AsyncClient", functools.partial(httpx.AsyncClient, verify=False))


@pytest.fixture
async def world(_hurried):
    async with Telegram(ManualClock(NOON)).serving() as world:
        yield world


@pytest.fixture
def group(world):
    """The bot is no admin here, and privacy mode is on."""
    return world.group("Puzzlers")


@pytest.fixture
def open_group(world):
    """The bot is an admin here, and so hears everything."""
    chat = world.group("Wordies")
    chat.status[ME["id"]] = "administrator"
    return chat


@pytest.fixture
def alice(world):
    return world.user("alice")


@pytest.fixture
def bob(world):
    return world.user("bob", username="bobby_b")


@pytest.fixture
def admin(world, group, open_group):
    admin = world.user("admin")
    group.status[admin["id"]] = open_group.status[admin["id"]] = "creator"
    return admin


@pytest.fixture
async def unstarted(world, database, logs, monkeypatch, request):
    """Whatever the test, the bot must send nothing invalid, keep to the limits, and log no error and no token."""

    async def no_menu(bot, hall):
        """It reads every catalogue, which is slow."""

    if "menu" not in request.node.name:
        monkeypatch.setattr(session, "publish_menu", no_menu)
    bot = Bot(world, database)
    yield bot
    await bot.stop()
    assert world.mistakes == []
    assert [entry for entry in logs if entry["log_level"] == "error"] == []
    assert TOKEN.partition(":")[2] not in str(logs)


@pytest.fixture
async def bot(unstarted):
    return await unstarted.start()
