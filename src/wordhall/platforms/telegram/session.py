"""One signed-in spell: polls for updates, follows the groups and their members, and sends."""

import asyncio
from typing import NoReturn

import structlog
import telegram
from telegram import Bot, Chat, ChatMemberUpdated, Update
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from wordhall.api import DAY, Autostart, Barred, Event, Hall, Online, Room
from wordhall.platforms.sending import surviving_faults
from wordhall.platforms.telegram.api import reason
from wordhall.platforms.telegram.groups import Groups
from wordhall.platforms.telegram.hearing import Hearing, user_of
from wordhall.platforms.telegram.ids import GENERAL
from wordhall.platforms.telegram.members import Members, may_write
from wordhall.platforms.telegram.menu import publish_menu
from wordhall.platforms.telegram.options import TelegramOptions
from wordhall.platforms.telegram.outbox import Outbox
from wordhall.platforms.telegram.posting import Poster

log = structlog.get_logger()

_KINDS = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER, Update.CHAT_MEMBER)
"""No edits and no posts in channels."""
_POLL_SECONDS = 25
IDLE_PAUSE = 0.1
"""After an empty answer, or a server that does not hold the request open would be asked without end."""


class Session:
    def __init__(self, hall: Hall, bot: Bot, options: TelegramOptions, groups: Groups, outbox: Outbox) -> None:
        self._hall = hall
        self._bot = bot
        self._options = options
        self._groups = groups
        self._outbox = outbox
        self.members = Members(bot, hall.clock)
        self._poster = Poster(hall, bot, groups, outbox)
        self._hearing = Hearing(hall, bot, groups, self.members, outbox, options.masters)
        self._cursor = f"offset {bot.id}"

    async def run(self) -> NoReturn:
        offset = int(await self._hall.recall(self._cursor) or 0) or None
        # Games resume only once polling is known to work, and before what was said meanwhile is played.
        updates = await self._bot.get_updates(offset, timeout=0, allowed_updates=_KINDS)
        self._hall.submit(Online())
        log.info("Connected to Telegram", add_to_a_group=f"{self._bot.link}?startgroup=play")
        sending = asyncio.create_task(self._outbox.sender.run(surviving_faults(self._poster.send)))
        chores = [sending, asyncio.create_task(self._set_menu())]
        try:
            await self._autostart()
            while True:
                if sending.done():
                    sending.result()  # raises what stopped the sender
                await (self._take(updates) if updates else asyncio.sleep(IDLE_PAUSE))
                # An offset is given just once, since ids start anywhere after a week without updates.
                offset = updates[-1].update_id + 1 if updates else None
                updates = await self._bot.get_updates(offset, timeout=_POLL_SECONDS, allowed_updates=_KINDS)
        finally:
            for chore in chores:
                chore.cancel()
            await asyncio.wait(chores)

    async def _take(self, updates: tuple[Update, ...]) -> None:
        """Return once they are committed, since the next poll tells Telegram to forget them."""
        rooms = [await self._follow(update) for update in updates]
        events = await asyncio.gather(*map(self._read, updates, rooms))
        for event in filter(None, events):
            self._hall.submit(event)
        # It is queued right behind them, so it is committed with them. Chat that was no move is not heard again.
        await self._hall.remember(self._cursor, str(updates[-1].update_id + 1), keep=2 * DAY)

    async def _follow(self, update: Update) -> Room | None:
        """Note what the update says of its chat, and return its room."""
        chat, said = update.effective_chat, update.effective_message
        if chat is None or chat.type == Chat.CHANNEL:
            return None
        if update.message:
            topic = update.message.message_thread_id if update.message.is_topic_message else None
            self._poster.saw(chat.id, topic, update.message.message_id)
        if chat.type == Chat.PRIVATE:
            if update.my_chat_member is None or may_write(update.my_chat_member.new_chat_member):
                self._outbox.can_reach(str(chat.id))
            return None
        if change := update.my_chat_member or update.chat_member:
            self.members.forget(chat.id, change.new_chat_member.user.id)
        if update.my_chat_member:
            await self._own_standing_changed(update.my_chat_member)
        return await self._follow_message(said) if said else None

    async def _follow_message(self, said: telegram.Message) -> Room:
        if said.migrate_to_chat_id or said.migrate_from_chat_id:
            await self._groups.moved(said.migrate_from_chat_id or said.chat.id, said.migrate_to_chat_id or said.chat.id)
        room = await self._groups.room_of(said)
        if said.left_chat_member:
            self.members.forget(said.chat.id, said.left_chat_member.id)
        elif said.forum_topic_reopened:
            await self._groups.paused.resume(room.server, room.id)
        else:
            await self._groups.paused.reconsider(room)
        return room

    async def _own_standing_changed(self, change: ChatMemberUpdated) -> None:
        server = self._groups.server_of(change.chat.id)
        if self._groups.chat_of(server) != change.chat.id:
            return  # the group that a supergroup has left behind
        if may_write(change.new_chat_member):
            log.info("The bot is in a group", group=change.chat.title, id=server)
            await self._groups.paused.resume(server)
            await self._autostart(server)
        else:
            await self._groups.paused.pause(server, why="the bot was removed or muted")

    async def _read(self, update: Update, room: Room | None) -> Event | None:
        chat, said, change = update.effective_chat, update.message, update.chat_member
        if chat is None or chat.type == Chat.CHANNEL:
            return None
        gone = said.left_chat_member if said else None
        if change and not may_write(change.new_chat_member):
            gone = change.new_chat_member.user
        if gone:
            return Barred(user_of(gone), self._groups.server_of(chat.id))
        try:
            if update.callback_query and (room or chat.type == Chat.PRIVATE):
                return await self._hearing.press(update.callback_query, room)
            return await self._hearing.message(said, room) if said else None
        except Exception:
            # Telegram would hand the same update over for ever, and nothing behind it.
            log.exception("An update could not be read and was dropped")
            return None

    async def _autostart(self, only: str | None = None) -> None:
        for game, places in self._options.autostart.items():
            for group, _, topic in (place.partition("/") for place in places):
                server = self._groups.server_of(int(group))
                if only in (None, server) and (chat := await self._look_up(server)):
                    self._hall.submit(Autostart(await self._groups.room(chat, topic or GENERAL), game))

    async def _look_up(self, server: str) -> telegram.ChatFullInfo | None:
        try:
            return await self._bot.get_chat(self._groups.chat_of(server))
        except ChatMigrated as error:
            await self._groups.moved(int(server), error.new_chat_id)
            return await self._bot.get_chat(error.new_chat_id)
        except (BadRequest, Forbidden) as error:
            why = reason(self._bot, error)
            log.warning("A game cannot start by itself until the bot is added to its group", group=server, why=why)
            return None

    async def _set_menu(self) -> None:
        try:
            await publish_menu(self._bot, self._hall)
        except TelegramError as error:
            log.warning("The command menu could not be set", why=reason(self._bot, error))
