"""Every finished game writes one result."""

from dataclasses import replace

import pytest

from tests.kit import BOARD
from wordhall.games import GAMES


def placings(game):
    return [(each["name"], each["place"], each["points"]) for each in game["placings"]]


def link(chat, old, new):
    code = chat.type(f"/as {old}", "/dm link").split("!link ")[1].split()[0]
    assert "Linked!" in chat.type(f"/as {new}", f"/dm link {code}")


def play_worddle(chat, **words):
    for name in words:
        chat.type(f"/as {name}", "!worddle")
    chat.rig("worddle", letters=BOARD)
    chat.type("/wait 15")
    for name, found in words.items():
        chat.type(f"/as {name}", f"/dm {found}")
    chat.type("/wait 90")


def test_a_result_has_where_when_and_every_placing(chat):
    play_worddle(chat, ann="cat", bob="train", cy="zzz", dee="night")
    assert chat.history() == [
        {
            "game": "worddle",
            "mode": "",
            "connection": "terminal",
            "server": "home",
            "room": "#hall",
            "language": "en",
            "ended_at": "2027-03-01T12:01:45Z",
            "placings": [
                {"name": "bob", "place": 1, "points": 2},
                {"name": "dee", "place": 1, "points": 2},
                {"name": "ann", "place": 3, "points": 1},
                {"name": "cy", "place": 4, "points": 0},
            ],
        }
    ]


def test_each_game_writes_one(chat):
    chat.win_wordle(3)
    chat.type("!wordle practice", "give up", "!wordtwist")
    chat.type(" > ".join(chat.match("wordtwist").solution), "!botgle")
    chat.rig("botgle", letters=BOARD)
    chat.scramble()
    chat.type("/as ann", "scrambel", "/as you staff", "scramble", "!stop", "wordhall: train", "/wait 480")
    assert [(game["game"], game["mode"], placings(game)) for game in chat.history()] == [
        ("wordle", "daily", [("you", 1, 4)]),
        ("wordle", "practice", [("you", 1, 0)]),
        ("wordtwist", "", [("you", 1, 1)]),
        ("scramble", "", [("you", 1, 1), ("ann", 2, 0)]),
        ("botgle", "", [("you", 1, 2)]),
    ]


def test_races_and_coops_have_results_but_stay_out_of_stats(chat):
    chat.type("!wordle race", "/as ann", "!wordle race", "/as bob", "!wordle race", "/wait 15")
    answer = chat.match("wordle.race").answer
    chat.type(f"/dm {answer}", "/wait 5", "/as ann", f"/dm {answer}", "/wait 300", "!wordle coop")
    chat.rig("wordle.coop", board={"answer": "those"})
    chat.type("geese", "/as bob", "those")
    assert [(game["mode"], placings(game)) for game in chat.history()] == [
        ("race", [("bob", 1, 6), ("ann", 2, 6), ("you", 3, 0)]),
        ("coop", [("bob", 1, 12), ("ann", 2, 6)]),
    ]
    assert "played 0" in chat.type("!stats wordle")


def test_what_is_not_recorded_or_not_played_has_none(chat):
    chat.type("!wordtwist cat dog", "cot dot", f"!worddle board {BOARD}", "/wait 200", "!worddle", "!worddle stop")
    chat.type("!wordle coop", "!scramble", "/wait 200")
    assert chat.history() == []


def test_mydata_shows_results_and_forgetme_erases_them(chat):
    play_worddle(chat, ann="cat", bob="train")
    chat.win_wordle()
    assert (
        "Results: Wordle in #hall on 1 Mar 2027, place 1 with 6 points; "
        "Worddle in #hall on 1 Mar 2027, place 1 with 2 points"
    ) in chat.type("!mydata")
    chat.type("!forgetme", "!forgetme confirm")
    assert [placings(game) for game in chat.history()] == [[("ann", 2, 1)]]
    assert chat.count("results") == 1


def test_link_makes_one_history(chat):
    play_worddle(chat, old="train", new="cat", ann="hat")
    chat.type("/as old")
    chat.win_wordle()
    link(chat, "old", "new")
    assert [placings(game) for game in chat.history()] == [[("new", 1, 2), ("ann", 2, 1)], [("new", 1, 6)]]
    assert [player.name for player in chat.panel("ann", "worddle").screen.players] == ["new", "ann"]


def test_a_player_who_links_in_a_coop_is_one_player(chat):
    chat.type("/as old", "!wordle coop")
    chat.rig("wordle.coop", board={"answer": "those"})
    chat.type("geese")
    link(chat, "old", "new")
    chat.type("house")
    said = chat.type("!wordle stop")
    assert said.splitlines()[-1] == "[#hall] new: 8 points"
    assert "somebody" not in said


def test_a_reminder_follows_a_link(chat):
    chat.type("/as old", "!wordle remind on")
    chat.win_wordle()
    link(chat, "old", "new")
    assert "[@new] Your streak of 1 day ends" in chat.type("/wait 120000")


@pytest.mark.faults
def test_other_games_are_told_of_a_result_and_cannot_spoil_it(open_chat):
    def cheer(turn, result):
        turn.say(turn.name(result.placings[0].player), f" finished {result.game} {result.mode}")

    def fail(turn, result):
        turn.say("never seen")
        raise RuntimeError

    chat = open_chat(offered=[replace(GAMES[0], on_result=fail), replace(GAMES[1], on_result=cheer), *GAMES[2:]])
    said = chat.win_wordle()
    assert said.endswith("[#hall] you finished wordle daily")
    assert "never seen" not in said
    assert "you finished wordle practice" in chat.type("!wordle practice", "/wait 200")
    assert len(chat.history()) == 2
