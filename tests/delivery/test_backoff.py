import math
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from wordhall.api import ManualClock, PlatformError
from wordhall.delivery import backoff
from wordhall.delivery.backoff import Backoff, Pause, stay_connected
from wordhall.delivery.errors import Later
from wordhall.delivery.http import retry_at


def waits(policy, failures):
    clock, found = ManualClock(0), []
    pause = Pause(policy, clock.now)
    for _ in range(failures):
        pause.begin()
        found.append(pause.left)
        clock.time += policy.longest
    return found


def test_an_outage_of_any_length_keeps_to_the_longest_wait():
    assert waits(Backoff(1, 5), 2000) == [1, 2, 4] + [5] * 1997


def test_jitter_takes_up_to_half_off():
    found = waits(Backoff(8, 8, jitter=True), 50)
    assert all(4 <= wait <= 8 for wait in found)
    assert len(set(found)) > 1


@pytest.mark.parametrize(("asked", "seconds"), [(None, 5), (1001, 5), (1050, 50), (math.inf, 600), (math.nan, 5)])
def test_a_service_may_ask_for_longer_within_reason(asked, seconds):
    assert Pause(Backoff(5, 20, longest_asked=600), lambda: 1000).begin(asked) == seconds


def test_a_clock_that_is_set_back_does_not_prolong_a_pause():
    clock = ManualClock(1_000_000)
    pause = Pause(Backoff(5, 20), clock.now)
    pause.begin()
    clock.time = 0
    assert pause.left == 0


async def test_reconnecting_backs_off_until_a_connection_has_been_steady(monkeypatch):
    clock, lasting, failures = ManualClock(0), [1, 1, 1, 500, 1], []
    monkeypatch.setattr(backoff, "time", SimpleNamespace(monotonic=clock.now))

    async def connect():
        if not lasting:
            raise PlatformError("bad token")
        clock.time += lasting.pop(0)
        raise Later("lost")

    with pytest.raises(PlatformError):
        await stay_connected(connect, SimpleNamespace(seconds=lambda state: failures.append(state.attempt_number) or 0))
    assert failures == [1, 2, 3, 1, 2]


@pytest.mark.parametrize(
    ("header", "moment"),
    [("30", 1030), ("1.5", 1001.5), (formatdate(2000, usegmt=True), 2000)]
    + [(nonsense, None) for nonsense in ("", "-5", "nan", "soon", "²")],
)
def test_retry_after(header, moment):
    assert retry_at({"Retry-After": header}, 1000) == moment
