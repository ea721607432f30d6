import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState

from tests.discord.bot import Bot
from tests.discord.standin.things import MANAGE_GUILD, MANAGE_MESSAGES, MANAGE_ROLES
from tests.discord.standin.world import World
from wordhall.platforms.discord import rewards


@pytest.fixture
async def world(monkeypatch):
    async def no_pause(*args, **kwargs):
        """discord.py leaves five seconds between logins."""

    def impatient(state, **options):
        patient(state, **options, guild_ready_timeout=0.1)

    patient = ConnectionState.__init__
    monkeypatch.setattr(ConnectionState, "__init__", impatient)
    monkeypatch.setattr(discord.Client, "before_identify_hook", no_pause)
    monkeypatch.setattr(rewards, "TICK_SECONDS", 0.005)
    # The platform points these at the stand-in. Patching them has them put back afterwards.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with World().serving() as world:
        yield world


@pytest.fixture
def general(world):
    return world.guild("Puzzlers")


@pytest.fixture
def alice(world):
    return world.user("alice")


@pytest.fixture
def bob(world):
    return world.user("bob")


@pytest.fixture
def admin(world, general):
    admin = world.user("admin")
    world.grant(general.guild, admin, MANAGE_GUILD | MANAGE_MESSAGES | MANAGE_ROLES)
    return admin


@pytest.fixture
async def unstarted(world, general, database, logs):
    """Whatever the test, the bot must send nothing invalid, ping nobody and leave nobody waiting."""
    bot = Bot(world, database)
    yield bot
    await bot.stop()
    assert world.rest.mistakes == []
    assert world.rest.pinged == set()
    assert [entry for entry in logs if entry["log_level"] == "error"] == []
    for event in world.interactions.values():
        if event.age < 60:  # An older one was backdated by its test.
            assert event.acknowledged
            assert not any(message.thinking for message in event.answers)


@pytest.fixture
async def bot(unstarted):
    return await unstarted.start()
