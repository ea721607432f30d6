"""Prints the table of docs/performance.md. Name some parts to run only those."""

import importlib
import sys
import time
from statistics import median

PARTS = ("startup", "waits", "words", "languages", "engine", "rankings", "ratings", "irc", "budget", "worst")


def _yardstick() -> float:
    """Milliseconds for a fixed piece of Python. It shows how steady the machine is."""
    began, table = time.perf_counter(), {}
    for number in range(300_000):
        table[number % 1000] = str(number)
    return (time.perf_counter() - began) * 1000


if __name__ == "__main__":
    print("| Work | Measured | Target |\n| --- | --- | --- |")
    speeds = []
    for part in sys.argv[1:] or PARTS:
        for row in importlib.import_module(f"benchmarks.{part}").run():
            print("|", " | ".join(row), "|", flush=True)
            speeds.append(_yardstick())
    spread = f"{median(speeds):.0f} ms, from {min(speeds):.0f} to {max(speeds):.0f}"
    print(f"| A fixed loop, timed after each row | {spread} | |")
