"""Every game's boards by week, month and all time, and the seasons that they make."""

from datetime import datetime

import pytest

from tests.competition import record, rows
from tests.engine.test_results import link, play_worddle
from tests.kit import BOARD, DAY, HOUR

PERIODS = ("week", "month", "all")


def moment(written):
    return datetime.fromisoformat(written).timestamp()


def go_to(chat, written):
    return chat.type(f"/wait {moment(written) - chat.clock.time}")


def boards(chat, game="worddle"):
    return [rows(chat, f"!leaderboard {game} {period}") for period in PERIODS]


def win_scramble(chat, name):
    chat.type("/as you staff")
    chat.scramble()
    chat.type(f"/as {name}", "scramble", "/as you staff", "!stop")


def test_each_game_has_its_measure_in_every_period(chat):
    play_worddle(chat, ann="cat", bob="train", cy="zzz")
    for ladder in ("wordshrink", "wordshrink", "wordtwist"):
        chat.type("/as ann", f"!{ladder}")
        chat.type(" > ".join(chat.match(ladder).solution))
    chat.type("!botgle")
    chat.rig("botgle", letters=BOARD)
    chat.type("wordhall: straight", "/as bob", "cat", "/wait 480")
    chat.win_wordle(5)
    chat.type("/as ann")
    chat.win_wordle(2)
    win_scramble(chat, "cy")
    for game, expected in {
        "worddle": ["bob: 2", "ann: 1"],
        "wordshrink": ["ann: 2"],
        "wordtwist": ["ann: 1"],
        "botgle": ["ann: 11", "bob: 1"],
        "wordle": ["ann: 5", "bob: 2"],
        "scramble": ["cy: 1"],
    }.items():
        assert boards(chat, game) == [expected] * 3
    assert chat.type("!leaderboard worddle") == chat.type("!leaderboard Worddle all")


def test_only_daily_wins_count_at_wordle(chat):
    chat.type(chat.wordle(command="!wordle practice"), "!wordle", "give up")
    chat.type("!wordle race", "/as ann", "!wordle race", "/wait 15")
    chat.type(f"/dm {chat.match('wordle.race').answer}", "/wait 300")
    assert chat.type("!leaderboard wordle week") == "[#hall] Nobody has scored at Wordle in home this week yet."
    assert boards(chat, "wordle") == [[], [], []]


def test_a_board_is_the_servers_ten_best(chat):
    record(chat, **{f"p{n}": n for n in range(1, 13)})
    chat.type("/join #other")
    record(chat, p1=20)
    assert rows(chat, "!leaderboard worddle") == ["p1: 21", *(f"p{n}: {n}" for n in range(12, 3, -1))]
    chat.type("/server away")
    assert boards(chat) == [[], [], []]


@pytest.mark.parametrize(("zone", "offset"), [("UTC", "Z"), ("Pacific/Auckland", "+13:00")])
def test_a_week_runs_from_monday_across_the_end_of_a_year(open_chat, zone, offset):
    chat = open_chat(at=moment(f"2027-12-26T23:59:59{offset}"), games={"wordle": {"timezone": zone}})
    for when, points, expected in [
        ("2027-12-26T23:59:59", 1, (1, 1, 1)),
        ("2027-12-27T00:00:00", 2, (2, 3, 3)),
        ("2027-12-31T23:59:59", 4, (6, 7, 7)),
        ("2028-01-01T00:00:00", 8, (14, 8, 15)),
        ("2028-01-02T23:59:59", 16, (30, 24, 31)),
        ("2028-01-03T00:00:00", 32, (32, 56, 63)),
    ]:
        go_to(chat, when + offset)
        record(chat, ann=points)
        assert boards(chat) == [[f"ann: {total}"] for total in expected], when


def test_a_wordle_counts_for_the_week_in_which_it_began(open_chat):
    chat = open_chat(at=moment("2027-03-07T23:59:30Z"))
    chat.type("/wait 60", chat.wordle())
    assert boards(chat, "wordle") == [[], ["you: 6"], ["you: 6"]]


def test_scramble_keeps_a_board_for_each_room_beside_the_servers(chat):
    win_scramble(chat, "ann")
    chat.type("/join #b")
    win_scramble(chat, "ann")
    win_scramble(chat, "bob")
    chat.type("!adjust bob 5", "!adjust ann -9")
    assert [rows(chat, f"!top10 {period}") for period in ("week", "month", "")] == [["bob: 6"]] * 3
    assert boards(chat, "scramble") == [["bob: 6", "ann: 1"]] * 3
    assert "number 1 with 6 points" in chat.type("!rank bob")


