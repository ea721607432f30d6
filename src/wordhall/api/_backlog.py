"""The queue of posts that a platform has not sent yet."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from itertools import count

from wordhall.api._platform import Hall
from wordhall.api._posts import Post, Urgency

_MOST_REMEMBERED = 10_000


class Backlog:
    """Posts wait in lanes, one for each target unless `lane` says otherwise, and a lane keeps its order.

    The lane with the most urgent post goes next, and of equals the one whose last turn is longest ago. An expired post
    is dropped, and a slot collapses to its newest revision. Both go to `on_drop`, which by default is `hall.done`.
    """

    def __init__(
        self,
        hall: Hall,
        lane: Callable[[Post], Hashable] = lambda post: post.target,
        on_drop: Callable[[Post], None] | None = None,
        urgency: Callable[[Post], Urgency] = lambda post: post.urgency,
    ) -> None:
        self._hall = hall
        self._lane_of = lane
        self._on_drop = on_drop or hall.done
        self._urgency_of = urgency
        self._turns = count(1)
        self._last_turn: dict[Hashable, int] = {}
        """It outlasts the lane, or whoever asks again as soon as they are answered would count as a newcomer."""
        self._lanes: dict[Hashable, deque[Post]] = {}
        self._arrival = asyncio.Event()

    def __len__(self) -> int:
        return sum(map(len, self._lanes.values()))

    def __iter__(self) -> Iterator[Post]:
        return iter([post for lane in self._lanes.values() for post in lane])

    def add(self, post: Post) -> None:
        if post.slot is not None and not post.quiet:
            for old in list(self._lanes.get(self._lane_of(post), ())):
                if (old.slot, old.target) == (post.slot, post.target):
                    self.drop(old)
        self._lanes.setdefault(self._lane_of(post), deque()).append(post)
        self._arrival.set()

    def drop(self, post: Post) -> None:
        """Give up a waiting post."""
        key = self._lane_of(post)
        self._lanes[key].remove(post)
        if not self._lanes[key]:
            del self._lanes[key]
        self._on_drop(post)

    def put_back(self, post: Post) -> None:
        """Return a post that could not be sent to the front of its lane."""
        self._lanes.setdefault(self._lane_of(post), deque()).appendleft(post)
        self._arrival.set()

    def take(self, wanted: Callable[[Post], bool] = lambda post: True) -> Post | None:
        """The next post to send, from the lanes whose first post is wanted."""
        self._drop_expired()
        ready = [key for key, lane in self._lanes.items() if not self._comes_too_soon(lane[0]) and wanted(lane[0])]
        if not ready:
            return None
        chosen = min(ready, key=self._place_in_line)
        self._note_turn(chosen)
        lane = self._lanes.pop(chosen)
        post = lane.popleft()
        if lane:
            self._lanes[chosen] = lane
        return post

    async def changed(self) -> None:
        """Wait for a post to be added, counting from the last such wait."""
        await self._arrival.wait()
        self._arrival.clear()

    def _lane_urgency(self, key: Hashable) -> Urgency:
        return min(map(self._urgency_of, self._lanes[key]))

    def _place_in_line(self, key: Hashable) -> tuple[int, ...]:
        return self._lane_urgency(key), self._last_turn.get(key, 0)

    def _comes_too_soon(self, post: Post) -> bool:
        """A result that a match waits for, such as a tournament's standings, follows the room's earlier results."""
        return (
            bool(post.receipt)
            and post.urgency is Urgency.RESULT
            and any(
                (each.target, each.urgency, each.user) == (post.target, post.urgency, None) and each.id < post.id
                for each in self
            )
        )

    def _note_turn(self, key: Hashable) -> None:
        self._last_turn.pop(key, None)
        self._last_turn[key] = next(self._turns)
        if len(self._last_turn) > _MOST_REMEMBERED:
            del self._last_turn[next(iter(self._last_turn))]

    def _drop_expired(self) -> None:
        now = self._hall.clock.now()
        for post in self:
            if post.expires_at is not None and post.expires_at <= now:
                self.drop(post)
