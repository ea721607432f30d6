"""The zone in which the day turns, changes of it, and reminders at a player's own hour."""

from datetime import datetime
from itertools import pairwise
from random import Random
from zoneinfo import ZoneInfo

import pytest
from pydantic import ValidationError

from tests.engine.test_leaderboards import go_to, moment
from tests.kit import DAY, HOUR, NOON
from wordhall.api import Calendar
from wordhall.cli.config import Config

# The ends of the date line, odd offsets, and summer time that begins or ends at midnight or lasts half an hour.
ZONES = [
    "UTC",
    "Pacific/Kiritimati",
    "Etc/GMT+12",
    "Asia/Kathmandu",
    "Europe/Berlin",
    "America/Los_Angeles",
    "America/Havana",
    "America/Santiago",
    "Australia/Lord_Howe",
]
CLOCK_CHANGES = [moment(f"2027-{day}T00:00Z") for day in ("03-14", "03-28", "04-04", "09-05", "10-31", "11-07")]


def in_zone(name):
    return {"games": {"wordle": {"timezone": name}}}


def test_days_follow_each_other_without_gap_or_overlap_whatever_the_changes():
    rng = Random(1)
    for _ in range(300):
        now, calendar = rng.choice(CLOCK_CHANGES) - rng.randrange(2 * DAY), Calendar(ZoneInfo(rng.choice(ZONES)))
        lived = []
        for _ in range(30):
            lived.append((now, today := calendar.day_of(now)))
            if rng.random() < 0.4:
                calendar = calendar._moved_to(ZoneInfo(rng.choice(ZONES)), now)
            ends_at = calendar.end_of(today)
            assert calendar.day_of(now) == calendar.day_of(ends_at - 1) == today < calendar.day_of(ends_at)
            assert calendar.end_of(today - 1) <= now < ends_at
            now += rng.choice([0, rng.randrange(HOUR), rng.randrange(DAY), ends_at - now])
        assert all(earlier <= later for (_, earlier), (_, later) in pairwise(lived))
        assert [(then, calendar.day_of(then)) for then, _ in lived] == lived
        assert calendar.date_of(calendar.day_of(now + 3 * DAY)) == (
            datetime.fromtimestamp(now + 3 * DAY, calendar.zone).date()
        )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_changes_of_zone_and_of_the_clocks_break_no_streak_and_buy_no_second_prize(open_chat, seed):
    rng = Random(seed)
    chat = open_chat(at=CLOCK_CHANGES[seed] - 2 * DAY + rng.randrange(DAY), **in_zone(rng.choice(ZONES)))
    chat.type("!economy on")
    for day in range(1, 6):
        assert f"Streak: {day} day" in chat.win_wordle()
        if rng.random() < 0.7:
            left = chat.panel("you", "wordle.today").screen.next_at - chat.clock.time
            chat.restart(after=rng.random() * left, **in_zone(rng.choice(ZONES)))
        left = chat.panel("you", "wordle.today").screen.next_at - chat.clock.time
        assert chat.type("!wordle", f"/wait {max(left - 1, 0)}", "!wordle").count("You've played today's") == 2
        chat.type(f"/wait {1 + rng.choice([0, 22 * HOUR, rng.randrange(22 * HOUR)])}")
    assert chat.count("ledger") == 5


def test_missing_the_day_that_a_change_cut_short_breaks_no_streak(chat):
    chat.win_wordle()
    go_to(chat, "2027-03-02T09:00Z")
    chat.restart(**in_zone("Pacific/Kiritimati"))
    go_to(chat, "2027-03-02T20:00Z")
    assert "Streak: 2 days" in chat.win_wordle()
    chat.type(f"/wait {2 * DAY}")
    assert "Streak: 1 day" in chat.win_wordle()


def test_a_game_in_play_and_the_recap_come_through_a_day_that_is_left_out(open_chat):
    chat = open_chat(at=moment("2027-03-01T20:00Z"))
    chat.type("!wordle recap on")
    answer = chat.wordle()
    chat.restart(**in_zone("Asia/Tokyo"))
    assert "Streak: 1 day" in chat.type(answer)
    assert go_to(chat, "2027-03-02T23:59:59+09:00") == ""
    assert answer.upper() in chat.type("/wait 1")


def test_the_zone_is_the_operators_and_must_exist(chat):
    assert "with a value" in chat.type("!set wordle timezone Asia/Tokyo")
    assert Config.model_validate(in_zone("asia/tokyo")).games.wordle.timezone == "Asia/Tokyo"
    for name in ("Mars/Olympus", "", "+02:00", "../UTC", "Asia"):
        with pytest.raises(ValidationError, match="such as Europe/Berlin"):
            Config.model_validate(in_zone(name))


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("typed", "clock", "utc"),
    [
        ("on", "20:00 Europe/Berlin", "19:00"),
        ("9", "09:00 Europe/Berlin", "08:00"),
        ("on 19h30", "19:30 Europe/Berlin", "18:30"),
        ("12am utc", "00:00 UTC", "00:00"),
        ("At 7 AM america/new york.", "07:00 America/New_York", "12:00"),
    ],
)
def test_a_reminder_comes_at_the_chosen_hour(open_chat, typed, clock, utc):
    chat = open_chat(**in_zone("Europe/Berlin"))
    chat.win_wordle()
    assert f"in private at {clock}." in chat.type(f"!wordle remind {typed}")
    assert f"in private at {clock}." in chat.restart() + chat.type("!wordle remind on")
    assert chat.type(f"/wait {moment(f'2027-03-02T{utc}Z') - 1 - NOON}") == ""
    assert chat.type("/wait 1").startswith("[@you] Your streak of 1 day ends in")
    assert "Your streak" not in chat.type(f"/wait {3 * DAY}")


def test_a_reminder_keeps_its_hour_through_summer_time(open_chat):
    chat = open_chat(at=moment("2027-03-27T12:00Z"))
    chat.win_wordle()
    chat.type("!wordle remind 19:00 Europe/Berlin")
    assert go_to(chat, "2027-03-28T16:59:59Z") == ""
    assert "ends in 7 hours" in chat.type("/wait 1")


@pytest.mark.parametrize(("late", "sent"), [(600, True), (2 * HOUR, False)])
def test_a_reminder_that_downtime_delayed_comes_only_if_it_is_still_about_that_hour(chat, late, sent):
    chat.win_wordle()
    chat.type("!wordle remind 12")
    assert ("Your streak" in chat.restart(after=DAY + late)) is sent


def test_an_hour_that_cannot_be_read_leaves_the_reminder_as_it_was(chat):
    chat.type("!wordle remind 18")
    for typed in ("24", "13pm", "7:60", "soon", "19 Paris", "19 UTC+2", "Europe/Paris", "9" * 500):
        assert "I can't read that time" in chat.type(f"!wordle remind {typed}"), typed
    assert chat.panel("you", "wordle.today").screen.reminder_at == NOON + 6 * HOUR
