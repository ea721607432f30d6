"""What each kind of event does, and the deadlines that run between events."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from wordhall.api import (
    DAY,
    Autostart,
    CaughtUp,
    Closed,
    Event,
    Message,
    Offline,
    Online,
    Outcome,
    Platform,
    Rejoined,
    Renamed,
    day_of,
)
from wordhall.engine import waking
from wordhall.engine.batch import Batch
from wordhall.engine.codec import decode_room
from wordhall.engine.players import account_key
from wordhall.engine.router import Router
from wordhall.store.schema import InboxRow, MatchRow, UptimeRow

HEARTBEAT = 30
"""Seconds between the notes that a connection is still up."""

Call = Callable[[Batch], Any]
"""Work of the engine's own that needs the database."""


@dataclass(frozen=True, slots=True)
class Arrival:
    connection: str
    event: Event | Call
    at: float


@dataclass
class Presence:
    """What is known of the connections. A batch works on a copy, which replaces this once it has committed."""

    online: dict[str, float] = field(default_factory=dict)
    """The latest heartbeat of each connection that is up."""
    caught_up: dict[str, float] = field(default_factory=dict)

    def copy(self) -> "Presence":
        return Presence(dict(self.online), dict(self.caught_up))


class Dispatcher:
    def __init__(self, batch: Batch, presence: Presence, platforms: Mapping[str, Platform]) -> None:
        self._batch = batch
        self._tables = batch.tables
        self._presence = presence
        self._platforms = platforms
        self._by_server: dict[str, dict[str, list[MatchRow]]] = {}
        """Kept through a run of `Rejoined`, since a shard that returns sends one for each of its servers."""

    def handle(self, arrival: Arrival) -> Any:
        batch, connection, event = self._batch, arrival.connection, arrival.event
        batch.now = arrival.at
        if not isinstance(event, Rejoined):
            self._by_server.clear()
            self._catch_up(connection, event.sent_at if isinstance(event, Message) else None)
        match event:
            case Message():
                return self._hear(connection, event)
            case Online():
                self._come_online(connection)
            case Offline():
                if connection in self._presence.online:
                    self._beat(connection)
                    del self._presence.online[connection]
            case CaughtUp():
                self._presence.caught_up[connection] = event.until
            case Autostart():
                waking.autostart(batch, event.room, event.game)
            case Rejoined():
                for row in self._matches_in(connection, event):
                    waking.resume(batch, row, since=max(event.since or 0, row.stepped_at))
            case Closed():
                for row in self._matches_in(connection, event):
                    batch.matches.end((row.place, row.slot))
            case Renamed():
                batch.players.rename(connection, event.old, event.new)
            case _:
                return event(batch)
        return Outcome.HANDLED

    def recover(self, since: float | None, now: float) -> None:
        """The engine could not work since some time, or, with None, a backup was restored. Either is downtime."""
        self._batch.now = now
        for connection in list(self._presence.online):
            shards = self._shards(connection)
            stopped_at = self._tables.last_seen(connection, shards, now) if since is None else since
            if cut_short := self._tables.uptime.get(connection, day_of(stopped_at), shards):
                self._tables.uptime.put(cut_short._replace(binding=False))
            self._resume(connection, stopped_at)

    def close(self, now: float) -> float:
        """Run the last deadlines, and return when there is next something to do."""
        self._batch.now = now
        wakes = [float((day_of(now) + 1) * DAY)]
        for connection in list(self._presence.online):
            self._catch_up(connection)
            if not self._platforms[connection].catches_up and (wake := self._tables.next_wake(connection, now)):
                wakes.append(wake)
        return min(wakes)

    def _hear(self, connection: str, message: Message) -> Outcome:
        key = None if message.id is None else account_key(connection, message.id)
        if (key and self._tables.inbox.get(key)) or not Router(self._batch, connection, message).route():
            return Outcome.IGNORED
        if key:
            self._tables.inbox.add(InboxRow(key, self._batch.now))
        return Outcome.HANDLED

    def _catch_up(self, connection: str, sent_at: float | None = None) -> None:
        """Deadlines that are due run before later input."""
        heartbeat, now = self._presence.online.get(connection), self._batch.now
        if heartbeat is None:
            return
        if abs(now - heartbeat) >= HEARTBEAT or day_of(now) != day_of(heartbeat):
            self._beat(connection)
        if self._platforms[connection].catches_up:
            now = min(now, sent_at or self._presence.caught_up.get(connection, 0))
        for row in self._batch.timers.due(connection, now):
            if self._serves(row):
                waking.wake(self._batch, row)

    def _come_online(self, connection: str) -> None:
        if connection not in self._presence.online:
            self._resume(connection, self._tables.last_seen(connection, self._shards(connection), self._batch.now))

    def _resume(self, connection: str, since: float) -> None:
        self._beat(connection)
        # A platform that catches up has missed nothing, unless time itself went back.
        if not self._platforms[connection].catches_up or since > self._batch.now:
            for row in filter(self._serves, self._tables.matches_on(connection)):
                waking.resume(self._batch, row, since=max(since, row.stepped_at))

    def _beat(self, connection: str) -> None:
        now, ranked = self._batch.now, self._platforms[connection].ranked
        self._presence.online[connection] = now
        self._tables.uptime.put(UptimeRow(connection, day_of(now), self._shards(connection), now, True, ranked))

    def _shards(self, connection: str) -> str:
        return " ".join(map(str, self._platforms[connection].shards))

    def _serves(self, row: MatchRow) -> bool:
        room = decode_room(row.room)
        return not room.id or self._platforms[row.connection].serves(room)

    def _matches_in(self, connection: str, place: Rejoined | Closed) -> list[MatchRow]:
        if connection not in self._by_server:
            servers = self._by_server[connection] = {}
            for row in self._tables.matches_on(connection):
                servers.setdefault(decode_room(row.room).server, []).append(row)
        known = self._by_server[connection].get(place.server, ())
        current = filter(None, (self._tables.matches.get(row.place, row.slot) for row in known))
        return [row for row in current if place.room in (None, decode_room(row.room).id)]
