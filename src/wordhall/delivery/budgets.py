"""The two kinds of rate limit that services have: a steady rate after a burst, and a quota for a span of time."""

from collections import deque

from wordhall.api import Clock, Urgency
from wordhall.api._allowance import TokenBucket

__all__ = ["TokenBucket", "WindowBudget"]

_HELD_BACK = {Urgency.REPLY: 0.1, Urgency.REMINDER: 0.3, Urgency.BACKGROUND: 0.3, Urgency.SPARE: 0.6}
"""The share of a budget that is kept for more urgent posts."""


class WindowBudget:
    """Allows `limit` calls in any `window` seconds. As it runs low, reminders wait first, and then replies."""

    def __init__(self, clock: Clock, limit: int, window: float) -> None:
        self._clock = clock
        self._limit = limit
        self._window = window
        self._spent_at: deque[float] = deque()
        self._told_left, self._told_until = 0, 0.0

    @property
    def left(self) -> int:
        now = self._clock.now()
        while self._spent_at and self._spent_at[0] <= now - self._window:
            self._spent_at.popleft()
        return self._told_left if now < self._told_until else self._limit - len(self._spent_at)

    def allows(self, urgency: Urgency) -> bool:
        return self.left > self._limit * _HELD_BACK.get(urgency, 0)

    def spend(self) -> None:
        self._spent_at.append(self._clock.now())
        self._told_left -= 1

    def correct(self, *, limit: int, left: int, until: float) -> None:
        """Go by the server's own count until it expires. Unlike ours, it includes what was spent before a restart."""
        self._limit, self._told_left = max(1, limit), left
        self._told_until = min(until, self._clock.now() + self._window)
