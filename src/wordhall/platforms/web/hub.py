"""The tabs that are open in the hall's rooms: it lets them in, keeps them current, and answers what they ask."""

import asyncio
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from aiohttp import web

from wordhall.api import Answer, Autostart, Hall, Rejoined, Renamed, Room, User, view
from wordhall.api._console import Penalty, console_of
from wordhall.platforms.web.chat import Chat
from wordhall.platforms.web.entrance import Entrance
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.menu import page_of
from wordhall.platforms.web.names import BOT_NAME
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.refusals import Nameless, Refused
from wordhall.platforms.web.requests import Line, Play, Press, action_of
from wordhall.platforms.web.rooms import Rooms
from wordhall.platforms.web.screens import Scope, Screens
from wordhall.platforms.web.tasks import Tasks
from wordhall.platforms.web.visitor import Role, Visitor


class Hub:
    def __init__(self, hall: Hall, options: WebOptions) -> None:
        self._hall = hall
        self.homes: Mapping[str, tuple[str, ...]] = options.autostart
        """The rooms where each game starts by itself."""
        self.rooms = Rooms(hall.clock)
        self.chat = Chat(hall, self.rooms)
        self.entrance: Entrance
        """Set before the first request."""
        self._screens = Screens(hall)
        self._resuming: set[Room] = set()
        self._tasks = Tasks()
        self._changes_of_access = 0
        self._run = secrets.token_hex(4)
        """Lets a page that comes back tell lines that were removed meanwhile from those that a restart lost."""

    async def page(self, room: Room) -> dict[str, Any]:
        return page_of(self._hall, room, await self._hall.offer(room), self.homes)

    # Coming and going

    async def enter(self, request: web.Request) -> Visitor:
        room, changes = self.entrance.room(request.match_info["room"]), self._changes_of_access
        caller = await self.entrance.admit(request, room)
        page, _ = await asyncio.gather(self.page(room), self.chat.learn_words(room))
        visitor = Visitor(caller, room, request, page)
        if (paused_at := self.rooms.paused_at(room)) is not None:
            self._resume(room, paused_at)
        settings = {"language": page["language"], "on": page["on"]}
        visitor.send(frame("hello", **_you(visitor), **settings, now=self._hall.clock.now(), run=self._run))
        self.rooms.enter(visitor)
        visitor.send(frame("ready"))
        for game, rooms in self.homes.items():
            if room.id in rooms:
                self._hall.submit(Autostart(room, game))
        self._screens.refresh([visitor], Scope())
        if changes != self._changes_of_access:  # it may have been theirs, while they were on their way in
            self._tasks.start(self._reconsider(visitor))
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self.rooms.leave(visitor)
        self._screens.forget(visitor)
        if not self.rooms.in_room(visitor.room):
            self.chat.forget_words(visitor.room)

    async def reconsider(self, visitors: Iterable[Visitor]) -> None:
        """Ask the entrance about them again, since a ban, a role, a device or a lock has changed."""
        self._changes_of_access += 1
        await asyncio.gather(*map(self._reconsider, list(visitors)))

    async def reconsider_devices_of(self, account: str) -> None:
        """Staff rights that began on a device may be in use under another name, so all staff are asked about too."""
        staff = (tab for tab in self.rooms.everyone() if tab.caller.role is Role.STAFF)
        await self.reconsider({*self.rooms.tabs_of(account), *staff})

    async def _reconsider(self, visitor: Visitor) -> None:
        try:
            caller = await self.entrance.admit(visitor.request, visitor.room)
        except Refused as refusal:
            visitor.dismiss(refusal.close_code, self._hall.translate(refusal.why, visitor.language))
            return
        if caller.person != visitor.caller.person:
            visitor.cut_off()
        else:
            visitor.caller = caller
            visitor.send(frame("you", **_you(visitor)))
            self._screens.refresh([visitor], Scope())

    def account_changed(self, account: str, erased: bool) -> None:
        tabs = self.rooms.tabs_of(account)
        if not erased:
            self._tasks.start(self._reconsider_all_of(account))
            return
        self._changes_of_access += 1
        for visitor in tabs:
            visitor.send(frame("erased"))
            visitor.dismiss(Nameless.close_code, "")
        self._tasks.start(self.reconsider_devices_of(account))
        # The posts of the same commit are about to be shown, and may name them.
        asyncio.get_running_loop().call_soon(self.rooms.erase, account)

    async def _reconsider_all_of(self, account: str) -> None:
        """After a `link`, the tabs of the player's other account have to learn of it too."""
        others = (await console_of(self._hall).standing(account, self.entrance.room(""))).accounts
        await self.reconsider(tab for each in {account, *others} for tab in self.rooms.tabs_of(each))

    def rename(self, user: User) -> None:
        """Their open tabs reconnect, and come back under the new name."""
        self._hall.submit(Renamed(user, user))
        for visitor in self.rooms.tabs_of(user.id):
            visitor.cut_off()

    # Clocks and screens

    def runs_clocks_in(self, room: Room) -> bool:
        # The engine's thread calls this. `enter` marks a room as resuming before it unpauses it, so ask in reverse.
        return self.rooms.paused_at(room) is None and room not in self._resuming

    def _resume(self, room: Room, paused_at: float) -> None:
        """Keep the room's clocks stopped until its games have moved their deadlines, or the old ones would fire."""
        self._resuming.add(room)
        resumed = asyncio.ensure_future(self._hall.submit(Rejoined(room.server, room.id, paused_at)))
        resumed.add_done_callback(lambda _: self._resuming.discard(room))

    def match_changed(self, game: str, room: Room, user_id: str | None) -> None:
        visitors = self.rooms.tabs_of(user_id) if user_id else self.rooms.in_room(room)
        self._screens.refresh(visitors, Scope(game, shared_only=user_id is None))

    async def redraw_all(self) -> None:
        for room in self._occupied():
            self._screens.refresh(visitors := self.rooms.in_room(room), Scope())
            if visitors:
                await self._screens.drawn(visitors[0])  # so that the rooms do not all come at once

    def _occupied(self) -> list[Room]:
        return list({visitor.room for visitor in self.rooms.everyone()})

    async def tell_of_settings(self) -> None:
        """Staff may have turned a game on or off, changed a language or blocked a word."""
        rooms = self._occupied()
        await asyncio.gather(*(self.chat.learn_words(room, anew=True) for room in rooms))
        for room, page in zip(rooms, await asyncio.gather(*map(self.page, rooms)), strict=True):
            for visitor in self.rooms.in_room(room):
                if (visitor.page["on"], visitor.language) != (page["on"], page["language"]):
                    visitor.page = page
                    visitor.send(frame("settings", language=page["language"], on=page["on"]))
                    self._screens.refresh([visitor], Scope())

    # Requests

    def take(self, visitor: Visitor, request: Line | Press | Play) -> None:
        """Tasks start in the order in which they were made, so requests reach the engine in order."""
        self._tasks.start(self._answer(visitor, request))

    async def _answer(self, visitor: Visitor, request: Line | Press | Play) -> None:
        if isinstance(request, Line):
            refusal = await self.chat.hear(visitor, request)
            answer = Answer(refusal is None, view(refusal and self._hall.translate(refusal, visitor.language)))
        else:
            answer = await self._hall.act(action_of(visitor, request))
        may_be_command = isinstance(request, Press) or (isinstance(request, Line) and _may_be_command(request))
        if may_be_command and answer.accepted:
            self._screens.refresh(self.rooms.tabs_of(visitor.user.id), Scope())
            if visitor.caller.role is Role.STAFF:
                await self.tell_of_settings()
        if not isinstance(request, Line):
            # The board comes first, so that the page never shows a move as answered but not yet made.
            await self._screens.drawn(visitor)
        visitor.send(frame("answer", id=request.id, accepted=answer.accepted, view=answer.view))


def _you(visitor: Visitor) -> dict[str, Any]:
    caller = visitor.caller
    muted = {"until": ends[Penalty.MUTED]} if Penalty.MUTED in (ends := caller.standing.penalties or {}) else None
    return {"you": caller.person, "muted": muted, "invitation": caller.invitation, "private": caller.private}


def _may_be_command(line: Line) -> bool:
    """Every prefix ends in a symbol, within the first five characters."""
    return line.private or BOT_NAME.lower() in line.text.lower() or not line.text[:5].replace(" ", "").isalnum()
