"""A tab's WebSocket, from its handshake to its end."""

import asyncio
from collections import Counter

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from wordhall.api import Hall, Room, phrase, plural, view
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.guards import address_of
from wordhall.platforms.web.hub import Hub
from wordhall.platforms.web.limits import Limits
from wordhall.platforms.web.names import Names
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.requests import LARGEST_FRAME, LONGEST_LINE, REQUESTS, Ping, Unreadable
from wordhall.platforms.web.visitor import Visitor

_NEEDS_NAME, _TOO_MANY = 4401, 4429
_LONGEST_CLOSE_REASON = 123
"""In bytes. A browser takes a longer one for a broken connection."""


class Sockets:
    def __init__(self, hall: Hall, options: WebOptions, hub: Hub, names: Names, limits: Limits) -> None:
        self._hall = hall
        self._options = options
        self._hub = hub
        self._names = names
        self._limits = limits
        self._open: Counter[str] = Counter()

    async def serve(self, request: web.Request, room: Room, player: str | None, *, staff: bool) -> web.StreamResponse:
        socket = web.WebSocketResponse(max_msg_size=LARGEST_FRAME, heartbeat=30, compress=False, timeout=1)
        await socket.prepare(request)
        address = address_of(request, self._options)
        self._open[address] += 1
        try:
            # A browser cannot read the status of a refused handshake, so refusals are close codes.
            if self._open[address] > self._options.connections_per_address or not self._limits.entries.take(address):
                refusal = phrase("Too many tabs are open at your address. Please close some.")
                await self._turn_away(socket, _TOO_MANY, refusal)
            elif user := player and await self._names.user(player):
                await self._attend(Visitor(user, room, staff, request, address), socket)
            else:
                await self._turn_away(socket, _NEEDS_NAME, phrase("Pick a name first."))
        finally:
            self._open -= Counter([address])
        return socket

    async def _turn_away(self, socket: web.WebSocketResponse, code: int, why: str) -> None:
        reason = self._hall.translate(why).encode()[:_LONGEST_CLOSE_REASON].decode(errors="ignore")
        await socket.close(code=code, message=reason.encode())

    async def _attend(self, visitor: Visitor, socket: web.WebSocketResponse) -> None:
        self._hub.enter(visitor, await self._hub.page(visitor.room))
        writing = asyncio.create_task(visitor.write_to(socket))
        try:
            async for received in socket:
                if not self._limits.frames.take(visitor.user.id):
                    await self._turn_away(socket, _TOO_MANY, phrase("Not so fast! That didn't count."))
                    break
                if received.type is not WSMsgType.ERROR and (refusal := self._take(visitor, received.data)):
                    why = view(self._hall.translate(refusal, visitor.language))
                    visitor.send(frame("answer", id=_id_in(received.data), accepted=False, view=why))
        finally:
            self._hub.leave(visitor)
            writing.cancel()

    def _take(self, visitor: Visitor, data: str | bytes) -> str | None:
        """Pass a frame on, or say why not."""
        try:
            request = REQUESTS.validate_json(data)
        except ValidationError:
            return plural(
                "That didn't count. A line has up to {count} character.",
                "That didn't count. A line has up to {count} characters.",
                LONGEST_LINE,
            )
        if isinstance(request, Ping):
            visitor.send(frame("answer", id=request.id, accepted=True, view=()))
        elif refusal := self._limits.refusal(visitor.user.id, request):
            return refusal
        else:
            self._hub.take(visitor, request)
        return None


def _id_in(data: str | bytes) -> str:
    try:
        return Unreadable.model_validate_json(data).id
    except ValidationError:
        return ""
