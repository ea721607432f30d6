"""The pages of the hall's rooms, and the ways into them."""

from aiohttp import web
from yarl import URL

from wordhall.api import phrase
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.pages import STATIC, hall_page, manifest, qr_code, room_named
from wordhall.platforms.web.refusals import Shut
from wordhall.platforms.web.routes.base import ROOM, Context, Routes


class RoomRoutes(Routes):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._html = hall_page()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._hall_page),
            web.get(ROOM, self._hall_page),
            web.get(f"{ROOM}/", self._hall_page),
            web.get(f"{ROOM}/leaderboards", self._leaderboards_page),
            web.get(f"{ROOM}/leaderboards/", self._leaderboards_page),
            web.get(f"{ROOM}/invitation/{{token}}", self._invited),
            web.get(f"{ROOM}/socket", self._socket),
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


def _lead_to_own_address(request: web.Request, page: str) -> None:
    """A room has one address, however its name was typed."""
    name = room_named(request.match_info["room"])
    if request.path != (path := f"/r/{name}{page}" if name else "/"):
        raise web.HTTPFound(URL.build(path=path))
