"""Whom the bot may write to in private, on a network where the other person has to write first."""

import structlog

from wordhall.api import DAY, Hall, Post, User, phrase
from wordhall.platforms.feed.network import Heard, Network

log = structlog.get_logger()


class Consent:
    """A key about a person ends in their id, so that it is erased with them."""

    def __init__(self, hall: Hall, network: Network) -> None:
        self._hall = hall
        self._network = network

    async def note(self, heard: Heard) -> None:
        if heard.private and not await self.is_known(heard.author):
            await self._hall.remember(f"wrote {heard.author.id}", "yes")

    async def is_known(self, user: User) -> bool:
        """Without asking the network."""
        return self._network.may_write_first or bool(await self._hall.recall(f"wrote {user.id}"))

    async def is_given(self, user: User) -> bool:
        """Release 1.0.0 noted who subscribed but not how, so the network is asked about each of those people once."""
        hall, subscribed = self._hall, f"subscribed {user.id}"
        if await self.is_known(user):
            return True
        if not await hall.recall(subscribed):
            return False
        if await self._network.has_message_from(user):
            await hall.remember(f"wrote {user.id}", "yes")
            return True
        await hall.remember(subscribed, None)
        log.warning("A subscriber gets no reminders until they write", connection=hall.connection, to=user.id)
        return False

    async def ask(self, heard: Heard, keyword: str) -> None:
        """Have the answer to a public request for reminders say what is missing."""
        await self._hall.remember(f"must write {heard.id}", keyword.upper(), keep=DAY)

    async def request_for(self, post: Post) -> str | None:
        """What to say instead of a reply that promises reminders which cannot be sent yet."""
        if self._network.may_write_first or not (post.is_reply and post.user):
            return None
        if (keyword := await self._hall.recall(f"must write {post.cause}")) is None:
            return None
        request = phrase(
            "I may only message people who have messaged me. Send me {keyword} in private to start your reminders.",
            keyword=keyword,
        )
        return f"{post.user.name}: {self._hall.translate(request, post.language)}"
