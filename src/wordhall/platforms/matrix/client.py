"""Calls to the homeserver, the bot's device, and its encryption. A call that fails raises `Later` or `Rejected`."""

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

import aiohttp
import nio
import peewee
from nio.store import SqliteStore

from wordhall.api import Clock, PlatformError
from wordhall.delivery.errors import Later, Rejected
from wordhall.delivery.http import retry_at
from wordhall.platforms.matrix.events import MEMBER, Json, events_in, table_at
from wordhall.platforms.matrix.options import MatrixOptions

logging.getLogger("nio").setLevel(logging.CRITICAL)  # it warns of routine things, and quotes what people wrote

_UNWANTED = {"account_data": {"not_types": ["*"]}, "presence": {"not_types": ["*"]}}
_FILTER = _UNWANTED | {"room": {"ephemeral": {"not_types": ["*"]}, "timeline": {"limit": 100}}}
_ENCRYPTION = {"type": "m.room.encryption", "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


class SignedOut(Later):
    def __init__(self, *, keeps_device: bool) -> None:
        super().__init__("the homeserver has ended the bot's session")
        self.keeps_device = keeps_device


class Client:
    def __init__(self, options: MatrixOptions, clock: Clock) -> None:
        self._options = options
        self._clock = clock
        self._folder = options.key_folder / quote(options.user, safe="")
        config = nio.AsyncClientConfig(store=SqliteStore, max_limit_exceeded=0, max_timeouts=0, request_timeout=90)
        self._nio = nio.AsyncClient(options.url, options.user, config=config)
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._limited_until = 0.0

    @property
    def me(self) -> str:
        return str(self._nio.user_id)

    @property
    def is_limited(self) -> bool:
        """The limit on messages is the account's, so all rooms wait together and the most urgent post goes next."""
        return time.monotonic() < self._limited_until

    async def aclose(self) -> None:
        await self._nio.close()
        if self._nio.store:
            self._nio.store.database.close()

    async def sign_in(self) -> None:
        """As the same device as last time, unless that has been signed out. Then its keys are of no more use."""
        file = self._folder / "device.json"
        with self._keeping_keys():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if file.exists():
                self._nio.user_id, self._nio.device_id, self._nio.access_token = json.loads(file.read_bytes())
        # Without its keys, the device could not read what is encrypted for it.
        if not (self._folder / f"{self._nio.device_id}.db").exists():
            self._nio.device_id = self._nio.access_token = ""
        if self._nio.access_token:
            try:
                await self.request("GET", "account", "whoami")
            except SignedOut as why:
                self._nio.device_id, self._nio.access_token = self._nio.device_id if why.keeps_device else "", ""
        if not self._nio.access_token:
            await self.log_in()
        with self._keeping_keys():
            draft = file.with_suffix(".new")
            draft.write_text(json.dumps([self.me, self._nio.device_id, self._nio.access_token]))
            draft.replace(file)
            self._nio.store_path = str(self._folder)
            self._nio.config = replace(self._nio.config, store_name=f"{self._nio.device_id}.db")
            self._nio.load_store()

    async def log_in(self) -> None:
        try:
            await self._checked(self._nio.login(self._options.password.get_secret_value(), "Wordhall"))
        except Rejected as why:
            if str(why).startswith(("M_FORBIDDEN", "M_USER_")):
                raise PlatformError(f"The homeserver refused the login ({why}): check user and password") from None
            raise PlatformError(f"No login by password is offered ({why}): set url to the homeserver's") from None

    @contextmanager
    def _keeping_keys(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise PlatformError(f"{self._folder}: {error.strerror}. Set key_folder to a writable folder") from None
        except (ValueError, TypeError, peewee.DatabaseError):
            raise PlatformError(f"{self._folder} is damaged. Delete it, and the bot becomes a new device") from None

    async def sync(self, since: str | None, seconds: float, *, full_state: bool) -> Json:
        query = {"filter": json.dumps(_FILTER), "timeout": round(seconds * 1000), "full_state": json.dumps(full_state)}
        news = await self.request("GET", "sync", **query, **({"since": since} if since else {}))
        rooms = table_at(news, "rooms")
        joined = {room_id: _for_encryption(room) for room_id, room in table_at(rooms, "join").items()}
        for room_id in table_at(rooms, "leave"):
            self._nio.rooms.pop(room_id, None)
        response = nio.SyncResponse.from_dict(news | {"rooms": {"join": joined}})
        if isinstance(response, nio.ErrorResponse):
            raise Later("the homeserver's answer cannot be read")
        await self._nio.receive_response(response)
        for room_id in joined:
            self._nio.rooms[room_id].members_synced = True
        # nio overlooks a count of nought, after which nobody new could encrypt for the bot.
        self._nio.olm.uploaded_key_count = response.device_key_count.signed_curve25519 or 0
        with suppress(Rejected):
            if self._nio.should_upload_keys:
                await self._checked(self._nio.keys_upload())
            if self._nio.should_claim_keys:
                await self._checked(self._nio.keys_claim(self._nio.get_users_for_key_claiming()))
            for message in list(self._nio.outgoing_to_device_messages):
                await self._checked(self._nio.to_device(message))
        return news

    def decrypted(self, room_id: str, event: Json) -> Json | None:
        """None without the key. Only the type and the content come from inside, where the sender can write anything."""
        try:
            sealed = nio.Event.parse_event(event | {"room_id": room_id})
            sealed.room_id = room_id
            inside = self._nio.decrypt_event(sealed).source
            return event | {"type": inside.get("type"), "content": table_at(inside, "content")}
        except Exception:  # nio fails in many ways on a malformed event
            return None

    async def send(self, room_id: str, kind: str, content: Json, transaction: str) -> str:
        """Returns the event's id. The homeserver takes a transaction once, however often it is sent."""
        async with self._turns[room_id]:
            try:
                if self._nio.should_query_keys:
                    await self._checked(self._nio.keys_query())
                sending = self._nio.room_send(room_id, kind, content, transaction, ignore_unverified_devices=True)
                return str((await self._checked(sending)).event_id)
            except (nio.LocalProtocolError, nio.EncryptionError, nio.GroupEncryptionError):
                raise Later("the room changed while a message was being encrypted") from None
            except Later as why:
                if why.until:
                    self._limited_until = time.monotonic() + why.until - self._clock.now()
                else:
                    self._nio.invalidate_outbound_session(room_id)  # its key may not have reached everybody
                raise
            finally:
                self._nio.sharing_session.pop(room_id, None)  # nio would wait for ever for a sharing that failed

    async def open_chat(self, user_id: str) -> str:
        """It is encrypted, unless none of the user's clients could read that."""
        self._nio.olm.users_for_key_query.add(user_id)
        keys = await self._checked(self._nio.keys_query())
        state = [_ENCRYPTION] if keys.failures or keys.device_keys.get(user_id) else []
        creating = self._nio.room_create(
            is_direct=True, preset=nio.RoomPreset.trusted_private_chat, invite=[user_id], initial_state=state
        )
        return str((await self._checked(creating)).room_id)

    async def request(self, method: str, *path: str, **query: Any) -> Json:
        """For calls that nio lacks an argument for, or whose answer it would parse too strictly."""
        address = "/_matrix/client/v3/" + "/".join(quote(part, safe="") for part in path)
        headers = {"Authorization": f"Bearer {self._nio.access_token}", "Content-Type": "application/json"}
        with _reaching():
            body = None if method == "GET" else "{}"
            answer = await self._nio.send(method, f"{address}?{urlencode(query, doseq=True)}", body, headers)
            if (read := await self._read(answer)) is None:
                raise Later("the answer is not a homeserver's")
            return read

    async def _checked(self, call: Awaitable[Any]) -> Any:
        with _reaching():
            response = await call
            if isinstance(response, nio.ErrorResponse):
                await self._read(response.transport_response)
                raise Rejected("the answer is not a homeserver's")
        return response

    async def _read(self, answer: aiohttp.ClientResponse) -> Json | None:
        try:
            body = dict(json.loads(await answer.read()))
        except (ValueError, TypeError):
            body = None
        if answer.ok:
            return body
        error = body or {}
        if answer.status == 429:
            now = self._clock.now()
            asked = error.get("retry_after_ms")
            raise Later("rate limited", now + asked / 1000 if asked else retry_at(answer.headers, now))
        if error.get("errcode") == "M_UNKNOWN_TOKEN":
            raise SignedOut(keeps_device=bool(error.get("soft_logout")))
        why = f"{error['errcode']}: {error.get('error')}" if "errcode" in error else f"HTTP {answer.status}"
        raise Later(why) if answer.status >= 500 else Rejected(why)


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Later(f"the homeserver cannot be reached ({type(error).__name__})") from None


def _for_encryption(room: Json) -> Json:
    """All that nio needs of a room's news: whether to encrypt, and for whom."""
    state = [
        event | {"unsigned": {}, "content": {"membership": event["content"].get("membership")}}
        if event["type"] == MEMBER
        else event | _ENCRYPTION
        for event in events_in(room, "state", "timeline")
        if event["type"] in (MEMBER, _ENCRYPTION["type"]) and "state_key" in event
    ]
    return {"state": {"events": state}}
