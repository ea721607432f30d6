import pytest

from tests.kit import BOARD, DAY, HOUR
from wordhall.words import Grid, Lexicon


def deal(chat):
    chat.type("!botgle")
    chat.rig("botgle", letters=BOARD)
    return chat


@pytest.fixture
def dealt(chat):
    chat.type("/as alice")
    return deal(chat)


def test_the_board_is_full_width_and_rich_in_words(chat):
    for _ in range(25):
        heading, *rows, cheer = chat.type("!botgle").replace("[#hall] ", "").splitlines()
        assert heading == "TIME FOR BOGGLE:"
        assert len(rows) == 4
        assert all("Ａ" <= letter <= "ｚ" for letter in "".join(rows).replace(" ", ""))
        assert not cheer[0].isascii()
        assert len(Grid(chat.match("botgle").letters).words(Lexicon.bundled())) >= 65
        chat.type("!wordquit")


def test_a_whole_game(dealt):
    dealt.dialogue("""
        > /wait 1000
        > cat
        > wordhall: zebra at
        > wordhall: cat, zebra and train
        [#hall] alice took cat, train for 3 points.
        [#hall] The clock is running! 8 minutes left in Botgle game 1.
        [#hall] Ｓ Ｔ Ｒ Ａ
        [#hall] Ｅ Ｎ Ｉ Ｑｕ
        …
        > /as bob
        > cat straight straight
        [#hall] bob took straight for 11 points.
        > /dm dog
        > /as carol
        > train @wordhall
        > /as dave
        > my cat is asleep
        > /wait 299
        > /wait 1
        [#hall] Hurry! 3 minutes left in Botgle game 1.
        [#hall] Ｓ Ｔ Ｒ Ａ
        …
        > /wait 179
        > /wait 1
        [#hall] Botgle: game 1 is over. bob won!
        [#hall] bob: 11 points
        [#hall] alice: 3 points
        [#hall] carol: 0 points
        [#hall] Ratings: bob 1615? (+115), alice 1529? (+29), carol 1357? (-143).
        [#hall] Found: 3 of 295 words (1%). Nobody found strained, trained or aching.
        [#hall] The next game is whenever you say !botgle.
        > !stats botgle alice
        [#hall] alice at Botgle: played 1, won 0, lost 1, win rate 0%.
    """)


def test_only_a_play_with_a_new_word_is_marked(dealt):
    assert dealt.acts_on("cat", addressed=True) == ["mark"]
    assert dealt.acts_on("cat", addressed=True) == []


def test_asking_again_shows_the_same_board(dealt):
    assert "Botgle game 1 is on, waiting for its first word.\n[#hall] Ｓ Ｔ Ｒ Ａ" in dealt.type("!botgle")


def test_wordquit_ends_the_word_game_first_and_never_a_scheduled_board(dealt):
    dealt.type("!wordtwist", "wordhall: cat")
    assert "WordTwist" in dealt.type("!wordquit")
    assert "stopped by alice. It does not count.\n[#hall] alice: 1 point" in dealt.type("/wait 15", "!wordquit")
    dealt.type("/as op staff", "!botgle schedule on", f"/wait {2 * HOUR}")
    assert "no game to quit" in dealt.type("!wordquit")


def test_four_games_a_day_and_an_untouched_board_is_withdrawn(chat):
    assert "for staff" in chat.type("/as bob", "!botgle schedule on")
    assert "in 2 hours, at 14:00 UTC" in chat.type("/as op staff", "!botgle schedule on", "!botgle schedule on")
    for hours in (2, 6, 6, 6, 6):
        assert chat.type(f"/wait {hours * HOUR - 1}") == ""
        assert chat.type("/wait 1").count("TIME FOR BOGGLE:") == 1
    chat.rig("botgle", letters=BOARD)
    assert "The next game is in 5 hours 52 minutes, at 20:00 UTC." in chat.type("wordhall: cat", "/wait 480")
    chat.type("!botgle schedule off")
    assert chat.type(f"/wait {DAY}") == ""


