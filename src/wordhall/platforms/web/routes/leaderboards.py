"""What the Leaderboards screen is drawn from. It needs no name, unless the room or the hall is locked."""

import asyncio
from typing import cast, get_args

from aiohttp import web

from wordhall.api import Game, Period, Room, User
from wordhall.platforms.web.refusals import Nameless
from wordhall.platforms.web.routes.base import ROOM, Context, Routes, as_json


class LeaderboardRoutes(Routes):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._ranking = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [web.get(f"{ROOM}/leaderboards.json", self._leaderboards)]

    async def _leaderboards(self, request: web.Request) -> web.Response:
        self.pace(request, self.limits.reads)
        await self.entrance.let_read(request, room := self.room(request))
        name, period = request.query.get("game", self.hall.games[0].name), request.query.get("period", "all")
        game = next((game for game in self.hall.games if game.name == name), None)
        if game is None or period not in get_args(Period):
            raise web.HTTPNotFound
        viewer, rooms = await self._viewer(request, room), await self._rooms(game, room)
        # One page at a time, so that however many are asked for, moves get their turn in between.
        async with self._ranking:
            boards = await self.console.leaderboards(viewer, rooms, game, cast(Period, period))
            views = await asyncio.gather(*(self.hall.ask(each, line) for line in game.leaderboards for each in rooms))
        return as_json(boards=boards, views=views)

    async def _viewer(self, request: web.Request, room: Room) -> User | None:
        try:
            return (await self.entrance.identify(request, room)).user
        except Nameless:
            return None

    async def _rooms(self, game: Game, room: Room) -> list[Room]:
        """This one, and the open ones where the game runs by itself."""
        names, locks_of = self.hub.homes.get(game.name, ()), self.entrance.invitations.locks_of
        homes = [self.entrance.room(name) for name in names if not (await locks_of(name)).room]
        return list(dict.fromkeys([room, *homes]))
