"""Rate limits: the token bucket, and one bucket for each of many senders."""

import time
from collections.abc import Callable, Hashable

_TIDY_AT = 10_000
_ROUNDING = 1e-6


class TokenBucket:
    """Allows `burst` things at once, and then `rate` a second. It is internal."""

    __slots__ = ("_credit", "_full_at", "_interval", "_now")

    def __init__(self, burst: float, rate: float, now: Callable[[], float] = time.monotonic) -> None:
        self._interval = 1 / rate
        self._credit = (burst - 1) / rate
        self._now = now
        self._full_at = now()

    def delay(self, tokens: int = 1) -> float:
        """The seconds until the last of so many tokens can be taken."""
        delay = self.until_full() + (tokens - 1) * self._interval - self._credit
        return delay if delay > _ROUNDING else 0

    def until_full(self) -> float:
        delay = self._full_at - self._now()
        return delay if delay > _ROUNDING else 0

    def spend(self) -> None:
        """Take a token. If there is none, it is borrowed, and the next wait is that much longer."""
        self._full_at = max(self._full_at, self._now()) + self._interval

    def share(self, burst: float, part: float) -> "TokenBucket":
        """Another bucket, with a part of this one's rate."""
        return TokenBucket(burst, part / self._interval, self._now)

    def refill(self) -> None:
        self._full_at = self._now()

    def is_full(self) -> bool:
        return not self.until_full()


class Allowance:
    """Each sender may do `burst` things at once, and then `rate` a second."""

    def __init__(self, burst: float, rate: float, now: Callable[[], float] = time.monotonic) -> None:
        self._settings = burst, rate, now
        self._buckets: dict[Hashable, TokenBucket] = {}
        self._tidy_at = _TIDY_AT

    def take(self, sender: Hashable) -> bool:
        bucket = self._buckets.get(sender)
        if bucket is None:
            bucket = self._buckets[sender] = TokenBucket(*self._settings)
        if bucket.delay():
            return False
        bucket.spend()
        if len(self._buckets) > self._tidy_at:
            # A full bucket is the same as a new one, so it need not be kept.
            self._buckets = {key: each for key, each in self._buckets.items() if not each.is_full()}
            self._tidy_at = 2 * len(self._buckets) + _TIDY_AT
        return True
