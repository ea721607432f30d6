from random import Random

import pytest

from tests.examples.conftest import HANGMAN, RELEASED
from wordhall.api import Message, User
from wordhall.engine.merging import merge
from wordhall.words import Lexicon

MISSES = "bcdefg"


def board(chat, name):
    return next(panel for panel in chat.screens(name) if panel.game == "hangman")


def guess(chat, name, text):
    return chat.act(name, match=board(chat, name).match, move={"kind": "guess", "text": text})


def test_it_is_under_a_hundred_lines_and_uses_only_public_names():
    lines = HANGMAN.read_text().splitlines()
    assert len(lines) < 100
    assert {line.split()[1] for line in lines if line.startswith("from wordhall")} == {"wordhall", "wordhall.api"}
    assert "._" not in HANGMAN.read_text()


def test_a_game_of_two_is_scored_and_rated(chat):
    chat.dialogue("""
        > !hangman
        [#hall] Hangman: 6 lives left.
        [#hall] - - - - -
        > l
        [#hall] you: 8 lives left.
        [#hall] l l - - -
        > z
        [#hall] you: 7 lives left. Not in it: z
        [#hall] l l - - -
        > Z
        [#hall] you: Guess a new letter, or the word.
        > /as bob
        > llano
        [#hall] bob: 5 lives left. Not in it: z
        [#hall] l l - - -
        > Llama!
        [#hall] The word was LLAMA.
        [#hall] bob +2, you +1
        [#hall] Ratings: bob 1605? (+105), you 1395? (-105).
        > !stats hangman
        [#hall] bob at Hangman: played 1, won 1, …
        > !leaderboard hangman
        [#hall] The best at Hangman in …
        [#hall] bob: 2
        [#hall] you: 1
    """)


def test_talk_is_no_guess(chat):
    chat.type("!hangman")
    assert chat.type("hello") == ""
    chat.type("a")
    assert chat.type("hello", "a b", "7") == ""
    assert chat.submit(Message(User("bob", "bob"), "k", chat.terminal.room, aside=True)) == ""


def test_a_loss_with_the_lives_that_staff_chose(chat):
    chat.type("!set hangman lives 2", "!hangman")
    assert "1 life left" in chat.type("x")
    assert chat.type("y") == "[#hall] The word was LLAMA.\n[#hall] you -2"
    assert "played 1, won 0" in chat.type("!stats hangman")


def test_it_survives_a_restart_and_gets_the_time_back(chat):
    chat.type("!hangman", "a")
    chat.restart(after=3600)
    assert chat.type("/wait 599") == ""
    assert "- - a m a" in chat.type("m")
    assert "The word was LLAMA." in chat.type("/wait 600")
    assert "won 0" in chat.type("!stats hangman")


def test_a_game_that_the_first_example_stored_goes_on(open_chat):
    chat = open_chat(extra_games=[RELEASED])
    chat.type("!hangman", "l", "z")
    chat.restart(extra_games=[HANGMAN])
    assert chat.type("m") == "[#hall] you: 6 lives left. Not in it: z\n[#hall] l l - m -"


def test_a_list_with_no_word_to_set(open_chat, word_list):
    assert "too small for Hangman" in open_chat(words=word_list("cat")).type("!hangman")


# On a screen


def test_each_viewer_sees_their_own_lives_and_not_the_word(chat):
    chat.type("!hangman")
    assert guess(chat, "ann", "L").accepted and guess(chat, "bob", "wrong").accepted
    screens = [vars(board(chat, name).screen) for name in ("ann", "bob", "cy")]
    assert screens == [{"blanks": "l l - - -", "wrong": "", "lives": lives} for lives in (8, 5, 6)]
    assert guess(chat, "bob", "LLAMA").accepted
    assert (board(chat, "bob").moves, board(chat, "bob").view) == ((), ())


