"""Signed-in calls. An account may log in only 300 times a day, so tokens are stored and refreshed."""

import asyncio
import hashlib
import re
from typing import Any

from wordhall.api import Hall, PlatformError
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.bluesky.shapes import Account, CamelCase, DidDocument, Service, Tokens
from wordhall.platforms.feed.http import Http, Reply
from wordhall.platforms.feed.options import BlueskyOptions
from wordhall.platforms.feed.parsing import parse, well_formed

_CHAT_SERVICE = "did:web:api.bsky.chat#bsky_chat"
_CHAT_PATIENCE = 5
"""Seconds for which chat may keep the game waiting."""
_CLOSED = ("AccountTakedown", "AccountDeactivated")
_CLOSED_ADVICE = "the Bluesky account is deactivated or suspended. Sign in to it in the app to see why"


class _Stored(CamelCase):
    login: str
    tokens: Tokens


class Session:
    _tokens: Tokens

    def __init__(self, hall: Hall, http: Http, options: BlueskyOptions) -> None:
        self._hall = hall
        self._http = http
        self._url = options.url
        self._identifier = options.handle.strip().removeprefix("@").lower()
        self._password = options.password
        # A token has the rights of the password that got it, so a new password needs new tokens too.
        self._login = hashlib.pbkdf2_hmac(
            "sha256", self._password.get_secret_value().encode(), f"{self._url} {self._identifier}".encode(), 10_000
        ).hex()
        self._renewing = asyncio.Lock()

    @property
    def did(self) -> str:
        return self._tokens.did

    async def open(self) -> str:
        """Returns the handle."""
        if stored := await self._stored():
            self._tokens = stored
        else:
            await self._keep(await self._log_in())
        account = parse(Account, (await self.call("GET", "com.atproto.server.getSession")).body)
        if not account.active:
            raise PlatformError(_CLOSED_ADVICE)
        return account.handle

    async def query(self, name: str, **params: str | int | list[str] | None) -> Any:
        given = {key: value for key, value in params.items() if value is not None}
        return (await self.call("GET", name, params=given)).body

    async def call(self, method: str, name: str, *, headers: dict[str, str] | None = None, **details: Any) -> Reply:
        chat = name.startswith("chat.")
        headers = (headers or {}) | ({"atproto-proxy": _CHAT_SERVICE} if chat else {})

        async def send(tokens: Tokens) -> Reply:
            server = self._url if name.startswith("com.atproto.server.") else _home(tokens) or self._url
            try:
                async with asyncio.timeout(_CHAT_PATIENCE if chat else None):
                    return await self._http.request(
                        method, f"{server}/xrpc/{name}", headers=headers | _bearer(tokens.access_jwt), **details
                    )
            except TimeoutError:
                raise Later("chat is slow to answer") from None

        def wants_new_token(reply: Reply) -> bool:
            # Chat also calls a good token invalid when its password has no access to messages.
            invalid = reply.status == 401 or _error(reply) == "InvalidToken"
            return _error(reply) == "ExpiredToken" or (invalid and not chat)

        used = self._tokens
        reply = await send(used)
        if wants_new_token(reply):
            await self._renew(used)
            reply = await send(self._tokens)
        if reply.status == 200:
            return reply
        if _error(reply) in _CLOSED and not chat:
            raise PlatformError(_CLOSED_ADVICE)
        why = f"{name}: status {reply.status} {_error(reply)}".strip()
        # With no error name, it is a proxy that speaks and not Bluesky.
        raise Later(why) if wants_new_token(reply) or not _error(reply) else Rejected(why)

    async def _renew(self, used: Tokens) -> None:
        async with self._renewing:
            # Another task, or `wordhall check`, may have spent the refresh token already.
            self._tokens = await self._stored() or self._tokens
            if self._tokens.access_jwt != used.access_jwt:
                return
            reply = await self._http.request(
                "POST", f"{self._url}/xrpc/com.atproto.server.refreshSession", headers=_bearer(self._tokens.refresh_jwt)
            )
            await self._keep(parse(Tokens, reply.body) if reply.status == 200 else await self._log_in())

    async def _log_in(self) -> Tokens:
        await self._hall.remember("session", None)
        reply = await self._http.request(
            "POST",
            f"{self._url}/xrpc/com.atproto.server.createSession",
            json={"identifier": self._identifier, "password": self._password.get_secret_value()},
        )
        if reply.status == 200:
            return parse(Tokens, reply.body)
        if _error(reply) in _CLOSED:
            raise PlatformError(_CLOSED_ADVICE)
        if reply.status in (400, 401) and _error(reply):
            raise PlatformError("Bluesky refused the handle or password. Make a new app password and set `password`")
        raise Later(f"status {reply.status} at login; is `url` a Bluesky server?")

    async def _stored(self) -> Tokens | None:
        written = await self._hall.recall("session")
        stored = _Stored.model_validate_json(written) if written else None
        return stored.tokens if stored and stored.login == self._login else None

    async def _keep(self, tokens: Tokens) -> None:
        self._tokens = tokens
        await self._hall.remember("session", _Stored(login=self._login, tokens=tokens).model_dump_json())


def _home(tokens: Tokens) -> str | None:
    """The server that holds the account. bsky.social is only the front door to many."""
    for document in well_formed(DidDocument, [tokens.did_doc]):
        for service in well_formed(Service, document.service):
            address = service.service_endpoint.rstrip("/")
            if service.id.endswith("#atproto_pds") and re.fullmatch(r"https://[a-z0-9.-]+(:[0-9]{1,5})?", address):
                return address
    return None


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def _error(reply: Reply) -> str:
    """Its name alone, since the message beside it may quote the request."""
    name = reply.body.get("error") if isinstance(reply.body, dict) else None
    return name if isinstance(name, str) and re.fullmatch(r"[A-Za-z]{1,40}", name) else ""
