"""Who is in which room, and what was lately said there."""

from collections import deque
from dataclasses import dataclass
from typing import TypeVar

from wordhall.api import Clock, Post, Room
from wordhall.platforms.web.frames import frame, post_frame
from wordhall.platforms.web.visitor import Visitor

K = TypeVar("K")
V = TypeVar("V")

HISTORY = 100
MOST_HISTORIES = 2000
EMPTY_SECONDS = 600
"""A room that has been empty for this long has its games paused."""


@dataclass(frozen=True, slots=True)
class Said:
    frame: str
    slot: str | None = None
    owner: str | None = None
    owners_frame: str = ""

    def seen_by(self, visitor: Visitor) -> str:
        return self.owners_frame if visitor.user.id == self.owner else self.frame


class Rooms:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._opened_at = clock.now()
        self._visitors: dict[str, list[Visitor]] = {}
        """By target, as a post names it: those in a room, or the tabs of one user."""
        self._histories: dict[str, deque[Said]] = {}
        self._emptied_at: dict[Room, float] = {}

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
        """Only the newcomer is sent the whole list of people. The others are told of one more."""
        if not self._is_there(visitor):
            self._tell_room(visitor.room, frame("came", person=_person(visitor)))
        for target in _targets(visitor):
            self._visitors.setdefault(target, []).append(visitor)
            for said in self._histories.get(target, ()):
                visitor.send(said.seen_by(visitor))
        people = {each.user.id: _person(each) for each in self.in_room(visitor.room)}
        visitor.send(frame("people", people=list(people.values())))

    def leave(self, visitor: Visitor) -> None:
        _keep_recent(self._emptied_at, visitor.room, self._clock.now())
        for target in _targets(visitor):
            self._visitors[target].remove(visitor)
            if not self._visitors[target]:
                del self._visitors[target]
        if not any(
            tab.room == visitor.room and tab.user.name == visitor.user.name for tab in self.tabs_of(visitor.user.id)
        ):
            self._tell_room(visitor.room, frame("left", name=visitor.user.name))

    def _is_there(self, visitor: Visitor) -> bool:
        """Through another tab."""
        return any(
            tab.room == visitor.room and _person(tab) == _person(visitor) for tab in self.tabs_of(visitor.user.id)
        )

    def _tell_room(self, room: Room, news: str) -> None:
        for visitor in self.in_room(room):
            visitor.send(news)

    def chat(self, visitor: Visitor, key: str, text: str, *, private: bool, marked: bool) -> None:
        in_room, in_private = _targets(visitor)
        line = frame("chat", key=key, name=visitor.user.name, text=text, private=private, marked=marked)
        self._tell(in_private if private else in_room, Said(line))

    def post(self, post: Post) -> None:
        owner = post.user.id if post.user else None
        owners_frame = post_frame(post, for_owner=True) if owner else ""
        self._tell(
            post.target, Said("" if post.private else post_frame(post, for_owner=False), post.slot, owner, owners_frame)
        )

    def _tell(self, target: str, said: Said) -> None:
        history = self._histories.get(target) or deque(maxlen=HISTORY)
        if said.slot:
            history = deque((old for old in history if old.slot != said.slot), HISTORY)
        history.append(said)
        _keep_recent(self._histories, target, history)
        for visitor in self._visitors.get(target, ()):
            visitor.send(said.seen_by(visitor))


def _person(visitor: Visitor) -> dict[str, object]:
    return {"name": visitor.user.name, "staff": visitor.staff}


def _targets(visitor: Visitor) -> tuple[str, str]:
    return f"room {visitor.room.key}", f"user {visitor.user.id}"


def _keep_recent(recent: dict[K, V], key: K, value: V) -> None:
    recent.pop(key, None)
    recent[key] = value
    if len(recent) > MOST_HISTORIES:
        del recent[next(iter(recent))]
