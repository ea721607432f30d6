"""Publishes a draft once, and never more publicly than what it answers."""

import asyncio
from hashlib import sha256

import aiohttp
import structlog

from wordhall.api import Hall, LetterGrid, PlatformError
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.mastodon.calls import Calls, Gone
from wordhall.platforms.feed.mastodon.shapes import Entity, Ref, Status, each
from wordhall.platforms.feed.mastodon.text import own_words, written_in
from wordhall.platforms.feed.network import Draft, note_try
from wordhall.platforms.feed.parsing import parse
from wordhall.platforms.picture import draw

log = structlog.get_logger()

_MEDIA_WAITS = (0.1, 0.4, 1, 2, 4)
_CLOCK_SKEW = 60


class Outbox:
    def __init__(self, hall: Hall, calls: Calls, own_id: str) -> None:
        self._hall = hall
        self._calls = calls
        self._own_id = own_id

    async def publish(self, draft: Draft) -> str:
        status_id = await self._already_published(draft) or await self._post(draft)
        return str(Ref(status_id, _visibility_of(draft), _addressee_of(draft)))

    async def _already_published(self, draft: Draft) -> str | None:
        """An idempotency key holds for only an hour, and some servers ignore it. So a second try looks first."""
        tried_at, retry = await note_try(self._hall, draft.key)
        if not retry:
            return None
        parent = Ref.read(draft.reply_to).id
        latest = await self._calls.get_if_offered(f"v1/accounts/{self._own_id}/statuses", limit="40")
        for status in each(Status, latest or []):
            if (
                status.created_at.timestamp() >= tried_at - _CLOCK_SKEW
                and (status.in_reply_to_id or "") == parent
                and written_in(status.content) == own_words(wording(draft))
                and (status.in_reply_to_id or not draft.to)
            ):
                return status.id
        return None

    async def _post(self, draft: Draft) -> str:
        status: dict[str, object] = {
            "status": wording(draft),
            "visibility": _visibility_of(draft),
            "language": draft.language_tag,
        }
        if draft.picture and (media_id := await self._upload(draft.picture, draft.alt_text(self._hall))):
            status["media_ids"] = [media_id]
        # With the text in it, a key cannot clash with one from another database.
        key = sha256(repr((draft.key, status["status"])).encode()).hexdigest()

        async def send(**more: str) -> str:
            reply = await self._calls.request(
                "POST", "v1/statuses", budget=self._calls.statuses, headers={"Idempotency-Key": key}, json=status | more
            )
            return parse(Entity, reply.body).id

        if draft.reply_to:
            try:
                return await send(in_reply_to_id=Ref.read(draft.reply_to).id)
            except Gone:
                # A player who has deleted their NOTIFY still wants reminders.
                if not draft.private:
                    raise
        return await send()

    async def _upload(self, grid: LetterGrid, alt_text: str) -> str | None:
        """None if it fails. The board is in the text too, and must not wait for its picture."""
        form = aiohttp.FormData({"description": alt_text})
        form.add_field("file", await asyncio.to_thread(draw, grid), filename="board.png", content_type="image/png")
        try:
            reply = await self._calls.request("POST", "v2/media", data=form)
            media_id, waits = parse(Entity, reply.body).id, iter(_MEDIA_WAITS)
            while reply.status in (202, 206):
                if (wait := next(waits, None)) is None:
                    raise Later("the server is still processing it")
                await asyncio.sleep(wait)
                reply = await self._calls.request("GET", f"v1/media/{media_id}")
        except (Later, Rejected, PlatformError) as why:
            log.warning("A board goes without its picture", connection=self._hall.connection, why=str(why))
            return None
        return media_id


def _addressee_of(draft: Draft) -> str:
    """The handle in a ref is whole, where a very long name has been cut."""
    return (Ref.read(draft.reply_to).handle or draft.to.name) if draft.to else ""


def wording(draft: Draft) -> str:
    if not (handle := _addressee_of(draft)):
        return draft.text
    return f"@{handle}" + ("\n" if "\n" in draft.text else " ") + draft.after_mention


def _visibility_of(draft: Draft) -> str:
    """A followers-only answer would reach the bot's followers, who are not the player's. So it is direct."""
    if draft.private:
        return "direct"
    if draft.reply_to is None:
        return "public"
    return "unlisted" if Ref.read(draft.reply_to).visibility in ("public", "unlisted") else "direct"