@pytest.mark.parametrize("text", ["", "7", "-", "a b", "ж", 5])
def test_nonsense_costs_no_life(chat, text):
    chat.type("!hangman")
    assert not guess(chat, "you", text).accepted
    assert board(chat, "you").screen.lives == 6


# Spoilers and ratings


def test_a_pest_only_puts_themself_out(chat):
    chat.type("!hangman", "/as pest", *MISSES)
    assert chat.type("l") == "[#hall] pest: You have no lives left."
    assert not guess(chat, "pest", "llama").accepted
    assert "Only staff can end" in chat.type("!wordquit")
    assert "already on" in chat.type("!hangman")
    assert "you +5, pest -6" in chat.type("/as you", "l", "llama")


def test_refused_guesses_do_not_keep_a_game_going(chat):
    chat.type("!hangman", "l", "/as pest", "/wait 599", "l")
    assert "The word was" in chat.type("/wait 1")


def test_its_only_player_or_staff_can_end_it_and_it_is_scored_as_it_stands(chat):
    assert "bob -1" in chat.type("/as bob", "!hangman", "z", "!wordquit")
    chat.type("!hangman", "z", "/as ann", "l")
    assert "Only staff can end" in chat.type("/as bob", "!wordquit")
    assert "Ratings: ann 1605?" in chat.type("/as cy staff", "!wordquit")


def test_the_last_letter_does_not_steal_the_win(chat):
    assert "you +4, bob +1" in chat.type("!hangman", "l", "a", "/as bob", "m")
    assert "won 0" in chat.type("!stats hangman")


def test_knowing_words_outranks_going_by_the_commonest_letters(open_chat):
    """They take turns, and take turns to begin. One sees only the board, and picks a word that fits it."""
    chat, rng = open_chat(words={}, spam={"burst": 1000, "rate": 1000}), Random(1)
    words = Lexicon.bundled().scramble_words
    for game in range(20):
        players = ["reader", "parrot"][:: 1 if game % 2 else -1]
        chat.type(f"/as {players[0]}", "/wait 60", "!hangman")
        while match := chat.match("hangman"):
            new = [letter for letter in "eariotnslcudpmhgbfywkvxzjq" if letter not in match.tried]
            if players[0] == "reader" and set(match.tried) & set(match.word):
                fitting = [word for word in words if match.masked(word) == match.masked(match.word)]
                fitting = [word for word in fitting if not set(word) & (set(match.tried) - set(match.word))]
                new = fitting if len(fitting) == 1 else [letter for letter in rng.choice(fitting) if letter in new]
            chat.type(f"/as {players[0]}", new[0])
            players.reverse()
    ratings = dict(line.split()[1:] for line in chat.type("!ratings hangman").splitlines()[1:])
    assert int(ratings["reader:"]) > int(ratings["parrot:"]) + 200


def test_linking_two_players_in_mid_game_joins_their_lives(chat):
    chat.type("!hangman", "l", "/as bob", "z")
    keep, absorb = chat.match("hangman").gained

    def link(batch):
        with batch.step():
            merge(batch, keep=keep, absorb=absorb)

    async def link_and_guess():
        chat.engine.enqueue("terminal", link)
        await chat.terminal.hall.submit(Message(User("cy", "cy"), "m", chat.terminal.room))

    chat.run(link_and_guess())
    assert "you +3, cy +1" in chat.type("/as you", "a")


def test_as_a_round_of_a_tournament(chat):
    chat.type(*(f"!set {game} off" for game in ("scramble", "wordshrink", "wordtwist", "worddle", "wordle")))
    assert "Hangman: 6 lives" in chat.type("!tournament 2", "/as bob", "!tournament", "/wait 70")
    assert "for the tournament's players" in chat.type("/as pest", "l")
    assert "The word was" not in chat.type("/as you", *MISSES)
    assert "bob: 5 (+5)" in chat.type("/as bob", "l", "llama")
    assert "The word was" not in chat.type("/wait 129")
    assert "The word was" in (said := chat.type("/wait 2")) and "Tournament: bob won!" in said
