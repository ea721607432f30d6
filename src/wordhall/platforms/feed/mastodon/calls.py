"""Signed requests to a Mastodon server, and what they leave of its two rate limits."""

from contextlib import suppress
from math import isfinite
from typing import Any

from wordhall.api import Clock, PlatformError
from wordhall.delivery.budgets import WindowBudget
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.http import Http, Reply, moment_of
from wordhall.platforms.feed.options import MastodonOptions

OWN_ACCOUNT = "v1/accounts/verify_credentials"
NEW_TOKEN = "Make a token with the scopes read and write under Preferences > Development, and set it as `token`."
_ALLOWANCE, _REQUEST_WINDOW, _STATUS_WINDOW = 300, 300, 3 * 3600


class Gone(Rejected):
    """What the request names does not exist."""


class Calls:
    def __init__(self, clock: Clock, http: Http, options: MastodonOptions) -> None:
        self._clock = clock
        self._http = http
        self._options = options
        self.statuses = WindowBudget(clock, _ALLOWANCE, _STATUS_WINDOW)
        self.requests = WindowBudget(clock, _ALLOWANCE, _REQUEST_WINDOW)

    async def get(self, path: str, **query: str) -> object:
        return (await self.request("GET", path, budget=self.requests, params=query)).body

    async def get_if_offered(self, path: str, **query: str) -> object:
        """None from a server that lacks the method."""
        with suppress(Rejected):
            return await self.get(path, **query)
        return None

    async def request(
        self,
        method: str,
        path: str,
        *,
        budget: WindowBudget | None = None,
        headers: dict[str, str] | None = None,
        **details: Any,
    ) -> Reply:
        headers = {"Authorization": f"Bearer {self._options.token.get_secret_value()}", **(headers or {})}
        reply = await self._http.request(method, f"{self._options.url}/api/{path}", headers=headers, **details)
        if reply.status >= 300:
            raise _failure(path, reply)
        if budget:
            self._correct(budget, reply)
        return reply

    def _correct(self, budget: WindowBudget, reply: Reply) -> None:
        """The headers tell of whichever limit is nearest, so a post's may be about requests."""
        with suppress(KeyError, ValueError):
            limit, left = int(reply.headers["X-RateLimit-Limit"]), int(reply.headers["X-RateLimit-Remaining"])
            until = moment_of(reply.headers["X-RateLimit-Reset"])
            if budget is self.statuses and until <= self._clock.now() + _REQUEST_WINDOW:
                limit = min(limit, _ALLOWANCE)
            if isfinite(until):
                budget.correct(limit=limit, left=left, until=until)


def _failure(path: str, reply: Reply) -> Exception:
    status = reply.status
    error = str(reply.body.get("error", "")) if isinstance(reply.body, dict) else ""
    if status == 401 or (status == 422 and path == OWN_ACCOUNT):  # 422: the token is nobody's
        return PlatformError(f"Mastodon refused the token. {NEW_TOKEN}")
    if status == 403 and "scope" in error:
        return PlatformError(f"The Mastodon token lacks a scope. {NEW_TOKEN}")
    if status == 403 and "login" in error:
        return PlatformError("The Mastodon account is disabled or not yet confirmed. Log in to it to see why.")
    if status < 400:
        return Later(f"status {status}: `url` redirects to another address")
    if status == 408 or (status == 403 and not error):  # from a proxy in front of the server
        return Later(f"status {status}")
    return (Gone if status == 404 else Rejected)(f"status {status}")
