"""The Telegram platform: one session after another, and the posts that wait between them."""

from collections.abc import AsyncIterator
from typing import NoReturn

from telegram.error import Conflict, InvalidToken, TelegramError

from wordhall.api import Clearance, Hall, Offline, Platform, PlatformError, Post, Room, User
from wordhall.delivery.backoff import Backoff, stay_connected
from wordhall.delivery.errors import Later
from wordhall.platforms.telegram.api import later, open_bot, reason
from wordhall.platforms.telegram.groups import Groups
from wordhall.platforms.telegram.options import TelegramOptions
from wordhall.platforms.telegram.outbox import Outbox
from wordhall.platforms.telegram.session import Session

RECONNECT = Backoff(2, 60)
_BAD_TOKEN = "Telegram refused the token: send /token to @BotFather, and put the one that it gives in telegram.token"
_WEBHOOK = (
    "This bot has a webhook, so its messages go to another program: "
    "give Wordhall a bot of its own in telegram.token, or remove the webhook with the Bot API's deleteWebhook"
)
_PRIVACY = (
    "privacy mode is on, so in a group where the bot is no admin, people play by replying to it. For plain words to "
    "count, make it an admin, or send /setprivacy to @BotFather, choose Disable, and add the bot to the group again"
)


class TelegramPlatform(Platform):
    def __init__(self, hall: Hall, options: TelegramOptions) -> None:
        super().__init__(hall)
        self._options = options
        self._groups = Groups(hall)
        self._outbox = Outbox(hall)
        self._session: Session | None = None
        self._pause_until = 0.0

    def deliver(self, post: Post) -> None:
        self._outbox.add(post)

    def serves(self, room: Room) -> bool:
        return self._groups.paused.serves(room)

    async def clearance(self, user: User, room: Room) -> Clearance:
        if self._session is None or not (room.server and user.id.isdigit()):
            return Clearance(None)
        return Clearance(await self._session.members.may_enter(self._groups.chat_of(room.server), int(user.id)))

    def is_master(self, user: User) -> bool:
        return user.id in map(str, self._options.masters)

    async def run(self) -> None:
        await self._groups.load()
        await stay_connected(self._attempt, RECONNECT, connection=self.hall.connection)

    async def _attempt(self) -> NoReturn:
        """Stay connected for as long as possible. Raises `Later` with the reason, unless the operator has to act."""
        if self.hall.clock.now() < self._pause_until:
            raise Later("Telegram's rate limit")
        async with open_bot(self._options) as bot:
            try:
                await bot.get_me()
                self._outbox.link = bot.link
                self._session = Session(self.hall, bot, self._options, self._groups, self._outbox)
                await self._session.run()
            except InvalidToken:
                raise PlatformError(_BAD_TOKEN) from None
            except Conflict as error:
                if "webhook" in error.message.lower():
                    raise PlatformError(_WEBHOOK) from None
                raise Later("another program is using this token: stop it, or give each a bot of its own") from None
            except TelegramError as error:
                wait = later(bot, error, self.hall.clock.now())
                self._pause_until = wait.until or 0
                raise wait from None
            finally:
                self._session = None
                self.hall.submit(Offline())

    async def check_online(self) -> AsyncIterator[str]:
        async with open_bot(self._options) as bot:
            try:
                me, webhook = await bot.get_me(), await bot.get_webhook_info()
            except InvalidToken:
                raise PlatformError(_BAD_TOKEN) from None
            except TelegramError as error:
                raise PlatformError(f"Telegram cannot be reached: {reason(bot, error)}") from None
        if webhook.url:
            raise PlatformError(_WEBHOOK)
        yield f"@{me.username}; add it to a group with {me.link}?startgroup=play"
        if me.can_join_groups is False:
            yield "it cannot be added to groups: send /setjoingroups to @BotFather, and choose Enable"
        if not me.can_read_all_group_messages:
            yield _PRIVACY
