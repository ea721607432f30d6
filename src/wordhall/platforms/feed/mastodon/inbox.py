"""Mentions, from the account's notifications."""

from math import inf
from urllib.parse import urlsplit

from wordhall.api import Clock, User
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.mastodon.calls import Calls
from wordhall.platforms.feed.mastodon.shapes import Entity, Notification, Ref, Status, Version, each
from wordhall.platforms.feed.mastodon.text import written_in
from wordhall.platforms.feed.network import Heard
from wordhall.platforms.feed.parsing import maybe

_PAGE = 80
_FULL_PAGE = 30
"""The smallest cap that any version of Mastodon puts on a page."""
_MOST_PAGES = 50
"""In one look, so that a flood of mentions cannot use up the requests before the cursor has moved."""


class Inbox:
    def __init__(self, clock: Clock, calls: Calls, own_id: str, url: str) -> None:
        self._clock = clock
        self._calls = calls
        self._own_id = own_id
        self._domain = urlsplit(url).netloc

    async def fetch(self, cursor: str | None, since: float) -> tuple[list[Heard], str]:
        notifications, cursor = await (self._after(cursor) if cursor else self._back_to(since))
        return [heard for notification in notifications if (heard := await self._hear(notification))], cursor

    async def _after(self, cursor: str) -> tuple[list[Notification], str]:
        """`min_id` gives the page next to the cursor. `since_id` would give the newest, and skip the rest."""
        found: list[Notification] = []
        visited = {cursor}
        for _ in range(_MOST_PAGES):
            ids, page = await self._page(min_id=cursor)
            if not ids or ids[0] in visited:
                break
            if len(ids) >= _FULL_PAGE:  # snac gives the newest page even for `min_id`, which leaves a gap
                page += await self._older(ids[-1], -inf, min_id=cursor)
            found += reversed(page)
            visited.add(cursor := ids[0])
        return found, cursor

    async def _back_to(self, since: float) -> tuple[list[Notification], str]:
        """The cursor stays empty until the account has had a mention."""
        ids, found = await self._page()
        if ids and not _reaches(found, since):
            found += await self._older(ids[-1], since)
        return [item for item in reversed(found) if item.created_at.timestamp() >= since], ids[0] if ids else ""

    async def _older(self, than: str, since: float, **bound: str) -> list[Notification]:
        found: list[Notification] = []
        visited = {than}
        while len(visited) <= _MOST_PAGES and not _reaches(found, since):
            ids, page = await self._page(max_id=than, **bound)
            if not ids or ids[-1] in visited:
                break
            found += page
            visited.add(than := ids[-1])
        return found

    async def _page(self, **bound: str) -> tuple[list[str], list[Notification]]:
        """Newest first. The ids include those of garbled items, so that the cursor gets past them."""
        # By default, private mentions from strangers are filtered.
        body = await self._calls.get(
            "v1/notifications", limit=str(_PAGE), include_filtered="true", **{"types[]": "mention"} | bound
        )
        return [item.id for item in each(Entity, body)], each(Notification, body)

    async def _hear(self, notification: Notification) -> Heard | None:
        status = maybe(Status, notification.status)
        if notification.type != "mention" or not status or status.account.bot or status.account.id == self._own_id:
            return None
        content, sent_at = status.content, notification.created_at.timestamp()
        if status.edited_at and status.edited_at > notification.created_at:
            # Words that were added later must not take the place in the queue that the post had.
            try:
                content = each(Version, await self._calls.get(f"v1/statuses/{status.id}/history"))[0].content
            except (Later, Rejected, IndexError):
                sent_at = max(sent_at, min(status.edited_at.timestamp(), self._clock.now()))
        # snac adds its own domain to a local handle, where Mastodon does not.
        handle = status.account.acct.removesuffix(f"@{self._domain}")
        ref = Ref(status.id, status.visibility, handle)
        private = status.visibility == "direct"
        return Heard(status.id, User(status.account.id, handle), written_in(content), sent_at, private, str(ref))


def _reaches(newest_first: list[Notification], moment: float) -> bool:
    return bool(newest_first) and newest_first[-1].created_at.timestamp() < moment