def test_a_scheduled_game_waits_for_one_in_play(chat):
    chat.type("!botgle schedule on", f"/wait {2 * HOUR - 60}")
    deal(chat).type("wordhall: cat")
    said = chat.type("/wait 481")
    assert said.index("game 1 is over") < said.index("TIME FOR BOGGLE")


def test_the_schedule_survives_a_restart_and_skips_missed_games(chat):
    chat.type("!botgle schedule on", "/dm notify")
    assert chat.restart(after=3 * DAY) == ""
    said = chat.type(f"/wait {2 * HOUR}")
    assert (said.count("Botgle starts in"), said.count("TIME FOR BOGGLE")) == (1, 1)


def test_reminders(chat):
    chat.type("/join #second", "!botgle schedule on", "/join #hall", "!botgle schedule on", "/as alice", "!help")
    chat.dialogue(f"""
        > /dm NOTIFY
        [@alice] I'll remind you 10 minutes before each scheduled Botgle in home. …
        > /dm Warn!
        [@alice] I'll remind you 1 minute before …
        > /wait {2 * HOUR - 601}
        > /wait 1
        [@alice] Botgle starts in 10 minutes, at 14:00 UTC, in …
        > /wait 539
        > /wait 1
        [@alice] Botgle starts in 1 minute, …
        > /dm STOP
        [@alice] No more Botgle reminders.
    """)
    assert "@alice" not in chat.type(f"/wait {DAY}")


@pytest.mark.parametrize(("command", "lead"), [("notify", "10 minutes"), ("warn", "1 minute")])
def test_the_commands_do_the_same(chat, command, lead):
    chat.type("!botgle schedule on", f"!botgle {command}")
    assert f"[@you] Botgle starts in {lead}" in chat.type(f"/wait {2 * HOUR}")
    assert "@you" not in chat.type("!botgle unsubscribe", f"/wait {DAY}")


def test_a_season_is_a_calendar_month(chat):
    assert "March 2027 in home has no scores yet" in chat.type("!botgle season")
    for name, words in [
        ("alice", "cat"),
        ("alice", "dog"),
        *((f"p{n}", "train") for n in range(4)),
        ("bob", "straight"),
    ]:
        deal(chat).type(f"/as {name}", f"wordhall: {words}", "/wait 480")
    season = chat.type("!botgle season").replace("[#hall] ", "").splitlines()
    assert season[1:3] == ["Most points", "bob: 11 points"]
    assert season[7:9] == ["Most wins", "alice: 2 wins"]
    assert len(season) == 13
    assert chat.type(f"/wait {30 * DAY}") == ""
    ending = chat.type(f"/wait {DAY}").replace("[#hall] ", "").splitlines()
    assert ending == ["The Botgle season of March 2027 is over!", *season[1:]]
    assert "April 2027 in home has no scores yet" in chat.type("!botgle season")


def test_downtime_is_given_back_or_the_game_is_scored(dealt):
    dealt.type("wordhall: cat", "/wait 60")
    assert "I'm back! 7 minutes left" in dealt.restart(after=300)
    assert "alice: 1 point" in dealt.restart(after=HOUR)


def test_the_schedule_follows_a_change_of_times(chat):
    chat.type("!botgle schedule on", "!set botgle times 12:30")
    assert chat.type("/wait 1799") == ""
    assert "TIME FOR BOGGLE" in chat.type("/wait 1")


def test_no_next_game_is_promised_once_botgle_has_been_turned_off(chat):
    chat.type("!botgle schedule on", "!set botgle off", "!set botgle on", "!botgle")
    chat.rig("botgle", letters=BOARD)
    assert "The next game is whenever you say !botgle." in chat.type("wordhall: cat", "/wait 480")


def test_the_missed_words_are_not_one_word_twice(open_chat, word_list):
    chat = open_chat(words=word_list("cat", "trains", "train", "dog"))
    chat.type("!botgle")
    chat.rig("botgle", letters=BOARD)
    assert "Nobody found trains or dog." in chat.type("wordhall: cat", "/wait 480")
