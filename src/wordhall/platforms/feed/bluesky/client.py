"""One Bluesky account."""

import asyncio
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from wordhall.api import Hall, LetterGrid
from wordhall.delivery.budgets import WindowBudget
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms import picture
from wordhall.platforms.feed.bluesky.chat import Chat
from wordhall.platforms.feed.bluesky.mentions import Mentions
from wordhall.platforms.feed.bluesky.richtext import addressed, within
from wordhall.platforms.feed.bluesky.session import Session
from wordhall.platforms.feed.bluesky.shapes import POST, CamelCase, Label, ReplyRef, StrongRef, Uploaded
from wordhall.platforms.feed.network import Action, Draft, Heard, Network, note_try
from wordhall.platforms.feed.options import BlueskyOptions
from wordhall.platforms.feed.parsing import parse, well_formed
from wordhall.platforms.feed.platform import FeedPlatform

_POST_GRAPHEMES, _MESSAGE_GRAPHEMES = 300, 1000
_HOUR = 3600
_RECORDS_AN_HOUR, _POINTS_A_RECORD = 1666, 3
_OVERLAP = 600
"""Seconds that are read again, for posts that were indexed late or dated by a slow clock."""
_TID_DIGITS = "234567abcdefghijklmnopqrstuvwxyz"


class _Cursor(CamelCase):
    did: str
    read_at: float
    chat: str | None = None


def platform(hall: Hall, options: BlueskyOptions) -> FeedPlatform:
    return FeedPlatform(hall, Bluesky(hall, options), options.poll)


class Bluesky(Network):
    def __init__(self, hall: Hall, options: BlueskyOptions) -> None:
        super().__init__(hall)
        self._session = Session(hall, self.http, options)
        self._mentions = Mentions(self._session)
        self._chat = Chat(hall, self._session)
        self._records = WindowBudget(hall.clock, _RECORDS_AN_HOUR, _HOUR)
        self.budgets = {Action.POST: self._records, Action.FAVOURITE: self._records}

    async def sign_in(self) -> str:
        return await self._session.open()

    async def findings(self) -> Sequence[str]:
        found = []
        match await self._own_record("app.bsky.actor.profile"):
            case {"labels": {"values": list(labels)}} if any(
                label.val == "bot" for label in well_formed(Label, labels)
            ):
                pass
            case _:
                found.append("the profile is not labelled as a bot. Turn on the automation label in its settings")
        try:
            await self._chat.log(None)
        except Rejected as why:
            found.append(f"reminders need an app password with access to direct messages ({why})")
        except Later as why:
            found.append(f"the chat service does not answer, and reminders need it ({why})")
        if (await self._own_record("chat.bsky.actor.declaration")).get("allowIncoming") != "all":
            found.append("not everyone can write to the account. In its chat settings, allow messages from everyone")
        return found

    async def fetch(self, cursor: str | None, since: float) -> tuple[Sequence[Heard], str]:
        now, did = self.hall.clock.now(), self._session.did
        last = _Cursor.model_validate_json(cursor) if cursor else _Cursor(did=did, read_at=since)
        if last.did != did:
            last = _Cursor(did=did, read_at=now)
        # The server's dates stop at the millisecond.
        since -= 0.001
        messages, chat = await self._chat.read(last.chat, since)
        posts = await self._mentions.after(max(since, last.read_at - _OVERLAP))
        # In whole minutes, so that a quiet poll seldom has a new cursor to store.
        return [*posts, *messages], _Cursor(did=did, read_at=now // 60 * 60, chat=chat).model_dump_json()

    def fits(self, draft: Draft) -> bool:
        if draft.private:
            return within(draft.text, _MESSAGE_GRAPHEMES)
        return within(addressed(draft.after_mention, draft.to)["text"], _POST_GRAPHEMES)

    async def publish(self, draft: Draft) -> str:
        if draft.private:
            if draft.to is None:
                raise Rejected("a direct message needs a recipient")
            return await self._chat.send(draft.key, draft.to, draft.text)
        record = addressed(draft.after_mention, draft.to) | {"langs": [draft.language_tag]}
        thread = _thread(draft.reply_to) if draft.reply_to else None
        if thread:
            record["reply"] = thread.model_dump()
        if draft.picture:
            # The board is in the text too, so it can do without a picture that is refused.
            with suppress(Rejected):
                record["embed"] = await self._upload(draft.picture, draft.alt_text(self.hall))
        post = await self._put(POST, draft.key, record)
        return ReplyRef(root=thread.root if thread else post, parent=post).model_dump_json()

    async def favourite(self, key: str, ref: str) -> None:
        await self._put("app.bsky.feed.like", key, {"subject": _thread(ref).parent.model_dump()})

    async def _upload(self, grid: LetterGrid, alt_text: str) -> dict[str, Any]:
        png = await asyncio.to_thread(picture.draw, grid)
        reply = await self._session.call(
            "POST", "com.atproto.repo.uploadBlob", headers={"Content-Type": "image/png"}, data=png
        )
        side = picture.side_of(grid)
        image = {
            "image": parse(Uploaded, reply.body).blob,
            "alt": alt_text,
            "aspectRatio": {"width": side, "height": side},
        }
        return {"$type": "app.bsky.embed.images", "images": [image]}

    async def _put(self, collection: str, key: str, fields: dict[str, Any]) -> StrongRef:
        """The record's key and date both come from its first try, so another try writes the very same record."""
        tried_at, _ = await note_try(self.hall, key)
        created = datetime.fromtimestamp(tried_at, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        request = {
            "repo": self._session.did,
            "collection": collection,
            "rkey": _tid(tried_at, key),
            "record": {"$type": collection, "createdAt": created, **fields},
        }
        reply = await self._session.call("POST", "com.atproto.repo.putRecord", json=request)
        self._correct_budget(reply.headers)
        return parse(StrongRef, reply.body)

    def _correct_budget(self, headers: Mapping[str, str]) -> None:
        """The headers describe whichever limit is nearest. Those of an hour or more count points for writing."""
        with suppress(KeyError, ValueError):
            if int(headers["RateLimit-Policy"].partition(";w=")[2]) >= _HOUR:
                self._records.correct(
                    limit=min(int(headers["RateLimit-Limit"]) // _POINTS_A_RECORD, _RECORDS_AN_HOUR),
                    left=int(headers["RateLimit-Remaining"]) // _POINTS_A_RECORD,
                    until=int(headers["RateLimit-Reset"]),
                )

    async def _own_record(self, collection: str) -> dict[str, Any]:
        with suppress(Rejected):
            match await self._session.query(
                "com.atproto.repo.getRecord", repo=self._session.did, collection=collection, rkey="self"
            ):
                case {"value": dict(value)}:
                    return value
        return {}


def _thread(ref: str) -> ReplyRef:
    try:
        return ReplyRef.model_validate_json(ref)
    except ValidationError:
        raise Rejected("a direct message cannot be liked or answered in public") from None


def _tid(moment: float, key: str) -> str:
    """A record key: microseconds, then ten more bits. The draft's key fills all that is finer than a millisecond."""
    number = (int(moment * 1000) * 1000 << 10) + zlib.crc32(key.encode()) % (1000 << 10)
    return "".join(_TID_DIGITS[number >> shift & 31] for shift in range(60, -1, -5))
