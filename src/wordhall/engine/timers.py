"""The wake-up times that fall due during one batch."""

import heapq
from collections import Counter
from collections.abc import Iterator

from wordhall.ids import MatchId
from wordhall.store.schema import MatchRow
from wordhall.store.tables import Tables

_MOST_WAKES = 10
"""For one match in one batch, so that a match which is always due cannot hold up the others."""


class Timers:
    def __init__(self, tables: Tables, until: float) -> None:
        self._tables = tables
        self._until = until
        self._queues: dict[str, list[tuple[float, MatchId]]] = {}
        self._wakes: Counter[MatchId] = Counter()

    def watch(self, row: MatchRow) -> None:
        """Take note of a match whose wake-up time may have changed."""
        if row.connection in self._queues and row.wake_at is not None and row.wake_at <= self._until:
            heapq.heappush(self._queues[row.connection], (row.wake_at, row.id))

    def due(self, connection: str, moment: float) -> Iterator[MatchRow]:
        """A connection's matches whose time has come by a moment, earliest first."""
        if connection not in self._queues:
            self._queues[connection] = []
            for stored in self._tables.matches_due(connection, self._until):
                self.watch(stored)
        queue = self._queues[connection]
        while queue and queue[0][0] <= moment:
            wake_at, match = heapq.heappop(queue)
            row = self._tables.matches.get(match)
            if row and row.wake_at == wake_at and self._wakes[match] < _MOST_WAKES:
                self._wakes[match] += 1
                yield row
