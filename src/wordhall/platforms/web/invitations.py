"""Private rooms, a closed hall, and the invitations that lead into them.

An invitation is not stored. It is a signature of the room's name and of two random values, one kept for the room and
one for the hall, so changing either ends every link that was given out.
"""

import asyncio
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from wordhall.api import DAY, Hall
from wordhall.api._console import console_of
from wordhall.platforms.web.cookies import Cookies, same

GUEST_LIFE = 400 * DAY
"""Since the last visit."""
_MOST_LISTED = 200


class Locks(NamedTuple):
    """What stands in the way of a room. Each is empty where nothing does."""

    hall: str
    room: str
    """Two random words: one for its list of guests, and one for its link."""

    @property
    def guest_list(self) -> str:
        return self.room.partition(" ")[0]


class Invitations:
    def __init__(self, hall: Hall, cookies: Cookies) -> None:
        self._hall = hall
        self._cookies = cookies

    async def locks_of(self, room: str) -> Locks:
        hall, own = await asyncio.gather(self._hall.recall("closed"), self._hall.recall(f"private {room}"))
        return Locks(hall or "", own or "")

    async def private_rooms(self) -> list[str]:
        return list(await console_of(self._hall).recall_all("private ", _MOST_LISTED))

    def path_of(self, room: str, locks: Locks) -> str:
        return f"/r/{room}/invitation/{self._token(room, locks)}" if any(locks) else f"/r/{room}"

    async def is_good(self, room: str, token: str) -> bool:
        locks = await self.locks_of(room)
        return any(locks) and same(token, self._token(room, locks))

    async def is_guest(self, room: str, locks: Locks, accounts: Iterable[str]) -> bool:
        keys = (f"guest {room} {locks.guest_list} {account}" for account in accounts)
        return any(await asyncio.gather(*map(self._hall.recall, keys)))

    async def add_guests(self, room: str, locks: Locks, accounts: Iterable[str]) -> None:
        keys = (f"guest {room} {locks.guest_list} {account}" for account in accounts)
        await asyncio.gather(*(self._hall.remember(key, "yes", keep=GUEST_LIFE) for key in keys))

    async def close_hall(self, *, closed: bool) -> None:
        await self._hall.remember("closed", _random() if closed else None)

    async def make_private(self, room: str, guests: Iterable[str]) -> None:
        if not (await self.locks_of(room)).room:
            await self.add_guests(room, locks := Locks("", f"{_random()} {_random()}"), guests)
            await self._hall.remember(f"private {room}", locks.room)

    async def make_public(self, room: str) -> None:
        await self._hall.remember(f"private {room}", None)

    async def renew(self, room: str) -> None:
        """End the links that lead to a room. Those who have come in by one stay."""
        locks = await self.locks_of(room)
        if locks.room:
            await self._hall.remember(f"private {room}", f"{locks.guest_list} {_random()}")
        elif locks.hall:
            await self.close_hall(closed=True)

    def _token(self, room: str, locks: Locks) -> str:
        return self._cookies.digest(f"invitation {room} {locks.hall} {locks.room}")[:32]


def _random() -> str:
    return secrets.token_hex(16)
