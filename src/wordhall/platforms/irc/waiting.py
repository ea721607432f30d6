"""The posts that wait for a line. All channels share the lines, so no person and no channel may take them all."""

from collections import Counter
from collections.abc import Callable, Hashable

from wordhall.api import Allowance, Backlog, Hall, Post, Room, Text, Urgency
from wordhall.delivery.lanes import fair_lane, fair_urgency

_MOST_REPLIES = 3
_URGENT_AT_ONCE, _SECONDS_FOR_EACH_MORE = 8, 8
"""More boards and results than a room's games make by themselves, and a quarter of the lines at the default pace."""
_MOST_SURPLUS = 100
_CROWD = 3
"""So many people of one channel, waiting for private acknowledgements, can keep the whole budget busy."""
_LIVELY_SECONDS = 300


def is_short_reply(post: Post) -> bool:
    """An acknowledgement, which can share a line with others."""
    return (
        post.urgency is Urgency.REPLY
        and sum(bool(block.plain()) for block in post.view) == 1
        and isinstance(post.view[0], Text)
    )


class Waiting(Backlog):
    def __init__(self, hall: Hall) -> None:
        super().__init__(hall, fair_lane, urgency=self._urgency)
        self._urgent = Allowance(_URGENT_AT_ONCE, 1 / _SECONDS_FOR_EACH_MORE, hall.clock.now)
        self._surplus: set[int] = set()
        """The ids of boards and results that came too fast to go ahead of replies."""
        self._spoke_at: dict[Room | None, float] = {}
        self._crowded: set[Room | None] = set()

    def heard_in(self, room: Room) -> None:
        self._spoke_at[room] = self._hall.clock.now()

    def take_turn(self, wanted: Callable[[Post], bool]) -> Post | None:
        """As `take`, and it counts as the turn of the post's channel. A private post belongs to its game's."""
        people = {(post.room, post.target) for post in self if post.private and is_short_reply(post)}
        self._crowded = {room for room, count in Counter(room for room, _ in people).items() if count >= _CROWD}
        if post := self.take(wanted):
            self._note_turn(post.room)
        return post

    def can_wait(self, first: Post) -> bool:
        """Whether its lane holds nothing that somebody needs at once."""
        lane = self._lanes[fair_lane(first)]
        if first.private and first.room in self._crowded and all(map(is_short_reply, lane)):
            return True
        return self._lane_urgency(fair_lane(first)) > Urgency.REPLY

    def opens_unwatched_round(self, first: Post) -> bool:
        return self._lane_urgency(fair_lane(first)) is Urgency.SPARE

    def _place_in_line(self, key: Hashable) -> tuple[int, ...]:
        """Channels take turns, and within each its lanes. One where people are talking gets the next round first."""
        urgency, room = self._lane_urgency(key), self._lanes[key][0].room
        is_dead = urgency > Urgency.REMINDER and self._hall.clock.now() - self._spoke_at.get(room, 0) > _LIVELY_SECONDS
        return urgency, is_dead, self._last_turn.get(room, 0), self._last_turn.get(key, 0)

    def add(self, post: Post) -> None:
        if self._is_waiting_already(post):
            self._hall.done(post)
            return
        super().add(post)
        if post.is_reply and not post.private:
            self._limit_replies(post)
        elif fair_urgency(post) < Urgency.REPLY and not self._urgent.take(post.target):
            self._limit_surplus(post)

    def _urgency(self, post: Post) -> Urgency:
        return Urgency.REPLY if post.id in self._surplus else fair_urgency(post)

    def _is_waiting_already(self, post: Post) -> bool:
        """A puzzle that is asked for again and again is shown once, or the copies would hold up its game's result."""
        if post.user or post.urgency is not Urgency.REPLY or post.slot or post.receipt:
            return False
        return any((each.room, each.user, each.view) == (post.room, None, post.view) for each in self)

    def _limit_replies(self, latest: Post) -> None:
        """Somebody who asks faster than the bot may answer must not fill the channel for minutes."""
        theirs = [post for post in self if post.is_reply and (post.user, post.target) == (latest.user, latest.target)]
        for post in [post for post in theirs if not is_short_reply(post)][:-_MOST_REPLIES]:
            self.drop(post)

    def _limit_surplus(self, latest: Post) -> None:
        """Starting and ending games without a pause makes urgent posts faster than they can ever be sent."""
        surplus = [post for post in self if post.id in self._surplus or post is latest]
        self._surplus = {post.id for post in surplus}
        theirs = sorted((post for post in surplus if post.target == latest.target), key=lambda post: post.id)
        for post in theirs[:-_MOST_SURPLUS]:
            self.drop(post)
