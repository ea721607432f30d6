"""Mentions and replies, from the account's notifications."""

from contextlib import suppress
from datetime import datetime

from wordhall.platforms.feed.bluesky.richtext import mentions, own_words
from wordhall.platforms.feed.bluesky.session import Session
from wordhall.platforms.feed.bluesky.shapes import Indexed, Notification, Notifications, Posts, ReplyRef, StrongRef
from wordhall.platforms.feed.network import Heard
from wordhall.platforms.feed.parsing import parse, well_formed

_MOST_PAGES = 200
_POSTS_A_CALL = 25


class Mentions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._received: dict[str, float] = {}

    async def after(self, moment: float) -> list[Heard]:
        """Oldest first."""
        found = {each.uri: each for each in reversed(await self._list(moment)) if self._is_for_us(each)}
        await self._time(found)
        return [self._heard(each) for each in found.values()]

    async def _list(self, moment: float) -> list[Notification]:
        """Newest first. A page can be empty and still lead to more."""
        found: list[Notification] = []
        cursors: list[str | None] = [None]
        for _ in range(_MOST_PAGES):
            page = parse(
                Notifications,
                await self._session.query(
                    "app.bsky.notification.listNotifications",
                    reasons=["mention", "reply"],
                    # Left out, the account's own setting decides, and can hide all whom the bot does not follow.
                    priority="false",
                    limit=100,
                    cursor=cursors[-1],
                ),
            )
            listed = well_formed(Notification, page.notifications)
            recent = [each for each in listed if each.indexed_at.timestamp() >= moment]
            found += recent
            if (
                len(recent) < len(listed)
                or not page.cursor
                or page.cursor in cursors
                or _is_before(page.cursor, moment)
            ):
                break
            cursors.append(page.cursor)
        return found

    def _is_for_us(self, notification: Notification) -> bool:
        did, record = self._session.did, notification.record
        if notification.author.did == did or notification.author.is_bot:
            return False
        # Players who answer each other under a board cause a `reply` too.
        answers_us = record.reply is not None and record.reply.parent.uri.startswith(f"at://{did}/")
        return notification.reason == "mention" or (
            notification.reason == "reply" and (answers_us or mentions(record, did))
        )

    async def _time(self, found: dict[str, Notification]) -> None:
        """An author can backdate a notification, so the time is taken from the post's own view."""
        self._received = {uri: moment for uri, moment in self._received.items() if uri in found}
        new = [uri for uri in found if uri not in self._received]
        for start in range(0, len(new), _POSTS_A_CALL):
            uris = new[start : start + _POSTS_A_CALL]
            posts = parse(Posts, await self._session.query("app.bsky.feed.getPosts", uris=uris)).posts
            indexed = {post.uri: post for post in well_formed(Indexed, posts)}
            self._received |= {uri: indexed.get(uri, found[uri]).indexed_at.timestamp() for uri in uris}

    def _heard(self, notification: Notification) -> Heard:
        record, post = notification.record, StrongRef(uri=notification.uri, cid=notification.cid)
        ref = ReplyRef(root=record.reply.root if record.reply else post, parent=post).model_dump_json()
        return Heard(post.uri, notification.author.user, own_words(record), self._received[post.uri], False, ref)


def _is_before(cursor: str, moment: float) -> bool:
    """Bluesky's own cursors are dates, which saves paging through old likes to reach an older mention."""
    with suppress(ValueError):
        date = datetime.fromisoformat(cursor)
        return date.tzinfo is not None and date.timestamp() < moment
    return False
