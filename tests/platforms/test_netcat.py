"""netcat.py is the platform that the manual of release 1.0.0 showed. People have copied it, so it is never edited."""

import asyncio
import socket
from functools import partial
from hashlib import sha256
from pathlib import Path

from tests.kit import NOON
from tests.platforms import netcat
from wordhall.api import ManualClock
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine

HANGMAN = Path(__file__).parents[1] / "examples" / "released" / "hangman.py"
GAME = b"- - - - -\nHangman: 6 lives left.\nalice got it! The word was LLAMA.\n"


async def connect(port):
    while True:
        try:
            return await asyncio.open_connection("127.0.0.1", port)
        except ConnectionRefusedError:
            await asyncio.sleep(0.01)


async def play_hangman(config, make):
    """All that a player is told, by the platform that `make` gives for a hall and a port."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    async with asyncio.timeout(30), open_engine(config, ManualClock(NOON)) as engine:
        platform = engine.connect("netcat", partial(make, port=port))
        await engine.start()
        running = asyncio.create_task(platform.run())
        reader, writer = await connect(port)
        writer.write(b"alice\n!hangman\nllama\n")
        said = await reader.readuntil(b"LLAMA.\n")
        writer.write_eof()
        said += await reader.read()
        writer.close()
        await engine.settle()
        assert not engine.unsent
        running.cancel()
        await asyncio.wait([running])
    return said


def test_it_is_as_it_was_released():
    digest = sha256(Path(netcat.__file__).read_bytes()).hexdigest()
    assert digest == "86b5df96cc0ed931d1171c110234e67a67c347a5d4db658137a7c7155c1b01ec"


async def test_it_still_hosts_a_game(database, word_list):
    config = Config.model_validate({"database": database, "extra_games": [HANGMAN], "words": word_list("llama")})
    assert await play_hangman(config, netcat.Netcat) == GAME
