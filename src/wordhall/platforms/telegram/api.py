"""The library's client, and its errors in words that never hold the token."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import cast

from telegram import Bot
from telegram.error import RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from wordhall.delivery.errors import Later
from wordhall.platforms.telegram.options import TelegramOptions


@asynccontextmanager
async def open_bot(options: TelegramOptions) -> AsyncIterator[Bot]:
    # Every address holds the token, and these two log addresses and the error pages that repeat them.
    for library in ("telegram", "httpx"):
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)
    os.environ["PTB_TIMEDELTA"] = "true"  # the library's switch for durations as timedeltas, without which it warns
    async with HTTPXRequest(read_timeout=15, pool_timeout=15) as request:
        token, url = options.token.get_secret_value(), options.api_url
        yield Bot(token, f"{url}/bot", f"{url}/file/bot", request=request, get_updates_request=request)


def reason(bot: Bot, error: TelegramError) -> str:
    return error.message.replace(bot.token.rpartition(":")[2], "…")[:200]


def later(bot: Bot, error: TelegramError, now: float) -> Later:
    if isinstance(error, RetryAfter):
        return Later("Telegram's rate limit", now + cast(timedelta, error.retry_after).total_seconds())
    return Later(reason(bot, error))
