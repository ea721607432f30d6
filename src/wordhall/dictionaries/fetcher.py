"""Bounded requests to the online dictionaries."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from importlib.metadata import version
from typing import TYPE_CHECKING
from urllib.parse import quote

from pydantic import ValidationError

from wordhall.api import Clock
from wordhall.delivery.errors import Later
from wordhall.delivery.http import read_body, retry_at
from wordhall.dictionaries.source import Senses

if TYPE_CHECKING:
    from aiohttp import ClientResponse, ClientSession

LARGEST_REPLY = 1_000_000
_MOST_REDIRECTS = 3
_REDIRECTS = {301, 302, 303, 307, 308}


class Fetcher:
    """One HTTP session, opened by the first request."""

    def __init__(self, contact: str, clock: Clock) -> None:
        self._contact = contact
        self._clock = clock
        self._session: ClientSession | None = None

    async def look_up(self, base_url: str, read: Callable[[bytes], Senses], word: str) -> Senses:
        """The senses that `read` finds in the reply about a word. The caller sets the time limit."""
        body = await self._get(f"{base_url}/{quote(word, safe='')}")
        if body is None:
            return ()
        try:
            return await asyncio.to_thread(read, body)
        except ValidationError:
            raise Later("the reply is not the documented JSON") from None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _get(self, url: str) -> bytes | None:
        for _ in range(_MOST_REDIRECTS + 1):
            async with self._opened().get(url, allow_redirects=False) as reply:
                if reply.status == HTTPStatus.OK:
                    return await read_body(reply, LARGEST_REPLY)
                if reply.status == HTTPStatus.NOT_FOUND:
                    return None
                if reply.status not in _REDIRECTS:
                    raise Later(f"HTTP {reply.status}", retry_at(reply.headers, self._clock.now()))
                url = _redirect_target(reply)
        raise Later("too many redirects")

    def _opened(self) -> "ClientSession":
        if self._session is None:
            import aiohttp  # Slow to load and large, and many bots never need it.

            agent = f"Wordhall/{version('wordhall')} ({self._contact or 'word-game bot'})"
            self._session = aiohttp.ClientSession(
                headers={"User-Agent": agent, "Accept": "application/json"}, cookie_jar=aiohttp.DummyCookieJar()
            )
        return self._session


def _redirect_target(reply: "ClientResponse") -> str:
    """Where a redirect leads. Only the operator chooses which servers the bot talks to."""
    here = reply.url
    there = here.join(type(here)(reply.headers.get("Location", "")))
    if (there.scheme, there.host, there.port) != (here.scheme, here.host, here.port):
        raise Later("redirected to another server")
    return str(there)
