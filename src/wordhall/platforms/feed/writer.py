"""Turns a post into a network's calls: a favourite, one draft, or a thread of them."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace

from wordhall.api import DAY, Act, Hall, LetterGrid, Post, plain
from wordhall.delivery.errors import Rejected
from wordhall.delivery.splitting import Splitter
from wordhall.platforms.feed.consent import Consent
from wordhall.platforms.feed.network import Action, Draft, Network

_NUMBERING = "\n(99/99)"


class Writer:
    def __init__(self, hall: Hall, network: Network) -> None:
        self._hall = hall
        self._network = network
        self._consent = Consent(hall, network)

    def within_budget(self, post: Post) -> bool:
        budget = self._network.budgets.get(action_of(post))
        return budget is None or budget.allows(post.urgency)

    async def send(self, post: Post) -> None:
        await (self._favourite(post) if post.act is Act.MARK else self._publish(post))

    def _spend(self, post: Post) -> None:
        if budget := self._network.budgets.get(action_of(post)):
            budget.spend()

    async def _favourite(self, post: Post) -> None:
        if ref := await self._hall.recall(f"ref {post.cause}"):
            self._spend(post)
            await self._network.favourite(str(post.id), ref)

    async def _publish(self, post: Post) -> None:
        hall = self._hall
        reply_to = await hall.recall(f"ref {post.cause}") if post.is_reply else None
        if post.is_reply and reply_to is None:
            raise Rejected("what it answers is too old")
        if post.private and post.user and not post.is_reply:
            if not await self._consent.is_given(post.user):
                return
            # Networks filter messages from strangers, but let through a reply to the player's own request.
            reply_to = await hall.recall(f"subscribed {post.user.id}")
        grid = next((block for block in post.view if isinstance(block, LetterGrid)), None)
        to = post.user if post.is_reply or post.private else None
        blank = Draft("", "", reply_to=reply_to, to=to, private=post.private, language=post.language)
        whole = await self._consent.request_for(post) or plain(post.view)
        parts = split(whole, lambda text: self._network.fits(replace(blank, text=text)))
        if len(parts) > 1 and post.is_reply and not post.private and self._network.answers_once:
            parts = [parts[0].rpartition("\n")[0] + " …"]
        for number, text in enumerate(parts):
            key = f"{post.id}-{number}"
            if (ref := await hall.recall(f"sent {key}")) is None:
                self._spend(post)
                ref = await self._network.publish(replace(blank, key=key, text=text, picture=grid, reply_to=reply_to))
                await hall.remember(f"sent {key}", ref, keep=7 * DAY)
            reply_to, grid = ref, None


def split(text: str, fits: Callable[[str], bool]) -> list[str]:
    """One post, or a numbered thread. It breaks between lines, and failing that between words."""
    if fits(text):
        return [text]

    def has_room(part: str) -> bool:
        return fits(part.rstrip() + _NUMBERING)

    lines = text.splitlines(keepends=True)
    pieces = (piece for line in lines for piece in ([line] if has_room(line) else re.findall(r"\S{1,40}\s*", line)))
    parts = Splitter(has_room, join=operator.add).split(pieces)
    return [f"{part.rstrip()}\n({number}/{len(parts)})" for number, part in enumerate(parts, 1)]


def action_of(post: Post) -> Action:
    return Action.FAVOURITE if post.act is Act.MARK else Action.PRIVATE_MESSAGE if post.private else Action.POST
