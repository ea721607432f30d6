"""A service's answers, believed for a moment, so that one person's flood of messages costs few requests."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from wordhall.api import Clock

T = TypeVar("T")
_MOST_ANSWERS = 10_000


class RecentAnswers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._answers: dict[Hashable, tuple[float, asyncio.Future[Any]]] = {}

    async def get(self, key: Hashable, seconds: float, fetch: Callable[[], Awaitable[T]]) -> T:
        """The answer of the last so many seconds, or a new one. Those who ask at the same time share a request."""
        now = self._clock.now()
        if len(self._answers) > _MOST_ANSWERS:
            self._answers.clear()
        if key not in self._answers or not 0 <= now - self._answers[key][0] < seconds:
            self._answers[key] = now, asyncio.ensure_future(fetch())
        answer: T = await asyncio.shield(self._answers[key][1])
        return answer

    def forget(self, key: Hashable) -> None:
        self._answers.pop(key, None)
