from wordhall.api import Allowance, ManualClock
from wordhall.delivery.budgets import TokenBucket


def sending_times(budget, clock, lines):
    times = []
    for _ in range(lines):
        clock.time += budget.delay()
        budget.spend()
        times.append(clock.time)
    return times


def test_a_burst_goes_at_once_and_the_rest_at_the_rate():
    clock = ManualClock(0)
    assert sending_times(TokenBucket(4, 0.5, clock.now), clock, 7) == [0, 0, 0, 0, 2, 4, 6]


def test_a_long_rest_saves_up_one_burst_and_no_more():
    clock = ManualClock(0)
    budget = TokenBucket(2, 1, clock.now)
    clock.time = 1000
    assert sending_times(budget, clock, 3) == [1000, 1000, 1001]


def test_lines_that_could_not_wait_are_made_up_for():
    budget = TokenBucket(1, 1, ManualClock(0).now)
    for _ in range(3):
        budget.spend()
    assert budget.delay() == 3


def test_an_allowance_keeps_its_senders_apart_and_remembers_them_in_a_crowd():
    clock = ManualClock(1_800_000_000)
    allowance = Allowance(2, 3, clock.now)
    assert [allowance.take("alice") for _ in range(3)] == [True, True, False]
    assert all(map(allowance.take, range(30_000)))
    assert not allowance.take("alice")
    clock.time += 1 / 3
    assert [allowance.take("alice") for _ in range(2)] == [True, False]
