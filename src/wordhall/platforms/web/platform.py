"""The web platform."""

import asyncio
import os

from aiohttp import web

from wordhall.api import Hall, Online, Platform, PlatformError, Post, Room, host_and_port
from wordhall.api._console import console_of
from wordhall.platforms.web.cookies import Cookies
from wordhall.platforms.web.entrance import Entrance
from wordhall.platforms.web.guest_screens import GuestScreens
from wordhall.platforms.web.hub import Hub
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.routes import application
from wordhall.platforms.web.tasks import Tasks

_TICK = 0.5
"""Seconds between looks at the clock. One long sleep would miss a clock that is set, or a machine that slept."""


class WebPlatform(Platform):
    has_screens = True
    limits_spam = False  # it has a limit of its own, with its own refusal

    def __init__(self, hall: Hall, options: WebOptions) -> None:
        super().__init__(hall)
        self._options = options
        self._hub = Hub(hall, options)
        self._guests = GuestScreens(hall, options)
        self._tasks = Tasks()
        self.ranked = options.ranked
        self.port: int | None = None
        """Known once it listens."""
        console_of(hall).watch(self)

    def deliver(self, post: Post) -> None:
        self._hub.chat.deliver(post)

    def serves(self, room: Room) -> bool:
        return self._hub.runs_clocks_in(room)

    # What has changed, in this process or another

    def match_changed(self, game: str, room: Room, user_id: str | None) -> None:
        self._hub.match_changed(game, room, user_id)

    def match_changed_elsewhere(self, connection: str, game: str, room: Room, user_id: str | None) -> None:
        self._guests.match_changed(connection, game, room, user_id)

    def account_changed(self, connection: str, user_id: str, erased: bool) -> None:
        if connection != self.hall.connection:
            self._guests.account_changed(connection, user_id)
        elif self.port is not None:
            self._hub.account_changed(user_id, erased)

    def may_have_missed_changes(self) -> None:
        self._guests.reconsider(self._guests.everyone())
        self._tasks.start(self._hub.redraw_all())

    # Running

    async def run(self) -> None:
        options = self._options
        cookies = await Cookies.open(self.hall, options)
        self._hub.entrance = Entrance(self.hall, options, cookies)
        runner = web.AppRunner(
            application(self.hall, options, self._hub, self._guests), access_log=None, shutdown_timeout=1
        )
        await runner.setup()
        try:
            address = await self._listen(runner)
            self.hall.submit(Online())
            await console_of(self.hall).offer_screens(options.url)
            # On standard output, not in the log: the staff link is a secret.
            key = "STAFF_SECRET" if options.staff_secret else cookies.staff_key
            opened = f"The hall is open: {address}/\nTo enter as staff: {address}/staff/{key}"
            print(opened if options.hall else f"Screens are served at {address}/", flush=True)
            await self._watch_the_clock()
        finally:
            for visitor in (*self._hub.rooms.everyone(), *self._guests.everyone()):
                visitor.cut_off()
            await runner.cleanup()

    async def _watch_the_clock(self) -> None:
        """No match changes at midnight, but the screens do: there is a new word."""
        day_of = console_of(self.hall).calendar.day_of
        today = day_of(self.hall.clock.now())
        while True:
            await asyncio.sleep(_TICK)
            self._guests.end_the_expired()
            if today != (today := day_of(self.hall.clock.now())):
                self.may_have_missed_changes()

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
