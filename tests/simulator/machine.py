"""All that would differ between two runs, taken in hand: time, threads, tokens and ids."""

import asyncio
import logging
from contextlib import ExitStack, contextmanager
from functools import partial
from hashlib import sha256
from types import SimpleNamespace
from unittest.mock import patch

import structlog

from wordhall.api import Allowance


class Broken(BaseException):
    """A promise was broken. It is no `Exception`, so that the engine cannot contain it."""


def require(holds, promise, *evidence):
    if not holds:
        raise Broken(promise, *evidence)


class Clock:
    """The wall clock. Unlike a `ManualClock`, the engine watches it for jumps."""

    def __init__(self, time):
        self.time = time

    def now(self):
        return self.time


class Loop(asyncio.SelectorEventLoop):
    """Its time moves only when told to, and work for a thread waits in `jobs` until the simulator picks it."""

    def __init__(self):
        super().__init__()
        self.elapsed = 0.0
        self.jobs = []

    def time(self):
        return self.elapsed

    def run_in_executor(self, executor, work, *arguments):
        self.jobs.append((executor, partial(work, *arguments), future := self.create_future()))
        return future

    async def run_what_is_ready(self):
        await asyncio.sleep(0)
        while self._ready:
            await asyncio.sleep(0)


class Machine:
    """What one seed runs on."""

    def __init__(self, rng, clock, seen, trace):
        self.rng, self.clock, self.loop = rng, clock, Loop()
        self.seen = seen
        """How often each thing really happened."""
        self.errors = []
        self.digest, self._trace = sha256(), trace

    def note(self, line):
        self.digest.update(line.encode())
        if self._trace:
            self._trace(line)

    def _keep_errors(self, _logger, level, entry):
        if level in ("error", "exception", "critical"):
            self.errors.append(structlog.processors.format_exc_info(None, level, entry))
        raise structlog.DropEvent

    @contextmanager
    def in_control(self, entropy):
        replaced = {
            "secrets.choice": entropy.choice,
            "secrets.randbits": entropy.getrandbits,
            "secrets.token_hex": lambda size: entropy.randbytes(size).hex(),
            # Ids are made from the wall clock, so they go back when it does.
            "wordhall.store.ids.time": SimpleNamespace(time_ns=lambda: int(self.clock.time * 1e9)),
            "wordhall.engine.health.time": SimpleNamespace(monotonic=self.loop.time),
            "wordhall.engine.admission.Allowance": partial(Allowance, now=self.loop.time),
            # The copy that a restore keeps has the real time in its name, and is slow to make.
            "wordhall.store.transfer.back_up_before": lambda *_: None,
        }
        structlog.configure(processors=[self._keep_errors])
        logging.getLogger("psycopg").setLevel(logging.ERROR)  # as the bot does: it warns after each lost race
        self.loop.set_exception_handler(lambda _, context: self.errors.append({"event": repr(context)}))
        with ExitStack() as stack:
            stack.callback(structlog.reset_defaults)
            for name, replacement in replaced.items():
                stack.enter_context(patch(name, replacement))
            yield