def test_boards_follow_disqualify_reinstate_link_and_forgetme(chat):
    record(chat, ann=5, bob=3, old=4)
    chat.type("!disqualify ann")
    assert boards(chat) == [["old: 4", "bob: 3"]] * 3
    chat.type("!reinstate ann")
    link(chat, "old", "bob")
    assert boards(chat) == [["bob: 7", "ann: 5"]] * 3
    chat.type("!forgetme", "!forgetme confirm")
    assert boards(chat) == [["ann: 5"]] * 3


# Seasons


def test_a_season_ends_once_in_the_rooms_that_played(chat):
    record(chat, ann=5, bob=3)
    chat.type("/join #b")
    record(chat, "wordtwist", cy=1)
    chat.type("/join #idle", "!help", "!wordle practice", "give up", "/server away", "!help", "/server home")
    assert go_to(chat, "2027-03-31T23:59:59Z") == ""
    assert sorted(chat.type("/wait 1").splitlines()) == sorted(
        f"[{room}] {line}"
        for room in ("#hall", "#b")
        for line in (
            "The season of March 2027 is over! Its champions:",
            "Worddle: ann (5 points)",
            "WordTwist: cy (1 win)",
        )
    )
    assert chat.restart() + chat.type(f"/wait {32 * DAY}") == ""


def test_a_season_that_ended_in_downtime_is_announced_once(chat):
    record(chat, ann=5)
    assert chat.restart(after=70 * DAY).count("The season of March 2027 is over!") == 1
    assert chat.restart() == ""
    record(chat, bob=2)
    assert go_to(chat, "2027-06-01T00:00:00Z").splitlines() == [
        "[#hall] The season of May 2027 is over! Its champions:",
        "[#hall] Worddle: bob (2 points)",
    ]


def test_a_botgle_that_ran_out_in_downtime_belongs_to_its_own_month(open_chat):
    chat = open_chat(at=moment("2027-03-31T23:00:00Z"))
    chat.type("/join #b")
    record(chat, "botgle", bob=1)
    chat.type("/join #hall", "!botgle")
    chat.rig("botgle", letters=BOARD)
    chat.type("wordhall: train")
    said = chat.restart(after=2 * HOUR)
    for room in ("#hall", "#b"):
        assert f"[{room}] The Botgle season of March 2027 is over!\n[{room}] Most points\n[{room}] you: 2" in said
    assert said.count("season") == 2


def test_a_wordle_that_outlasts_the_month_is_counted_but_brings_no_second_announcement(open_chat):
    chat = open_chat(at=moment("2027-03-31T23:59:00Z"))
    chat.win_wordle(4)
    chat.type("/as ann")
    answer = chat.wordle()
    assert chat.type("/wait 90", answer, f"/wait {32 * DAY}").count("is over!") == 1
    assert rows(chat, "!champions wordle") == ["March 2027: ann (6 points)"]


def test_the_season_follows_a_change_of_zone(chat):
    record(chat, ann=5)
    chat.restart(games={"wordle": {"timezone": "Asia/Tokyo"}})
    assert go_to(chat, "2027-03-31T23:59:59+09:00") == ""
    assert "is over!" in chat.type("/wait 1")


def test_champions_are_kept_and_ties_are_shared(chat):
    record(chat, ann=5, bob=5, cy=1)
    assert "home has no champions yet" in chat.type("!champions")
    chat.restart(after=31 * DAY)
    record(chat, "wordtwist", **{f"p{n}": 1 for n in range(6)})
    chat.restart(after=400 * DAY)
    chat.type(f"/wait {3 * DAY}")
    chat.dialogue("""
        > !champions
        [#hall] April 2027
        [#hall] WordTwist: p0, p1, p2, p3, p4 and others (1 win)
        [#hall] March 2027
        [#hall] Worddle: ann and bob (5 points)
        > !champions worddle
        [#hall] Champions at Worddle
        [#hall] March 2027: ann and bob (5 points)
        > !champions wordle
        [#hall] you: home has no champions at Wordle yet. …
    """)


def test_a_games_champions_are_found_behind_a_year_of_other_games(chat):
    record(chat, ann=5)
    for _ in range(13):
        chat.clock.time += 31 * DAY
        record(chat, "wordtwist", bob=1)
    assert rows(chat, "!champions worddle") == ["March 2027: ann (5 points)"]
    assert len(rows(chat, "!champions wordtwist")) == 12
