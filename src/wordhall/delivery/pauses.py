"""The servers and rooms in which the bot cannot post. Their games wait, also across a restart."""

import json

import structlog

from wordhall.api import Hall, Rejoined, Room

log = structlog.get_logger()

_RETRY_SECONDS = 60


class PausedRooms:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._since: dict[str, float] = {}

    async def load(self) -> None:
        self._since = json.loads(await self._hall.recall("paused") or "{}")

    def serves(self, room: Room) -> bool:
        return room.server not in self._since and _place(room.server, room.id) not in self._since

    async def pause(self, server: str, room: str | None = None, *, why: str) -> None:
        if (place := _place(server, room)) not in self._since:
            log.warning("cannot post; the games there are paused", connection=self._hall.connection, to=place, why=why)
            self._since[place] = self._hall.clock.now()
            await self._hall.remember("paused", json.dumps(self._since))

    async def resume(self, server: str, room: str | None = None) -> None:
        if (since := self._since.pop(_place(server, room), None)) is not None:
            self._hall.submit(Rejoined(server, room, since))
            await self._hall.remember("paused", json.dumps(self._since))

    async def reconsider(self, room: Room) -> None:
        """Call it when people talk there. A service may not say that the bot can post again, so it is tried."""
        for which in (None, room.id):
            since = self._since.get(_place(room.server, which))
            if since is not None and abs(self._hall.clock.now() - since) >= _RETRY_SECONDS:
                await self.resume(room.server, which)


def _place(server: str, room: str | None) -> str:
    return f"{server} {room}" if room else server
