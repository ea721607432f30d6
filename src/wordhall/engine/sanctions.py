"""What stands against a player, and how it follows them through a change of nick."""

from enum import StrEnum
from math import inf

from wordhall.api import DAY, Calendar, PlayerId, Renamed, Room, User
from wordhall.api._console import Penalty
from wordhall.engine.hosts import hashed
from wordhall.engine.places import room_id, server_id, store_room
from wordhall.store.schema import FormerSelfRow, SanctionRow
from wordhall.store.tables import Tables

MOST_FORMER_SELVES = 10
FOLLOWED_FOR = 180 * DAY
"""How long a sanction follows somebody to a new nick."""


class Kind(StrEnum):
    IGNORED = "ignored"
    DISQUALIFIED = "disqualified"
    OFF_GLOBAL_BOARDS = "off global boards"
    MUTED = Penalty.MUTED.value
    BANNED = Penalty.BANNED.value
    """From a hall, or for a while from one of its rooms."""
    BARRED = "barred"
    """Not by the bot's staff: the platform says that they may not be in the room."""


class Sanctions:
    def __init__(self, tables: Tables, now: float) -> None:
        self._tables = tables
        self._now = now

    def of(self, player: PlayerId) -> list[SanctionRow]:
        rows = self._tables.sanctions.group(player)
        return rows and list(filter(self._in_force, rows))

    def kinds_in(self, room: Room, *players: PlayerId) -> set[str]:
        """What stands against any of the players there."""
        kinds = set()
        for player in players:
            for row in self.of(player):
                if row.server == server_id(room) and row.room in ("", room.id):
                    kinds.add(row.kind)
        return kinds

    def ends_in(self, room: Room, player: PlayerId) -> dict[str, float | None]:
        """When each kind of sanction there ends."""
        rows = [row for row in self.of(player) if row.server == server_id(room) and row.room in ("", room.id)]
        return {row.kind: row.until for row in sorted(rows, key=lambda row: row.until or inf)}

    def pardon(self, player: PlayerId, kind: Kind, room: Room) -> bool:
        """Lift it in every room of a server. Says whether there was anything to lift."""
        rows = [row for row in self.of(player) if row.kind == kind and row.server == server_id(room)]
        self._tables.sanctions.delete_all(rows)
        return bool(rows)

    def listed(self, kind: Kind, room: Room | None) -> list[SanctionRow]:
        """In a room's server, or in all."""
        rows = self._tables.sanctions_of_kind(kind, server_id(room) if room else None)
        return [row for row in rows if self._in_force(row)]

    def impose(
        self, player: PlayerId, kind: Kind, room: Room, until: float | None = None, *, here: bool = False
    ) -> None:
        """It holds in the room's whole server, unless it is for `here` alone."""
        if self._tables.rooms.get(room_id(room)) is None:
            store_room(self._tables, room)
        self._tables.sanctions.put(SanctionRow(player, server_id(room), kind, room.id if here else "", until))

    def lift(self, player: PlayerId, kind: Kind, room: Room | None) -> bool:
        """In a room's server, or in all. Says whether there was anything to lift."""
        rows = [row for row in self.of(player) if row.kind == kind]
        rows = [row for row in rows if room is None or (row.server == server_id(room) and row.room in ("", room.id))]
        self._tables.sanctions.delete_all(rows)
        return bool(rows)

    def _in_force(self, row: SanctionRow) -> bool:
        return row.until is None or row.until > self._now

    # A new nick is a new player with no record. So that it buys neither a second daily attempt nor a clean slate,
    # the nick remembers who its user was before.

    def former_selves(self, connection: str, user: User, host: str) -> list[PlayerId]:
        """Somebody who takes the nick later, from another host, inherits nothing."""
        if not (rows := self._tables.former_selves.group(user.id)):
            return []
        return [
            row.player
            for row in rows
            if row.connection == connection
            and row.expires_at > self._now
            and (not (row.host and host) or row.host == hashed(self._tables, host, user.id))
        ]

    def follow(self, connection: str, change: Renamed, player: PlayerId | None, calendar: Calendar) -> None:
        """`player` is who they were under the old name, if they ever played under it."""
        tables, today = self._tables, calendar.day_of(self._now)
        if change.old.id == change.new.id:
            return
        selves = [*self.former_selves(connection, change.old, change.host), *filter(None, [player])]
        tables.former_selves.delete_all(
            row for row in tables.former_selves.group(change.old.id) if row.connection == connection
        )
        sanctioned = [each for each in selves if any(row.kind != Kind.BARRED for row in self.of(each))]
        # A day's attempt still matters on the next: a game can run past midnight, and the clock can go back over it.
        played = [each for each in selves if any(row.day >= today - 1 for row in tables.attempts.group(each))]
        for each in [*dict.fromkeys(sanctioned + played)][:MOST_FORMER_SELVES]:
            expires_at = self._now + FOLLOWED_FOR if each in sanctioned else calendar.end_of(today + 1)
            host = hashed(tables, change.host, change.new.id)
            tables.former_selves.put(FormerSelfRow(change.new.id, connection, each, host, expires_at))
