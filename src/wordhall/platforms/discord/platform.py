"""The Discord platform: one client after another, and the posts that wait between them."""

import asyncio
import json
from collections.abc import Hashable
from typing import NoReturn

import discord
import structlog
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from wordhall.api import Act, Clearance, Hall, Offline, Platform, PlatformError, Post, Room, Urgency, User
from wordhall.delivery.backoff import Backoff, stay_connected
from wordhall.delivery.errors import Later
from wordhall.delivery.lanes import fair_lane, fair_urgency
from wordhall.delivery.sender import Sender
from wordhall.platforms.discord.choices import Choices
from wordhall.platforms.discord.client import Client
from wordhall.platforms.discord.interactions import NETWORK_ERRORS, OpenInteractions
from wordhall.platforms.discord.options import DiscordOptions

log = structlog.get_logger()

_FREE_STARTS, _HOUR = 10, 3600
_START_PAUSE = 120
"""Seconds for each shard, once the bot has started too often in an hour: 1,000 logins in a day reset its token."""
_RECONNECT, _RESEND = Backoff(15, 15), Backoff(1, 60)
_NO_INTENT = (
    "Discord does not let the bot read plain chat. To allow it, turn on Message Content Intent under Bot in the "
    "developer portal, and restart. Until then, slash commands, mentions and private messages work."
)
_FATAL_CLOSES = {
    4004: "Discord refused the token: reset it in the developer portal, and put the new one in token",
    4010: "Discord refused the shards: check shard_ids and shard_count",
    4011: "Discord wants more shards: raise shard_count, or leave it out",
}


class DiscordPlatform(Platform):
    def __init__(self, hall: Hall, options: DiscordOptions) -> None:
        super().__init__(hall)
        self._options = options
        self.shards = sorted(set(options.shard_ids))
        self._interactions: OpenInteractions = {}
        self._answers: set[int] = set()
        """The waiting posts that are to answer an interaction."""
        self._choices = Choices(hall, options.masters)
        self._sender = Sender(
            hall, _RESEND, lane=self._lane, route=self._route, urgency=fair_urgency, on_done=self._finished
        )
        self._reads_chat = True
        self.client: Client | None = None
        # discord.py has no other way to be pointed elsewhere, which is why its version is bounded.
        Route.BASE = options.api_url
        if options.gateway_url:
            DiscordWebSocket.DEFAULT_GATEWAY = URL(options.gateway_url)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

    def deliver(self, post: Post) -> None:
        if interaction := self._interactions.get(post.cause):
            interaction.expect(post)
            if post.act is Act.SAY and interaction.fits(post):
                self._answers.add(post.id)
        if self.client and post.room and post.urgency is Urgency.RESULT:
            self.client.rewards.nudge(int(post.room.server))
        self._sender.add(post)

    def _lane(self, post: Post) -> Hashable:
        return post.cause if post.id in self._answers else (fair_lane(post), post.act)

    def _route(self, post: Post) -> Hashable:
        """As Discord limits them: an interaction's answers, or a deletion, do not wait for the channel's messages."""
        return post.cause if post.id in self._answers else (post.target, post.act)

    def _finished(self, post: Post) -> None:
        self._answers.discard(post.id)
        if interaction := self._interactions.get(post.cause):
            interaction.finished(post)

    def serves(self, room: Room) -> bool:
        client = self.client
        return client is not None and client.access.serves(room) and not client.outages.pauses(int(room.server))

    async def clearance(self, user: User, room: Room) -> Clearance:
        verdicts = await self.client.members.may_enter(int(user.id), [room]) if self.client else {}
        return Clearance(verdicts.get(room))

    def is_master(self, user: User) -> bool:
        return user.id in map(str, self._options.masters)

    def make_client(self) -> Client:
        self.client = Client(
            self.hall, self._options, self._sender, self._interactions, self._choices, reads_chat=self._reads_chat
        )
        return self.client

    async def run(self) -> None:
        await self._choices.load()
        await stay_connected(self._attempt, _RECONNECT, connection=self.hall.connection)

    async def _attempt(self) -> NoReturn:
        """Stay connected for as long as possible. Raises `Later` with the reason, unless the operator has to act."""
        why = "the client closed"
        try:
            try:
                await self._connect()
            except discord.PrivilegedIntentsRequired:
                self._reads_chat = False
                log.warning(_NO_INTENT)
                await self._connect()
        except discord.LoginFailure:
            raise PlatformError(_FATAL_CLOSES[4004]) from None
        except (*NETWORK_ERRORS, discord.ConnectionClosed, discord.GatewayNotFound) as error:
            if isinstance(error, discord.ConnectionClosed) and error.code in _FATAL_CLOSES:
                raise PlatformError(_FATAL_CLOSES[error.code]) from None
            why = str(error)
        self.hall.submit(Offline())
        raise Later(why)

    async def _connect(self) -> None:
        async with self.make_client() as client:
            await client.login(self._options.token.get_secret_value())
            if self._options.gateway_url and client.shard_count is None:
                # Left to choose the number of shards, discord.py would also take the gateway from the API.
                client.shard_count = (await client.http.get_bot_gateway())[0]
            await self._pace_starts()
            client.start_sending()
            await client.connect()

    async def _pace_starts(self) -> None:
        """Wait if the bot has logged in too often. The count is stored, so it also covers a bot that keeps crashing."""
        key, now = f"starts {self._options.shard_ids}", self.hall.clock.now()
        starts = [start for start in json.loads(await self.hall.recall(key) or "[]") if 0 <= now - start < _HOUR]
        await self.hall.remember(key, json.dumps([*starts, now]), keep=_HOUR)
        if len(starts) >= _FREE_STARTS:
            pause = _START_PAUSE * (self._options.shard_count or 1)
            log.warning("The bot has started often in the last hour, so it waits to log in", seconds=pause)
            await asyncio.sleep(pause)
