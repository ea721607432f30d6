"""One account on a Mastodon server."""

from collections.abc import Sequence
from contextlib import suppress

from wordhall.api import Hall, PlatformError
from wordhall.delivery.errors import Rejected
from wordhall.platforms.feed.mastodon.calls import NEW_TOKEN, OWN_ACCOUNT, Calls, Gone
from wordhall.platforms.feed.mastodon.inbox import Inbox
from wordhall.platforms.feed.mastodon.outbox import Outbox, wording
from wordhall.platforms.feed.mastodon.shapes import Account, Application, Limits, Ref
from wordhall.platforms.feed.mastodon.text import length_of
from wordhall.platforms.feed.network import Action, Draft, Heard, Network
from wordhall.platforms.feed.options import MastodonOptions
from wordhall.platforms.feed.parsing import maybe, parse
from wordhall.platforms.feed.platform import FeedPlatform

_SCOPES = (
    "read:accounts",
    "read:notifications",
    "read:statuses",
    "write:statuses",
    "write:media",
    "write:favourites",
)


def platform(hall: Hall, options: MastodonOptions) -> FeedPlatform:
    return FeedPlatform(hall, Mastodon(hall, options), options.poll)


class Mastodon(Network):
    _me: Account
    _inbox: Inbox
    _outbox: Outbox

    def __init__(self, hall: Hall, options: MastodonOptions) -> None:
        super().__init__(hall)
        self._url = options.url
        self._calls = Calls(hall.clock, self.http, options)
        self._limits = parse(Limits, {})
        self.budgets = {
            Action.POST: self._calls.statuses,
            Action.PRIVATE_MESSAGE: self._calls.statuses,
            Action.FAVOURITE: self._calls.requests,
        }

    async def sign_in(self) -> str:
        try:
            self._me = parse(Account, await self._calls.get(OWN_ACCOUNT))
        except Gone:
            raise Rejected("`url` does not answer as a Mastodon server") from None
        instance = await self._calls.get_if_offered("v2/instance") or await self._calls.get_if_offered("v1/instance")
        self._limits = maybe(Limits, instance) or self._limits
        self._inbox = Inbox(self.hall.clock, self._calls, self._me.id, self._url)
        self._outbox = Outbox(self.hall, self._calls, self._me.id)
        return self._me.acct

    async def findings(self) -> Sequence[str]:
        found = []
        if application := maybe(Application, await self._calls.get_if_offered("v1/apps/verify_credentials")):
            missing = [scope for scope in _SCOPES if not {scope, scope.partition(":")[0]} & {*application.scopes}]
            if missing:
                found.append(f"The token lacks {', '.join(missing)}. {NEW_TOKEN}")
        else:
            found.append("The server does not tell the token's scopes. It needs read and write.")
        if not self._me.bot:
            found.append("The account is not marked as automated. Tick that under Edit profile.")
        if self._me.locked:
            found.append("The account approves its followers by hand, and the bot approves nobody.")
        with suppress(PlatformError):  # a missing scope, which is reported above
            policy = await self._calls.get_if_offered("v2/notifications/policy")
            if isinstance(policy, dict) and "drop" in policy.values():
                found.append("The account ignores some notifications, so plays can be lost. Accept or filter them.")
        return found

    async def fetch(self, cursor: str | None, since: float) -> tuple[Sequence[Heard], str]:
        return await self._inbox.fetch(cursor, since)

    def fits(self, draft: Draft) -> bool:
        return length_of(wording(draft), self._limits.link) <= self._limits.status

    async def publish(self, draft: Draft) -> str:
        return await self._outbox.publish(draft)

    async def favourite(self, key: str, ref: str) -> None:
        await self._calls.request("POST", f"v1/statuses/{Ref.read(ref).id}/favourite", budget=self._calls.requests)
