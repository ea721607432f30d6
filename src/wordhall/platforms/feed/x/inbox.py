"""Mentions and private messages."""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence

import structlog

from wordhall.api import Hall, User
from wordhall.delivery.backoff import Pause
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.network import BACKOFF, Heard
from wordhall.platforms.feed.x.calls import Calls
from wordhall.platforms.feed.x.shapes import Account, Entry, timestamp
from wordhall.platforms.feed.x.text import prose

log = structlog.get_logger()

_AUTHOR_FIELDS = {"user.fields": "description"}
_OVERLAP = 30
"""Seconds for which a mention is read again, in case an earlier one is listed after it."""
_BETWEEN_PRIVATE_READS = 75
"""Twelve of the 15 reads allowed in 15 minutes. The rest are for paging."""
_AFTER_A_REFUSAL = 3600
_SECONDS_FOR_PRIVATE_READS = 10
_OWNS_UP = re.compile(
    r"(?<!not )(?<!not a )(?<!not an )\b(automated (account|by)|bot (run |made )?by)\b"
    r"|(^|\b(i am|i['’]m|this is) )(an? )?bot\b",
    re.IGNORECASE,
)


def says_it_is_a_bot(account: Account) -> bool:
    """The API does not show the Automated label, but X's rules also have a bot say so in its bio."""
    return bool(_OWNS_UP.search(account.description or ""))


class Inbox:
    """Its cursor is two ids: the last mention and the last private message, or 0 before the first."""

    def __init__(self, hall: Hall, calls: Calls, own_id: str) -> None:
        self._clock = hall.clock
        self._connection = hall.connection
        self._calls = calls
        self._own_id = own_id
        self._private_pause = Pause(BACKOFF, hall.clock.now)
        self._private_read_at = 0.0

    async def fetch(self, cursor: str | None, since: float) -> tuple[Sequence[Heard], str]:
        last_mention, last_message = map(int, (cursor or "0 0").split())
        mentions, last_mention = await self._mentions(last_mention, since)
        messages, last_message = await self._messages_if_due(last_message, since)
        return mentions + messages, f"{last_mention} {last_message}"

    async def has_message_from(self, user: User) -> bool:
        def is_theirs(message: Entry) -> bool:
            return message.author_id == user.id

        messages, _ = await self._calls.messages(f"dm_conversations/with/{user.id}/dm_events", {}, until=is_theirs)
        return any(map(is_theirs, messages))

    async def _mentions(self, last: int, since: float) -> tuple[list[Heard], int]:
        settled = self._clock.now() - _OVERLAP
        start = {"since_id": str(last)} if last else {"start_time": timestamp(since)}
        posts, authors = await self._calls.posts(f"users/{self._own_id}/mentions", _AUTHOR_FIELDS | start)
        last = max([last, *(int(post.id) for post in posts if post.sent_at <= settled)])
        return list(self._heard(posts, authors, private=False)), last

    async def _messages_if_due(self, last: int, since: float) -> tuple[list[Heard], int]:
        """Whatever goes wrong here, the mentions still get through."""
        now = self._clock.now()
        if not self._private_pause.left and abs(now - self._private_read_at) >= _BETWEEN_PRIVATE_READS:
            self._private_read_at = now
            try:
                async with asyncio.timeout(_SECONDS_FOR_PRIVATE_READS):
                    return await self._messages(last, since)
            except TimeoutError:
                self._pause_private("no answer")
            except Later as why:
                self._pause_private(str(why), why.until)
            except Rejected as why:
                self._pause_private(str(why), now + _AFTER_A_REFUSAL)
        return [], last

    def _pause_private(self, why: str, until: float | None = None) -> None:
        seconds = self._private_pause.begin(until)
        log.warning("Reading private messages must wait", connection=self._connection, why=why, retry_in=seconds)

    async def _messages(self, last: int, since: float) -> tuple[list[Heard], int]:
        def is_old(message: Entry) -> bool:
            return int(message.id) <= last or message.sent_at < int(since)

        listed, authors = await self._calls.messages("dm_events", _AUTHOR_FIELDS, until=is_old)
        messages = [message for message in listed if not is_old(message)]
        self._private_pause.reset()
        return list(self._heard(messages, authors, private=True)), int(messages[-1].id) if messages else last

    def _heard(self, entries: list[Entry], authors: Mapping[str, Account], *, private: bool) -> Iterator[Heard]:
        for entry in entries:
            author = authors.get(entry.author_id)
            if (
                author
                and author.id != self._own_id
                and not says_it_is_a_bot(author)
                and not entry.in_group
                and not entry.referenced("retweeted")
            ):
                # An edit is a new post, which lists the ids of its earlier versions.
                first_id = entry.versions[0] if entry.versions else entry.id
                user = User(author.id, author.username)
                yield Heard(first_id, user, prose(entry.text), entry.sent_at, private, entry.id)
