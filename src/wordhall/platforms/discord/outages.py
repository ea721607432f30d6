"""Which games must wait for a lost shard, or for a server that Discord cannot serve."""

import asyncio

import discord

from wordhall.api import Hall, Offline, Online, PrivateMessages, Rejoined

GRACE_SECONDS = 10.0
"""Discord asks for a reconnect now and then, and replays what was missed. So short a gap is not downtime."""
_PRIVATE_SHARD = 0
"""It carries the private messages of all servers, so the games that hear those wait for it too."""


class Outages:
    def __init__(self, hall: Hall, client: discord.AutoShardedClient) -> None:
        self._hall = hall
        self._client = client
        self._lost: dict[int, asyncio.TimerHandle] = {}
        self._down: set[int] = set()
        """The lost shards whose grace has run out."""
        self._paused_at: dict[int, float | None] = {}
        self._resuming: set[int] = set()

    def pauses(self, server: int) -> bool:
        # The engine's thread calls this. `_rejoin` marks a server as resuming before it unpauses it, so ask in reverse.
        return server in self._paused_at or server in self._resuming

    def shard_lost(self, shard: int) -> None:
        if shard not in self._lost:
            self._lost[shard] = asyncio.get_running_loop().call_later(GRACE_SECONDS, self._give_up_on, shard)

    def shard_back(self, shard: int) -> None:
        if timer := self._lost.pop(shard, None):
            timer.cancel()
            self._down.discard(shard)
            self.resume()

    def server_lost(self, server: int) -> None:
        self._paused_at.setdefault(server, self._hall.clock.now())

    def server_back(self, guild: discord.Guild) -> None:
        if self._client.is_ready() and guild.shard_id not in self._lost:
            self._paused_at.setdefault(guild.id, None)
            self.resume()

    def resume(self) -> None:
        """Resume the games of every paused server that can be reached again."""
        if self._is_offline():
            return
        self._hall.submit(Online())
        self._hall.submit(PrivateMessages(work=_PRIVATE_SHARD not in self._down))
        for server in list(self._paused_at):
            guild = self._client.get_guild(server)
            if guild and not guild.unavailable and guild.shard_id not in self._lost:
                self._rejoin(server)

    def close(self) -> None:
        for timer in self._lost.values():
            timer.cancel()

    def _rejoin(self, server: int) -> None:
        """Keep the server's clocks stopped until its games have moved their deadlines, or the old ones would fire."""
        self._resuming.add(server)
        resumed = self._hall.submit(Rejoined(str(server), since=self._paused_at.pop(server)))
        asyncio.ensure_future(resumed).add_done_callback(lambda _: self._resuming.discard(server))

    def _give_up_on(self, shard: int) -> None:
        self._down.add(shard)
        if self._is_offline():
            self._hall.submit(Offline())
        elif shard == _PRIVATE_SHARD:
            self._hall.submit(PrivateMessages(work=False))
        for guild in self._client.guilds:
            if guild.shard_id == shard:
                self.server_lost(guild.id)

    def _is_offline(self) -> bool:
        return self._down >= self._client.shards.keys()
