"""Who may play in a room, where the service has to be asked about each person: Discord and Telegram."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import TypeVar

from wordhall.api import Room
from wordhall.delivery.recent import RecentAnswers

T = TypeVar("T")

FRESH_SECONDS = 2
"""How long an answer is believed. Without that, one person's flood of messages would use up the bot's requests."""
PATIENCE_SECONDS = 2
"""A guess waits for the answer while its game's clock runs."""


async def look_up(answers: RecentAnswers, key: Hashable, seconds: float, fetch: Callable[[], Awaitable[T]]) -> T:
    """Raises what `fetch` does, or `TimeoutError`. A failure is not remembered."""
    try:
        return await answers.get(key, seconds, lambda: asyncio.wait_for(fetch(), PATIENCE_SECONDS))
    except Exception:
        answers.forget(key)
        raise


def open_rooms(verdicts: Mapping[Room, bool | None]) -> frozenset[Room] | None:
    """The `may_enter` of a private message. A verdict is None where the service would not say.

    If it is failing and has said no to nothing, the engine goes by what it knew before.
    """
    if None in verdicts.values() and False not in verdicts.values():
        return None
    return frozenset(room for room, may in verdicts.items() if may)
