"""Fuzz one parser: `python -m tests.fuzz TARGET`. See docs/testing.md."""

import re
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from hashlib import sha1
from pathlib import Path

import click

from tests.fuzz.checks import STRETCH, TARGETS, opened

MOST_MEMORY = 2 << 30
MOST_GROWTH = 100 << 20
"""By which one input may raise the peak."""
SLOW, HUNG = 2, 20
"""Seconds of processor time for one input. Counting coverage makes Python several times slower."""


class Findings:
    """Keeps the shortest input of each kind of failure, so that a run can go on after one."""

    def __init__(self, feed, folder):
        self._feed, self._folder = feed, folder
        self._shortest = {}
        self.kinds = Counter()

    def try_input(self, data):
        signal.setitimer(signal.ITIMER_PROF, HUNG)
        try:
            # The first use of a language or a game loads its lists, so a costly input is tried again.
            assert self._is_cheap(data) or self._is_cheap(data), "it took too much time or memory"
        except (Exception, Hung) as error:
            self._record(data, error)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _is_cheap(self, data):
        began, peak = time.process_time(), _peak_memory()
        self._feed(data)
        assert _peak_memory() - peak < MOST_GROWTH, "it took too much memory"
        return time.process_time() - began < SLOW

    def _record(self, data, error):
        frames = traceback.extract_tb(error.__traceback__)
        place = [frame for frame in frames if "site-packages" not in frame.filename and "/lib/" not in frame.filename]
        kind = f"{type(error).__name__} at {Path(place[-1].filename).name}:{place[-1].lineno}"
        if not self.kinds[kind]:
            print(f"FINDING {kind}: {str(error)[:200]!r}", flush=True)
        self.kinds[kind] += 1
        if len(data) < self._shortest.get(kind, sys.maxsize):
            self._shortest[kind] = len(data)
            file = self._folder / sha1(kind.encode()).hexdigest()[:8]
            file.write_bytes(data)
            file.with_suffix(".txt").write_text("".join(traceback.format_exception(error)), errors="backslashreplace")


class Hung(BaseException):
    """Not an Exception, which the engine would contain."""


def _give_up(*_):
    raise Hung


def _peak_memory():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def _write_start(target, corpus, dictionary):
    for seed in target.seeds():
        (corpus / sha1(seed).hexdigest()).write_bytes(seed)
    tokens = {token if isinstance(token, bytes) else token.encode() for token in (*target.tokens(), STRETCH)}
    escaped = ("".join(f"\\x{byte:02x}" for byte in token) for token in sorted(tokens) if 0 < len(token) <= 64)
    dictionary.write_text("".join(f'"{token}"\n' for token in escaped))


def _fuzz(name, corpus, found, seconds):
    import atheris

    # libFuzzer ends the process itself, so the target's own files go where the next run will clear them.
    shutil.rmtree(scratch := corpus.with_name("scratch"), ignore_errors=True)
    scratch.mkdir()
    with atheris.instrument_imports(include=["wordhall"]), opened(name, scratch) as (target, feed):
        _write_start(target, corpus, dictionary := scratch / "dictionary")
        options = f"-max_total_time={seconds} -max_len={target.LONGEST} -len_control=20 -print_final_stats=1"
        arguments = [sys.argv[0], str(corpus), f"-dict={dictionary}", f"-artifact_prefix={found}/", *options.split()]
        atheris.Setup(arguments, Findings(feed, found).try_input)
        atheris.Fuzz()


def _replay(name, corpus, found, stretch):
    """Returns whether any input failed."""
    with opened(name) as (target, feed):
        saved = (file.read_bytes() for file in (*found.iterdir(), *sorted(corpus.iterdir())) if not file.suffix)
        inputs, findings = list(_stretched_seeds(target) if stretch else saved), Findings(feed, found)
        for data in inputs:
            findings.try_input(data)
    print(f"{len(inputs):,} inputs, {findings.kinds.total():,} failed")
    return bool(findings.kinds)


def _stretched_seeds(target):
    """Each seed with one character made into a long run, or with a run of spaces inside a word."""
    for seed in {seed[2:]: seed for seed in reversed(target.seeds())}.values():
        for piece in {*re.findall(rb"\W", seed[2:]), *re.findall(rb"\w", seed[2:])[:1]}:
            place = seed.index(piece, 2)
            yield seed[:place] + STRETCH + piece + STRETCH + seed[place:]
        for word in list(re.finditer(rb"\w\w+", seed[2:]))[:3]:
            yield seed[: word.start() + 3] + STRETCH + b" " + STRETCH + seed[word.start() + 3 :]


@click.command()
@click.argument("name", metavar="TARGET", type=click.Choice(TARGETS))
@click.option("--seconds", default=600, show_default=True)
@click.option("--folder", type=Path, default=Path(tempfile.gettempdir(), "wordhall-fuzz"), show_default=True)
@click.option("--replay", is_flag=True, help="Only try the findings and the corpus again. It needs no atheris.")
@click.option("--stretch", is_flag=True, help="Only try the seeds with long runs put in. It needs no atheris.")
def main(name, seconds, folder, replay, stretch):
    """Fuzz one parser, and keep its corpus and findings in a folder."""
    corpus, found = folder / name / "corpus", folder / name / "findings"
    corpus.mkdir(parents=True, exist_ok=True)
    found.mkdir(exist_ok=True)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    signal.signal(signal.SIGPROF, _give_up)
    if replay or stretch:
        sys.exit(_replay(name, corpus, found, stretch))
    _fuzz(name, corpus, found, seconds)


main()
