"""The hall's addresses."""

import asyncio
import secrets
from dataclasses import replace

from aiohttp import web
from yarl import URL

from wordhall.api import DAY, Allowance, Game, Hall, Room, phrase
from wordhall.platforms.web.cookies import STAFF_LIFE, Cookies
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.guards import add_headers, address_of, same_site_only
from wordhall.platforms.web.hub import Hub
from wordhall.platforms.web.limits import Limits
from wordhall.platforms.web.names import NameRefused, Names
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.pages import STATIC, Files, compressed, hall_page, manifest, qr_code, room_named
from wordhall.platforms.web.requests import LARGEST_FRAME
from wordhall.platforms.web.sockets import Sockets

_COOKIE_LIFE = 400 * DAY


class Routes:
    def __init__(self, hall: Hall, options: WebOptions, hub: Hub, cookies: Cookies) -> None:
        self._hall = hall
        self._options = options
        self._hub = hub
        self._cookies = cookies
        self._names = Names(hall)
        self._hall_html = hall_page()
        self._limits = Limits(options.connections_per_address)
        self._sockets = Sockets(hall, options, hub, self._names, self._limits)
        self._ranking = asyncio.Lock()

    def application(self) -> web.Application:
        app = web.Application(
            middlewares=[same_site_only(self._hall, self._options), compressed], client_max_size=LARGEST_FRAME
        )
        app.on_response_prepare.append(add_headers)
        room = "/r/{room:[^/]+}"
        public = [
            web.get("/", self._hall_page),
            web.get(room, self._hall_page),
            web.get(f"{room}/", self._hall_page),
            web.get(f"{room}/leaderboards", self._leaderboards_page),
            web.get(f"{room}/leaderboards/", self._leaderboards_page),
            web.get("/staff/{key}", self._staff),
            web.get("/healthz", self._health),
        ]
        for_the_pages = [
            web.get(f"{room}/socket", self._socket),
            web.get(f"{room}/leaderboards.json", self._leaderboards),
            web.get(f"{room}/page.json", self._page),
            web.get(f"{room}/invitation.svg", self._invitation),
            web.get("/manifest.json", self._manifest),
            web.get("/static/{name:.+}", Files().serve),
            web.post("/name", self._name),
        ]
        app.add_routes([*public, *for_the_pages])
        return app

    async def _hall_page(self, request: web.Request) -> web.StreamResponse:
        if "room" in request.match_info:
            _lead_to_own_address(request, "")
        response = web.Response(text=self._hall_html, content_type="text/html")
        if player := self._player(request):
            self._remember(response, player)
        return response

    async def _leaderboards_page(self, request: web.Request) -> web.StreamResponse:
        _lead_to_own_address(request, "/leaderboards")
        return web.FileResponse(STATIC / "leaderboards.html")

    async def _page(self, request: web.Request) -> web.Response:
        self._pace(request, self._limits.reads)
        return web.json_response(text=frame("page", **await self._hub.page(self._room(request))))

    async def _invitation(self, request: web.Request) -> web.Response:
        self._pace(request, self._limits.reads)
        link = URL(self._options.url or f"http://{request.host}").origin() / "r" / self._room(request).id
        return web.Response(body=qr_code(str(link)), content_type="image/svg+xml")

    async def _manifest(self, request: web.Request) -> web.Response:
        return web.json_response(manifest(self._options.name), content_type="application/manifest+json")

    async def _leaderboards(self, request: web.Request) -> web.Response:
        self._pace(request, self._limits.reads)
        room = self._room(request)
        # One page at a time, so that however many are asked for, moves get their turn in between.
        async with self._ranking:
            games = (game for game in self._hall.games if game.leaderboards)
            boards = await asyncio.gather(*(self._boards(game, room) for game in games))
        return web.json_response(text=frame("leaderboards", hall=room.server_name, boards=boards))

    async def _boards(self, game: Game, room: Room) -> dict[str, object]:
        """A game's leaderboards in this room, and in the rooms where it runs by itself."""
        homes = [replace(room, id=name, name=f"#{name}") for name in self._hub.homes.get(game.name, ())]
        asked = (self._hall.ask(where, line) for line in game.leaderboards for where in dict.fromkeys([room, *homes]))
        return {"game": self._hall.translate(game.title), "views": await asyncio.gather(*asked)}

    async def _name(self, request: web.Request) -> web.Response:
        self._pace(request, self._limits.entries)
        player = self._player(request) or secrets.token_hex(12)
        try:
            typed = (await request.read()).decode(errors="replace")
            self._hub.rename(await self._names.claim(player, typed))
        except NameRefused as refusal:
            raise web.HTTPConflict(text=str(refusal)) from None
        response = web.Response(status=204)
        self._remember(response, player)
        return response

    async def _staff(self, request: web.Request) -> web.Response:
        self._pace(request, self._limits.entries)
        cookie = self._cookies.for_staff(request.match_info["key"])
        if cookie is None:
            refusal = phrase("That staff link doesn't work. Ask whoever runs the hall for the current one.")
            raise web.HTTPForbidden(text=self._hall.translate(refusal))
        response = web.Response(status=303, headers={"Location": "/"})
        self._set_cookie(response, self._cookies.staff_name, cookie, STAFF_LIFE)
        return response

    async def _health(self, request: web.Request) -> web.Response:
        if not self._hall.healthy:
            raise web.HTTPServiceUnavailable(text="the database is failing, or the engine is stuck\n")
        return web.Response(text="ok\n")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        staff = self._cookies.is_staff(request.cookies.get(self._cookies.staff_name, ""))
        return await self._sockets.serve(request, self._room(request), self._player(request), staff=staff)

    def _pace(self, request: web.Request, allowance: Allowance) -> None:
        if not allowance.take(address_of(request, self._options)):
            refusal = phrase("There are too many requests from your address. Please wait a moment.")
            raise web.HTTPTooManyRequests(text=self._hall.translate(refusal))

    def _player(self, request: web.Request) -> str | None:
        return self._cookies.player_in(request.cookies.get(self._cookies.player_name, ""))

    def _room(self, request: web.Request) -> Room:
        name = request.match_info["room"]
        if room_named(name) != name:
            raise web.HTTPNotFound
        return Room(self._hall.connection, "hall", name, f"#{name}", self._options.name)

    def _remember(self, response: web.StreamResponse, player: str) -> None:
        self._set_cookie(response, self._cookies.player_name, self._cookies.for_player(player), _COOKIE_LIFE)

    def _set_cookie(self, response: web.StreamResponse, name: str, value: str, life: int) -> None:
        secure = (self._options.url or "").startswith("https:")
        response.set_cookie(name, value, max_age=life, httponly=True, samesite="Lax", secure=secure)


def _lead_to_own_address(request: web.Request, page: str) -> None:
    """A room has one address, however its name was typed."""
    name = room_named(request.match_info["room"])
    if request.path != (path := f"/r/{name}{page}" if name else "/"):
        raise web.HTTPFound(URL.build(path=path))
