"""Whether the engine has been able to work, and if not, since when."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from wordhall.api import Clock, ManualClock
from wordhall.store.errors import StoreError

log = structlog.get_logger()

PATIENCE = 5.0
"""Seconds for which messages wait out a failing database. After that they are refused, and it counts as downtime."""
STUCK_AFTER = 5.0
"""Seconds for which one batch may hold the engine's thread."""
LONGEST_STEP = 30
"""Seconds between two commits beyond which the clock has jumped, or the process was frozen."""


class Health:
    def __init__(self, now: float) -> None:
        self._committed_at = now
        self._failing_since: float | None = None
        self._working_since: float | None = None

    @contextmanager
    def working(self) -> Iterator[None]:
        self._working_since = time.monotonic()
        try:
            yield
        finally:
            self._working_since = None

    @property
    def stuck(self) -> bool:
        since = self._working_since
        return since is not None and time.monotonic() - since > STUCK_AFTER

    @property
    def database_up(self) -> bool:
        return self._failing_since is None

    @property
    def out_of_patience(self) -> bool:
        return self._failing_since is not None and time.monotonic() - self._failing_since >= PATIENCE

    def away_since(self, clock: Clock) -> float | None:
        """When the downtime began, if there has been any since the last commit."""
        jumped = not isinstance(clock, ManualClock) and abs(clock.now() - self._committed_at) > LONGEST_STEP
        return self._committed_at if jumped or self.out_of_patience else None

    def committed(self, at: float) -> None:
        if not self.database_up:
            log.info("The database works again")
        self._committed_at, self._failing_since = at, None

    def failed(self, error: StoreError) -> None:
        if self.database_up:
            self._failing_since = time.monotonic()
            log.error("The database failed. Games are paused until it works again", cause=str(error))
