import asyncio
from functools import partial

import pytest

from tests.irc.bots import Bot
from tests.irc.clients import Client
from tests.irc.fakes import FakeHall
from tests.irc.servers import LOOPBACK, InspIRCd
from wordhall.delivery.backoff import Backoff
from wordhall.games import GAMES
from wordhall.platforms.irc import platform
from wordhall.platforms.irc.options import IrcOptions


@pytest.fixture
def server():
    with InspIRCd() as running:
        yield running


@pytest.fixture
async def connect():
    """Connects players, who join the channels in order: the first in a channel is its operator."""
    connected = []

    async def connect(server, *nicks, channels="#games"):
        clients = await asyncio.gather(*(Client.connect(server.port, nick) for nick in nicks))
        connected.extend(clients)
        first, *others = clients
        await first.join(channels)
        await asyncio.gather(*(client.join(channels) for client in others))
        return clients

    yield connect
    for client in connected:
        print("", f"What {client.nick} saw:", *client.seen[-40:], sep="\n")
        client.close()


@pytest.fixture
def players(server, connect):
    return partial(connect, server)


@pytest.fixture
async def run_bot(tmp_path):
    """Starts `wordhall run` with some tables of configuration. A traceback in its log fails the test."""
    started = []

    async def run(**tables):
        started.append(await Bot.run(tmp_path, **tables))
        return started[-1]

    yield run
    for bot in started:
        await bot.kill()
        print(bot.log)
    assert not any("Traceback" in bot.log for bot in started)


@pytest.fixture
def hall():
    return FakeHall()


@pytest.fixture
def make_bot(hall, monkeypatch):
    monkeypatch.setattr(platform, "_RECONNECT", Backoff(0.05, 300, jitter=True))
    defaults = {"host": LOOPBACK, "tls": False, "channels": ["#games"], "burst": 100, "rate": 100}
    return lambda **options: platform.IrcPlatform(hall, IrcOptions.for_games(GAMES)(**defaults | options))


@pytest.fixture
async def start_bot(make_bot):
    tasks = []

    def start(**options):
        bot = make_bot(**options)
        tasks.append(asyncio.create_task(bot.run()))
        return bot

    yield start
    for task in tasks:
        task.cancel()
        await asyncio.wait([task], timeout=5)
        assert task.cancelled(), task
