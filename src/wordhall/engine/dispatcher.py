"""What each kind of event does, and the deadlines that run between events."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from wordhall.api import (
    Autostart,
    Barred,
    CaughtUp,
    Closed,
    Event,
    Message,
    Offline,
    Online,
    Outcome,
    PrivateMessages,
    Rejoined,
    Renamed,
    Room,
)
from wordhall.engine import waking
from wordhall.engine.access import has_pass
from wordhall.engine.batch import Batch
from wordhall.engine.flood import Flood
from wordhall.engine.passes import Passes
from wordhall.engine.places import room_at, room_id, server_id
from wordhall.engine.ratings import run_replays
from wordhall.engine.router import Router
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.settings import settings_of
from wordhall.ids import RoomId
from wordhall.store.schema import InboxRow, MatchRow, UptimeRow
from wordhall.store.tables import Tables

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
    without_private: dict[str, float] = field(default_factory=dict)
    """Since when each of these has had no private messages."""

    def copy(self) -> "Presence":
        return Presence(dict(self.online), dict(self.caught_up), dict(self.without_private))


class Dispatcher:
    def __init__(self, batch: Batch, presence: Presence, flood: Flood) -> None:
        self._flood = flood
        self._batch = batch
        self._tables = batch.tables
        self._presence = presence
        self._platforms = batch.platforms
        self._calendar = batch.rulebook.calendar

    def handle(self, arrival: Arrival) -> Any:
        earlier = len(self._batch.erased)
        answer = self._take(arrival)
        for account in self._batch.erased[earlier:]:
            Passes(self._tables, self._batch.now).erase(*account)
        if self._batch.results:
            waking.announce_results(self._batch)
        return answer

    def _take(self, arrival: Arrival) -> Any:
        batch, connection, event = self._batch, arrival.connection, arrival.event
        batch.now = arrival.at
        if not isinstance(event, Rejoined):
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
            case PrivateMessages(work=False):
                self._presence.without_private.setdefault(connection, batch.now)
            case PrivateMessages():
                self._resume_private(connection)
            case CaughtUp():
                self._presence.caught_up[connection] = event.until
            case Autostart():
                waking.autostart(batch, event.room, event.game)
            case Rejoined():
                for row in filter(self._is_not_silenced, self._matches_in(connection, event)):
                    waking.resume(batch, row, since=max(event.since or 0, row.stepped_at))
            case Closed():
                for row in self._matches_in(connection, event):
                    batch.matches.remove(row.id)
            case Renamed():
                player = batch.players.find(connection, event.old)
                Sanctions(self._tables, batch.now).follow(
                    connection, event, player.id if player else None, self._calendar
                )
                Passes(self._tables, batch.now).follow(connection, event)
                batch.players.rename(connection, event.old, event.new)
            case Barred():
                self._bar(connection, event)
            case _:
                return event(batch)
        return Outcome.HANDLED

    def recover(self, since: float | None, now: float) -> None:
        """The engine could not work since some time, or, with None, a backup was restored. Either is downtime."""
        self._batch.now = now
        for connection in list(self._presence.online):
            shards = self._shards(connection)
            stopped_at = self._tables.last_seen(connection, shards, now) if since is None else since
            if cut_short := self._tables.uptime.get(connection, self._calendar.day_of(stopped_at), shards):
                self._tables.uptime.put(cut_short._replace(binding=False))
            self._resume(connection, stopped_at)

    def close(self, now: float) -> float:
        """Run the last deadlines, and return when there is next something to do."""
        self._batch.now = now
        waking.announce_results(self._batch)
        wakes = [self._batch.day_ends_at]
        for connection in list(self._presence.online):
            self._catch_up(connection)
            if not self._platforms[connection].catches_up and (wake := self._tables.next_wake(connection, now)):
                wakes.append(wake)
        return min(wakes)

    def _hear(self, connection: str, message: Message) -> Outcome:
        if message.id is not None and self._tables.inbox.get(message.id, connection):
            return Outcome.IGNORED
        earlier = len(self._batch.answers)
        platform = self._platforms.get(connection)
        # A screen's commands can start games in the room, also from a process that does not run the room's platform.
        flood = self._flood if (platform and platform.limits_spam) or has_pass(message) else None
        if not Router(self._batch, connection, message, flood).route():
            return Outcome.IGNORED
        # An action that was turned down is judged again if it is sent again, or its author would never learn why.
        answers = self._batch.answers[earlier:]
        if message.id is not None and not (answers and any(answer.turned_down for answer in answers)):
            self._tables.inbox.add(InboxRow(message.id, connection, self._batch.now))
        return Outcome.HANDLED

    def _bar(self, connection: str, event: Barred) -> None:
        room = Room(connection, event.server, event.room or "", event.room or "", event.server)
        Passes(self._tables, self._batch.now).revoke(event.user, room)
        if player := self._batch.players.find(connection, event.user):
            Sanctions(self._tables, self._batch.now).impose(player.id, Kind.BARRED, room, here=event.room is not None)

    def _catch_up(self, connection: str, sent_at: float | None = None) -> None:
        """Deadlines that are due run before later input."""
        heartbeat, now = self._presence.online.get(connection), self._batch.now
        if heartbeat is None:
            return
        if abs(now - heartbeat) >= HEARTBEAT or self._batch.today != self._calendar.day_of(heartbeat):
            self._beat(connection)
        if self._platforms[connection].catches_up:
            now = min(now, sent_at or self._presence.caught_up.get(connection, 0))
        for row in self._batch.timers.due(connection, now):
            if self._serves(row):
                waking.wake(self._batch, row)
                waking.announce_results(self._batch)

    def _come_online(self, connection: str) -> None:
        if connection not in self._presence.online:
            self._resume(connection, self._tables.last_seen(connection, self._shards(connection), self._batch.now))

    def _resume(self, connection: str, since: float) -> None:
        self._beat(connection)
        run_replays(self._batch)
        rows = self._tables.matches_on(connection)
        # A platform that catches up has missed nothing, unless time itself went back. After a restart or a restore,
        # only the matches can tell that it did.
        if self._platforms[connection].catches_up:
            rows = [row for row in rows if max(since, row.stepped_at) > self._batch.now]
        self._tables.rooms.load(row.room for row in rows)
        for row in filter(self._serves, rows):
            waking.resume(self._batch, row, since=max(since, row.stepped_at))

    def _resume_private(self, connection: str) -> None:
        if (since := self._presence.without_private.pop(connection, None)) is not None:
            for row in filter(self._hears_private, filter(self._serves, self._tables.matches_on(connection))):
                waking.resume(self._batch, row, since=max(since, row.stepped_at))

    def _hears_private(self, row: MatchRow) -> bool:
        return bool((live := self._batch.matches.read(row)) and live.match.players())

    def _beat(self, connection: str) -> None:
        now, ranked = self._batch.now, self._platforms[connection].ranked
        self._presence.online[connection] = now
        # The day on which the zone changed may have been a short one, so missing it breaks no streak.
        binding = not self._calendar._is_changeover(today := self._batch.today)
        self._tables.uptime.put(UptimeRow(connection, today, self._shards(connection), now, binding, ranked))

    def _shards(self, connection: str) -> str:
        return " ".join(map(str, self._platforms[connection].shards))

    def _serves(self, row: MatchRow) -> bool:
        if row.connection in self._presence.without_private and self._hears_private(row):
            return False
        room = room_at(self._tables, row.room)
        return self._is_not_silenced(row) and (not room.id or self._platforms[row.connection].serves(room))

    def _is_not_silenced(self, row: MatchRow) -> bool:
        """The games of a silenced room wait until the bot may speak again."""
        room = room_at(self._tables, row.room)
        return not (row.held_by_room and settings_of(self._tables, room.server_key).is_silent(room))

    def _matches_in(self, connection: str, place: Rejoined | Closed) -> list[MatchRow]:
        rooms = _rooms_of(self._tables, connection, place)
        self._tables.matches.load_where("room", rooms)
        return [row for room in rooms for row in self._tables.matches.where("room", room)]


def prefetch_places(tables: Tables, arrivals: Sequence[Arrival]) -> None:
    """A shard that returns sends a `Rejoined` for each of its servers, which may be thousands."""
    places = [(each.connection, each.event) for each in arrivals if isinstance(each.event, Rejoined | Closed)]
    tables.rooms.load_where("server_id", (server_id(_room_in(*place)) for place in places))
    tables.matches.load_where("room", [room for place in places for room in _rooms_of(tables, *place)])


def _room_in(connection: str, place: Rejoined | Closed) -> Room:
    return Room(connection, place.server, place.room or "", "", "")


def _rooms_of(tables: Tables, connection: str, place: Rejoined | Closed) -> list[RoomId]:
    room = _room_in(connection, place)
    if place.room is not None:
        return [room_id(room)]
    return [row.id for row in tables.rooms.where("server_id", server_id(room))]
