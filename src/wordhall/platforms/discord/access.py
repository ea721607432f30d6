"""Where the bot can post, going by its cache and by what Discord has refused."""

import discord
import structlog

from wordhall.api import Hall, Rejoined, Room

log = structlog.get_logger()

_RETRY_SECONDS, _UPLOAD_RETRY_SECONDS = 60, 3600


class ChannelAccess:
    def __init__(self, hall: Hall, client: discord.Client) -> None:
        self._hall = hall
        self._client = client
        self._refused_at: dict[Room, float] = {}
        self._uploads_limited_at: dict[str, float] = {}

    def permissions(self, room: Room) -> discord.Permissions:
        """A channel that is not cached may be another shard's, or an archived thread. It is worth a try."""
        guild = self._client.get_guild(int(room.server))
        channel = guild and guild.get_channel_or_thread(int(room.id))
        if not (guild and guild.me and channel) or (isinstance(channel, discord.Thread) and not channel.parent):
            return discord.Permissions.all()
        return channel.permissions_for(guild.me)

    def can_upload(self, room: Room) -> bool:
        since = self._uploads_limited_at.get(room.server)
        return since is None or not 0 <= self._hall.clock.now() - since < _UPLOAD_RETRY_SECONDS

    def uploads_limited(self, room: Room) -> None:
        log.warning("Discord has limited uploads in a server, so its boards are text for now", server=room.server_name)
        self._uploads_limited_at[room.server] = self._hall.clock.now()

    def can_send(self, room: Room) -> bool:
        if room not in self._refused_at and not self._is_allowed(room):
            self.refused(room)
        return room not in self._refused_at

    def serves(self, room: Room) -> bool:
        guild = self._client.get_guild(int(room.server))
        return guild is not None and not guild.unavailable and room not in self._refused_at

    def refused(self, room: Room) -> None:
        log.warning("cannot post in a channel; its games are paused", channel=room.name, server=room.server_name)
        self._refused_at[room] = self._hall.clock.now()

    def forget(self, server: int, channel: int | None) -> None:
        for room in self._refused_in(server):
            if channel in (None, int(room.id)):
                del self._refused_at[room]

    def reconsider(self, server: int, *, changed: bool) -> None:
        """Try refused channels again: after a change of permissions, or now and then if people are talking."""
        for room in self._refused_in(server):
            since = self._refused_at[room]
            if (changed or self._hall.clock.now() - since >= _RETRY_SECONDS) and self._is_allowed(room):
                del self._refused_at[room]
                self._hall.submit(Rejoined(room.server, room.id, since))

    def _refused_in(self, server: int) -> list[Room]:
        return [room for room in self._refused_at if room.server == str(server)]

    def _is_allowed(self, room: Room) -> bool:
        return lets_post(self.permissions(room), self._client.get_channel(int(room.id)))


def lets_post(may: discord.Permissions, channel: object) -> bool:
    in_threads = isinstance(channel, discord.Thread | discord.ForumChannel)
    return may.view_channel and (may.send_messages_in_threads if in_threads else may.send_messages)
