"""The matches of one batch: decoded when first needed, and stored after each step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import structlog

from wordhall.api import Match, PlayerId, Room
from wordhall.engine.codec import Unreadable, decode_note, decode_room, encode, place_of
from wordhall.engine.rulebook import Rulebook
from wordhall.store.schema import MatchRow, NoteRow, PlayerRow
from wordhall.store.tables import Tables

log = structlog.get_logger()


def slot_of(kind: type[Match]) -> str:
    return kind.slot or kind.kind


@dataclass(slots=True)
class Live:
    """A match, and where it is kept."""

    match: Match
    room: Room
    key: tuple[str, str]


class Matches:
    def __init__(self, tables: Tables, rulebook: Rulebook, on_change: Callable[[MatchRow], None]) -> None:
        self._tables = tables
        self._rulebook = rulebook
        self._on_change = on_change
        self._decoded: dict[tuple[str, str], Live] = {}
        self._lent: dict[int, Live] = {}
        """Those that game code may have changed in this step, by identity."""

    def rows_for(self, places: Iterable[str]) -> list[MatchRow]:
        """The matches of some rooms and players, in the order in which they may claim a line."""
        rows = [row for place in places for row in self._tables.matches.group(place)]
        precedence = self._rulebook.precedence
        return sorted([row for row in rows if row.kind in precedence], key=lambda row: precedence[row.kind])

    def rows_of(self, player: PlayerRow) -> list[MatchRow]:
        """The matches that a player is in."""
        own = place_of(player.id)
        return [
            row
            for row in self.rows_for([own, *player.seats.splitlines()])
            if (row.place == own and self._rulebook.match_kinds[row.kind].hear is not Match.hear)
            or ((live := self._decode(row)) and player.id in live.match.players())
        ]

    def in_room(self, room: Room) -> list[Match]:
        """For reading only."""
        return [live.match for row in self.rows_for([room.key]) if (live := self._decode(row))]

    def open(self, place: str, slot: str) -> Live | None:
        """Lend a match to game code for the rest of the step."""
        row = self._tables.matches.get(place, slot)
        live = self._decode(row) if row else None
        if live:
            self._lent[id(live.match)] = live
        return live

    def holding(self, match: Match) -> Live:
        return self._lent[id(match)]

    def begin(self, match: Match, place: str, room: Room, now: float) -> None:
        key = (place, slot_of(type(match)))
        if self._tables.matches.get(*key):
            raise ValueError(f"{match.kind} cannot begin while its slot is taken: call make_way first")
        self._tables.matches.put(
            MatchRow(*key, match.kind, match.version, "", room.connection, encode(room), None, now, 0)
        )
        self._decoded[key] = self._lent[id(match)] = Live(match, room, key)

    def end(self, key: tuple[str, str]) -> None:
        self._tables.matches.delete(*key)
        self._decoded.pop(key, None)

    def seats_of(self, player: PlayerId) -> list[str]:
        """The rooms whose matches, as lent in this step, the player is in."""
        return [
            live.key[0] for live in self._lent.values() if not live.match.personal and player in live.match.players()
        ]

    def store(self, now: float) -> None:
        for live in self._lent.values():
            row = self._tables.matches.get(*live.key)
            if row and self._decoded.get(live.key) is live and (state := encode(live.match)) != row.state:
                row = row._replace(version=live.match.version, state=state, wake_at=live.match.wake_at, stepped_at=now)
                self._tables.matches.put(row)
                self._on_change(row)
        self._lent.clear()

    def discard_changes(self) -> None:
        for live in self._lent.values():
            self._decoded.pop(live.key, None)
        self._lent.clear()

    def set_aside(self, row: MatchRow, why: str) -> None:
        """Free the slot of a match that cannot go on. Its state is kept as a note, for whoever wants to mend it."""
        log.error("A match cannot go on and was set aside", kind=row.kind, place=row.place, why=why)
        self._tables.notes.put(NoteRow(row.place, f"set aside {row.kind}", row.version, row.state))
        self.end((row.place, row.slot))

    def _decode(self, row: MatchRow) -> Live | None:
        key = (row.place, row.slot)
        if key not in self._decoded:
            try:
                if row.kind not in self._rulebook.match_kinds:
                    raise Unreadable("its game is not installed")
                match = decode_note(self._rulebook.match_kinds[row.kind], row.version, row.state)
                self._decoded[key] = Live(match, decode_room(row.room), key)
            except Unreadable as error:
                self.set_aside(row, str(error))
        return self._decoded.get(key)
