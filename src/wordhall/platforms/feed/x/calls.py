"""Signed requests to X."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from wordhall.api import Hall
from wordhall.delivery.budgets import WindowBudget
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.http import Http, Reply
from wordhall.platforms.feed.options import XOptions
from wordhall.platforms.feed.parsing import parse, well_formed
from wordhall.platforms.feed.x.shapes import Account, Entry, Page
from wordhall.platforms.feed.x.tokens import Tokens

FEW = 5
"""The size of a first page that is likely to be enough. Each entry read is paid for, new or not."""

_MOST_PAGES = 10
"""More than the 800 mentions that X keeps, and fewer than the 15 reads that it allows of private messages."""
_POST_QUERIES = (
    {"tweet.fields": "created_at,note_tweet,referenced_tweets", "expansions": "author_id"},
    {"post.fields": "created_at,note_post", "expansions": "author_id,edit_history_post_ids,referenced_posts"},
)
"""As X's guides and its older reference spell it, and as its newest reference does. No one spelling is in both."""
_MESSAGE_QUERY = {
    "dm_event.fields": "created_at,dm_conversation_id,text",
    "event_types": "MessageCreate",
    "expansions": "sender_id",
}

Listing: TypeAlias = tuple[list[Entry], dict[str, Account]]
"""Entries, oldest first, and their authors by id."""


class Invalid(Rejected):
    """Status 400."""


class Forbidden(Rejected):
    """Status 403."""


class Duplicate(Forbidden):
    """The account has lately posted the same text."""


class Calls:
    def __init__(self, hall: Hall, http: Http, options: XOptions) -> None:
        self._http = http
        self._url = options.url
        self.tokens = Tokens(hall, http, options)
        self._post_queries = _POST_QUERIES

    async def request(self, method: str, path: str, *, budget: WindowBudget | None = None, **details: Any) -> object:
        grant = None
        for _ in range(2):
            grant = await self.tokens.current(refused=grant)
            headers = {"Authorization": f"Bearer {grant.access_token}"}
            reply = await self._http.request(method, f"{self._url}/2/{path}", headers=headers, **details)
            if reply.status != 401:
                if budget:
                    _correct(budget, reply)
                return _body_of(reply)
        raise Later("status 401, even with a new token")

    async def posts(self, path: str, query: dict[str, str], *, first: int = 100) -> Listing:
        """In whichever spelling X last accepted."""
        usual, other = self._post_queries
        with suppress(Invalid):
            return await self._listing(path, query | usual, first, until=lambda _: False)
        found = await self._listing(path, query | other, first, until=lambda _: False)
        self._post_queries = other, usual
        return found

    async def messages(self, path: str, query: dict[str, str], *, until: Callable[[Entry], bool]) -> Listing:
        return await self._listing(path, query | _MESSAGE_QUERY, FEW, until)

    async def _listing(self, path: str, query: dict[str, str], first: int, until: Callable[[Entry], bool]) -> Listing:
        """Pages back as far as the page that holds such an entry."""
        entries: list[Entry] = []
        authors: dict[str, Account] = {}
        paging = {"max_results": str(first)}
        for _ in range(_MOST_PAGES):
            page = parse(Page, await self.request("GET", path, params=query | paging))
            entries += well_formed(Entry, page.data)
            authors |= {account.id: account for account in well_formed(Account, page.users)}
            if not page.meta.next_token or any(map(until, entries)):
                break
            paging = {"max_results": "100", "pagination_token": page.meta.next_token}
        # Times are given to the second, but ids rise in the order of arrival.
        return sorted(entries, key=lambda entry: int(entry.id)), authors


def _correct(budget: WindowBudget, reply: Reply) -> None:
    with suppress(KeyError, ValueError):
        limit, left, until = (int(reply.headers[f"x-rate-limit-{name}"]) for name in ("limit", "remaining", "reset"))
        budget.correct(limit=limit, left=left, until=until)


def _body_of(reply: Reply) -> object:
    if reply.status in (200, 201):
        return reply.body
    if reply.status == 402:
        raise Later("the app has run out of credits; buy more in X's Developer Console")
    if reply.status < 400 or reply.status == 408:
        raise Later(f"status {reply.status}")
    detail = reply.body.get("detail") if isinstance(reply.body, dict) else None
    why = f"status {reply.status}" + (f": {' '.join(detail.split())[:200]}" if isinstance(detail, str) else "")
    if reply.status == 403:
        raise Duplicate(why) if "duplicate" in why.lower() else Forbidden(why)
    raise Invalid(why) if reply.status == 400 else Rejected(why)
