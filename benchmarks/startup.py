"""How long the command takes to start."""

import compileall
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import wordhall
from benchmarks._runs import RUNS, spread


def _seconds_to_first_line(folder: str, *arguments: str) -> float:
    began, command = time.perf_counter(), [sys.executable, "-m", "wordhall", *arguments]
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as bot:
        assert bot.stdin and bot.stdout
        bot.stdin.write(b"!top10\n")
        bot.stdin.flush()
        bot.stdout.readline()
        taken = time.perf_counter() - began
        bot.terminate()
    return taken


def run() -> Iterator[tuple[str, str, str]]:
    # As pip does. A clone under PYTHONDONTWRITEBYTECODE would otherwise be compiled at every start.
    compileall.compile_dir(Path(wordhall.__file__).parent, quiet=1)
    with TemporaryDirectory() as folder:
        Path(folder, "wordhall.toml").write_text('web.listen = "127.0.0.1:0"', encoding="utf-8")
        for work, arguments, target in (
            ("`--help`", ["--help"], "0.15 s"),
            ("Start to the first answer in `play`", ["play", "--json"], "0.8 s"),
            ("Start until the web hall is open", ["run"], "0.8 s"),
        ):
            yield work, spread([_seconds_to_first_line(folder, *arguments) for _ in range(RUNS)], "s", digits=2), target
