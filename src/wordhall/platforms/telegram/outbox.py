"""The posts that wait: for room in Telegram's limits, or for their player to start the bot."""

from collections import defaultdict
from itertools import count

from wordhall.api import Act, Allowance, Hall, Part, Post, Room, Span, Text, Urgency, User, phrase, view
from wordhall.delivery.backoff import Backoff
from wordhall.delivery.budgets import TokenBucket, WindowBudget
from wordhall.delivery.lanes import fair_lane, fair_urgency
from wordhall.delivery.sender import Sender

IN_A_CHAT, IN_ALL = (3, 1.0), (5, 25.0)
"""Messages at once, and then each second."""
_IN_A_GROUP = 20, 61
"""Messages and edits, in so many seconds. The extra one allows for their time on the way."""
_HOLD_SECONDS, _INVITE_SECONDS, _NOTICE_SECONDS = 600, 120, 60
PLAY = "play"
"""What the link to the private chat gives to `/start`."""


def chat_key(post: Post) -> str:
    """A user's id or a server's. Topics share their group's limits."""
    return post.user.id if post.private and post.user else post.room.server if post.room else ""


class Outbox:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.sender = Sender(
            hall,
            Backoff(1, 60),
            lane=lambda post: (fair_lane(post), post.act),
            route=lambda post: (chat_key(post), post.act),
            urgency=fair_urgency,
            allowed=self._allowed,
            on_done=lambda post: self._forget(post.id),
            now=hall.clock.now,
        )
        self.link = ""
        """The bot's address, once it has signed in."""
        self.parts_sent: dict[int, int] = {}
        """By post, since one that is tried again must not start from the top."""
        self._overall = TokenBucket(*IN_ALL)
        self._pace: dict[str, TokenBucket] = defaultdict(lambda: TokenBucket(*IN_A_CHAT))
        self._quota: dict[str, WindowBudget] = defaultdict(lambda: WindowBudget(hall.clock, *_IN_A_GROUP))
        self._unreachable: set[str] = set()
        self._private: dict[int, tuple[str, float]] = {}
        """For each private post, its recipient and the time until which it would wait for them."""
        self._invitations = Allowance(1, 1 / _INVITE_SECONDS, hall.clock.now)
        self._own_ids = count(-1, -1)

    def add(self, post: Post) -> None:
        if post.private:
            patience = 0 if post.urgency is Urgency.REMINDER else _HOLD_SECONDS
            self._private[post.id] = chat_key(post), self._hall.clock.now() + patience
        self.sender.add(post)
        if self.is_unreachable(post):
            self.cannot_reach(post)

    def say(self, room: Room | None, user: User | None, *parts: Part, urgency: Urgency = Urgency.REPLY) -> None:
        """Words of the platform's own, in a room or else in private. They are not stored."""
        post = Post(
            next(self._own_ids),
            self._hall.connection,
            room,
            user,
            private=room is None,
            view=view(*parts),
            is_reply=True,
            urgency=urgency,
            expires_at=self._hall.clock.now() + _NOTICE_SECONDS,
        )
        self.add(post)

    def _forget(self, post: int) -> None:
        self._private.pop(post, None)
        self.parts_sent.pop(post, None)

    # Limits

    def _allowed(self, post: Post) -> bool:
        if post.act is not Act.SAY:
            return True
        if self.is_unreachable(post):
            return self._hall.clock.now() >= self._private[post.id][1]
        key = chat_key(post)
        return not self._pace[key].delay() and (post.private or self._quota[key].allows(fair_urgency(post)))

    def is_spent(self, post: Post) -> bool:
        return not post.private and self._quota[chat_key(post)].left <= 0

    def spend(self, post: Post) -> float:
        """Count a message or an edit, and return the seconds for which it has to wait."""
        buckets = self._overall, self._pace[chat_key(post)]
        wait = max(bucket.delay() for bucket in buckets)
        for bucket in buckets:
            bucket.spend()
        if not post.private:
            self._quota[chat_key(post)].spend()
        return wait

    # Those who have not started the bot, or have blocked it

    def is_unreachable(self, post: Post) -> bool:
        return post.private and chat_key(post) in self._unreachable

    def cannot_reach(self, post: Post) -> None:
        """Hold the player's posts, and give them the link in the room that this one is about."""
        self._unreachable.add(chat_key(post))
        room, user = post.room, post.user
        is_ours = room and room.id and room.connection == self._hall.connection
        if user and is_ours and post.urgency is not Urgency.REMINDER and self._invitations.take(user.id):
            notice = phrase("{player}: I have something for you in private. Open this and tap Start:", player=user.name)
            link = Text((Span(f"{self.link}?start={PLAY}"),), link=True)
            self.say(room, user, self._hall.translate(notice, post.language), link, urgency=Urgency.TIMED)

    def can_reach(self, user: str) -> None:
        self._unreachable.discard(user)

    def holds_posts_for(self, user: str) -> bool:
        return any(recipient == user for recipient, _ in self._private.values())
