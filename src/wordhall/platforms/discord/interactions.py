"""Interactions: acknowledged at once, whatever the engine is doing, and answered by follow-up."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import TypeAlias

import aiohttp
import discord

from wordhall.api import Hall, Message, Outcome, Post, phrase
from wordhall.platforms.discord.render import Draft
from wordhall.platforms.discord.slash import HELP
from wordhall.platforms.discord.widgets import arguments

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


class OpenInteraction:
    """One interaction, from its acknowledgement until all the posts that it caused are out."""

    def __init__(self, hall: Hall, event: discord.Interaction, message: Message) -> None:
        self._hall = hall
        self._language = ""
        self._event = event
        self.ephemeral = message.confidential and message.room is not None
        self._message = message
        self.asks_for_help = dict(event.data or {}).get("name") == HELP
        self.from_staff = message.room is not None and message.room.server in message.staff_in
        self._answered = False
        self._parts_sent: Counter[int] = Counter()
        """By post. A follow-up takes no nonce, so a post that is tried again must not start from the top."""
        self._caused_posts = False
        self._seen_elsewhere = False
        self._waiting: set[int] = set()
        self._drained = asyncio.Event()
        self._acknowledged = asyncio.create_task(self._acknowledge())

    def expect(self, post: Post) -> None:
        self._caused_posts = True
        self._language = post.language
        self._waiting.add(post.id)
        self._drained.clear()

    def finished(self, post: Post) -> None:
        self._waiting.discard(post.id)
        self._seen_elsewhere |= not post.private or self._message.room is None
        if not self._waiting:
            self._drained.set()

    def fits(self, post: Post, *, can_send: bool = True) -> bool:
        """Whether a post should be sent as the answer.

        An answer can be edited for only 15 minutes, so a post with a slot is sent as an ordinary message if it can be.
        """
        if post.private:
            for_author = post.user is not None and post.user.id == self._message.author.id
            return for_author and (self.ephemeral or (self._message.room is None and post.slot is None))
        return not self.ephemeral and post.room == self._message.room and (post.slot is None or not can_send)

    async def takes(self, post: Post, *, can_send: bool) -> bool:
        return self.fits(post, can_send=can_send) and await self._acknowledged

    async def answer(self, post: Post, drafts: list[Draft]) -> None:
        for draft in drafts[self._parts_sent[post.id] :]:
            await self._send(draft)
            self._parts_sent[post.id] += 1

    async def _send(self, draft: Draft) -> None:
        if self._answered:
            await self._event.followup.send(ephemeral=self.ephemeral, **await arguments(draft))
        else:
            await self._event.edit_original_response(**await arguments(draft, editing=True))
        self._answered = True

    async def close(self, outcome: Outcome) -> None:
        """Wait for the posts, and if none was the answer, replace Discord's "thinking" with a word of feedback."""
        if self._waiting:
            await self._drained.wait()
        if self._answered or not await self._acknowledged:
            return
        with suppress(*NETWORK_ERRORS):
            if self.ephemeral:
                await self._send(self._feedback(outcome))
                return
            await self._event.delete_original_response()
            if outcome is not Outcome.HANDLED or not self._seen_elsewhere:
                await self._event.followup.send(ephemeral=True, **await arguments(self._feedback(outcome)))

    def _feedback(self, outcome: Outcome) -> Draft:
        if outcome is Outcome.REFUSED:
            feedback = phrase("I can't take that just now, and it didn't count. Please try again.")
        elif outcome is Outcome.IGNORED and self._message.command:
            feedback = phrase("Staff have told me not to answer that here.")
        elif outcome is Outcome.IGNORED:
            feedback = phrase("That's not it.")
        else:
            feedback = phrase("Done.") if self._caused_posts else phrase("Nothing new there.")
        return Draft(self._hall.translate(feedback, self._language))

    async def _acknowledge(self) -> bool:
        try:
            await self._event.response.defer(ephemeral=self.ephemeral, thinking=True)
        except NETWORK_ERRORS:
            return False
        return True


OpenInteractions: TypeAlias = dict[str | None, OpenInteraction]
"""By the id of the `Message` that each was read as, which is the `cause` of its posts."""
