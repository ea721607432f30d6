"""Waiting longer after each failure."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

import structlog

from wordhall.delivery.errors import Later

# tenacity is imported where it is used: most starts need none of it, and it would add 10 ms to each.
if TYPE_CHECKING:
    from tenacity import RetryCallState

log = structlog.get_logger()

_STEADY_SECONDS = 120
"""A connection that lasted this long was healthy, so its loss counts as a first failure."""


@dataclass(frozen=True, slots=True)
class Backoff:
    """The wait is `first` seconds after one failure, and doubles up to `longest`."""

    first: float
    longest: float
    longest_asked: float = 3 * 3600
    """A service may ask for a longer wait than that, up to this."""
    jitter: bool = False
    """Cut up to half off each wait at random, so that clients which were dropped together do not return together."""

    def seconds(self, state: "RetryCallState") -> float:
        from tenacity import wait_exponential, wait_random_exponential

        half = self.first / 2, self.longest / 2
        wait = wait_exponential(*half) + (wait_random_exponential if self.jitter else wait_exponential)(*half)
        return wait(state)


class Pause:
    """Back-off for a caller that has other work meanwhile, and so asks whether it may try again instead of sleeping."""

    def __init__(self, backoff: Backoff, now: Callable[[], float]) -> None:
        self._backoff = backoff
        self._now = now
        self._until = 0.0
        self.failures = 0
        """Since the last success."""

    @property
    def left(self) -> float:
        """The seconds until the next try."""
        left = self._until - self._now()
        # More than any pause can last means that the clock has been set back.
        return left if 0 < left <= max(self._backoff.longest, self._backoff.longest_asked) + 1 else 0

    def begin(self, asked_until: float | None = None) -> int:
        """Note a failure, and return the wait in whole seconds. Calls that fail together count as one failure."""
        from tenacity import RetryCallState, Retrying

        now, left = self._now(), self.left
        if not (left and self.failures):
            self.failures += 1
        state = RetryCallState(Retrying(), None, (), {})
        state.attempt_number = self.failures
        asked = min((asked_until or 0) - now, self._backoff.longest_asked)
        seconds = max(left, self._backoff.seconds(state), asked)
        self._until = now + seconds
        return round(seconds)

    def reset(self) -> None:
        """Note a success, after which the waits start again from the shortest."""
        self.failures = 0


async def stay_connected(connect: Callable[[], Awaitable[NoReturn]], backoff: Backoff, **logged: str) -> None:
    """Call `connect` again each time that it raises `Later`. Any other error is passed on."""
    from tenacity import AsyncRetrying, retry_if_exception_type

    def report(state: "RetryCallState") -> None:
        why = state.outcome and state.outcome.exception()
        log.warning("not connected", **logged, why=str(why), retry_in=round(state.upcoming_sleep))

    async for attempt in AsyncRetrying(retry=retry_if_exception_type(Later), wait=backoff.seconds, before_sleep=report):
        began = time.monotonic()
        with attempt:
            try:
                await connect()
            finally:
                if time.monotonic() - began > _STEADY_SECONDS:
                    attempt.retry_state.attempt_number = 1
