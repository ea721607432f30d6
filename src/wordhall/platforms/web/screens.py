"""Keeps each browser's screens current, by sending it the panels that have changed."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import structlog
from pydantic_core import to_json

from wordhall.api import Hall, Panel, Room
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.visitor import SentPanel, Visitor

log = structlog.get_logger()

_DRAWN_KINDS = {path.stem for path in Path(__file__).with_name("static").glob("games/*.js")}
"""The page has a module for each of these, and for every kind that begins with one and a dot."""

SLICE = 24_000
"""How much the engine is asked to draw at a time, in characters of JSON, which is what the work grows with."""
_EACH_VIEWER, _OWN_SCREENS, _NEWCOMER = 200, 2000, SLICE // 4
"""The work that comes on top, in the same measure. Nothing is known yet of the size of a newcomer's screens."""
REST = 0.02
"""Seconds between the slices of a room, which leave the engine and the processor to everybody else."""


class Scope(NamedTuple):
    """Which of a visitor's panels are out of date."""

    game: str | None = None
    shared_only: bool = False

    def covers(self, panel: SentPanel) -> bool:
        return self.game in (None, panel.game) and (panel.shared or not self.shared_only)

    def joined(self, other: "Scope") -> "Scope":
        return Scope(self.game if self.game == other.game else None, self.shared_only and other.shared_only)


@dataclass
class _Backlog:
    """What is left to do in one room."""

    stale: dict[Visitor, Scope] = field(default_factory=dict)
    """Longest waiting first."""
    in_hand: dict[Visitor, Scope] = field(default_factory=dict)
    awaited: dict[Visitor, asyncio.Event] = field(default_factory=dict)
    """Those of the stale whose answer waits for their screens."""
    slice_sent: asyncio.Event = field(default_factory=asyncio.Event)

    def take_slice(self, *, movers_only: bool) -> bool:
        """Returns whether the slice is full."""
        self.in_hand, work = {}, 0
        counted: set[str] = set()  # onlookers share a panel, which is drawn once
        for visitor in list(self.awaited if movers_only else self.stale):
            scope = self.stale[visitor]
            panels = {panel.json for panel in (visitor.panels or {}).values() if scope.covers(panel)}
            extra = _NEWCOMER if visitor.panels is None else _EACH_VIEWER if scope.shared_only else _OWN_SCREENS
            work += extra + sum(map(len, panels - counted))
            if work > SLICE and self.in_hand:
                return True
            counted |= panels
            self.in_hand[visitor] = self.stale.pop(visitor)
        return work > SLICE


class Screens:
    """A room is drawn a slice at a time. However many changes come while a visitor waits, they are drawn for once."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._backlogs: dict[Room, _Backlog] = {}
        self._drawing: dict[Room, asyncio.Task[None]] = {}

    def refresh(self, visitors: Iterable[Visitor], scope: Scope) -> None:
        for visitor in visitors:
            if (backlog := self._backlogs.get(room := visitor.room)) is None:
                backlog = self._backlogs[room] = _Backlog()
                self._drawing[room] = asyncio.create_task(self._draw(room, backlog))
            needed = Scope() if visitor.panels is None else scope
            backlog.stale[visitor] = needed.joined(backlog.stale.get(visitor, needed))

    def forget(self, visitor: Visitor) -> None:
        if backlog := self._backlogs.get(visitor.room):
            backlog.stale.pop(visitor, None)
            if waiting := backlog.awaited.pop(visitor, None):
                waiting.set()

    async def drawn(self, visitor: Visitor) -> None:
        """Wait until they have been sent all that is out of date now."""
        backlog = self._backlogs.get(visitor.room)
        if backlog and visitor in backlog.stale:
            await backlog.awaited.setdefault(visitor, asyncio.Event()).wait()
        elif backlog and visitor in backlog.in_hand:
            await backlog.slice_sent.wait()

    async def _draw(self, room: Room, backlog: _Backlog) -> None:
        await asyncio.sleep(0)  # a change is told of just before its move is answered, which says who waits
        movers_only = False
        while backlog.stale:
            movers_only = bool(backlog.awaited) and not movers_only  # every other slice, so that all get their turn
            full, backlog.slice_sent = backlog.take_slice(movers_only=movers_only), asyncio.Event()
            waiting = [backlog.awaited.pop(visitor) for visitor in backlog.in_hand if visitor in backlog.awaited]
            by_scope = defaultdict(list)
            for visitor, scope in backlog.in_hand.items():
                by_scope[scope].append(visitor)
            try:
                await asyncio.gather(*(self._send(room, scope, visitors) for scope, visitors in by_scope.items()))
            except Exception:
                log.exception("Screens could not be drawn", room=room.key)
            for event in (*waiting, backlog.slice_sent):
                event.set()
            if full:
                await asyncio.sleep(REST)
        del self._backlogs[room], self._drawing[room]

    async def _send(self, room: Room, scope: Scope, visitors: list[Visitor]) -> None:
        users = [visitor.user for visitor in visitors]
        seen = await self._hall.screens(room, users, game=scope.game, shared_only=scope.shared_only)
        distinct = {id(panel): panel for panels in seen for panel in panels}  # onlookers are all given the same one
        written = {identity: _written(panel) for identity, panel in distinct.items()}
        for visitor, panels in zip(visitors, seen, strict=True):
            _update(visitor, scope, dict(written[id(panel)] for panel in panels), self._hall.clock.now())


def _written(panel: Panel) -> tuple[str, SentPanel]:
    """With its key. An id is text in the JSON, because JavaScript would round a number of its size."""
    kind = panel.screen.kind if panel.screen else ""
    key, drawn = str(panel.match or panel.game), kind.partition(".")[0] in _DRAWN_KINDS
    content = {"screen": panel.screen} if drawn else {"view": panel.view}
    fields = {"key": key, "game": panel.game, "match": panel.match and key, "kind": kind, "moves": panel.moves}
    text = to_json(fields | {"shared": panel.shared, "keyboard": panel.keyboard} | content).decode()
    return key, SentPanel(panel.game, panel.shared, text)


def _update(visitor: Visitor, scope: Scope, current: dict[str, SentPanel], now: float) -> None:
    before = visitor.panels
    gone = [key for key, panel in (before or {}).items() if key not in current and scope.covers(panel)]
    changed = [panel.json for key, panel in current.items() if before is None or before.get(key) != panel]
    visitor.panels = {key: panel for key, panel in (before or {}).items() if key not in gone} | current
    if changed or gone or before is None:
        head = frame("panels", whole=before is None, gone=gone, now=now).removesuffix("}")
        visitor.send(f'{head},"panels":[{",".join(changed)}]}}')
