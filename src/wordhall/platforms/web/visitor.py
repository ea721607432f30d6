"""One open tab."""

import asyncio
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from wordhall.api import Room, User

MOST_WAITING = 1_000_000
"""Characters. A browser that falls further behind is cut off, and catches up when it reconnects."""


@dataclass(eq=False)
class Visitor:
    user: User
    room: Room
    staff: bool
    request: web.Request
    address: str
    page: Mapping[str, Any] = field(default_factory=dict)
    """What it was last told of its room."""
    panels: dict[str, tuple[str, bool, str]] | None = None
    """What it was last sent of each panel, by key: its game, whether it is shared, and its JSON."""
    _waiting: asyncio.Queue[str] = field(default_factory=asyncio.Queue)
    _behind: int = 0

    @property
    def staff_in(self) -> Container[str]:
        return {self.room.server} if self.staff else ()

    @property
    def language(self) -> str:
        return str(self.page.get("language", ""))

    def send(self, frame: str) -> None:
        if self._behind > MOST_WAITING:
            self.cut_off()
        else:
            self._behind += len(frame)
            self._waiting.put_nowait(frame)

    def cut_off(self) -> None:
        if self.request.transport:
            self.request.transport.abort()

    async def write_to(self, socket: web.WebSocketResponse) -> None:
        try:
            while True:
                frame = await self._waiting.get()
                self._behind -= len(frame)
                await socket.send_str(frame)
        except ConnectionError:
            self.cut_off()
