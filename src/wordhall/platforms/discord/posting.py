"""Sends one post: as the answer to an interaction, in a channel, or as a private message."""

import time
from contextlib import suppress

import discord

from wordhall.api import Act, Closed, Hall, Post, Room, Urgency, User, phrase, view
from wordhall.delivery.backoff import Backoff, Pause
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.discord.access import ChannelAccess
from wordhall.platforms.discord.drafting import Drafter
from wordhall.platforms.discord.interactions import NETWORK_ERRORS, OpenInteraction, OpenInteractions
from wordhall.platforms.discord.render import Draft
from wordhall.platforms.discord.scrolling import Scrolling
from wordhall.platforms.discord.widgets import arguments
from wordhall.platforms.sending import SLOT_SECONDS

_MARK = "⭐"
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _THREAD_ARCHIVED = 10003, 10008, 50083
_MISSING_PERMISSIONS, _TOKEN_EXPIRED = 50013, 50027
_OPENING_TOO_FAST, _UPLOADS_LIMITED = 40003, 400001
_PRIVATE_MESSAGES_CLOSED = (50007, 50278)
_CLOSED_NOTICE_SECONDS = 600
_REOPEN = Backoff(1, 60)


class Poster:
    def __init__(
        self,
        hall: Hall,
        client: discord.Client,
        access: ChannelAccess,
        interactions: OpenInteractions,
        drafter: Drafter,
        scrolling: Scrolling,
    ) -> None:
        self._hall = hall
        self._client = client
        self._access = access
        self._interactions = interactions
        self._drafter = drafter
        self._scrolling = scrolling
        self._opening = Pause(_REOPEN, time.monotonic)
        """The limit on opening private chats is the whole bot's, so all who have none open wait together."""

    async def send(self, post: Post) -> None:
        try:
            await self._send_as_text_if_need_be(post, self._interactions.get(post.cause))
        except NETWORK_ERRORS as error:
            if isinstance(error, discord.HTTPException) and _is_final(error):
                raise Rejected(f"Discord's error {error.code}: {error.text}") from None
            raise Later(f"Discord cannot be reached ({type(error).__name__})") from None

    async def _send_as_text_if_need_be(self, post: Post, interaction: OpenInteraction | None) -> None:
        try:
            await self._send(post, interaction)
        except discord.HTTPException as error:
            if error.code != _UPLOADS_LIMITED or post.room is None:
                raise
            self._access.uploads_limited(post.room)
            await self._send(post, interaction)

    async def _send(self, post: Post, interaction: OpenInteraction | None) -> None:
        if post.act is not Act.SAY:
            await self._delete_or_react(post)
        elif not (interaction and await self._answer(post, interaction)):
            if post.private:
                await self._send_in_private(post, interaction)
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
        try:
            await interaction.answer(post, self._drafter.as_answer(post, interaction))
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
            elif (error.status == 403 and error.code != _UPLOADS_LIMITED) or error.code == _THREAD_ARCHIVED:
                self._access.refused(room)
            else:
                raise
            return False
        return True

    async def _show_as_allowed(self, room: Room, post: Post) -> None:
        """Discord does not say which permission is missing, so plain text is tried before the room is given up."""
        drafts = self._drafter.in_room(post, room)
        try:
            await self._edit_or_send(self._channel(room), post, drafts)
        except discord.Forbidden as error:
            plain = self._drafter.in_room(post, room, plain=True)
            if error.code != _MISSING_PERMISSIONS or plain == drafts:
                raise
            await self._edit_or_send(self._channel(room), post, plain)

    async def _send_in_private(self, post: Post, interaction: OpenInteraction | None) -> None:
        if post.user is None:
            return
        try:
            await self._edit_or_send(await self._open(int(post.user.id)), post, self._drafter.in_private(post))
        except Later:
            if interaction:
                interaction.finished(post)  # or it would show "thinking" for as long as this waits
            raise
        except discord.HTTPException as error:
            if error.code not in _PRIVATE_MESSAGES_CLOSED:
                raise
            await self._say_that_it_is_closed(post, post.user)

    async def _open(self, user: int) -> discord.PartialMessageable:
        chat: discord.abc.Snowflake | None = discord.utils.get(self._client.private_channels, recipient__id=user)
        if chat is None and not self._opening.left:
            try:
                chat = await self._client.create_dm(discord.Object(user))
                self._opening.reset()
            except discord.HTTPException as error:
                if error.code != _OPENING_TOO_FAST:
                    raise
                self._opening.begin()
        if chat is None:
            raise Later("private chats are being opened too fast")
        return self._client.get_partial_messageable(chat.id)

    async def _say_that_it_is_closed(self, post: Post, user: User) -> None:
        key = f"closed {user.id}"
        if post.urgency is not Urgency.REMINDER and not await self._hall.recall(key):
            notice = phrase(
                "{player}: I can't message you in private. "
                "Use the buttons or /guess here, and only you will see your words.",
                player=user.name,
            )
            shown = view(self._hall.translate(notice, post.language))
            await self._send_in_room(Post(post.id, post.connection, post.room, view=shown))
            await self._hall.remember(key, "told", keep=_CLOSED_NOTICE_SECONDS)

    async def _edit_or_send(self, channel: discord.PartialMessageable, post: Post, drafts: list[Draft]) -> None:
        """Edit the slot's message if it is still there and in sight. Otherwise a new one takes its place."""
        key = f"slot {channel.id} {post.slot}" if post.slot and len(drafts) == 1 else None
        known = await self._hall.recall(key) if key else None
        old = channel.get_partial_message(int(known)) if known else None
        if old and (post.quiet or self._scrolling.is_in_sight(channel.id, old.id)):
            try:
                await old.edit(**await arguments(drafts[0], editing=True))
                return
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, _THREAD_ARCHIVED):
                    raise
        for number, draft in enumerate(drafts):
            # With a nonce, Discord shows a message once even if it is sent again after a failure.
            sent = await channel.send(nonce=f"{post.id}-{number}", **await arguments(draft))
            if key:
                self._scrolling.follow(sent)
                await self._hall.remember(key, str(sent.id), keep=SLOT_SECONDS)
            if old and old.id != sent.id:  # they are one if a restart has repeated the post
                with suppress(*NETWORK_ERRORS):
                    await old.delete()

    def _channel(self, room: Room) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(room.id), guild_id=int(room.server))


def _is_final(error: discord.HTTPException) -> bool:
    return error.status < 500 and error.status != 429 and error.code != _OPENING_TOO_FAST
