"""The matches of one batch: decoded when first needed, and stored after each step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import structlog

from wordhall.api import Match, Room, TypedMatch
from wordhall.engine.codec import Unreadable, decode_note, encode
from wordhall.engine.places import room_at, room_id, store_room
from wordhall.engine.rulebook import Rulebook
from wordhall.engine.typed_walk import find_all
from wordhall.ids import MatchId, PlayerId
from wordhall.store.ids import Ids
from wordhall.store.schema import MatchRow, NoteRow, PlayerNoteRow, PuzzleRow, SeatRow
from wordhall.store.tables import Tables

log = structlog.get_logger()


def slot_of(kind: type[Match]) -> str:
    return kind.slot or kind.kind


def _named_in(match: Match) -> set[PlayerId]:
    named = find_all(match, PlayerId)
    named.update(match.players())
    return named


@dataclass(slots=True)
class Live:
    """A match, with what the engine knows about it."""

    id: MatchId
    match: Match
    room: Room
    language: str
    named: set[PlayerId]
    """The players in its state when it was last stored."""


class Matches:
    def __init__(self, tables: Tables, rulebook: Rulebook, ids: Ids, on_change: Callable[[MatchRow], None]) -> None:
        self._tables = tables
        self._rulebook = rulebook
        self._ids = ids
        self._on_change = on_change
        self._decoded: dict[MatchId, Live] = {}
        self._lent: dict[int, Live] = {}
        """Those that game code may have changed in this step, by the identity of the match."""
        self.changed: dict[MatchId, MatchRow] = {}
        """Those whose screens are out of date."""

    # Finding them. Each list is in the order in which its matches may claim a line.

    def of_room(self, room: Room, player: PlayerId | None = None) -> list[MatchRow]:
        """A room's matches in progress, and those that a player holds, wherever they began."""
        own = self._tables.matches.where("held_by_player", player) if player else []
        return self.ordered([*self._tables.matches.where("held_by_room", room_id(room)), *own])

    def of_player(self, player: PlayerId) -> list[MatchRow]:
        """The matches that a player is playing in."""
        kinds = self._rulebook.match_kinds
        return [
            row
            for row in self.ordered(self.naming(player))
            if row.last_in_room is None
            and (
                (row.held_by_player == player and kinds[row.kind].hear is not Match.hear)
                or ((live := self.read(row)) and player in live.match.players())
            )
        ]

    def naming(self, player: PlayerId) -> list[MatchRow]:
        """Every match that a player holds or is named in, finished ones too."""
        matches, seats = self._tables.matches, [seat.match for seat in self._tables.seats.group(player)]
        matches.load(seats)
        return list(dict.fromkeys([*matches.where("held_by_player", player), *filter(None, map(matches.get, seats))]))

    def in_slot(self, kind: type[Match], room: Room, player: PlayerId | None) -> MatchRow | None:
        """Whatever holds the slot that a match of this kind needs: a player's if one is given, or else the room's."""
        holder = ("held_by_player", player) if player else ("held_by_room", room_id(room))
        slot = slot_of(kind)
        for row in self._tables.matches.where(*holder):
            if row.slot == slot:
                return row
        return None

    def has_puzzle(self, puzzles: list[str]) -> bool:
        self._tables.puzzles.load(puzzles)
        rows = (self._tables.matches.get(row.match) for each in puzzles for row in self._tables.puzzles.group(each))
        lives = (self.read(row) for row in rows if row and row.last_in_room is None)
        # A match that has been solved since it began no longer names its puzzle.
        return any(live and isinstance(live.match, TypedMatch) and live.match.puzzles() for live in lives)

    def ordered(self, rows: Iterable[MatchRow]) -> list[MatchRow]:
        precedence = self._rulebook.precedence
        known = [row for row in rows if row.kind in precedence]
        return sorted(known, key=lambda row: precedence[row.kind]) if len(known) > 1 else known

    # Using them

    def read(self, row: MatchRow) -> Live | None:
        """For looking at only. None if the match cannot be read, and has now been set aside."""
        if row.id not in self._decoded:
            try:
                if row.kind not in self._rulebook.match_kinds or row.language not in self._rulebook.languages.codes:
                    raise Unreadable("its game or its language is not installed")
                match = decode_note(self._rulebook.match_kinds[row.kind], row.version, row.state)
                room = room_at(self._tables, row.room)
                self._decoded[row.id] = Live(row.id, match, room, row.language, _named_in(match))
            except Unreadable as error:
                self.set_aside(row, str(error))
        return self._decoded.get(row.id)

    def open(self, match: MatchId, *, even_if_over: bool = False) -> Live | None:
        """Lend a match to game code for the rest of the step."""
        row = self._tables.matches.get(match)
        live = self.read(row) if row and (even_if_over or row.last_in_room is None) else None
        if live:
            self._lent[id(live.match)] = live
        return live

    def holding(self, match: Match) -> Live:
        return self._lent[id(match)]

    def begin(self, match: Match, room: Room, player: PlayerId | None, language: str, now: float) -> None:
        if self.in_slot(type(match), room, player):
            raise ValueError(f"{match.kind} cannot begin while its slot is taken: call make_way first")
        number, place = MatchId(self._ids.next()), store_room(self._tables, room)
        row = MatchRow(
            number,
            place,
            held_by_room=None if player else place,
            held_by_player=player,
            last_in_room=None,
            slot=slot_of(type(match)),
            kind=match.kind,
            version=match.version,
            state="",
            language=language,
            connection=room.connection,
            wake_at=None,
            stepped_at=now,
            failures=0,
        )
        self._tables.matches.add(row)
        self._tables.seats.assume_empty(number, "match")
        self._tables.puzzles.assume_empty(number, "match")
        for puzzle in set(match.puzzles()) if isinstance(match, TypedMatch) and not player else ():
            self._tables.puzzles.add(PuzzleRow(puzzle, number))
        self._decoded[number] = self._lent[id(match)] = Live(number, match, room, language, set())

    def end(self, live: Live) -> None:
        """A room keeps its last typed match of each kind, so that the result outlasts a reload of the screen."""
        matches = self._tables.matches
        row = matches.get(live.id)
        if row is None or row.last_in_room:
            return
        if isinstance(live.match, TypedMatch):
            live.match.over = True
        if not (isinstance(live.match, TypedMatch) and row.held_by_room):
            self.remove(live.id)
            return
        for earlier in matches.where("last_in_room", row.room):
            if earlier.kind == row.kind:
                self.remove(earlier.id)
        matches.put(row._replace(held_by_room=None, last_in_room=row.room, wake_at=None))

    def remove(self, match: MatchId) -> None:
        self._tables.seats.delete_all(self._tables.seats.where("match", match))
        if row := self._tables.matches.get(match):
            self.changed[match] = row
        if row and row.held_by_player is None:
            self._tables.puzzles.delete_all(self._tables.puzzles.where("match", match))
        self._tables.matches.delete(match)
        self._decoded.pop(match, None)

    def set_aside(self, row: MatchRow, why: str) -> None:
        """Free the slot of a match that cannot go on. Its state is kept as a note, for whoever wants to mend it."""
        room, note = room_at(self._tables, row.room), (f"set aside {row.kind}", row.version, row.state)
        log.error("A match cannot go on and was set aside", kind=row.kind, room=room.key, why=why)
        if row.held_by_player:
            self._tables.player_notes.put(PlayerNoteRow(row.held_by_player, *note))
        else:
            self._tables.notes.put(NoteRow(room.key, *note))
        self.remove(row.id)

    # The end of a step

    def changed_in_step(self) -> list[Live]:
        """The rooms' matches that game code has changed or ended. Those that it has just begun are not among them."""
        rows = ((live, self._tables.matches.get(live.id)) for live in self._lent.values() if not live.match.personal)
        return [live for live, row in rows if row is None or (row.state and encode(live.match) != row.state)]

    def store(self, now: float) -> None:
        for live in self._lent.values():
            row = self._tables.matches.get(live.id)
            if row is None or self._decoded.get(live.id) is not live:
                continue
            if (state := encode(live.match)) != row.state or live.language != row.language:
                wake_at = None if row.last_in_room else live.match.wake_at
                row = row._replace(
                    version=live.match.version, state=state, language=live.language, wake_at=wake_at, stepped_at=now
                )
                self._tables.matches.put(row)
                self._reseat(live, row.held_by_player)
                self._on_change(row)
                self.changed[row.id] = row
        self._lent.clear()

    def discard_changes(self) -> None:
        for live in self._lent.values():
            self._decoded.pop(live.id, None)
        self._lent.clear()

    def _reseat(self, live: Live, holder: PlayerId | None) -> None:
        before, live.named = live.named, _named_in(live.match)
        if before == live.named:
            return
        for player in before - live.named:
            self._tables.seats.delete(player, live.id)
        for player in live.named - before:
            if player != holder and self._tables.players.get(player):
                self._tables.seats.put(SeatRow(player, live.id))
