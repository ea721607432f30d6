"""What a player waits for: from a line to its committed answer, through `wordhall play --json`."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import IO

from benchmarks._runs import RUNS, spread

LEVELS = ("easy", "medium", "hard", "evil")
DEALS, WARM_UP = 40, 5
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


def run() -> Iterator[tuple[str, str, str]]:
    runs = [_medians(seed) for seed in range(RUNS)]
    for game, commands in _DEALS.items():
        slowest = max(commands, key=lambda command: median(run[command] for run in runs))
        measured = spread([run[slowest] for run in runs], "ms", digits=1)
        level = f", at its slowest level ({slowest.split()[1]})" if len(commands) > 1 else ""
        yield f"Deal {game}{level}", measured, "5 ms"
