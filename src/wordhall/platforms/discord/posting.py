"""Sends one post: as the answer to an interaction, in a channel, or as a private message."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
import structlog

from wordhall.api import DAY, Act, Closed, Hall, Post, Room, Urgency, phrase, view
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.discord.access import ChannelAccess
from wordhall.platforms.discord.interactions import NETWORK_ERRORS, OpenInteraction, OpenInteractions
from wordhall.platforms.discord.render import Abilities, Draft, render
from wordhall.platforms.discord.widgets import arguments

log = structlog.get_logger()

_MARK = "⭐"
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _THREAD_ARCHIVED = 10003, 10008, 50083
_MISSING_PERMISSIONS, _TOKEN_EXPIRED = 50013, 50027
_PRIVATE_MESSAGES_CLOSED = (50007, 50278, 40003)
_CLOSED_NOTICE_SECONDS = 600


class Poster:
    def __init__(
        self, hall: Hall, client: discord.Client, access: ChannelAccess, interactions: OpenInteractions
    ) -> None:
        self._hall = hall
        self._client = client
        self._access = access
        self._interactions = interactions

    async def send(self, post: Post) -> None:
        try:
            await self._send(post, self._interactions.get(post.cause))
        except NETWORK_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
                raise Rejected(f"Discord's error {error.code}: {error.text}") from None
            raise Later(f"Discord cannot be reached ({type(error).__name__})") from None
        except Exception:
            log.exception("A post could not be sent", to=post.target)

    async def _send(self, post: Post, interaction: OpenInteraction | None) -> None:
        if post.act is not Act.SAY:
            await self._delete_or_react(post)
        elif not (interaction and await self._answer(post, interaction)):
            if post.private:
                await self._send_in_private(post)
            elif not await self._send_in_room(post) and interaction:
                # The channel has just refused the bot, but answering an interaction needs no permission.
                await self._answer(post, interaction)

    async def _delete_or_react(self, post: Post) -> None:
        if not (post.room and post.cause and post.cause.isdigit()):
            return
        may = self._access.permissions(post.room)
        message = self._channel(post.room).get_partial_message(int(post.cause))
        with suppress(discord.Forbidden, discord.NotFound):
            if post.act is Act.CONCEAL and may.manage_messages:
                await message.delete()
            elif post.act is Act.MARK and may.add_reactions and may.read_message_history:
                await message.add_reaction(_MARK)

    async def _answer(self, post: Post, interaction: OpenInteraction) -> bool:
        """Whether the post went out as an answer to the interaction."""
        can_send = post.private or post.room is None or self._access.can_send(post.room)
        if not await interaction.takes(post, can_send=can_send):
            return False
        reads_chat = post.private or self._client.intents.message_content
        try:
            for draft in self._render(post, Abilities(reads_chat=reads_chat)):
                await interaction.answer(draft)
        except discord.HTTPException as error:
            if error.status != 404 and error.code != _TOKEN_EXPIRED:
                raise
            return False
        return True

    async def _send_in_room(self, post: Post) -> bool:
        """Whether the room took it."""
        room = post.room
        if room is None or not self._access.can_send(room):
            return False
        try:
            await self._show_as_allowed(room, post)
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_CHANNEL:
                self._hall.submit(Closed(room.server, room.id))
            elif error.status == 403 or error.code == _THREAD_ARCHIVED:
                self._access.refused(room)
            else:
                raise
            return False
        return True

    async def _show_as_allowed(self, room: Room, post: Post) -> None:
        """Discord does not say which permission is missing, so plain text is tried before the room is given up."""
        can = self._access.abilities(room)
        drafts = self._render(post, can)
        try:
            await self._edit_or_send(self._channel(room), post, drafts)
        except discord.Forbidden as error:
            plain = self._render(post, replace(can, embeds=False, files=False))
            if error.code != _MISSING_PERMISSIONS or plain == drafts:
                raise
            await self._edit_or_send(self._channel(room), post, plain)

    async def _send_in_private(self, post: Post) -> None:
        if post.user is None:
            return
        try:
            channel = await self._client.create_dm(discord.Object(int(post.user.id)))
            await self._edit_or_send(
                self._client.get_partial_messageable(channel.id), post, self._render(post, Abilities())
            )
        except discord.HTTPException as error:
            if error.code not in _PRIVATE_MESSAGES_CLOSED:
                raise
            key = f"closed {post.user.id}"
            if post.urgency is not Urgency.REMINDER and not await self._hall.recall(key):
                notice = phrase(
                    "{player}: I can't message you in private. "
                    "Use the buttons or /guess here, and only you will see your words.",
                    player=post.user.name,
                )
                shown = view(self._hall.translate(notice, post.language))
                await self._send_in_room(Post(post.id, post.connection, post.room, view=shown))
                await self._hall.remember(key, "told", keep=_CLOSED_NOTICE_SECONDS)

    async def _edit_or_send(self, channel: discord.PartialMessageable, post: Post, drafts: list[Draft]) -> None:
        """Edit the slot's message if it is still there, and otherwise send."""
        key = f"slot {channel.id} {post.slot}" if post.slot and len(drafts) == 1 else None
        if key and (known := await self._hall.recall(key)):
            try:
                await channel.get_partial_message(int(known)).edit(**await arguments(drafts[0], editing=True))
                return
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, _THREAD_ARCHIVED):
                    raise
        for number, draft in enumerate(drafts):
            # With a nonce, Discord shows a message once even if it is sent again after a failure.
            sent = await channel.send(nonce=f"{post.id}-{number}", **await arguments(draft))
            if key:
                await self._hall.remember(key, str(sent.id), keep=2 * DAY)

    def _render(self, post: Post, can: Abilities) -> list[Draft]:
        return render(post.view, can, partial(self._hall.translate, language=post.language))

    def _channel(self, room: Room) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(room.id), guild_id=int(room.server))
