import nio
import pytest

from tests.matrix.people import Bot, Person
from tests.matrix.synapse import Synapse


@pytest.fixture(scope="session")
def synapse(tmp_path_factory):
    with Synapse(tmp_path_factory.mktemp("synapse")) as server:
        yield server


@pytest.fixture
async def bot(synapse, database, tmp_path, logs):
    """Not started yet. An error in its log fails the test."""
    yield (bot := Bot(synapse, database, tmp_path))
    await bot.stop()
    assert [entry for entry in logs if entry["log_level"] == "error"] == []


@pytest.fixture
async def person(synapse, bot, tmp_path):
    people = []

    async def person(name, room=None, **how):
        people.append(new := await Person(synapse, name, tmp_path, bot.id, **how).start())
        if room:
            await new.join(room)
        return new

    yield person
    for each in people:
        await each.client.close()


@pytest.fixture
async def alice(person):
    return await person("alice")


@pytest.fixture
async def make_room(alice, bot):
    """The configured room, which alice has made."""
    alias = bot.alias[1:].partition(":")[0]
    return lambda **how: alice.create(alias=alias, **{"preset": nio.RoomPreset.public_chat} | how)


@pytest.fixture
async def room(make_room, alice, bot):
    """Encrypted, with the bot in it."""
    room = await make_room()
    await bot.start()
    await alice.meets(bot.id, room)
    return room
