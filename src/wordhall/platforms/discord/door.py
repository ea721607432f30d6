"""Passes messages on to the engine, a private one with the rooms that its author may be in."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace
from weakref import WeakValueDictionary

from wordhall.api import Barred, Hall, Message, Outcome, User
from wordhall.platforms.discord.members import Members
from wordhall.platforms.membership import open_rooms


class Door:
    def __init__(self, hall: Hall, members: Members) -> None:
        self._hall = hall
        self._members = members
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """One for each user, to keep their messages in order while Discord is being asked."""

    async def submit(self, message: Message) -> Awaitable[Outcome]:
        """Returns once the message is in the engine's queue."""
        async with self._queue_of(message.author):
            if message.room is None:
                rooms = await self._hall.rooms_of(message.author)
                verdicts = await self._members.may_enter(int(message.author.id), rooms)
                message = replace(message, may_enter=open_rooms(verdicts))
            return self._hall.submit(message)

    async def banned(self, user: User, server: int) -> None:
        async with self._queue_of(user):
            self._members.forget(server, int(user.id))
            self._hall.submit(Barred(user, str(server)))

    async def reconsider(self, user: User, server: int) -> None:
        """Staff have done something to a member, which may have shut them out of their games."""
        async with self._queue_of(user):
            self._members.forget(server, int(user.id))
            rooms = [room for room in await self._hall.rooms_of(user) if room.server == str(server)]
            for room, may in (await self._members.may_enter(int(user.id), rooms)).items():
                if may is False:
                    self._hall.submit(Barred(user, room.server, room.id))

    def _queue_of(self, user: User) -> asyncio.Lock:
        return self._queues.setdefault(user.id, asyncio.Lock())
