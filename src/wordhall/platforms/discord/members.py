"""Whether a member may be in a room. Without the privileged members intent, Discord has to be asked."""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from contextlib import suppress
from typing import TypeVar

import discord
import structlog

from wordhall.api import Clock, Room
from wordhall.delivery.recent import RecentAnswers
from wordhall.platforms.discord.interactions import NETWORK_ERRORS
from wordhall.platforms.membership import FRESH_SECONDS, look_up

log = structlog.get_logger()

T = TypeVar("T")


class Members:
    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client = client
        self._answers = RecentAnswers(clock)

    async def may_enter(self, user: int, rooms: Iterable[Room]) -> dict[Room, bool | None]:
        """None for a room about which Discord would not say."""
        return {room: await self._verdict(user, room) for room in rooms}

    def forget(self, server: int, user: int) -> None:
        self._answers.forget(("member", server, user))

    async def _verdict(self, user: int, room: Room) -> bool | None:
        try:
            return await self._can_see(user, int(room.server), int(room.id))
        except NETWORK_ERRORS as error:
            log.warning("A member's permissions could not be read", channel=room.name, why=type(error).__name__)
            return None

    async def _can_see(self, user: int, server: int, channel_id: int) -> bool:
        # Private messages reach shard 0 only, whose process may not have this server in its cache.
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable:
            guild = await self._ask(server, lambda: self._client.fetch_guild(server, with_counts=False))
        if guild is None:
            return False
        member = await self._ask(("member", server, user), lambda: guild.fetch_member(user))
        if member is None or member.is_timed_out():
            return False
        channel = await self._channel(guild, channel_id)
        thread = channel if isinstance(channel, discord.Thread) else None
        if thread:
            channel = await self._channel(guild, thread.parent_id)
        if channel is None or not (may := channel.permissions_for(member)).view_channel:
            return False
        if thread and thread.is_private() and not may.manage_threads:
            return await self._ask(("invited", thread.id, user), lambda: thread.fetch_member(user)) is not None
        return True

    async def _channel(self, guild: discord.Guild, channel: int) -> discord.abc.GuildChannel | discord.Thread | None:
        return guild.get_channel_or_thread(channel) or await self._ask(
            ("channel", channel), lambda: guild.fetch_channel(channel)
        )

    async def _ask(self, key: Hashable, fetch: Callable[[], Awaitable[T]]) -> T | None:
        """None if there is no such thing."""

        async def found() -> T | None:
            with suppress(discord.NotFound):
                return await fetch()
            return None

        return await look_up(self._answers, key, FRESH_SECONDS, found)
