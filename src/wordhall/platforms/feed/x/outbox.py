"""Publishes a draft once. X has no idempotency key, so a try is noted beforehand and looked for afterwards."""

import asyncio
from base64 import b64encode
from collections.abc import Mapping
from zlib import crc32

import structlog
from pydantic import BaseModel

from wordhall.api import DAY, Hall, LetterGrid
from wordhall.delivery.budgets import WindowBudget
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.network import Action, Draft
from wordhall.platforms.feed.x.calls import FEW, Calls, Duplicate
from wordhall.platforms.feed.x.shapes import Created, parse_data, timestamp
from wordhall.platforms.feed.x.text import inert, prose
from wordhall.platforms.picture import draw

log = structlog.get_logger()

_KEEP = 7 * DAY
_CLOCK_SKEW = 60
_USUAL_LISTING_DELAY = 10
_LONGEST_LISTING_DELAY = 120


class _Attempt(BaseModel):
    first_at: float
    last_at: float
    numbered: bool = False
    ref: str | None = None


def wording(draft: Draft, *, numbered: bool) -> str:
    """The number sets an honest repeat apart from the earlier post with the same text."""
    if draft.private:
        return draft.text
    return inert(draft.text) + (f" [{crc32(draft.key.encode()) % 1_000_000:06}]" if numbered else "")


class Outbox:
    def __init__(self, hall: Hall, calls: Calls, own_id: str, budgets: Mapping[Action, WindowBudget]) -> None:
        self._hall = hall
        self._calls = calls
        self._own_id = own_id
        self._budgets = budgets

    async def publish(self, draft: Draft) -> str:
        hall, now = self._hall, self._hall.clock.now()
        noted = await hall.recall(f"tried {draft.key}")
        attempt = _Attempt.model_validate_json(noted) if noted else _Attempt(first_at=now, last_at=now)
        if attempt.ref:
            return attempt.ref
        await self._claim_parent(draft)
        ref = await self._find(draft, attempt) if noted else None
        if ref is None:
            if noted and abs(now - attempt.last_at) < _USUAL_LISTING_DELAY:
                raise Later("the last try may yet show up", attempt.last_at + _USUAL_LISTING_DELAY)
            ref = await self._send_or_repeat(draft, attempt, retry=noted is not None)
        attempt.ref = ref
        await self._note(draft, attempt)
        await hall.remember(f"published {ref}", draft.key, keep=_KEEP)
        return ref

    async def _send_or_repeat(self, draft: Draft, attempt: _Attempt, *, retry: bool) -> str:
        """Refused as a duplicate, the draft is either out already or an honest repeat of another post."""
        try:
            return await self._send(draft, attempt)
        except Duplicate:
            if ref := await self._find(draft, attempt):
                return ref
            if retry and abs(self._hall.clock.now() - attempt.first_at) < _LONGEST_LISTING_DELAY:
                raise Later("X has this text, and does not list it yet") from None
            if attempt.numbered:
                raise
        attempt.numbered = True
        return await self._send(draft, attempt)

    async def _note(self, draft: Draft, attempt: _Attempt) -> None:
        await self._hall.remember(f"tried {draft.key}", attempt.model_dump_json(), keep=_KEEP)

    async def _claim_parent(self, draft: Draft) -> None:
        if draft.reply_to and not draft.private:
            if await self._hall.recall(f"answered {draft.reply_to}") not in (None, draft.key):
                raise Rejected("X allows one reply to a post")
            await self._hall.remember(f"answered {draft.reply_to}", draft.key, keep=_KEEP)

    async def _find(self, draft: Draft, attempt: _Attempt) -> str | None:
        """The id of what an earlier try published, if it did."""
        start = attempt.first_at - _CLOCK_SKEW
        if draft.private:
            path = f"{_conversation(draft)}/dm_events"
            entries, _ = await self._calls.messages(path, {}, until=lambda entry: entry.sent_at < start)
        else:
            path = f"users/{self._own_id}/tweets"
            entries, _ = await self._calls.posts(path, {"start_time": timestamp(start)}, first=FEW)
        wanted = self._own_id, prose(wording(draft, numbered=attempt.numbered))
        for entry in entries:
            if (
                entry.sent_at >= start
                and (entry.author_id, prose(entry.text)) == wanted
                and (draft.private or entry.referenced("replied_to") == draft.reply_to)
                and not await self._hall.recall(f"published {entry.id}")
            ):
                return entry.id
        return None

    async def _send(self, draft: Draft, attempt: _Attempt) -> str:
        body: dict[str, object] = {"text": wording(draft, numbered=attempt.numbered)}
        if draft.private:
            path, budget = f"{_conversation(draft)}/messages", self._budgets[Action.PRIVATE_MESSAGE]
        else:
            path, budget = "tweets", self._budgets[Action.POST]
            if draft.reply_to:
                body["reply"] = {"in_reply_to_tweet_id": draft.reply_to}
            if draft.picture and (media := await self._upload(draft.picture, draft.alt_text(self._hall))):
                body["media"] = {"media_ids": [media]}
        attempt.last_at = self._hall.clock.now()
        await self._note(draft, attempt)
        return parse_data(Created, await self._calls.request("POST", path, json=body, budget=budget)).id

    async def _upload(self, grid: LetterGrid, alt_text: str) -> str | None:
        """The text holds the board too, so a game never waits for its picture."""
        upload = {"media": b64encode(await asyncio.to_thread(draw, grid)).decode(), "media_category": "tweet_image"}
        try:
            media = parse_data(Created, await self._calls.request("POST", "media/upload", json=upload)).id
            described = {"id": media, "metadata": {"alt_text": {"text": alt_text}}}
            await self._calls.request("POST", "media/metadata", json=described)
        except (Later, Rejected) as why:
            log.warning("A board goes out without its picture", connection=self._hall.connection, why=str(why))
            return None
        return media


def _conversation(draft: Draft) -> str:
    if draft.to is None:
        raise Rejected("a private message needs a recipient")
    return f"dm_conversations/with/{draft.to.id}"
