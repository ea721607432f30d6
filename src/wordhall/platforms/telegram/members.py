"""Who is a group's admin, and who may play there. Telegram has to be asked."""

from collections.abc import Awaitable, Callable, Hashable
from typing import TypeVar

import structlog
from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import TelegramError

from wordhall.api import Clock
from wordhall.delivery.recent import RecentAnswers
from wordhall.platforms.membership import FRESH_SECONDS, look_up

log = structlog.get_logger()

T = TypeVar("T")

_ADMINS_SECONDS = 30
"""How long the list of admins is believed, unless Telegram announces a change."""


def may_write(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member and member.can_send_messages
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


class Members:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot = bot
        self._answers = RecentAnswers(clock)

    async def is_admin(self, chat: int, user: int) -> bool:
        admins = await self._ask(chat, _ADMINS_SECONDS, lambda: self._bot.get_chat_administrators(chat))
        return any(admin.user.id == user for admin in admins or ())

    async def member(self, chat: int, user: int) -> ChatMember | None:
        """None if Telegram would not say."""
        return await self._ask((chat, user), FRESH_SECONDS, lambda: self._bot.get_chat_member(chat, user))

    async def may_enter(self, chat: int, user: int) -> bool | None:
        member = await self.member(chat, user)
        return None if member is None else may_write(member)

    def forget(self, chat: int, user: int) -> None:
        self._answers.forget(chat)
        self._answers.forget((chat, user))

    async def _ask(self, key: Hashable, seconds: float, fetch: Callable[[], Awaitable[T]]) -> T | None:
        try:
            return await look_up(self._answers, key, seconds, fetch)
        except (TelegramError, TimeoutError) as error:
            log.warning("A group's members could not be read", asked=key, why=type(error).__name__)
            return None
