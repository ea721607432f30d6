"""OAuth 2 tokens. A refresh token works once, so to lose its successor is to lose the sign-in."""

import asyncio
from base64 import b64encode
from hashlib import sha256

from pydantic import BaseModel, Field

from wordhall.api import Hall, PlatformError
from wordhall.delivery.errors import Later
from wordhall.platforms.feed.http import Http
from wordhall.platforms.feed.options import XOptions
from wordhall.platforms.feed.parsing import parse

_RENEW_EARLY = 60
_SECONDS_FOR_A_RIVAL_TO_STORE = 0.3
_SECONDS_TO_FINISH = 5


class Grant(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$", repr=False)
    refresh_token: str = Field(min_length=1, repr=False)
    expires_in: float = Field(default=7200, allow_inf_nan=False)
    scope: str = ""
    granted_at: float = 0
    origin: str = ""
    """A digest of the configured token that it descends from."""


class Tokens:
    def __init__(self, hall: Hall, http: Http, options: XOptions) -> None:
        self._hall = hall
        self._http = http
        self._options = options
        self._origin = sha256(options.refresh_token.get_secret_value().encode()).hexdigest()
        self._lock = asyncio.Lock()
        self._grant: Grant | None = None
        self._unstored: Grant | None = None

    async def current(self, *, refused: Grant | None = None) -> Grant:
        async with self._lock:
            if self._grant is None or not self._usable(self._grant, refused):
                renewal = asyncio.create_task(self._renew(refused))
                try:
                    self._grant = await asyncio.shield(renewal)
                except asyncio.CancelledError:
                    # X may already have spent the old token, so even a shutdown waits for the new one.
                    await asyncio.wait([renewal], timeout=_SECONDS_TO_FINISH)
                    raise
            return self._grant

    def _usable(self, grant: Grant, refused: Grant | None) -> bool:
        return grant != refused and self._hall.clock.now() < grant.granted_at + grant.expires_in - _RENEW_EARLY

    async def _renew(self, refused: Grant | None) -> Grant:
        """Another process may share the store, and may have renewed already or be doing so now."""
        await self._store()
        stored = await self._stored()
        if stored and self._usable(stored, refused):
            return stored
        token = stored.refresh_token if stored else self._options.refresh_token.get_secret_value()
        if grant := await self._exchange(token):
            self._unstored = grant
            await self._store()
            return grant
        await asyncio.sleep(_SECONDS_FOR_A_RIVAL_TO_STORE)
        if (latest := await self._stored()) and latest != stored:
            return latest
        raise PlatformError("X refused the token: check client_id and client_secret, or set a new refresh_token")

    async def _stored(self) -> Grant | None:
        written = await self._hall.recall("tokens")
        grant = Grant.model_validate_json(written) if written else None
        return grant if grant and grant.origin == self._origin else None

    async def _store(self) -> None:
        """If the store fails, the grant is kept for the next try."""
        if self._unstored:
            await self._hall.remember("tokens", self._unstored.model_dump_json())
            self._unstored = None

    async def _exchange(self, token: str) -> Grant | None:
        client, secret = self._options.client_id, self._options.client_secret
        headers = {}
        if secret:
            headers["Authorization"] = "Basic " + b64encode(f"{client}:{secret.get_secret_value()}".encode()).decode()
        reply = await self._http.request(
            "POST",
            f"{self._options.url}/2/oauth2/token",
            data={"grant_type": "refresh_token", "refresh_token": token, "client_id": client},
            headers=headers,
        )
        if reply.status in (400, 401):
            return None
        if reply.status != 200:
            raise Later(f"status {reply.status} on renewing the token")
        grant = parse(Grant, reply.body)
        grant.origin, grant.granted_at = self._origin, self._hall.clock.now()
        return grant
