"""The tabs that show a room of another platform. They have its games, and no chat."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from aiohttp import web

from wordhall.api import Answer, Hall, Room, phrase, view
from wordhall.api._console import Screen, Standing, console_of
from wordhall.platforms.web.cookies import SCREEN_COOKIE
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.guards import address_of
from wordhall.platforms.web.menu import page_of
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.refusals import Ended, Refused, Shut
from wordhall.platforms.web.requests import Line, Play, Press, action_of
from wordhall.platforms.web.screens import Scope, Screens
from wordhall.platforms.web.tasks import Tasks
from wordhall.platforms.web.visitor import Caller, Role, Visitor

_ENDED = phrase("This screen has ended. Ask the bot for a new one.")
_Subject = Room | tuple[str, str]
"""A room, or a connection and the id of a user."""


class GuestScreens:
    def __init__(self, hall: Hall, options: WebOptions) -> None:
        self._hall = hall
        self._options = options
        self._open: dict[Visitor, Screen] = {}
        self._tabs: dict[_Subject, set[Visitor]] = defaultdict(set)
        self._drawers: dict[str, Screens] = {}
        """By connection."""
        self._tasks = Tasks()

    async def screen_of(self, request: web.Request) -> Screen:
        secret = request.cookies.get(SCREEN_COOKIE, "")
        if screen := await console_of(self._hall).screen(request.match_info["tag"], secret):
            return screen
        raise Ended(_ENDED)

    async def page(self, screen: Screen) -> dict[str, Any]:
        room = screen.room
        page = page_of(screen.hall, room, await screen.hall.offer(room), {})
        return page | {"room": room.name.removeprefix("#"), "screen": True}

    async def enter(self, request: web.Request) -> Visitor:
        screen = await self.screen_of(request)
        if why := await screen.refusal():
            raise Shut(why)
        caller = Caller(screen.user, Role.PLAYER, "", Standing(), address_of(request, self._options))
        visitor = Visitor(caller, screen.room, request, page := await self.page(screen))
        self._open[visitor] = screen
        for subject in _subjects(visitor):
            self._tabs[subject].add(visitor)
        self._drawers.setdefault(screen.room.connection, Screens(screen.hall))
        visitor.send(
            frame("hello", you=caller.person, now=self._hall.clock.now(), language=page["language"], on=page["on"])
        )
        visitor.send(frame("ready"))
        self._refresh([visitor], Scope())
        return visitor

    def leave(self, visitor: Visitor) -> None:
        del self._open[visitor]
        self._drawers[visitor.room.connection].forget(visitor)
        for subject in _subjects(visitor):
            self._tabs[subject].remove(visitor)
            if not self._tabs[subject]:
                del self._tabs[subject]

    def everyone(self) -> list[Visitor]:
        return list(self._open)

    def match_changed(self, connection: str, game: str, room: Room, user_id: str | None) -> None:
        tabs = self._tabs.get((connection, user_id) if user_id else room, ())
        self._refresh(tabs, Scope(game, shared_only=user_id is None))

    def account_changed(self, connection: str, user_id: str) -> None:
        self.reconsider(self._tabs.get((connection, user_id), ()))

    def end_the_expired(self) -> None:
        now = self._hall.clock.now()
        for visitor, screen in self._open.items():
            if screen.expires_at <= now and not visitor.dismissed:
                self._dismiss(visitor, Ended(_ENDED))

    def reconsider(self, visitors: Iterable[Visitor]) -> None:
        """It also draws them anew, and reminds the room's process that they are looking."""
        for visitor in visitors:
            self._tasks.start(self._reconsider(visitor))

    async def _reconsider(self, visitor: Visitor) -> None:
        try:
            screen = await self.screen_of(visitor.request)
            if screen.user != visitor.user:
                visitor.cut_off()
            elif why := await screen.refusal():
                raise Shut(why)
        except Refused as refusal:
            self._dismiss(visitor, refusal)
        if visitor in self._open:
            self._refresh([visitor], Scope())

    def _dismiss(self, visitor: Visitor, refusal: Refused) -> None:
        visitor.dismiss(refusal.close_code, self._hall.translate(refusal.why, visitor.language))

    def _refresh(self, visitors: Iterable[Visitor], scope: Scope) -> None:
        for visitor in visitors:
            self._drawers[visitor.room.connection].refresh([visitor], scope)

    def take(self, visitor: Visitor, request: Line | Press | Play) -> None:
        self._tasks.start(self._answer(visitor, self._open[visitor], request))

    async def _answer(self, visitor: Visitor, screen: Screen, request: Line | Press | Play) -> None:
        if not isinstance(request, Line):
            answer = await screen.act(action_of(visitor, request))
        elif request.game:
            answer = await screen.act(action_of(visitor, request), (request.game, request.text))
        else:
            answer = Answer(
                False, view(self._hall.translate(phrase("This screen is for the games alone."), visitor.language))
            )
        if visitor in self._open:
            if isinstance(request, Press) and answer.accepted:
                self._refresh(self._tabs.get(_subjects(visitor)[1], ()), Scope())
            await self._drawers[visitor.room.connection].drawn(visitor)
            visitor.send(frame("answer", id=request.id, accepted=answer.accepted, view=answer.view))


def _subjects(visitor: Visitor) -> tuple[_Subject, _Subject]:
    return visitor.room, (visitor.room.connection, visitor.user.id)
