"""Sends one post: a message, an edit, a deletion or a reaction."""

import asyncio
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import replace
from typing import Any

from telegram import Bot, CopyTextButton, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError

from wordhall.api import Act, Button, Closed, Hall, Post, Room
from wordhall.delivery.buttons import short_id
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms import picture
from wordhall.platforms.sending import SLOT_SECONDS
from wordhall.platforms.telegram.api import later, reason
from wordhall.platforms.telegram.groups import Groups
from wordhall.platforms.telegram.ids import GENERAL
from wordhall.platforms.telegram.outbox import Outbox, chat_key
from wordhall.platforms.telegram.render import Draft, render

_MARK = "👍"
"""Bots have a fixed choice of reactions."""
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_IN_SIGHT = 8
"""A board with so many messages below it is posted anew."""
_LONGEST_DATA, _LONGEST_COPY, _MOST_BUTTONS, _IN_A_ROW = 64, 256, 30, 3
_SHUT_OUT = ("chat not found", "not enough rights", "have no rights", "chat_write_forbidden", "chat_restricted")


class Poster:
    def __init__(self, hall: Hall, bot: Bot, groups: Groups, outbox: Outbox) -> None:
        self._hall = hall
        self._bot = bot
        self._groups = groups
        self._outbox = outbox
        self._latest: dict[tuple[int, int | None], deque[int]] = defaultdict(lambda: deque(maxlen=2 * _IN_SIGHT))
        """The ids of more messages than fill a screen, since some will be deleted."""

    def saw(self, chat: int, topic: int | None, message: int) -> None:
        self._latest[chat, topic].append(message)

    async def send(self, post: Post) -> None:
        try:
            await (self._say(post) if post.act is Act.SAY else self._delete_or_react(post))
        except ChatMigrated as error:
            await self._groups.moved(int(chat_key(post)), error.new_chat_id)
            raise Later("the group has become a supergroup") from None
        except (Forbidden, BadRequest) as error:
            await self._refused(post, error)
        except TelegramError as error:
            raise later(self._bot, error, self._hall.clock.now()) from None

    async def _refused(self, post: Post, error: TelegramError) -> None:
        why, room = reason(self._bot, error), post.room
        shut_out = isinstance(error, Forbidden) or _says(error, *_SHUT_OUT)
        if post.private and shut_out:
            self._outbox.cannot_reach(post)
            raise Later("they have not started the bot, or have blocked it") from None
        if room and shut_out:
            await self._groups.paused.pause(room.server, why=why)
        elif room and _says(error, "topic_closed"):
            await self._groups.paused.pause(room.server, room.id, why=why)
        elif room and _says(error, "thread not found", "topic_deleted"):
            self._hall.submit(Closed(room.server, room.id))
        else:
            raise Rejected(why) from None

    async def _delete_or_react(self, post: Post) -> None:
        chat, _, message = (post.cause or "").partition(":")
        if not (message.isdigit() and post.room):
            return
        # The library takes a server that lacks a method for one that refuses the token.
        with suppress(BadRequest, Forbidden, ChatMigrated, InvalidToken):
            if post.act is Act.CONCEAL:
                await self._bot.delete_message(int(chat), int(message))
                with suppress(ValueError):
                    self._latest[int(chat), _topic_of(post.room)].remove(int(message))
            elif post.act is Act.MARK:
                await self._bot.set_message_reaction(int(chat), int(message), _MARK)

    async def _say(self, post: Post) -> None:
        if post.private and chat_key(post).isdigit() and not self._outbox.is_unreachable(post):
            chat, topic = int(chat_key(post)), None
        elif not post.private and post.room and self._groups.paused.serves(post.room):
            chat, topic = self._groups.chat_of(post.room.server), _topic_of(post.room)
        else:
            return
        drafts = render(post.view, self._hall.commands)
        if post.slot and len(drafts) == 1 and not drafts[0].grid:
            await self._revise(chat, topic, post, drafts[0])
            return
        sent = self._outbox.parts_sent
        for draft in drafts[sent.setdefault(post.id, 0) :]:
            await self._send_new(chat, topic, post, draft)
            sent[post.id] += 1

    async def _revise(self, chat: int, topic: int | None, post: Post, draft: Draft) -> None:
        """Edit the slot's message if it is still there and in sight. Otherwise a new one takes its place."""
        key, latest = f"slot {chat} {topic} {post.slot}", self._latest[chat, topic]
        old = int(await self._hall.recall(key) or 0)
        if old and (post.quiet or sum(message > old for message in latest) < _IN_SIGHT):
            try:
                manner = await self._prepare(post, draft)
                await self._bot.edit_message_text(draft.html, chat, old, link_preview_options=_NO_PREVIEW, **manner)
                return
            except BadRequest as error:
                if _says(error, "not modified"):
                    return
                if not _says(error, "to edit not found", "can't be edited", "message_id_invalid"):
                    raise
        await self._hall.remember(key, str(await self._send_new(chat, topic, post, draft)), keep=SLOT_SECONDS)
        if old:
            with suppress(TelegramError):
                await self._bot.delete_message(chat, old)

    async def _send_new(self, chat: int, topic: int | None, post: Post, draft: Draft) -> int:
        manner = await self._prepare(post, draft)
        manner["message_thread_id"] = topic
        if draft.grid:
            png = await asyncio.to_thread(picture.draw, draft.grid)
            try:
                sent = await self._bot.send_photo(chat, png, draft.html, filename="board.png", **manner)
            except (BadRequest, InvalidToken):  # a group may allow text and no photos
                as_text = draft.html or render((draft.grid,), ())[0].html
                return await self._send_new(chat, topic, post, replace(draft, html=as_text, grid=None))
        else:
            sent = await self._bot.send_message(chat, draft.html, link_preview_options=_NO_PREVIEW, **manner)
        self.saw(chat, topic, sent.message_id)
        return sent.message_id

    async def _prepare(self, post: Post, draft: Draft) -> dict[str, Any]:
        """Wait for the message's turn, and return the arguments that every way of sending it takes."""
        if self._outbox.is_spent(post):
            raise Later("the group has had its messages for this minute")
        await asyncio.sleep(self._outbox.spend(post))
        keys = [await self._key(button) for button in list(dict.fromkeys(draft.buttons))[:_MOST_BUTTONS]]
        rows = [keys[first : first + _IN_A_ROW] for first in range(0, len(keys), _IN_A_ROW)]
        return {"parse_mode": "HTML", "reply_markup": InlineKeyboardMarkup(rows) if rows else None}

    async def _key(self, button: Button) -> InlineKeyboardButton:
        if 0 < len(button.copy) <= _LONGEST_COPY:
            return InlineKeyboardButton(button.label, copy_text=CopyTextButton(button.copy))
        return InlineKeyboardButton(button.label, callback_data=await short_id(button, _LONGEST_DATA, self._hall))


def _topic_of(room: Room) -> int | None:
    """Telegram refuses the General topic's id."""
    return None if room.id == GENERAL else int(room.id)


def _says(error: TelegramError, *phrases: str) -> bool:
    """Telegram tells its refusals apart only by their words."""
    return any(words in error.message.lower() for words in phrases)
