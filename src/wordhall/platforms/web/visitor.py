"""One open tab."""

import asyncio
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from wordhall.api import Room, User

MOST_WAITING = 500
"""Frames. A browser that falls further behind is cut off, and catches up when it reconnects."""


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
    _waiting: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(MOST_WAITING))

    @property
    def staff_in(self) -> Container[str]:
        return {self.room.server} if self.staff else ()

    @property
    def language(self) -> str:
        return str(self.page.get("language", ""))

    def send(self, frame: str) -> None:
        try:
            self._waiting.put_nowait(frame)
        except asyncio.QueueFull:
            self.cut_off()

    def cut_off(self) -> None:
        if self.request.transport:
            self.request.transport.abort()

    async def write_to(self, socket: web.WebSocketResponse) -> None:
        try:
            while True:
                await socket.send_str(await self._waiting.get())
        except ConnectionError:
            self.cut_off()
