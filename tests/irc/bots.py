"""`wordhall run` as a process of its own, and what a player needs to beat it."""

import asyncio
import json
import re
import signal
import sys
from contextlib import contextmanager

import pytest

from tests.irc.clients import PATIENCE
from tests.irc.servers import LOOPBACK
from wordhall.words import Grid, Lexicon, points

BOARD = r"((?:(?:[A-Z]u? ){3}[A-Z]u? / ){3}(?:[A-Z]u? ){3}[A-Z]u?)"
JUMBLE = "Unscramble ---> ([a-z ]+)$"
LEXICON = Lexicon.bundled()
UNTHROTTLED = {"burst": 100, "rate": 100}


def words_on(board):
    grid = Grid("".join(tile[0] for tile in board.lower().split() if tile != "/"))
    return [word for word in grid.words(LEXICON) if LEXICON.is_familiar(word)]


def unscrambled(jumble):
    return LEXICON.anagrams(jumble.replace(" ", ""))[0]


def worth(*words):
    total = sum(map(points, words))
    return "1 point" if total == 1 else f"{total} points"


def connection(port, **options):
    """An `[irc.NAME]` table."""
    return {"host": LOOPBACK, "port": port, "tls": False, "channels": ["#games"], "grid": "line"} | options


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    return json.dumps(value, default=str)


class Bot:
    def __init__(self, process, log_file):
        self._process = process
        self._log_file = log_file

    @classmethod
    async def run(cls, folder, python=sys.executable, **tables):
        config, log_file = folder / "wordhall.toml", folder / "log"
        config.write_text("\n".join(f"{name} = {_toml(table)}" for name, table in tables.items()))
        command = python, "-m", "wordhall", "run", "--config", config
        with log_file.open("w") as log:
            return cls(await asyncio.create_subprocess_exec(*command, stderr=log), log_file)

    @property
    def log(self):
        return self._log_file.read_text()

    async def logs(self, pattern):
        """Wait for a line of the log in which the pattern is found."""
        for _ in range(PATIENCE * 20):
            if found := re.search(pattern, self.log):
                return found
            await asyncio.sleep(0.05)
        return pytest.fail(f"The bot never logged {pattern!r}:\n{self.log}")

    @contextmanager
    def paused(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    async def exit_status(self):
        return await asyncio.wait_for(self._process.wait(), PATIENCE)

    async def stop(self):
        self._process.terminate()
        return await self.exit_status()

    async def kill(self):
        if self._process.returncode is None:
            self._process.kill()
        await self._process.wait()
