"""Takes posts from a backlog to a platform's send call."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import NoReturn, TypeAlias

import structlog

from wordhall.api import Backlog, Hall, Post, Urgency
from wordhall.delivery.backoff import Backoff, Pause
from wordhall.delivery.errors import Later, Rejected

log = structlog.get_logger()

Send: TypeAlias = Callable[[Post], Awaitable[None]]
"""Renders and sends one post. It raises `Later` to be called again, and `Rejected` to give the post up."""

_RECHECK_SECONDS = 1
"""How often waiting posts are looked at again. Nothing announces that a pause is over or a budget has room."""


class Sender:
    """Each route sends one post at a time and backs off by itself, so that trouble on one holds up no other.

    `lane` groups the posts that must keep their order. `route` groups the lanes that take turns, and by default each
    lane is a route. `urgency` may overrule a post's own. `allowed` says whether the platform's rate limits have room
    for a post now. `on_done` hears of each post that was sent or given up. `now` times the pauses.
    """

    def __init__(
        self,
        hall: Hall,
        backoff: Backoff,
        *,
        lane: Callable[[Post], Hashable] = lambda post: post.target,
        route: Callable[[Post], Hashable] | None = None,
        urgency: Callable[[Post], Urgency] = lambda post: post.urgency,
        allowed: Callable[[Post], bool] = lambda post: True,
        on_done: Callable[[Post], None] = lambda post: None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._hall = hall
        self._backoff = backoff
        self._route_of = route or lane
        self._allowed = allowed
        self._on_done = on_done
        self._now = now
        self._backlog = Backlog(hall, lane, on_drop=self._finish, urgency=urgency)
        self._sending: dict[Hashable, tuple[Post, asyncio.Future[None]]] = {}
        self._pauses: dict[Hashable, Pause] = {}
        self._news = asyncio.Event()

    def add(self, post: Post) -> None:
        """Posts wait here while nothing runs, such as between two connections."""
        self._backlog.add(post)
        self._news.set()

    async def run(self, send: Send) -> NoReturn:
        """Send until cancelled, or until `send` raises an error of another kind. What was under way is kept."""
        while True:
            await self.flush(send)
            await self._wait()

    async def flush(self, send: Send) -> None:
        """Send all that may go now."""
        try:
            self._start(send)
            while self._sending:
                await self._wait()
                for route in [route for route, (_, call) in self._sending.items() if call.done()]:
                    self._settle(route)
                self._start(send)
        finally:
            await self._interrupt()

    def _start(self, send: Send) -> None:
        while post := self._backlog.take(self._may_go):
            call = asyncio.ensure_future(send(post))
            call.add_done_callback(lambda _: self._news.set())
            self._sending[self._route_of(post)] = post, call

    def _may_go(self, post: Post) -> bool:
        route = self._route_of(post)
        paused = route in self._pauses and self._pauses[route].left
        return route not in self._sending and not paused and self._allowed(post)

    def _settle(self, route: Hashable) -> None:
        """Act on the outcome of a call that has ended."""
        post, call = self._sending.pop(route)
        where = {"connection": self._hall.connection, "to": post.target}
        try:
            call.result()
        except Rejected as why:
            log.warning("A post was refused for good", **where, why=str(why))
        except Later as why:
            self._backlog.put_back(post)
            pause = self._pauses.setdefault(route, Pause(self._backoff, self._now))
            asked_until = why.until and self._now() + (why.until - self._hall.clock.now())
            log.warning("A post must wait", **where, why=str(why), retry_in=pause.begin(asked_until))
            return
        except BaseException:
            self._backlog.put_back(post)
            raise
        self._pauses.pop(route, None)
        self._finish(post)

    async def _interrupt(self) -> None:
        interrupted, self._sending = self._sending.values(), {}
        for post, call in interrupted:
            if call.cancel() or call.cancelled() or call.exception():
                self._backlog.put_back(post)
            else:
                self._finish(post)
        await asyncio.gather(*(call for _, call in interrupted), return_exceptions=True)

    def _finish(self, post: Post) -> None:
        self._hall.done(post)
        self._on_done(post)

    async def _wait(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_RECHECK_SECONDS if self._backlog else None):
                await self._news.wait()
        self._news.clear()
