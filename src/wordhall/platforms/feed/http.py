"""Requests to a network. No error text holds a token, a header or a body that was sent."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import aiohttp

from wordhall.api import Clock
from wordhall.delivery.errors import Later
from wordhall.delivery.http import read_body, retry_at

_SECONDS = 30
_LARGEST_REPLY = 8_000_000
_RESET_HEADERS = ("X-RateLimit-Reset", "X-Rate-Limit-Reset", "RateLimit-Reset")


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: Any
    """The JSON, or None."""


def moment_of(written: str) -> float:
    """From seconds since 1970, or ISO 8601."""
    with suppress(ValueError):
        return float(written)
    parsed = datetime.fromisoformat(written)
    return parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp()


class Http:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._session: aiohttp.ClientSession | None = None

    async def request(self, method: str, url: str, **details: Any) -> Reply:
        """Raises `Later` for a 429, a 5xx or no answer. Any other status is the caller's to judge."""
        if self._session is None:
            # Polls are far apart, and some servers reset idle connections.
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(force_close=True),
                timeout=aiohttp.ClientTimeout(_SECONDS),
                headers={"User-Agent": "Wordhall"},
                cookie_jar=aiohttp.DummyCookieJar(),
            )
        try:
            async with self._session.request(method, url, allow_redirects=False, **details) as response:
                reply = Reply(response.status, response.headers, await _json_of(response))
        except (aiohttp.ClientError, OSError) as error:
            raise Later(f"no answer ({type(error).__name__})") from None
        if reply.status == 429 or reply.status >= 500:
            raise Later(f"status {reply.status}", self._retry_at(reply))
        return reply

    async def close(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    def _retry_at(self, reply: Reply) -> float | None:
        if asked := retry_at(reply.headers, self._clock.now()):
            return asked
        for name in _RESET_HEADERS if reply.status == 429 else ():
            with suppress(KeyError, ValueError):
                return moment_of(reply.headers[name])
        return None


async def _json_of(response: aiohttp.ClientResponse) -> Any:
    body = await read_body(response, _LARGEST_REPLY)
    with suppress(ValueError, RecursionError):
        return json.loads(body)
    return None
