"""Keeps each browser's screens current, by sending it the panels that have changed."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

from wordhall.api import Hall, Panel, Room
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.visitor import Visitor

_DRAWN_KINDS = {path.stem for path in Path(__file__).with_name("static").glob("games/*.js")}
"""The page has a module for each of these, and for every kind that begins with one and a dot."""


class Scope(NamedTuple):
    """Which of a visitor's panels are out of date."""

    game: str | None = None
    shared_only: bool = False

    def covers(self, game: str, shared: bool) -> bool:
        return self.game in (None, game) and (shared or not self.shared_only)


class Screens:
    """However many changes come while a room is being drawn, it is drawn only once more."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._stale: dict[Room, dict[Scope, set[Visitor]]] = defaultdict(lambda: defaultdict(set))
        self._next: dict[Room, asyncio.Future[None]] = {}
        self._drawing: dict[Room, asyncio.Task[None]] = {}

    def refresh(self, visitors: Iterable[Visitor], scope: Scope) -> None:
        for visitor in visitors:
            self._stale[visitor.room][scope].add(visitor)
            if visitor.room not in self._drawing:
                self._drawing[visitor.room] = asyncio.create_task(self._draw(visitor.room))

    async def drawn(self, room: Room) -> None:
        """Wait until all that is out of date now has been sent."""
        if room in self._drawing:
            if room not in self._next:
                self._next[room] = asyncio.get_running_loop().create_future()
            await asyncio.shield(self._next[room])

    async def _draw(self, room: Room) -> None:
        try:
            while room in self._stale or room in self._next:
                stale, waiting = self._stale.pop(room, {}), self._next.pop(room, None)
                try:
                    await asyncio.gather(*(self._send(room, scope, [*each]) for scope, each in stale.items()))
                finally:
                    if waiting:
                        waiting.set_result(None)
        finally:
            del self._drawing[room]

    async def _send(self, room: Room, scope: Scope, visitors: list[Visitor]) -> None:
        users = [visitor.user for visitor in visitors]
        seen = await self._hall.screens(room, users, game=scope.game, shared_only=scope.shared_only)
        written: dict[int, tuple[str, str]] = {}  # onlookers are all given the same panel
        for visitor, panels in zip(visitors, seen, strict=True):
            for panel in panels:
                if id(panel) not in written:
                    written[id(panel)] = _written(panel)
            _update(
                visitor,
                scope,
                {written[id(p)][0]: (p.game, p.shared, written[id(p)][1]) for p in panels},
                self._hall.clock.now(),
            )


def _written(panel: Panel) -> tuple[str, str]:
    """Its key, and its JSON. An id is text there, because JavaScript would round a number of its size."""
    kind = panel.screen.kind if panel.screen else ""
    key, drawn = str(panel.match or panel.game), kind.partition(".")[0] in _DRAWN_KINDS
    content = {"screen": panel.screen} if drawn else {"view": panel.view}
    fields = {"key": key, "game": panel.game, "match": panel.match and key, "kind": kind, "moves": panel.moves}
    return key, to_json(fields | {"shared": panel.shared, "keyboard": panel.keyboard} | content).decode()


def _update(visitor: Visitor, scope: Scope, now: dict[str, tuple[str, bool, str]], time: float) -> None:
    before = visitor.panels
    gone = [key for key, (game, shared, _) in (before or {}).items() if key not in now and scope.covers(game, shared)]
    changed = [panel[2] for key, panel in now.items() if before is None or before.get(key) != panel]
    if before is None and scope != Scope():
        return  # the whole picture is on its way, and must come first
    visitor.panels = {key: panel for key, panel in (before or {}).items() if key not in gone} | now
    if changed or gone or before is None:
        head = frame("panels", whole=before is None, gone=gone, now=time).removesuffix("}")
        visitor.send(f'{head},"panels":[{",".join(changed)}]}}')
