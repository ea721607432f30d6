"""The feed platform. One account is one server with one room, where one game runs by itself."""

import asyncio
from collections.abc import AsyncIterator
from typing import NoReturn

import structlog

from wordhall.api import Act, Autostart, Hall, Online, Platform, PlatformError, Post, Room, Urgency, phrase
from wordhall.delivery.backoff import Pause
from wordhall.delivery.errors import Later, Rejected
from wordhall.delivery.sender import Sender
from wordhall.platforms.feed.network import BACKOFF, Network
from wordhall.platforms.feed.reader import Reader
from wordhall.platforms.feed.writer import Writer, action_of
from wordhall.platforms.options import self_starting

log = structlog.get_logger()


class FeedPlatform(Platform):
    catches_up = True
    limits_spam = False

    def __init__(self, hall: Hall, network: Network, poll: float) -> None:
        super().__init__(hall)
        self.network = network
        self._poll = poll
        self._writer = Writer(hall, network)
        self._reader: Reader | None = None
        self._reading_pause = Pause(BACKOFF, hall.clock.now)
        self._sender = Sender(
            hall,
            BACKOFF,
            # Boards and scores share a lane, to keep their order. Replies and reminders each wait in another.
            lane=lambda post: (action_of(post), max(post.urgency, Urgency.RESULT)),
            # A favourite that hangs must not hold up a board.
            route=action_of,
            allowed=lambda post: self._reader is not None and self._writer.within_budget(post),
            now=hall.clock.now,
        )

    def deliver(self, post: Post) -> None:
        if post.act is Act.CONCEAL or post.quiet:
            self.hall.done(post)
        else:
            self._sender.add(post)

    async def run(self) -> None:
        tasks = [asyncio.create_task(work) for work in (self._keep_reading(), self._sender.run(self._writer.send))]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self._reader = None
            await self.network.http.close()

    async def read(self) -> None:
        """Sign in if need be, and take in all that is new."""
        if self._reading_pause.left:
            return
        try:
            self._reader = self._reader or await self._sign_in()
            await self._reader.poll()
            self._reading_pause.reset()
        except (Later, Rejected) as why:
            seconds = self._reading_pause.begin(why.until if isinstance(why, Later) else None)
            log.warning("Reading must wait", connection=self.hall.connection, why=str(why), retry_in=seconds)

    async def write(self) -> None:
        """Send all that the budgets allow now."""
        await self._sender.flush(self._writer.send)

    async def check_online(self) -> AsyncIterator[str]:
        try:
            yield await self.network.sign_in()
            for finding in await self.network.findings():
                yield finding
        except (Later, Rejected) as why:
            raise PlatformError(str(why)) from None
        finally:
            await self.network.http.close()

    async def _sign_in(self) -> Reader:
        handle = await self.network.sign_in()
        log.info("online", connection=self.hall.connection, account=handle)
        name = self.hall.translate(phrase("this feed"))
        room = Room(self.hall.connection, "account", "feed", name, name)
        self.hall.submit(Online())
        # Only the first, which is a bundled game: an operator's own never starts by itself.
        main_game = self_starting(self.hall.games, on_feeds=True)[0].name
        self.hall.submit(Autostart(room, main_game))
        return Reader(self.hall, self.network, room, main_game)

    async def _keep_reading(self) -> NoReturn:
        while True:
            await self.read()
            await asyncio.sleep(self._poll)
