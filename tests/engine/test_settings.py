import pytest

from tests.kit import BOARD, DAY
from wordhall.api import Autostart
from wordhall.store.schema import metadata


@pytest.mark.parametrize("command", ["!set wordle off", "!set wordle idle 5", "!block crane", "!unblock crane"])
def test_what_is_for_staff(chat, command):
    assert chat.type("/as bob", command) == "[#hall] bob: That command is for staff."


def test_a_game_can_be_turned_off_in_one_room(chat):
    chat.type("!scramble", "!set wordle off")
    chat.dialogue("""
        > !set scramble off
        [#hall] Scramble is off in #hall.
        > /wait 500
        > !scramble
        [#hall] you: Scramble is off in #hall.
        > !wordle
        [#hall] you: Wordle is off in #hall.
    """)
    assert chat.restart() + chat.submit(Autostart(chat.terminal.room, "scramble")) == ""
    assert "five-letter" in chat.type("/join #other", "!wordle")
    assert "Unscramble" in chat.type("/join #hall", "!set scramble on", "!scramble")


def test_timings_belong_to_the_server(chat):
    chat.dialogue("""
        > !set worddle lobby 5
        [#hall] Worddle in home: lobby 5, duration 90, warning 15, difficulty easy.
        > !set worddle duration 0
        [#hall] you: duration can be from 15 to 1,800.
        > !set worddle duration soon
        [#hall] you: duration should be a valid number.
        > !set worddle speed 5
        [#hall] you: After !set worddle comes on or off, or lobby, duration, warning or difficulty with a value.
        > !set botgle times 09:00, 21:30
        [#hall] Botgle in home: times 09:00 21:30, duration 480, warning 180.
        > !set wordshrink off
        …
        > !settings
        [#hall] Settings in #hall of home, with times in seconds
        [#hall] Prefix: !
        [#hall] Economy: off
        [#hall] Worddle: lobby 5, …
        [#hall] WordShrink: off in this room
        …
    """)
    assert "in 5 seconds" in chat.type("/join #other", "!worddle", "!wordquit")
    assert "in 15 seconds" in chat.type("/server away", "!worddle", "!wordquit")
    assert "in 15 seconds" in chat.type("/server home", "!set worddle lobby default", "!worddle")


def test_a_blocked_word_scores_unprinted(chat):
    assert "train" not in chat.type("!block TRAIN", "!botgle")
    chat.rig("botgle", letters=BOARD)
    assert "you took ****, cat for 3 points" in chat.type("wordhall: train cat")
    assert "(train)" not in chat.type("!unblock train")
    assert "isn't on this server's list" in chat.type("!unblock train")


def test_a_blocked_word_is_not_dealt(open_chat, word_list):
    chat = open_chat(words=word_list("planet", "garden", "cat", "cot", "dot", "dog"))
    chat.type("!block planet", "!block cot")
    assert chat.type("!scramble", "/wait 290").count("The word was GARDEN") == 4
    assert "too small" in chat.type("!wordtwist")


def test_mydata_is_private(chat):
    chat.type("!economy on", "!botgle notify")
    chat.win_wordle()
    said = chat.type("!mydata")
    assert "a balance of 2,600 in home" in said
    assert "[@you] Streaks: Wordle 1, best 1" in said
    assert "Settings and last boards: Wordle" in said
    assert "1/6" not in said
    assert said.endswith("[#hall] you: I've sent it to you in private.")


def test_forgetme_needs_confirming_erases_all_and_gives_no_second_attempt(chat):
    chat.type("!economy on", "!botgle notify", "/as secretive")
    chat.win_wordle()
    assert "Say !forgetme first" in chat.type("!forgetme confirm")
    assert "Say !forgetme first" in chat.type("!forgetme", "/wait 301", "!forgetme confirm")
    chat.type("!worddle", "!wordle practice")
    assert "forgotten you" in chat.type("!forgetme", "!forgetme confirm")
    assert "somebody: 0 points" in chat.type("/wait 200")

    def everything(batch):
        return str([batch.tables.connection.execute(table.select()).all() for table in metadata.tables.values()])

    assert "secretive" not in chat.call(everything)
    assert "played today's Wordle" in chat.type("!wordle")
    assert "secretive: 0 coins" in chat.type("!balance")
    chat.type(f"/wait {DAY}")
    assert "Streak: 1 day" in chat.win_wordle()


def test_staff_can_keep_tables_from_alerting_people(chat):
    chat.scramble("scramble")
    chat.type("/as ann", "scramble", "/as you staff", "!stop")
    assert "ann: 1" in chat.type("!top10")
    chat.type("!set highlight off", "/wait 3000000")
    for command in ("!top10", "!leaderboard scramble", "!champions"):
        assert "a\u200bnn" in (said := chat.type(command)) and "ann" not in said
    assert "ann at Scramble" in chat.type("!rank ann")
    assert "ann: 1" in chat.type("!set highlight on", "!top10")
