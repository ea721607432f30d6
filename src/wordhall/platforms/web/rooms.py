"""Who is in which room, and what was lately said there."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from pydantic_core import to_json

from wordhall.api import Clock, Post, Room
from wordhall.platforms.latest import keep_latest
from wordhall.platforms.web.frames import frame, key_of, post_frame
from wordhall.platforms.web.presence import Presence
from wordhall.platforms.web.visitor import Visitor

HISTORY = 100
_MOST_KEPT = 2000
"""Of histories, of people who were here lately, and of the times when rooms were emptied."""
EMPTY_SECONDS = 600
"""A room that has been empty for this long has its games paused."""


@dataclass(frozen=True, slots=True)
class Said:
    key: str
    frame: str
    owner: str | None = None
    """Who wrote a line, or whom a post of the bot's is for."""
    owners_frame: str = ""

    def seen_by(self, visitor: Visitor) -> str:
        return (self.owners_frame if visitor.user.id == self.owner else "") or self.frame


@dataclass(frozen=True, slots=True)
class Trace:
    """What is known of somebody who was here lately."""

    name: str
    address: str


class Rooms:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._opened_at = clock.now()
        self._visitors: dict[str, list[Visitor]] = {}
        """By target, as a post names it: those in a room, or the tabs of one user."""
        self._presence: dict[Room, Presence] = {}
        self._histories: dict[str, deque[Said]] = {}
        self._emptied_at: dict[Room, float] = {}
        self.lately: dict[str, Trace] = {}

    def everyone(self) -> set[Visitor]:
        return {visitor for visitors in self._visitors.values() for visitor in visitors}

    def in_room(self, room: Room) -> list[Visitor]:
        return self._visitors.get(f"room {room.key}", [])

    def tabs_of(self, user: str) -> list[Visitor]:
        return self._visitors.get(f"user {user}", [])

    def paused_at(self, room: Room) -> float | None:
        """When the room's games were paused, if they are."""
        pause = self._emptied_at.get(room, self._opened_at) + EMPTY_SECONDS
        return None if self.in_room(room) or self._clock.now() < pause else pause

    def enter(self, visitor: Visitor) -> None:
        keep_latest(self.lately, visitor.user.id, Trace(visitor.user.name, visitor.caller.address), _MOST_KEPT)
        for target in _targets(visitor):
            self._visitors.setdefault(target, []).append(visitor)
            for said in self._histories.get(target, ()):
                visitor.send(said.seen_by(visitor))
        if visitor.room not in self._presence:
            self._presence[visitor.room] = Presence(self.in_room(visitor.room))
        self._presence[visitor.room].update(visitor.user.id, self._tabs_beside(visitor), newcomer=visitor)

    def leave(self, visitor: Visitor) -> None:
        keep_latest(self._emptied_at, visitor.room, self._clock.now(), _MOST_KEPT)
        for target in _targets(visitor):
            self._visitors[target].remove(visitor)
            if not self._visitors[target]:
                del self._visitors[target]
        self._presence[visitor.room].update(visitor.user.id, self._tabs_beside(visitor))
        if not self.in_room(visitor.room):
            del self._presence[visitor.room]

    def _tabs_beside(self, visitor: Visitor) -> list[Visitor]:
        """All that the same person has open in that room."""
        return [tab for tab in self.tabs_of(visitor.user.id) if tab.room == visitor.room]

    def chat(self, visitor: Visitor, key: str, text: str, *, private: bool, marked: bool) -> None:
        in_room, in_private = _targets(visitor)
        line = frame("chat", key=key, **visitor.caller.person, text=text, private=private, marked=marked)
        self._tell(in_private if private else in_room, Said(key, line, visitor.user.id))

    def post(self, post: Post) -> None:
        owner = post.user.id if post.user else None
        owners_frame = post_frame(post, for_owner=True) if owner else ""
        shared = "" if post.private else post_frame(post, for_owner=False)
        self._tell(post.target, Said(key_of(post), shared, owner, owners_frame))

    def _tell(self, target: str, said: Said) -> None:
        history = self._histories.get(target) or deque(maxlen=HISTORY)
        if any(old.key == said.key for old in history):
            history = deque((old for old in history if old.key != said.key), HISTORY)
        history.append(said)
        keep_latest(self._histories, target, history, _MOST_KEPT)
        for visitor in self._visitors.get(target, ()):
            visitor.send(said.seen_by(visitor))

    # Taking things back. An open page may hold lines from before a restart, so it is always told whose.

    def remove_line(self, room: Room, key: str, who: str) -> None:
        self._drop(f"room {room.key}", lambda said: (said.key, said.owner) == (key, who))
        _send_all(self.in_room(room), frame("removed_line", key=key, who=who))

    def remove_all_of(self, who: str, name: str = "") -> None:
        """Their lines in every room, and the bot's posts that are for them or name them."""
        trace = self.lately.get(who)
        names = {to_json(each).decode() for each in (name, trace and trace.name) if each}

        def is_theirs(said: Said) -> bool:
            return said.owner == who or (
                said.frame.startswith('{"type":"post"') and any(map(said.frame.__contains__, names))
            )

        for target in {*self._histories, *self._visitors}:
            if target.startswith("room "):
                keys = self._drop(target, is_theirs)
                _send_all(self._visitors.get(target, []), frame("removed", who=who, keys=keys))

    def erase(self, who: str) -> None:
        self.remove_all_of(who)
        self._histories.pop(f"user {who}", None)
        self.lately.pop(who, None)

    def _drop(self, target: str, unwanted: Callable[[Said], bool]) -> list[str]:
        history = self._histories.get(target, deque())
        gone = [said for said in history if unwanted(said)]
        for said in gone:
            history.remove(said)
        return [said.key for said in gone]


def _send_all(visitors: list[Visitor], news: str) -> None:
    for visitor in visitors:
        visitor.send(news)


def _targets(visitor: Visitor) -> tuple[str, str]:
    return f"room {visitor.room.key}", f"user {visitor.user.id}"
