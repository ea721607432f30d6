"""What the games offer for the sake of a screen."""

import pytest

from tests.kit import BOARD
from wordhall.api import Bars, Message, plain


def test_the_hard_mode_switch_never_stars_a_game_that_began_without_it(chat):
    chat.wordle("those")
    assert "Hard mode is on." in chat.type("!hardmode on")
    assert chat.match("wordle").board.hard
    chat.type("!hardmode off", "geese")
    assert "from your next game" in chat.type("!hardmode on")
    chat.type("crane", "those")
    assert chat.panel("you", "wordle.today").screen.share[0] == "Wordle 2081 3/6"
    chat.wordle(command="!wordle practice")
    assert chat.match("wordle").board.hard


def test_the_idle_rule_is_told_at_the_start_and_the_stake_in_the_warning(chat):
    assert "Go 3 minutes without a guess and the game is lost." in chat.type("!wordle")
    assert "today's game and your streak are lost" in chat.type("/wait 150")
    chat.type("/wait 30", "!wordle practice")
    assert "streak" not in chat.type("/wait 150")


def test_todays_prize_and_coach_outlast_a_practice_game(chat):
    chat.type("!economy on")
    chat.win_wordle(2)
    answer = chat.wordle(command="!wordle practice")
    chat.type(answer)
    assert chat.panel("you", "wordle.today").screen.prize == "1,560 coins"
    scales = [block for block in chat.act("you", command="wordle analyze daily").view if isinstance(block, Bars)]
    assert [([name for name, _ in each.rows], each.most) for each in scales] == [(["Skill", "Luck"], 99)] * 2


def test_a_lobby_has_a_way_out(chat):
    for name in ("ann", "bob"):
        chat.act(name, command="wordle race")
        chat.act(name, command="worddle")
    assert chat.move("ann", "wordle.race", "give_up").accepted
    assert chat.move("ann", "worddle", "leave").accepted
    assert (len(chat.match("wordle.race").lanes), len(chat.match("worddle").found)) == (1, 1)
    assert "leave" not in chat.panel("bob", "worddle").moves
    chat.move("bob", "wordle.race", "give_up")
    assert (chat.match("wordle.race"), chat.history()) == (None, [])


def test_a_rung_is_checked_without_counting_as_a_try(chat):
    chat.type("!wordtwist")
    first, second, *_ = chat.match("wordtwist").solution
    assert chat.move("ann", "ladder", "check", before=first, word=second, after="").accepted
    assert chat.refusal("ann", "ladder", "check", before=first, word="qqqq", after="") == "That is not a word I know."
    assert "one letter" in chat.refusal("ann", "ladder", "check", before=first, word="scramble", after="")
    chat.type(" > ".join(chat.match("wordtwist").solution))
    assert [placing["name"] for placing in chat.history()[0]["placings"]] == ["you"]


def test_botgle_answers_on_a_screen_and_says_when_it_comes_next(chat):
    chat.type("!botgle schedule on", "!botgle")
    chat.rig("botgle", letters=BOARD)
    assert plain(chat.move("ann", "botgle", "words", words=["night"]).view) == "Accepted: night."
    chat.act("ann", command="botgle notify")
    assert [chat.panel(name, "botgle.reminders").screen.on for name in ("ann", "bob")] == [True, False]
    assert chat.panel("ann", "botgle.next").screen.at == chat.clock.now() + 7200


def test_scrambles_top_ten_is_there_during_a_round(chat):
    chat.scramble()
    chat.type("scramble", "/wait 16")
    screen = chat.panel("ann", "scramble").screen
    assert [(each.name, each.points) for each in screen.top] == [("you", 1)]
    assert screen.last_word is None


@pytest.mark.parametrize("line", ["those", "hello", "stop", "give up", "!wordle stop", "!wordquit"])
def test_nothing_typed_beside_a_screen_is_a_move(chat, line):
    chat.wordle("those")
    chat.type("!wordtwist")
    chat.submit(Message(chat.terminal.user, line, chat.terminal.room, beside_screen=True))
    assert (chat.match("wordle").board.guesses, chat.match("wordtwist").given) == ([], [])


def test_a_loss_to_the_clock_is_told_from_giving_up(chat):
    chat.type("!wordle", "/wait 180", "/as ann", "!wordle", "give up")
    assert [chat.panel(name, "wordle.today").screen.daily.timed_out for name in ("you", "ann")] == [True, False]


def test_a_crowds_screen_has_the_first_forty_and_the_viewer(chat):
    for number in range(45):
        chat.act(f"p{number}", command="wordle race")
    racers = chat.panel("p43", "wordle.race").screen.racers
    assert [racer.name for racer in racers] == [f"p{number}" for number in (*range(40), 43)]
