"""The web platform."""

import os

from aiohttp import web

from wordhall.api import Hall, Online, Platform, PlatformError, Post, Room, host_and_port
from wordhall.platforms.web.cookies import Cookies
from wordhall.platforms.web.hub import Hub
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.routes import Routes


class WebPlatform(Platform):
    has_screens = True
    limits_spam = False  # it has a limit of its own, with its own refusal

    def __init__(self, hall: Hall, options: WebOptions) -> None:
        super().__init__(hall)
        self._options = options
        self._hub = Hub(hall, options)
        self.ranked = options.ranked
        self.port: int | None = None
        """Known once it listens."""

    def deliver(self, post: Post) -> None:
        self._hub.chat.deliver(post)

    def match_changed(self, game: str, room: Room, user_id: str | None) -> None:
        self._hub.match_changed(game, room, user_id)

    def serves(self, room: Room) -> bool:
        return self._hub.runs_clocks_in(room)

    async def run(self) -> None:
        cookies = await Cookies.open(self.hall, self._options.staff_secret)
        application = Routes(self.hall, self._options, self._hub, cookies).application()
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            address = await self._listen(runner)
            self.hall.submit(Online())
            # On standard output, not in the log: the staff link is a secret.
            key = "STAFF_SECRET" if self._options.staff_secret else cookies.staff_key
            print(f"The hall is open: {address}/\nTo enter as staff: {address}/staff/{key}", flush=True)
            await self._hub.turn_the_days()
        finally:
            for visitor in self._hub.rooms.everyone():
                visitor.cut_off()
            await runner.cleanup()

    async def _listen(self, runner: web.AppRunner) -> str:
        host, port = host_and_port(self._options.listen)
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            advice = 'choose another in wordhall.toml: [web] listen = "127.0.0.1:8081"'
            raise PlatformError(f"cannot listen on {self._options.listen} ({why}); {advice}") from None
        self.port = runner.addresses[0][1]
        shown = "localhost" if host in ("0.0.0.0", "::") else self._options.listen.rpartition(":")[0]
        return self._options.url or f"http://{shown}:{self.port}"
