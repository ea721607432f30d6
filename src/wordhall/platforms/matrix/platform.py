"""The Matrix platform: one session after another, and the posts that wait between them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import NoReturn

import structlog

from wordhall import api
from wordhall.api import Clearance, Hall, Platform, PlatformError, Post, Room, User
from wordhall.delivery.backoff import Backoff, stay_connected
from wordhall.delivery.errors import Later, Rejected
from wordhall.delivery.lanes import fair_lane, fair_urgency
from wordhall.delivery.sender import Sender
from wordhall.platforms.matrix.client import Client
from wordhall.platforms.matrix.events import Json, table_at
from wordhall.platforms.matrix.hearing import Hearing
from wordhall.platforms.matrix.options import MatrixOptions
from wordhall.platforms.matrix.posting import Poster
from wordhall.platforms.matrix.rooms import Rooms
from wordhall.platforms.sending import surviving_faults

log = structlog.get_logger()

_RECONNECT, _RESEND = Backoff(1, 60, jitter=True), Backoff(1, 30)
_POLL_SECONDS, _EAGER_POLL_SECONDS = 30, 2


class MatrixPlatform(Platform):
    def __init__(self, hall: Hall, options: MatrixOptions) -> None:
        super().__init__(hall)
        self._options = options
        self._sender = Sender(
            hall, _RESEND, lane=fair_lane, route=lambda post: post.target, urgency=fair_urgency, allowed=self._may_go
        )
        self._served: frozenset[str] = frozenset()
        self._lost_at: dict[str, float] = {}
        self._online = False

    def deliver(self, post: Post) -> None:
        self._sender.add(post)

    def serves(self, room: Room) -> bool:
        return room.server in self._served

    def is_master(self, user: User) -> bool:
        return user.id in self._options.masters

    async def clearance(self, user: User, room: Room) -> Clearance:
        state = self._rooms.state_of(room) if self._online else None
        return Clearance(state.may_speak(user.id) if state else None)

    async def check_online(self) -> AsyncIterator[str]:
        """It uses a device of its own, so as not to disturb a running bot's keys."""
        try:
            async with aclosing(Client(self._options, self.hall.clock)) as client:
                await client.log_in()
                yield client.me
                for name in self._options.rooms:
                    try:
                        if name.startswith("#"):
                            await client.request("GET", "directory", "room", name)
                    except (Later, Rejected) as why:
                        yield f"{name} cannot be found ({why}): correct it in rooms"
                await client.request("POST", "logout")
        except (Later, Rejected) as why:
            raise PlatformError(f"{why}: check url") from None

    async def run(self) -> None:
        await stay_connected(self._attempt, _RECONNECT, connection=self.hall.connection)

    async def _attempt(self) -> NoReturn:
        async with aclosing(Client(self._options, self.hall.clock)) as client:
            self._client = client
            self._rooms = Rooms(self.hall, client, self._options.rooms)
            self._poster = Poster(self.hall, client, self._rooms)
            self._hearing = Hearing(self.hall, client, self._rooms, self._poster, self._options.masters)
            try:
                await client.sign_in()
                await self._read_and_send(await self._catch_up())
            except (Later, Rejected) as why:
                self.hall.submit(api.Offline())
                raise Later(str(why)) from None
            finally:
                self._online = False

    async def _catch_up(self) -> str:
        """Learn the rooms, and read what was said since the last session. The very first reads nothing."""
        since = await self.hall.recall(f"since {self._client.me}")
        try:
            news = await self._client.sync(since, 0, full_state=True)
        except Rejected:  # the homeserver no longer knows that place
            since, news = None, await self._client.sync(None, 0, full_state=True)
        return await self._take(news, since)

    async def _read_and_send(self, since: str) -> NoReturn:
        sending = asyncio.create_task(self._sender.run(surviving_faults(self._poster.send)))
        try:
            while True:
                is_settled = len(self._served) == len(self._rooms.venues) and not self._hearing.sealed
                seconds = _POLL_SECONDS if is_settled else _EAGER_POLL_SECONDS
                since = await self._take(await self._client.sync(since, seconds, full_state=False), since)
        finally:
            sending.cancel()
            await asyncio.wait([sending])

    def _may_go(self, post: Post) -> bool:
        """A room's posts wait while the bot is out of it, or is following its upgrade."""
        away = {venue.key for venue in self._rooms.venues} - {venue.key for venue, _ in self._rooms.open()}
        return not (self._client.is_limited or (post.room and not post.private and post.room.server in away))

    async def _take(self, news: Json, since: str | None) -> str:
        """The place is stored last. A crash before that repeats messages, which the engine knows by their ids."""
        rooms, after_a_break = table_at(news, "rooms"), not self._online
        self._rooms.take(rooms)
        await self._rooms.enter()
        await self._serve()
        if since:
            await self._hearing.take(table_at(rooms, "join"), since, after_a_break=after_a_break)
        if rooms or not since:
            await self.hall.remember(f"since {self._client.me}", news["next_batch"])
        return str(news["next_batch"])

    async def _serve(self) -> None:
        """Run the clocks of the rooms where the bot can speak, and of no others."""
        venues = {venue.key: venue for venue, _ in self._rooms.open()}
        gained = [venue for key, venue in venues.items() if key not in self._served]
        self._lost_at |= dict.fromkeys(self._served - venues.keys(), self.hall.clock.now())
        if self._online:
            for venue in gained:  # first, or the old deadlines would fire
                await self.hall.submit(api.Rejoined(venue.key, since=self._lost_at.pop(venue.key, None)))
        self._served = frozenset(venues)
        if not self._online:
            self._online = True
            self.hall.submit(api.Online())
            log.info("online", connection=self.hall.connection, account=self._client.me)
        for game, names in self._options.autostart.items():
            for venue in gained:
                if venue.name in names:
                    self.hall.submit(api.Autostart(self._rooms.room(venue), game))
