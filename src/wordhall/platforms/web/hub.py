"""Passes what browsers ask for to the engine, and answers them."""

import asyncio
from collections.abc import Coroutine, Mapping
from dataclasses import replace
from typing import Any

from wordhall.api import Action, Answer, Autostart, Hall, MatchId, Rejoined, Renamed, Room, User, day_of, view
from wordhall.platforms.web.chat import Chat
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.menu import page_of
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.requests import Line, Play, Press
from wordhall.platforms.web.rooms import Rooms
from wordhall.platforms.web.screens import Scope, Screens
from wordhall.platforms.web.visitor import Visitor

_DAY_CHECK = 0.5
"""Seconds between looks at the date. One long sleep would miss a clock that is set, or a machine that slept."""


class Hub:
    def __init__(self, hall: Hall, options: WebOptions) -> None:
        self._hall = hall
        self.homes: Mapping[str, tuple[str, ...]] = options.autostart
        """The rooms where each game starts by itself."""
        self.rooms = Rooms(hall.clock)
        self.chat = Chat(hall, self.rooms)
        self._screens = Screens(hall)
        self._resuming: set[Room] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    async def page(self, room: Room) -> dict[str, Any]:
        return page_of(self._hall, room, await self._hall.offer(room), self.homes)

    def enter(self, visitor: Visitor, page: Mapping[str, Any]) -> None:
        room = visitor.room
        if (paused_at := self.rooms.paused_at(room)) is not None:
            self._resume(room, paused_at)
        you = {"name": visitor.user.name, "staff": visitor.staff}
        visitor.page = page
        visitor.send(frame("hello", you=you, now=self._hall.clock.now(), language=page["language"], on=page["on"]))
        self.rooms.enter(visitor)
        visitor.send(frame("ready"))
        for game, rooms in self.homes.items():
            if room.id in rooms:
                self._hall.submit(Autostart(room, game))
        self._screens.refresh([visitor], Scope())

    def leave(self, visitor: Visitor) -> None:
        self.rooms.leave(visitor)
        self._screens.forget(visitor)

    async def turn_the_days(self) -> None:
        """No match changes at midnight, but the screens do: there is a new word."""
        today = day_of(self._hall.clock.now())
        while True:
            await asyncio.sleep(_DAY_CHECK)
            if today != (today := day_of(self._hall.clock.now())):
                for room in self._occupied():
                    self._screens.refresh(visitors := self.rooms.in_room(room), Scope())
                    if visitors:
                        await self._screens.drawn(visitors[0])  # so that the rooms do not all come at once

    def _occupied(self) -> list[Room]:
        return list({visitor.room for visitor in self.rooms.everyone()})

    def runs_clocks_in(self, room: Room) -> bool:
        # The engine's thread calls this. `enter` marks a room as resuming before it unpauses it, so ask in reverse.
        return self.rooms.paused_at(room) is None and room not in self._resuming

    def _resume(self, room: Room, paused_at: float) -> None:
        """Keep the room's clocks stopped until its games have moved their deadlines, or the old ones would fire."""
        self._resuming.add(room)
        resumed = asyncio.ensure_future(self._hall.submit(Rejoined(room.server, room.id, paused_at)))
        resumed.add_done_callback(lambda _: self._resuming.discard(room))

    def rename(self, user: User) -> None:
        """Their open tabs reconnect, and come back under the new name."""
        self._hall.submit(Renamed(user, user))
        for visitor in self.rooms.tabs_of(user.id):
            visitor.cut_off()

    def match_changed(self, game: str, room: Room, user_id: str | None) -> None:
        visitors = self.rooms.tabs_of(user_id) if user_id else self.rooms.in_room(room)
        self._screens.refresh(visitors, Scope(game, shared_only=user_id is None))

    def take(self, visitor: Visitor, request: Line | Press | Play) -> None:
        """Tasks start in the order in which they were made, so requests reach the engine in order."""
        self._start(self._answer(visitor, request))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, visitor: Visitor, request: Line | Press | Play) -> None:
        if isinstance(request, Line):
            refusal = await self.chat.hear(visitor, request)
            answer = Answer(refusal is None, view(refusal and self._hall.translate(refusal, visitor.language)))
        else:
            answer = await self._hall.act(_action(visitor, request))
        may_be_command = isinstance(request, Press) or (isinstance(request, Line) and _may_be_command(request))
        if may_be_command and answer.accepted:
            self._screens.refresh(self.rooms.tabs_of(visitor.user.id), Scope())
            if visitor.staff:
                self._start(self._tell_of_settings())
        if not isinstance(request, Line):
            # The board comes first, so that the page never shows a move as answered but not yet made.
            await self._screens.drawn(visitor)
        visitor.send(frame("answer", id=request.id, accepted=answer.accepted, view=answer.view))

    async def _tell_of_settings(self) -> None:
        """Staff may have turned a game on or off, or changed a language."""
        rooms = self._occupied()
        for room, page in zip(rooms, await asyncio.gather(*map(self.page, rooms)), strict=True):
            for visitor in self.rooms.in_room(room):
                if (visitor.page["on"], visitor.language) != (page["on"], page["language"]):
                    visitor.page = page
                    visitor.send(frame("settings", language=page["language"], on=page["on"]))
                    self._screens.refresh([visitor], Scope())


def _may_be_command(line: Line) -> bool:
    """Every prefix ends in a symbol, within the first five characters."""
    return line.private or "wordhall" in line.text.lower() or not line.text[:5].replace(" ", "").isalnum()


def _action(visitor: Visitor, request: Press | Play) -> Action:
    key = f"{visitor.user.id} {request.id}" if request.id else None
    action = Action(visitor.user, visitor.room, key, staff_in=visitor.staff_in, host=visitor.address)
    if isinstance(request, Press):
        return replace(action, command=request.command)
    return replace(action, match=MatchId(int(request.match)), move=request.move)
