"""Drops the chatter of a busy room before it reaches the queue, going by what the last batch saw there."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from wordhall.api import Line, Match, Message, Post, Room, tidy
from wordhall.engine.batch import Batch
from wordhall.engine.places import room_id
from wordhall.engine.settings import LONGEST_PREFIX
from wordhall.words import Language

FRESH_SECONDS = 1
"""Another process may start a game in the room, so what was seen is not believed for long."""
_MOST_ROOMS = 20_000
_LONGEST_SIFTED = 500
"""Characters. Sifting holds up the event loop, so a longer line is left to the engine's thread."""


@dataclass(frozen=True, slots=True)
class Listeners:
    """Who might make something of a line in a room."""

    matches: Sequence[tuple[Match, Language]]
    """The room's own."""
    personal: Mapping[str, Sequence[tuple[Match, Language]]]
    """Those that players hold there, by the id of each of their accounts."""


def listeners_in(batch: Batch, rooms: Iterable[Room]) -> dict[Room, Listeners]:
    languages, ids = batch.rulebook.languages, {room_id(room): room for room in rooms}
    personal: dict[Room, dict[str, list[tuple[Match, Language]]]] = {room: {} for room in ids.values()}
    for user, row in batch.tables.held_by_players_in(ids, batch.rulebook.personal_hearers) if ids else ():
        if live := batch.matches.read(row):
            personal[ids[row.room]].setdefault(user, []).append((live.match, languages[live.language]))
    shared = {room: filter(None, map(batch.matches.read, batch.matches.of_room(room))) for room in personal}
    return {
        room: Listeners([(live.match, languages[live.language]) for live in shared[room]], personal[room])
        for room in personal
    }


class ChatterFilter:
    def __init__(self) -> None:
        self._seen: dict[Room, tuple[float, Listeners]] = {}

    def learn(
        self, rooms: Mapping[Room, Listeners], changed: Container[Room | None], posts: Iterable[Post], now: float
    ) -> None:
        """`changed` has the rooms with lines still queued: what those will do is not known yet."""
        if len(self._seen) > _MOST_ROOMS:
            self._seen.clear()
        for post in posts:
            if post.room:
                self._seen.pop(post.room, None)
        self._seen.update({room: (now, listeners) for room, listeners in rooms.items() if room not in changed})

    def forget(self, room: Room | None) -> None:
        if room:
            self._seen.pop(room, None)

    def drops(self, message: Message, now: float) -> bool:
        room = message.room
        if room is None or (seen := self._seen.get(room)) is None:
            return False
        if 0 <= now - seen[0] < FRESH_SECONDS and _is_chatter(message, seen[1]):
            return True
        # This line may change what the room's games would hear next.
        del self._seen[room]
        return False


def _is_chatter(message: Message, listeners: Listeners) -> bool:
    directed = message.addressed or message.command or message.confidential or message.game is not None
    if directed or len(message.text) > _LONGEST_SIFTED:
        return False
    text, author, personal = tidy(message.text), message.author, listeners.personal
    if not text[:LONGEST_PREFIX].replace(" ", "").isalnum():
        return False
    line = None
    for match, language in (*listeners.matches, *personal.get(author.id, ()), *personal.get(author.inherits or "", ())):
        if line is None or line.language is not language:
            line = Line.read(text, private=False, addressed=False, language=language)
        try:
            if match.minds(line):
                return False
        except Exception:
            return False  # a game's fault must not reach the platform. The engine's thread contains it, and logs it
    return True
