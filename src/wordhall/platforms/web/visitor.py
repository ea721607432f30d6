"""Somebody who has come in, and one open tab of theirs."""

import asyncio
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from aiohttp import web

from wordhall.api import Action, Room, User
from wordhall.api._console import Standing

MOST_WAITING = 1_000_000
"""Characters. A browser that falls further behind is cut off, and catches up when it reconnects."""
_LONGEST_CLOSE_REASON = 123
"""In bytes. A browser takes a longer one for a broken connection."""


class Role(StrEnum):
    PLAYER = "player"
    MODERATOR = "moderator"
    STAFF = "staff"


@dataclass
class Caller:
    user: User
    role: Role
    device: str
    standing: Standing
    address: str
    invitation: str | None = None
    """The path that leads others to the room, if they may pass it on."""
    private: bool = False
    """Whether the room is."""

    @property
    def person(self) -> dict[str, str]:
        """What the others are told."""
        return {"who": self.user.id, "name": self.user.name, "role": self.role}

    def action(self, room: Room, command: str = "", *, as_staff: bool = False) -> Action:
        staff_in = {room.server} if as_staff or self.role is Role.STAFF else ()
        return Action(self.user, room, command=command, staff_in=staff_in, host=self.address)


class SentPanel(NamedTuple):
    game: str
    shared: bool
    json: str


@dataclass(eq=False)
class Visitor:
    caller: Caller
    room: Room
    request: web.Request
    page: Mapping[str, Any] = field(default_factory=dict)
    """What it was last told of its room."""
    panels: dict[str, SentPanel] | None = None
    """What it was last sent of each panel, by key."""
    dismissed: bool = False
    """Nothing more is taken from it, or sent to it."""
    _waiting: asyncio.Queue[str | tuple[int, str]] = field(default_factory=asyncio.Queue)
    _behind: int = 0

    @property
    def user(self) -> User:
        return self.caller.user

    @property
    def staff_in(self) -> Container[str]:
        return {self.room.server} if self.caller.role is Role.STAFF else ()

    @property
    def language(self) -> str:
        return str(self.page.get("language", ""))

    def send(self, frame: str) -> None:
        if self._behind > MOST_WAITING:
            self.cut_off()
        elif not self.dismissed:
            self._behind += len(frame)
            self._waiting.put_nowait(frame)

    def dismiss(self, close_code: int, why: str) -> None:
        """Close the socket after what is waiting to be sent."""
        self.dismissed = True
        self._waiting.put_nowait((close_code, why))

    def cut_off(self) -> None:
        """Its page reconnects at once."""
        if self.request.transport:
            self.request.transport.abort()

    async def write_to(self, socket: web.WebSocketResponse) -> None:
        try:
            while isinstance(frame := await self._waiting.get(), str):
                self._behind -= len(frame)
                await socket.send_str(frame)
            await close(socket, *frame)
        except ConnectionError:
            self.cut_off()


async def close(socket: web.WebSocketResponse, code: int, why: str) -> None:
    reason = why.encode()[:_LONGEST_CLOSE_REASON].decode(errors="ignore")
    await socket.close(code=code, message=reason.encode())
