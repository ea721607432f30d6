"""The screens for the rooms of other platforms."""

from contextlib import suppress
from html import escape

from aiohttp import web

from wordhall.api import phrase
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.guest_screens import GuestScreens
from wordhall.platforms.web.pages import STATIC, hall_page
from wordhall.platforms.web.refusals import Ended
from wordhall.platforms.web.routes.base import Context, Routes

_SCREEN = "/s/{tag:[0-9a-f]{8}}"
_LINK = _SCREEN + "/{secret:[0-9a-f]{32}}"


class ScreenRoutes(Routes):
    def __init__(self, context: Context, guests: GuestScreens) -> None:
        super().__init__(context)
        self._guests = guests
        self._html = hall_page(installable=False)
        self._notice = (STATIC / "notice.html").read_text(encoding="utf-8")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(_LINK, self._offer),
            web.post(_LINK, self._open),
            web.get(_SCREEN, self._screen),
            web.get(f"{_SCREEN}/page.json", self._page),
            web.get(f"{_SCREEN}/socket", self._socket),
        ]

    async def _offer(self, request: web.Request) -> web.Response:
        """Chat clients fetch a link to show a preview of it, so only a press of the button spends it."""
        self.pace(request, self.limits.reads)
        if language := await self.console.language_of_link(request.match_info["tag"], request.match_info["secret"]):
            news = phrase("Your screen is ready. It plays as you, for twelve hours.")
            return self._notice_of(news, language, phrase("Open the screen"))
        return await self._spent(request)

    async def _open(self, request: web.Request) -> web.Response:
        self.pace(request, self.limits.entries)
        tag = request.match_info["tag"]
        if (secret := await self.console.open_screen(tag, request.match_info["secret"])) is None:
            return await self._spent(request)
        response = web.Response(status=303, headers={"Location": f"/s/{tag}"})
        self.cookies.give_screen(response, f"/s/{tag}", secret)
        return response

    async def _spent(self, request: web.Request) -> web.Response:
        """In the browser that opened it, a link goes on leading to its screen."""
        with suppress(Ended):
            await self._guests.screen_of(request)
            return web.Response(status=303, headers={"Location": f"/s/{request.match_info['tag']}"})
        response = self._notice_of(phrase("This link has been used, or is too old. Ask the bot for a new one."), "")
        response.set_status(Ended.status)
        return response

    def _notice_of(self, news: str, language: str, button: str = "") -> web.Response:
        def said(text: str) -> str:
            return escape(self.hall.translate(text, language))

        form = f'<form method="post"><button class="primary big">{said(button)}</button></form>' if button else ""
        page = self._notice.format(
            language=escape(language or "en"), title=escape(self.options.name), news=said(news), form=form
        )
        return web.Response(text=page, content_type="text/html")

    async def _screen(self, request: web.Request) -> web.Response:
        return web.Response(text=self._html, content_type="text/html")

    async def _page(self, request: web.Request) -> web.Response:
        self.pace(request, self.limits.reads)
        return web.json_response(text=frame("page", **await self._guests.page(await self._guests.screen_of(request))))

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        return await self.sockets.serve(request, self._guests)
