from wordhall.api import ManualClock, Urgency
from wordhall.delivery.budgets import WindowBudget
from wordhall.platforms.feed.writer import split


def test_a_thread_breaks_between_lines_and_then_between_words():
    assert split("one two\nthree", lambda text: len(text) <= 20) == ["one two\nthree"]
    assert split("alice: 1\nbob: 2\nmany words on one line", lambda text: len(text) <= 24) == [
        "alice: 1\nbob: 2\n(1/3)",
        "many words on\n(2/3)",
        "one line\n(3/3)",
    ]


def test_reminders_run_out_first_and_then_replies():
    clock = ManualClock(0)
    budget = WindowBudget(clock, limit=10, window=60)
    allowed = []
    for _ in range(11):
        allowed.append(sum(map(budget.allows, (Urgency.RESULT, Urgency.REPLY, Urgency.REMINDER))))
        budget.spend()
    assert allowed == [3] * 7 + [2, 2, 1, 0]
    clock.time = 60
    assert budget.left == 10
