"""The hall's addresses."""

import asyncio
import secrets
from collections import Counter
from dataclasses import replace

from aiohttp import WSMsgType, web
from pydantic import ValidationError
from yarl import URL

from wordhall.api import DAY, Allowance, Game, Hall, Room, phrase, plural, view
from wordhall.platforms.web.cookies import STAFF_LIFE, Cookies
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.guards import add_headers, address_of, same_site_only
from wordhall.platforms.web.hub import Hub
from wordhall.platforms.web.names import NameRefused, Names
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.pages import STATIC, compressed, hall_page, manifest, qr_code, room_named
from wordhall.platforms.web.requests import LONGEST_LINE, REQUESTS, Ping, Unreadable
from wordhall.platforms.web.visitor import Visitor

LARGEST_FRAME = 4096
LINES_AT_ONCE, LINES_A_SECOND = 20, 3
_COOKIE_LIFE = 400 * DAY
_NEEDS_NAME, _TOO_MANY = 4401, 4429
_LONGEST_CLOSE_REASON = 123
"""In bytes. A browser takes a longer one for a broken connection."""


class Routes:
    def __init__(self, hall: Hall, options: WebOptions, hub: Hub, cookies: Cookies) -> None:
        self._hall = hall
        self._options = options
        self._hub = hub
        self._cookies = cookies
        self._names = Names(hall)
        self._hall_html = hall_page()
        self._open: Counter[str] = Counter()
        self._lines = Allowance(LINES_AT_ONCE, LINES_A_SECOND)
        self._requests = Allowance(4 * options.connections_per_address, options.connections_per_address / 15)

    def application(self) -> web.Application:
        app = web.Application(
            middlewares=[same_site_only(self._hall, self._options), compressed], client_max_size=LARGEST_FRAME
        )
        app.on_response_prepare.append(add_headers)
        room = "/r/{room}"
        public = [
            web.get("/", self._hall_page),
            web.get(room, self._hall_page),
            web.get(f"{room}/", self._hall_page),
            web.get(f"{room}/leaderboards", self._leaderboards_page),
            web.get("/staff/{key}", self._staff),
            web.get("/healthz", self._health),
        ]
        for_the_pages = [
            web.get(f"{room}/socket", self._socket),
            web.get(f"{room}/leaderboards.json", self._leaderboards),
            web.get(f"{room}/page.json", self._page),
            web.get(f"{room}/invitation.svg", self._invitation),
            web.get("/manifest.json", self._manifest),
            web.post("/name", self._name),
        ]
        app.add_routes([*public, *for_the_pages, web.static("/static", STATIC)])
        return app

    async def _hall_page(self, request: web.Request) -> web.StreamResponse:
        typed = request.match_info.get("room", "hall")
        if (name := room_named(typed)) != typed or (request.path != "/" and request.path.endswith("/")):
            raise web.HTTPFound(URL.build(path=f"/r/{name}" if name else "/"))
        response = web.Response(text=self._hall_html, content_type="text/html")
        if player := self._player(request):
            self._remember(response, player)
        return response

    async def _leaderboards_page(self, request: web.Request) -> web.StreamResponse:
        self._room(request)
        return web.FileResponse(STATIC / "leaderboards.html")

    async def _page(self, request: web.Request) -> web.Response:
        self._pace(request)
        return web.json_response(text=frame("page", **await self._hub.page(self._room(request))))

    async def _invitation(self, request: web.Request) -> web.Response:
        self._pace(request)
        link = URL(self._options.url or f"http://{request.host}") / "r" / self._room(request).id
        return web.Response(body=qr_code(str(link)), content_type="image/svg+xml")

    async def _manifest(self, request: web.Request) -> web.Response:
        return web.json_response(manifest(self._options.name), content_type="application/manifest+json")

    async def _leaderboards(self, request: web.Request) -> web.Response:
        self._pace(request)
        room = self._room(request)
        boards = await asyncio.gather(*(self._boards(game, room) for game in self._hall.games if game.leaderboards))
        return web.json_response(text=frame("leaderboards", hall=room.server_name, boards=boards))

    async def _boards(self, game: Game, room: Room) -> dict[str, object]:
        """A game's leaderboards in this room, and in the rooms where it runs by itself."""
        homes = [replace(room, id=name, name=f"#{name}") for name in self._hub.homes.get(game.name, ())]
        asked = (self._hall.ask(where, line) for line in game.leaderboards for where in dict.fromkeys([room, *homes]))
        return {"game": self._hall.translate(game.title), "views": await asyncio.gather(*asked)}

    async def _name(self, request: web.Request) -> web.Response:
        self._pace(request)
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
        self._pace(request)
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
        room = self._room(request)
        socket = web.WebSocketResponse(max_msg_size=LARGEST_FRAME, heartbeat=30, compress=False, timeout=1)
        await socket.prepare(request)
        address, player = address_of(request, self._options), self._player(request)
        self._open[address] += 1
        try:
            # A browser cannot read the status of a refused handshake, so refusals are close codes.
            if self._open[address] > self._options.connections_per_address or not self._requests.take(address):
                refusal = phrase("Too many tabs are open at your address. Please close some.")
                await self._turn_away(socket, _TOO_MANY, refusal)
            elif user := player and await self._names.user(player):
                staff = self._cookies.is_staff(request.cookies.get(self._cookies.staff_name, ""))
                await self._attend(Visitor(user, room, staff, request, address), socket)
            else:
                await self._turn_away(socket, _NEEDS_NAME, phrase("Pick a name first."))
        finally:
            self._open -= Counter([address])
        return socket

    async def _turn_away(self, socket: web.WebSocketResponse, code: int, why: str) -> None:
        reason = self._hall.translate(why).encode()[:_LONGEST_CLOSE_REASON].decode(errors="ignore")
        await socket.close(code=code, message=reason.encode())

    async def _attend(self, visitor: Visitor, socket: web.WebSocketResponse) -> None:
        self._hub.enter(visitor, await self._hub.page(visitor.room))
        writing = asyncio.create_task(visitor.write_to(socket))
        try:
            async for received in socket:
                if received.type is not WSMsgType.ERROR and (refusal := self._take(visitor, received.data)):
                    why = view(self._hall.translate(refusal, visitor.language))
                    visitor.send(frame("answer", id=_id_in(received.data), accepted=False, view=why))
        finally:
            self._hub.rooms.leave(visitor)
            writing.cancel()

    def _take(self, visitor: Visitor, data: str | bytes) -> str | None:
        """Pass a frame on, or say why not."""
        if not self._lines.take(visitor.user.id):
            return plural(
                "Not so fast! That didn't count. The limit is {count} line a second.",
                "Not so fast! That didn't count. The limit is {count} lines a second.",
                LINES_A_SECOND,
            )
        try:
            request = REQUESTS.validate_json(data)
        except ValidationError:
            return plural(
                "That didn't count. A line has up to {count} character.",
                "That didn't count. A line has up to {count} characters.",
                LONGEST_LINE,
            )
        if isinstance(request, Ping):
            visitor.send(frame("answer", id=request.id, accepted=True, view=()))
        else:
            self._hub.take(visitor, request)
        return None

    def _pace(self, request: web.Request) -> None:
        if not self._requests.take(address_of(request, self._options)):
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


def _id_in(data: str | bytes) -> str:
    try:
        return Unreadable.model_validate_json(data).id
    except ValidationError:
        return ""
