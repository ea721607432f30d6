"""What a player waits for: from a line to its committed answer, through `wordhall play --json`."""

import asyncio
import json
import multiprocessing
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import IO

from benchmarks._runs import RUNS, spread
from benchmarks.crowd import Sink
from wordhall.api import Message, Room, SystemClock, User
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.words import Lexicon

LEVELS = ("easy", "medium", "hard", "evil")
DEALS, WARM_UP = 40, 5
HUGE = 1_900_000
_PAUSE = 0.005
_ENDINGS = {"wordle practice": "give up", "scramble": "!stop"}
_DEALS = {
    "Worddle, with no lobby": [f"worddle {level}" for level in LEVELS],
    "WordShrink": [f"wordshrink {level}" for level in LEVELS],
    "WordTwist": [f"wordtwist {level}" for level in LEVELS],
    "Botgle": ["botgle"],
    "Scramble": ["scramble"],
    "Wordle": ["wordle practice"],
}


class Terminal:
    def __init__(self, lines: IO[bytes], answers: IO[bytes]) -> None:
        self._lines, self._answers = lines, answers

    def milliseconds(self, line: str) -> float:
        began = time.perf_counter()
        self._lines.write(f"{line}\n".encode())
        self._lines.flush()
        answer = self._answers.readline()
        taken = (time.perf_counter() - began) * 1000
        if not json.loads(answer)["messages"]:
            raise RuntimeError(f"{line} was not answered")
        return taken

    def deal(self, command: str) -> float:
        taken = self.milliseconds(f"!{command}")
        self.milliseconds(_ENDINGS.get(command, f"!wordquit {command.split()[0]}"))
        return taken


@contextmanager
def terminal(seed: int) -> Iterator[Terminal]:
    with TemporaryDirectory() as folder:
        Path(folder, "wordhall.toml").write_text("games.worddle.lobby = 0", encoding="utf-8")
        command = sys.executable, "-m", "wordhall", "play", "--json", "--db", "bench.db", "--seed", str(seed)
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bot:
            assert bot.stdin and bot.stdout
            yield Terminal(bot.stdin, bot.stdout)


def _medians(seed: int) -> dict[str, float]:
    with terminal(seed) as bot:
        commands = [command for some in _DEALS.values() for command in some]
        return {each: median([bot.deal(each) for _ in range(WARM_UP + DEALS)][WARM_UP:]) for each in commands}


def _huge_list(folder: str) -> Path:
    """The bundled words, and others that differ from one of them in a letter."""
    words, rng = list(Lexicon.bundled()), Random(1)
    found = set(words)
    while len(found) < HUGE:
        word = rng.choice(words)
        place = rng.randrange(len(word))
        found.add(word[:place] + rng.choice(ascii_lowercase) + word[place + 1 :])
    (path := Path(folder, "huge.txt")).write_text("\n".join(found), encoding="utf-8")
    return path


async def _beside_first_ladders(words: Path | None) -> float:
    """The longest that another player waits, in milliseconds, while each kind and level of ladder is first dealt."""
    config = Config.model_validate({"database": ":memory:", "words": {"list": words}})
    async with open_engine(config, SystemClock(), seed=1) as engine:
        sink, longest = engine.connect("bench", Sink), 0.0
        here, there = (Room("bench", "server", name, name, "server") for name in ("here", "there"))
        await engine.start()
        await sink.run()
        for command in (*_DEALS["WordShrink"], *_DEALS["WordTwist"]):
            await sink.hall.submit(Message(User("ann", "ann"), "!wordquit", there))
            dealt = asyncio.ensure_future(sink.hall.submit(Message(User("ann", "ann"), f"!{command}", there)))
            while not dealt.done():
                due = time.perf_counter() + _PAUSE
                await asyncio.sleep(_PAUSE)
                await sink.hall.submit(Message(User("bob", "bob"), "!economy", here))
                longest = max(longest, time.perf_counter() - due)
    return longest * 1000


def _in_a_new_process(words: Path | None) -> float:
    return asyncio.run(_beside_first_ladders(words))


def _first_ladders() -> Iterator[tuple[str, str, str]]:
    with TemporaryDirectory() as folder, multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, words, runs in (("English", None, RUNS), (f"a list of {HUGE:,} words", _huge_list(folder), 3)):
            waits = pool.map(_in_a_new_process, [words] * runs, chunksize=1)
            yield f"Another player's longest wait during the first ladders, in {name}", spread(waits, "ms"), "no wait"


def run() -> Iterator[tuple[str, str, str]]:
    runs = [_medians(seed) for seed in range(RUNS)]
    for game, commands in _DEALS.items():
        slowest = max(commands, key=lambda command: median(run[command] for run in runs))
        measured = spread([run[slowest] for run in runs], "ms", digits=1)
        level = f", at its slowest level ({slowest.split()[1]})" if len(commands) > 1 else ""
        yield f"Deal {game}{level}", measured, "5 ms"
    yield from _first_ladders()
