"""From Telegram's messages and presses of buttons to the `Message` that the engine reads."""

import re
from dataclasses import replace

import telegram
from telegram import Bot, CallbackQuery, ChatMember, MessageEntity
from telegram.error import BadRequest, TelegramError

from wordhall.api import EVERYWHERE, RELAYED, Allowance, Hall, Message, Room, Urgency, User, phrase, without_mention
from wordhall.delivery.buttons import read_short_id
from wordhall.platforms.latest import keep_latest
from wordhall.platforms.membership import open_rooms
from wordhall.platforms.telegram.groups import Groups
from wordhall.platforms.telegram.members import Members
from wordhall.platforms.telegram.menu import GUESS, ID, START
from wordhall.platforms.telegram.outbox import PLAY, Outbox
from wordhall.platforms.text import command_in

STALE_SECONDS = 600
"""Telegram keeps updates for a day, but whoever asked for a game this long ago has stopped waiting for it."""
_MOST_USERNAMES, _LONGEST_TOAST, _ANSWER_SECONDS = 50_000, 200, 3
_SLASH = re.compile(r"/(?P<name>\w{1,64})(?:@(?P<bot>\w+))?(?P<rest>\s.*)?", re.DOTALL)
_TYPE_HERE = phrase("Type your words in this chat.")
_PRIVACY = phrase(
    "Here I only see commands and replies to my messages, so play by replying to me. "
    "If an admin makes me an admin, or my privacy mode is turned off, plain words count too."
)
_ANONYMOUS = phrase("I can't tell who you are while you write as a group or a channel. Write as yourself to play.")


def user_of(user: telegram.User) -> User:
    return User(str(user.id), user.full_name)


