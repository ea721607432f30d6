"""The pages of the hall's rooms, and the ways into them."""

import asyncio

from aiohttp import web
from yarl import URL

from wordhall.api import Game, Room, phrase
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.pages import STATIC, hall_page, manifest, qr_code, room_named
from wordhall.platforms.web.refusals import Shut
from wordhall.platforms.web.routes.base import ROOM, Context, Routes


class RoomRoutes(Routes):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._html = hall_page()
        self._ranking = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._hall_page),
            web.get(ROOM, self._hall_page),
            web.get(f"{ROOM}/", self._hall_page),
            web.get(f"{ROOM}/leaderboards", self._leaderboards_page),
            web.get(f"{ROOM}/leaderboards/", self._leaderboards_page),
            web.get(f"{ROOM}/invitation/{{token}}", self._invited),
            web.get(f"{ROOM}/socket", self._socket),
            web.get(f"{ROOM}/leaderboards.json", self._leaderboards),
            web.get(f"{ROOM}/page.json", self._page),
            web.get(f"{ROOM}/invitation.svg", self._invitation),
            web.get("/manifest.json", self._manifest),
        ]

    async def _hall_page(self, request: web.Request) -> web.StreamResponse:
        if "room" in request.match_info:
            _lead_to_own_address(request, "")
        response = web.Response(text=self._html, content_type="text/html")
        if player := self.cookies.player_of(request):
            self.cookies.give_player(response, player)
        return response

    async def _invited(self, request: web.Request) -> web.Response:
        """An invitation that has been replaced still leads to the room, which then says why it is shut."""
        self.pace(request, self.limits.entries)
        room, token = self.room(request), request.match_info["token"]
        response = web.Response(status=303, headers={"Location": str(URL.build(path=f"/r/{room.id}"))})
        if await self.entrance.invitations.is_good(room.id, token):
            self.cookies.give_invitation(response, room.id, token)
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        self.room(request)
        return await self.sockets.serve(request, self.hub)

    async def _page(self, request: web.Request) -> web.Response:
        self.pace(request, self.limits.reads)
        return web.json_response(text=frame("page", **await self.hub.page(self.room(request))))

    async def _invitation(self, request: web.Request) -> web.Response:
        self.pace(request, self.limits.reads)
        room = self.room(request)
        locked = any(await self.entrance.invitations.locks_of(room.id))
        path = (await self.entrance.admit(request, room)).invitation if locked else f"/r/{room.id}"
        if path is None:
            raise Shut(phrase("In this hall, only staff can invite people."))
        return web.Response(body=qr_code(self.link_to(request, path)), content_type="image/svg+xml")

    async def _manifest(self, request: web.Request) -> web.Response:
        return web.json_response(manifest(self.options.name), content_type="application/manifest+json")

    async def _leaderboards_page(self, request: web.Request) -> web.StreamResponse:
        _lead_to_own_address(request, "/leaderboards")
        return web.FileResponse(STATIC / "leaderboards.html")

    async def _leaderboards(self, request: web.Request) -> web.Response:
        self.pace(request, self.limits.reads)
        await self.entrance.let_read(request, room := self.room(request))
        # One page at a time, so that however many are asked for, moves get their turn in between.
        async with self._ranking:
            games = (game for game in self.hall.games if game.leaderboards)
            boards = await asyncio.gather(*(self._boards(game, room) for game in games))
        return web.json_response(text=frame("leaderboards", hall=room.server_name, boards=boards))

    async def _boards(self, game: Game, room: Room) -> dict[str, object]:
        """A game's leaderboards in this room, and in the open rooms where it runs by itself."""
        names = self.hub.homes.get(game.name, ())
        homes = [
            self.entrance.room(name) for name in names if not (await self.entrance.invitations.locks_of(name)).room
        ]
        asked = (self.hall.ask(where, line) for line in game.leaderboards for where in dict.fromkeys([room, *homes]))
        return {"game": self.hall.translate(game.title), "views": await asyncio.gather(*asked)}


def _lead_to_own_address(request: web.Request, page: str) -> None:
    """A room has one address, however its name was typed."""
    name = room_named(request.match_info["room"])
    if request.path != (path := f"/r/{name}{page}" if name else "/"):
        raise web.HTTPFound(URL.build(path=path))
