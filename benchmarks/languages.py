"""What a second language costs: `python -m benchmarks.languages`."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median

from wordhall.games.worddle.options import FAMILIAR_WORDS, SHORTEST_WORD
from wordhall.words import SHRINK, TWIST, Language, deal_grid
from wordhall.words._warming import warming_steps

DEALS = 100
ROUNDS = 10


def _evening(code: str) -> list[str]:
    """Every game at every level, and a number that needs the language's own way of writing it."""
    lines = [f"!set language {code}", "!economy on", "!give you 12345", "!profile"]
    for level in [*SHORTEST_WORD] * ROUNDS:
        lines += [f"!wordshrink {level}", "!wordquit", f"!wordtwist {level}", "!wordquit"]
        lines += [f"!worddle {level}", "/wait 110", "!worddle stats"]
    guess = Language.bundled(code).lexicon.wordle_answers[0]
    return [
        *lines,
        "!botgle",
        "!wordquit",
        "!scramble",
        "/wait 90",
        "!stop",
        "!wordle",
        guess,
        "stop",
        "!wordle analyze",
    ]


def _peak_megabytes(*codes: str) -> float:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as typed:
        print(*(line for code in codes for line in _evening(code)), sep="\n", file=typed, flush=True)
        typed.seek(0)
        command = [sys.executable, "-m", "wordhall", "play", "--seed", "1", "--at", "2027-03-01T12:00:00Z"]
        bot = subprocess.Popen([*command, "--db", "bot.db"], cwd=folder, stdin=typed, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(bot.pid, 0)
    if status:
        raise RuntimeError("the bot failed")
    return usage.ru_maxrss / 1024


def _deals(code: str) -> str:
    lexicon, rng = Language.bundled(code).lexicon, Random(1)
    for step in warming_steps(lexicon):
        step()
    dealers: list[Callable[[], object]] = [
        *(partial(deal_grid, lexicon, rng, at_least=FAMILIAR_WORDS[k], shortest=n) for k, n in SHORTEST_WORD.items()),
        *(partial(ladder.deal, lexicon, rng, level) for ladder in (SHRINK, TWIST) for level in ladder.lengths),
    ]
    medians = [median(_milliseconds(deal) for _ in range(DEALS)) for deal in dealers]
    return f"a deal {median(medians):.1f} ms, {max(medians):.1f} at the slowest level"


def _milliseconds(deal: Callable[[], object]) -> float:
    began = time.perf_counter()
    deal()
    return (time.perf_counter() - began) * 1000


def run() -> Iterator[tuple[str, str, str]]:
    # A child starts with its parent's peak, so all are measured before this process grows.
    peaks = {code: _peak_megabytes("en", code) for code in Language.codes()}
    yield "English, every game at every level", f"{peaks['en']:.0f} MB at the peak; {_deals('en')}", ""
    for code in (code for code in peaks if code != "en"):
        cost = f"{peaks[code] - peaks['en']:.1f} MB more; {_deals(code)}"
        yield f"{Language.bundled(code).name} as well", cost, "15 MB, as quick as English"


if __name__ == "__main__":
    for row in run():
        print(*row, sep=" | ")
