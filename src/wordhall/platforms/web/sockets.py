"""A tab's WebSocket, from its handshake to its end."""

import asyncio
from collections import Counter
from typing import Protocol

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from wordhall.api import Hall, phrase, plural, view
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.guards import address_of, language_of
from wordhall.platforms.web.limits import Limits
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.refusals import Refused, TooMany
from wordhall.platforms.web.requests import LARGEST_FRAME, LONGEST_LINE, REQUESTS, Line, Ping, Play, Press, Unreadable
from wordhall.platforms.web.visitor import Visitor, close


class Host(Protocol):
    """The hall's rooms, or the screens for the rooms of other platforms."""

    async def enter(self, request: web.Request) -> Visitor:
        """Raises `Refused`."""

    def take(self, visitor: Visitor, request: Line | Press | Play) -> None: ...

    def leave(self, visitor: Visitor) -> None: ...


class Sockets:
    def __init__(self, hall: Hall, options: WebOptions, limits: Limits) -> None:
        self._hall = hall
        self._options = options
        self._limits = limits
        self._open: Counter[str] = Counter()

    async def serve(self, request: web.Request, host: Host) -> web.StreamResponse:
        socket = web.WebSocketResponse(max_msg_size=LARGEST_FRAME, heartbeat=30, compress=False, timeout=1)
        await socket.prepare(request)
        address = address_of(request, self._options)
        self._open[address] += 1
        try:
            if self._open[address] > self._options.connections_per_address or not self._limits.entries.take(address):
                raise TooMany(phrase("Too many tabs are open at your address. Please close some."))
            await self._attend(host, await host.enter(request), socket)
        except Refused as refusal:
            # A browser cannot read the status of a refused handshake, so refusals are close codes.
            await close(socket, refusal.close_code, self._hall.translate(refusal.why, language_of(request)))
        finally:
            self._open -= Counter([address])
        return socket

    async def _attend(self, host: Host, visitor: Visitor, socket: web.WebSocketResponse) -> None:
        writing = asyncio.create_task(visitor.write_to(socket))
        try:
            async for received in socket:
                if not self._limits.frames.take(visitor.user.id):
                    raise TooMany(phrase("Not so fast! That didn't count."))
                taken = received.type is not WSMsgType.ERROR and not visitor.dismissed
                if taken and (refusal := self._take(host, visitor, received.data)):
                    why = view(self._hall.translate(refusal, visitor.language))
                    visitor.send(frame("answer", id=_id_in(received.data), accepted=False, view=why))
        finally:
            host.leave(visitor)
            if visitor.dismissed:
                await asyncio.wait([writing], timeout=1)  # it is closing the socket, and saying why
            writing.cancel()

    def _take(self, host: Host, visitor: Visitor, data: str | bytes) -> str | None:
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
            host.take(visitor, request)
        return None


def _id_in(data: str | bytes) -> str:
    try:
        return Unreadable.model_validate_json(data).id
    except ValidationError:
        return ""
