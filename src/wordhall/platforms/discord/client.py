"""The discord.py client: gateway events in, the engine's events out."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
import structlog

from wordhall.api import Autostart, Closed, Hall, User, phrase
from wordhall.delivery.buttons import read_button_id
from wordhall.delivery.sender import Sender
from wordhall.platforms.discord.access import ChannelAccess
from wordhall.platforms.discord.choices import Choices
from wordhall.platforms.discord.door import Door
from wordhall.platforms.discord.drafting import Drafter
from wordhall.platforms.discord.hearing import Hearing, is_within_reach, room_of, user_of
from wordhall.platforms.discord.interactions import NETWORK_ERRORS, OpenInteraction, OpenInteractions
from wordhall.platforms.discord.members import Members
from wordhall.platforms.discord.options import DiscordOptions
from wordhall.platforms.discord.outages import Outages
from wordhall.platforms.discord.posting import Poster
from wordhall.platforms.discord.rewards import Rewards
from wordhall.platforms.discord.scrolling import Scrolling
from wordhall.platforms.discord.setup import Setup
from wordhall.platforms.discord.setup_pages import SETUP_CONTROL
from wordhall.platforms.discord.slash import SlashCommands
from wordhall.platforms.discord.widgets import modal
from wordhall.platforms.sending import surviving_faults

log = structlog.get_logger()

_DONE_TO_A_MEMBER = (
    discord.AuditLogAction.kick,
    discord.AuditLogAction.member_update,
    discord.AuditLogAction.member_role_update,
    discord.AuditLogAction.automod_timeout_member,
)


class Client(discord.AutoShardedClient):
    def __init__(
        self,
        hall: Hall,
        options: DiscordOptions,
        sender: Sender,
        interactions: OpenInteractions,
        choices: Choices,
        *,
        reads_chat: bool,
    ) -> None:
        shards: dict[str, Any] = {"shard_count": options.shard_count, "shard_ids": list(options.shard_ids) or None}
        super().__init__(
            intents=discord.Intents(guilds=True, moderation=True, messages=True, message_content=reads_chat),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
        )
        self._hall = hall
        self._options = options
        self._sender = sender
        self._tasks: list[asyncio.Task[None]] = []
        self._choices = choices
        self._scrolling = Scrolling()
        self._interactions = interactions
        self._slash = SlashCommands(hall.commands, hall.games)
        self._hearing = Hearing(hall, choices, self._slash)
        self.members = Members(self, hall.clock)
        self._door = Door(hall, self.members)
        self.access = ChannelAccess(hall, self)
        self.outages = Outages(hall, self)
        self.rewards = Rewards(hall, self, choices)

    def start_sending(self) -> None:
        """Posts and reward roles go out from when the client is ready until it closes."""

        async def once_ready(work: Callable[[], Awaitable[None]]) -> None:
            await self.wait_until_ready()
            await work()

        drafter = Drafter(self._hall, self, self.access, self._choices, self._slash)
        poster = Poster(self._hall, self, self.access, self._interactions, drafter, self._scrolling)
        jobs = partial(self._sender.run, surviving_faults(poster.send)), self.rewards.run
        self._tasks = [asyncio.create_task(once_ready(job)) for job in jobs]

    async def on_ready(self) -> None:
        log.info("online", connection=self._hall.connection, name=str(self.user), servers=len(self.guilds))
        self.outages.resume()
        for guild in self.guilds:
            self._autostart(guild)

    async def setup_hook(self) -> None:
        if self.application_id and 0 in (self._options.shard_ids or [0]):
            commands: Any = await asyncio.to_thread(self._slash.payload, self._hall)
            try:
                await self.http.bulk_upsert_global_commands(self.application_id, commands)
            except discord.HTTPException as error:
                log.warning("The slash commands could not be registered", why=error.text)

    async def on_message(self, said: discord.Message) -> None:
        self._scrolling.said(said)
        if isinstance(said.author, discord.Member):
            self.rewards.saw(said.author)
        if said.guild:
            self.access.reconsider(said.guild.id, changed=False)
        if self.user and (message := self._hearing.message(said, self.user.id)):
            await self._door.submit(message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._scrolling.deleted(event.channel_id, event.message_id)

    async def on_interaction(self, event: discord.Interaction) -> None:
        if isinstance(event.user, discord.Member):
            self.rewards.saw(event.user)
        try:
            await self._answer(event)
        except NETWORK_ERRORS as error:
            log.warning("An interaction could not be answered", why=type(error).__name__)

    async def _answer(self, event: discord.Interaction) -> None:
        translate, data = self._hall.translate, dict(event.data or {})
        custom_id = str(data.get("custom_id", ""))
        button = read_button_id(custom_id) if event.type is discord.InteractionType.component else None
        is_setup = custom_id.startswith(SETUP_CONTROL) or self._slash.opens_setup(data)
        in_a_server = isinstance(event.user, discord.Member)
        if not is_within_reach(event) or (is_setup and not in_a_server):
            refusal = phrase("That doesn't work here. Use it in a server that I'm in.")
            await event.response.send_message(translate(refusal), ephemeral=True)
        elif is_setup and isinstance(event.user, discord.Member):
            await Setup(self._hall, self._choices, self.rewards, event, event.user).answer()
        elif button and button.game:
            title = next((game.title for game in self._hall.games if game.name == button.game), "Wordhall")
            await event.response.send_modal(modal(translate(title), translate(phrase("Your guess")), custom_id))
        elif message := self._hearing.interaction(event):
            interaction = self._interactions[message.id] = OpenInteraction(self._hall, event, message)
            try:
                outcome = await self._door.submit(message)
                await interaction.close(await outcome)
            finally:
                del self._interactions[message.id]
        else:
            await event.response.send_message(translate(phrase("That no longer works. Try /help.")), ephemeral=True)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        log.exception("A Discord event could not be handled", handler=event_method)

    # Members

    async def on_member_ban(self, guild: discord.Guild, user: discord.User | discord.Member) -> None:
        await self._door.banned(user_of(user), guild.id)

    async def on_audit_log_entry_create(self, entry: discord.AuditLogEntry) -> None:
        """Without the members intent, this is the only news of a kick, a timeout or a lost role."""
        if entry.action in _DONE_TO_A_MEMBER and entry.target and entry.target.id:
            await self._door.reconsider(_nameless(entry.target.id), entry.guild.id)

    # Shards

    async def on_shard_disconnect(self, shard: int) -> None:
        if not self.is_closed():
            self.outages.shard_lost(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.outages.shard_back(shard)

    on_shard_ready = on_shard_resumed

    async def close(self) -> None:
        self.outages.close()
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)
        await super().close()

    # Servers and channels

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.outages.server_lost(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.outages.server_back(guild)
        if self.is_ready():
            self._autostart(guild)

    on_guild_join = on_guild_available

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._closed(guild.id, None)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._closed(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._closed(event.guild_id, event.thread_id)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        self.access.reconsider(after.guild.id, changed=True)
        old, new = _sight_by_member(before), _sight_by_member(after)
        for member in {member for member, _ in old.items() ^ new.items()}:
            await self._door.reconsider(_nameless(member), after.guild.id)

    async def on_guild_role_update(self, before: object, after: discord.Role | discord.Member | discord.Thread) -> None:
        self.access.reconsider(after.guild.id, changed=True)

    on_member_update = on_thread_update = on_guild_role_update

    def _closed(self, server: int, channel: int | None) -> None:
        self.access.forget(server, channel)
        self._hall.submit(Closed(str(server), None if channel is None else str(channel)))

    def _autostart(self, guild: discord.Guild) -> None:
        for game, channels in self._options.autostart.items():
            for channel in filter(None, map(guild.get_channel_or_thread, channels)):
                self._hall.submit(Autostart(room_of(self._hall, guild.id, channel.id, channel, guild), game))


def _nameless(user: int | str) -> User:
    return User(str(user), str(user))


def _sight_by_member(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """View Channel, for each member who is given or denied it by name."""
    return {
        target.id: overwrite.view_channel
        for target, overwrite in channel.overwrites.items()
        if overwrite.view_channel is not None and channel.guild.get_role(target.id) is None
    }
