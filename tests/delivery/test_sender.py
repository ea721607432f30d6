import asyncio

import pytest

from tests.irc.fakes import FakeHall
from wordhall.api import PlatformError, Post, Room
from wordhall.delivery.backoff import Backoff
from wordhall.delivery.budgets import TokenBucket
from wordhall.delivery.errors import Later, Rejected
from wordhall.delivery.sender import Sender


class Service:
    """Takes posts, except that each of `failures` is raised once for the post of its id."""

    def __init__(self, **how):
        self.hall = FakeHall()
        self.sender = Sender(self.hall, Backoff(5, 20), now=self.hall.clock.now, **how)
        self.failures, self.tried = {}, []

    def add(self, number, room, **details):
        self.sender.add(Post(number, "test", Room("test", room, room, room, room), **details))

    async def send(self, post):
        self.tried.append(post.id)
        if self.failures.get(post.id):
            raise self.failures[post.id].pop(0)

    async def tried_after(self, seconds):
        self.hall.clock.time += seconds
        self.tried = []
        await self.sender.flush(self.send)
        return self.tried

    @property
    def done(self):
        return [post.id for post in self.hall.finished]


async def test_a_failure_holds_up_its_own_lane_for_longer_each_time():
    service = Service()
    service.failures = {1: [Later("down")] * 4, 2: [Later("down")]}
    for number, room in enumerate("aab", 1):
        service.add(number, room)
    assert (await service.tried_after(0), service.done) == ([1, 3], [3])
    for seconds in (5, 10, 20):
        assert (await service.tried_after(seconds - 1), await service.tried_after(1)) == ([], [1])
    assert await service.tried_after(20) == [1, 2]
    assert await service.tried_after(5) == [2], "a success starts the waits again"
    assert service.done == [3, 1, 2]


async def test_lanes_on_one_route_all_wait_as_long_as_the_service_asks():
    service = Service(route=lambda post: "account")
    service.failures = {1: [Later("limited", service.hall.clock.now() + 100)]}
    service.add(1, "a")
    service.add(2, "b")
    assert [await service.tried_after(seconds) for seconds in (0, 99, 1)] == [[1], [], [2, 1]]


async def test_what_is_rejected_or_goes_stale_while_waiting_is_given_up():
    told = []
    service = Service(on_done=lambda post: told.append(post.id))
    service.failures = {1: [Rejected("never")], 2: [Later("down")]}
    service.add(1, "a")
    service.add(2, "a", expires_at=service.hall.clock.now() + 3)
    assert [await service.tried_after(seconds) for seconds in (0, 5)] == [[1, 2], []]
    assert service.done == told == [1, 2]


async def test_rooms_take_turns_at_a_budget():
    service = Service(route=lambda post: "account", allowed=lambda post: not bucket.delay())
    bucket, send = TokenBucket(2, 0.5, service.hall.clock.now), service.send
    service.send = lambda post: bucket.spend() or send(post)
    for number, room in enumerate("aaab", 1):
        service.add(number, room)
    assert [await service.tried_after(seconds) for seconds in (0, 1, 1, 2)] == [[1, 4], [], [2], [3]]


async def test_an_error_for_the_operator_stops_the_sender_and_loses_nothing():
    service = Service()
    service.failures = {1: [PlatformError("bad token")], 2: [PlatformError("bad token")]}
    for number, room in enumerate("abc", 1):
        service.add(number, room)
    with pytest.raises(PlatformError):
        await service.sender.run(service.send)
    assert service.done == [3]
    assert sorted(await service.tried_after(0)) == [1, 2]


@pytest.mark.parametrize("steps", range(8))
async def test_stopped_at_any_moment_it_finishes_each_post_once(steps):
    service = Service()
    for number, room in enumerate("aab", 1):
        service.add(number, room)
    running = asyncio.create_task(service.sender.run(service.send))
    for _ in range(steps):
        await asyncio.sleep(0)
    running.cancel()
    await asyncio.wait([running])
    assert running.cancelled()
    assert sorted([*service.tried, *await service.tried_after(0)]) == sorted(service.done) == [1, 2, 3]