class Hearing:
    def __init__(
        self, hall: Hall, bot: Bot, groups: Groups, members: Members, outbox: Outbox, masters: tuple[int, ...]
    ) -> None:
        self._hall = hall
        self._bot = bot
        self._groups = groups
        self._members = members
        self._outbox = outbox
        self._masters = masters
        self._usernames: dict[str, User] = {}
        """Those who have been heard, latest last. A bot cannot ask Telegram whose a username is."""
        self._notices = Allowance(1, 1 / 30, hall.clock.now)
        self._told_of_privacy: set[str] = set()

    async def message(self, said: telegram.Message, room: Room | None) -> Message | None:
        """None for all that is not a person's own fresh words, and for what the platform answers by itself."""
        sender = said.from_user
        if not (sender and said.text) or said.forward_origin or said.via_bot or self._is_stale(said):
            return None
        if sender.is_bot and not said.sender_chat:
            return None
        text, named = without_mention(said.text, self._bot.username)
        answered = said.reply_to_message
        other = answered.from_user if answered and not answered.forum_topic_created else None
        addressed = named or (other is not None and other.id == self._bot.id)
        mentions = said.parse_entities([MessageEntity.MENTION, MessageEntity.TEXT_MENTION])
        message: Message | None = Message(
            user_of(sender),
            text,
            room,
            id=f"{said.chat.id}:{said.message_id}",
            addressed=addressed,
            aside=bool(room and not addressed and (mentions or (other and other.id != sender.id))),
            people=self._people(mentions),
        )
        if message and (slash := _SLASH.fullmatch(said.text)):
            message = await self._command(message, slash)
        if message and said.sender_chat:
            return await self._on_behalf_of_a_chat(message, said.sender_chat.id == said.chat.id)
        return await self._with_standing(message, sender) if message else None

    async def _command(self, message: Message, slash: re.Match[str]) -> Message | None:
        name, rest, room = slash["name"].lower(), slash["rest"] or "", message.room
        line = " ".join(f"{name.replace('_', ' ')}{rest}".split())
        if slash["bot"]:
            is_ours = slash["bot"].lower() == self._bot.username.lower()
        else:
            known = {GUESS, *(command.name.split()[0] for command in self._hall.commands)}
            is_ours = room is None or name.partition("_")[0] in {ID, *known}
        if not is_ours:
            return None
        if name == GUESS and rest.strip():
            return replace(message, text=rest, addressed=True, aside=False)
        if name == ID:
            here = [phrase("This is server {server}, room {room}.", server=room.server, room=room.id)] if room else []
            await self._tell(message, *here, phrase("Your id is {user}.", user=message.author.id))
            return None
        if name == START and rest.strip() in (PLAY, GUESS):
            if rest.strip() == GUESS or not self._outbox.holds_posts_for(message.author.id):
                await self._tell(message, _TYPE_HERE)
            return None
        return replace(message, text="help" if name in (START, GUESS) else line, command=True, aside=False)

    async def _on_behalf_of_a_chat(self, message: Message, is_admin: bool) -> Message | None:
        """An anonymous admin is staff, but could be any of them, and so is no player."""
        room = message.room
        command = command_in(message.text, self._hall.commands) if message.command else None
        if room and is_admin and command and command.staff and not command.private:
            admins = User(f"{RELAYED}{room.server}", room.server_name, logged_in=False)
            return replace(message, author=admins, staff_in={room.server})
        if message.command or message.addressed:
            await self._tell(message, _ANONYMOUS)
        return None

    async def press(self, query: CallbackQuery, room: Room | None) -> Message | None:
        button, user = await read_short_id(query.data or "", self._hall), query.from_user
        if button is None or not isinstance(query.message, telegram.Message):
            await self._answer(query, room)
        elif room and await self._members.may_enter(query.message.chat.id, user.id) is False:
            refusal = phrase("You aren't in {room}, so you can't play there.", room=room.full_name)
            await self._answer(query, room, refusal)
        elif button.game and room and button.private:
            await self._answer(query, room, url=f"{self._bot.link}?start={GUESS}")
        elif button.game:
            await self._answer(query, room, phrase("Reply to this message with your words.") if room else _TYPE_HERE)
        else:
            toast = phrase("I'll answer in our private chat.") if room and button.private else ""
            # A press has no date, but it is younger than its message, and Telegram refuses to answer an old one.
            if await self._answer(query, room, toast) or not self._is_stale(query.message):
                message = Message(
                    user_of(user), button.command, room, f"q{query.id}", command=True, confidential=button.private
                )
                return await self._with_standing(message, user)
        return None

    async def _answer(self, query: CallbackQuery, room: Room | None, toast: str = "", url: str | None = None) -> bool:
        """Stop the button's spinner. False if the press is too old for that."""
        text = self._hall.translate(toast, await self._language(room, user_of(query.from_user))) if toast else ""
        try:
            await query.answer(text[:_LONGEST_TOAST] or None, url=url, read_timeout=_ANSWER_SECONDS)
        except TelegramError as error:
            return not isinstance(error, BadRequest)
        return True

    async def _with_standing(self, message: Message, sender: telegram.User) -> Message:
        """Add where its author is staff, and for a private message, where they may play."""
        if sender.username:
            keep_latest(self._usernames, f"@{sender.username.lower()}", message.author, _MOST_USERNAMES)
        rooms = [message.room] if message.room else await self._hall.rooms_of(message.author)
        chats = {room: self._groups.chat_of(room.server) for room in rooms}
        if message.room is None:
            verdicts = {room: await self._members.may_enter(chat, sender.id) for room, chat in chats.items()}
            message = replace(message, may_enter=open_rooms(verdicts))
        elif message.command:
            await self._tell_of_privacy(message.room)
        if sender.id in self._masters:
            return replace(message, staff_in=EVERYWHERE)
        staff_in = {room.server for room, chat in chats.items() if await self._members.is_admin(chat, sender.id)}
        return replace(message, staff_in=staff_in)

    async def _tell_of_privacy(self, room: Room) -> None:
        if self._bot.bot.can_read_all_group_messages or room.server in self._told_of_privacy:
            return
        self._told_of_privacy.add(room.server)
        if not await self._hall.recall(key := f"told of privacy {room.server}"):
            me = await self._members.member(self._groups.chat_of(room.server), self._bot.id)
            offer = await self._hall.offer(room)
            if me and me.status != ChatMember.ADMINISTRATOR and offer.games:
                self._outbox.say(room, None, self._hall.translate(_PRIVACY, offer.language), urgency=Urgency.REMINDER)
                await self._hall.remember(key, "told")

    async def _tell(self, message: Message, *phrases: str) -> None:
        """The engine's guards do not see these answers, so they are rationed here, and kept out of a silenced room."""
        room = message.room
        if room and not (self._notices.take((room, message.author.id)) and (await self._hall.offer(room)).games):
            return
        language = await self._language(room, message.author)
        self._outbox.say(room, message.author, " ".join(self._hall.translate(each, language) for each in phrases))

    async def _language(self, room: Room | None, user: User) -> str:
        room = room or next(iter(await self._hall.rooms_of(user)), None)
        return (await self._hall.offer(room)).language if room else ""

    def _people(self, mentions: dict[MessageEntity, str]) -> dict[str, User]:
        people = {
            text.lower(): user_of(entity.user) if entity.user else self._usernames.get(text.lower())
            for entity, text in mentions.items()
            if not (entity.user and entity.user.is_bot)
        }
        return {text: user for text, user in people.items() if user}

    def _is_stale(self, said: telegram.Message) -> bool:
        return self._hall.clock.now() - (said.edit_date or said.date).timestamp() > STALE_SECONDS
