"""Drops the chatter of a busy room before it reaches the queue, going by what the last batch saw there."""

from collections.abc import Iterable, Mapping, Sequence

from wordhall.api import Line, Match, Message, Post, Room, tidy
from wordhall.engine.router import LONGEST_LINE
from wordhall.engine.rulebook import Rulebook
from wordhall.engine.settings import LONGEST_PREFIX

FRESH_SECONDS = 1
"""Another process may start a game in the room, so what was seen is not believed for long."""
_MOST_ROOMS = 20_000


class ChatterFilter:
    def __init__(self, rulebook: Rulebook) -> None:
        self._personal = [
            kind for kind in rulebook.match_kinds.values() if kind.personal and kind.hear is not Match.hear
        ]
        self._seen: dict[Room, tuple[float, Sequence[Match]]] = {}

    def learn(self, rooms: Mapping[Room, Sequence[Match]], posts: Iterable[Post], now: float) -> None:
        if len(self._seen) > _MOST_ROOMS:
            self._seen.clear()
        for post in posts:
            if post.room:
                self._seen.pop(post.room, None)
        self._seen.update({room: (now, matches) for room, matches in rooms.items()})

    def drops(self, message: Message, now: float) -> bool:
        room = message.room
        if room is None or (seen := self._seen.get(room)) is None:
            return False
        if 0 <= now - seen[0] < FRESH_SECONDS and is_plain(message) and self._is_chatter(message.text, seen[1]):
            return True
        # This line may change what the room's games would hear next.
        del self._seen[room]
        return False

    def _is_chatter(self, typed: str, matches: Sequence[Match]) -> bool:
        text = tidy(typed)
        if not text[:LONGEST_PREFIX].replace(" ", "").isalnum():
            return False
        line = Line.read(text, private=False, addressed=False)
        return not (
            any(kind.could_be_move(line) for kind in self._personal) or any(match.minds(line) for match in matches)
        )


def is_plain(message: Message) -> bool:
    directed = message.addressed or message.command or message.confidential or message.game is not None
    return not directed and len(message.text) <= LONGEST_LINE
