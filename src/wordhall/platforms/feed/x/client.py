"""X as a network."""

from collections.abc import Sequence

from wordhall.api import Hall, User
from wordhall.delivery.budgets import WindowBudget
from wordhall.delivery.errors import Rejected
from wordhall.platforms.feed.network import Action, Draft, Heard, Network
from wordhall.platforms.feed.options import XOptions
from wordhall.platforms.feed.platform import FeedPlatform
from wordhall.platforms.feed.x.calls import Calls, Forbidden
from wordhall.platforms.feed.x.inbox import Inbox, says_it_is_a_bot
from wordhall.platforms.feed.x.outbox import Outbox, wording
from wordhall.platforms.feed.x.shapes import Account, parse_data
from wordhall.platforms.feed.x.text import weight

_HEAVIEST_POST = 280
_LONGEST_MESSAGE = 10_000
_WINDOW = 15 * 60
_REST_FROM_LIKING = 6 * 3600
_WITHOUT_SCOPE = {
    "tweet.write": "nothing can be posted",
    "media.write": "boards will have no picture",
    "dm.read": "private messages will go unread, and nobody new can be reminded",
    "dm.write": "no reminders can be sent",
}


def platform(hall: Hall, options: XOptions) -> FeedPlatform:
    return FeedPlatform(hall, X(hall, options), options.poll)


class X(Network):
    answers_once = True
    may_write_first = False
    _account: Account
    _inbox: Inbox
    _outbox: Outbox

    def __init__(self, hall: Hall, options: XOptions) -> None:
        super().__init__(hall)
        self._calls = Calls(hall, self.http, options)
        self._likes = options.favourite
        self._no_likes_until = 0.0
        self.budgets[Action.POST] = WindowBudget(hall.clock, 100, _WINDOW)
        self.budgets[Action.PRIVATE_MESSAGE] = WindowBudget(hall.clock, 15, _WINDOW)
        if self._likes:
            self.budgets[Action.FAVOURITE] = WindowBudget(hall.clock, 50, _WINDOW)

    async def sign_in(self) -> str:
        body = await self._calls.request("GET", "users/me", params={"user.fields": "description,protected"})
        self._account = parse_data(Account, body)
        self._inbox = Inbox(self.hall, self._calls, self._account.id)
        self._outbox = Outbox(self.hall, self._calls, self._account.id, self.budgets)
        return self._account.username

    async def findings(self) -> Sequence[str]:
        granted = (await self._calls.tokens.current()).scope.split()
        needed = _WITHOUT_SCOPE | ({"like.write": "no play can be liked"} if self._likes else {})
        found = [
            f"the token lacks the scope {scope}, so {loss}" for scope, loss in needed.items() if scope not in granted
        ]
        if self._account.protected:
            found.append("the account is protected, so only its followers will see the boards")
        if not says_it_is_a_bot(self._account):
            found.append('X requires a bot to say so in its bio, as in "Bot by @you"')
        if self._likes:
            found.append("favourite is on, but X refuses likes from self-serve apps")
        return found

    async def fetch(self, cursor: str | None, since: float) -> tuple[Sequence[Heard], str]:
        return await self._inbox.fetch(cursor, since)

    async def has_message_from(self, user: User) -> bool:
        return await self._inbox.has_message_from(user)

    def fits(self, draft: Draft) -> bool:
        """X adds a reply's mention itself and does not count it. Room is kept for the number of a repeat."""
        return weight(wording(draft, numbered=True)) <= (_LONGEST_MESSAGE if draft.private else _HEAVIEST_POST)

    async def publish(self, draft: Draft) -> str:
        return await self._outbox.publish(draft)

    async def favourite(self, key: str, ref: str) -> None:
        now = self.hall.clock.now()
        if not self._likes or now < self._no_likes_until:
            return
        path = f"users/{self._account.id}/likes"
        try:
            await self._calls.request("POST", path, json={"tweet_id": ref}, budget=self.budgets[Action.FAVOURITE])
        except Forbidden as why:
            self._no_likes_until = now + _REST_FROM_LIKING
            raise Rejected(
                f"no more likes for six hours; set favourite = false if X never allows them ({why})"
            ) from None
