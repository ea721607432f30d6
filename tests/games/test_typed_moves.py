"""Moves as people type them, and what the bot repeats of those that it refuses."""

from random import Random
from string import ascii_lowercase

import pytest

from tests.games.test_languages import TINY
from tests.kit import BOARD
from wordhall.api import Message
from wordhall.words import Lexicon

WRONG_LENGTH = "[@you] A guess has five letters. It cost you nothing."


@pytest.mark.parametrize("form", ["{} 🎉", "{} :D", "„{}“", "({})", "...{}", "¡{}!", "{}<:yes:12>"])
def test_every_game_takes_a_decorated_word(chat, form):
    chat.wordle("kneel")
    assert chat.acts_on(form.format("kneel")) == ["conceal"]
    assert chat.match("wordle") is None
    chat.scramble("entree", "eeetrn")
    assert "ENTREE" in chat.type(form.format("entrée"))
    chat.type("!botgle", f"!worddle board {BOARD.replace('c', 'x')}", "/wait 15")
    chat.rig("botgle", letters=BOARD)
    assert "you took train for 2 points" in chat.type("wordhall: " + form.format("train"))
    assert chat.type("/dm " + form.format("train")) == "[@you] Accepted: train."


def test_a_screen_forgives_as_chat_does(chat):
    chat.scramble()
    assert chat.move("ann", "scramble", "guess", word="Scramble. 🎉").accepted


def test_a_right_scramble_answer_is_never_another_bots_command(chat):
    chat.scramble()
    assert "SCRAMBLE" in chat.type(".scramble")


def test_a_language_keeps_its_own_letters(open_chat):
    chat = open_chat(extra_languages=[TINY])
    chat.type("!set language xx")
    chat.wordle("señor")
    assert "not a word I know" in chat.type("¿senor?")
    assert chat.type("/dm ¡an\u0303o!") == WRONG_LENGTH
    assert "Solved in 1" in chat.type("¡Sen\u0303or! 🇪🇸")


@pytest.mark.parametrize(("name", "typed"), [("alice", "alice 👋"), ("André", "André!"), ("[alice]", "[alice]: :D")])
def test_somebodys_name_is_no_guess(chat, name, typed):
    chat.type(f"/as {name}", "/as you")
    chat.wordle("those")
    assert chat.type(typed) == ""


@pytest.mark.parametrize(
    "arrow",
    [*[">", "->", "=>", "—>", "==>", "~>", ">>", "→", "⇒", "⟶", "➜", "➡️", "▶️", "👉🏽", "»", "↦", "＞", "<->"]],
    ids=ascii,
)
def test_any_arrow_joins_a_ladder(chat, arrow):
    chat.type("!wordtwist cat dog")
    assert "cot > dig fails" in chat.type(f"cot {arrow} dig :P")
    assert "got it" in chat.type(f"„cat{arrow}cot{arrow}dot{arrow}dog“ <:yes:12>")


@pytest.mark.parametrize("line", ["«well» «maybe»", "<bob> hello", "> well maybe", "well maybe >:(", "oh <:no:1> well"])
def test_what_only_looks_like_an_arrow_leaves_chat_alone(chat, line):
    chat.type("!wordtwist cat dog")
    assert chat.type(line) == ""


def test_a_guess_of_the_wrong_length_is_told_so_in_private(chat):
    chat.wordle("those")
    assert chat.type("/dm cran") == chat.type("/dm Cranes. 🤔") == WRONG_LENGTH
    assert chat.type("cran", "cranes", "/dm can't", "/dm well, maybe") == ""
    assert "Games:" in chat.type("/dm help")
    assert "remind you" in chat.type("/dm warn")
    assert chat.match("wordle").board.guesses == []


def test_so_is_one_in_a_race_or_through_a_button(chat):
    chat.type("!wordle coop")
    button = Message(chat.terminal.user, "cran", chat.terminal.room, confidential=True, game="wordle")
    assert chat.submit(button) == "[@you] A guess has five letters."
    assert chat.type("!wordle race", "/dm cran").count("five letters") == 0
    chat.type("/as ann", "!wordle race", "/as you", "/wait 15")
    assert chat.type("/dm cran") == WRONG_LENGTH


def test_scramble_stop_is_the_staffs_stop(chat):
    chat.type("!scramble")
    assert chat.type("/as bob", "!scramble stop") == "[#hall] bob: That command is for staff."
    assert "Scramble is stopped" in chat.type("/as op staff", "!scramble stop")


def test_a_ladder_may_start_with_the_name_of_a_command(chat):
    assert "WordTwist: hint > " in chat.type("!wordtwist hint mild")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("can't it's", "Not on the board: 2 entries."),
        ("zebra shit", "Not on the board: zebra and 1 more."),
        ("xyz-ass ƒuck сunt", "Not on the board: 3 entries."),
        ("fu ck ox", "Too short: ox and 2 more."),
        ("s s h i t", "Too short: 4 entries."),
    ],
)
def test_what_may_be_a_hidden_word_is_counted_and_not_starred(chat, typed, answer):
    chat.type(f"!worddle board {BOARD}", "/wait 15")
    assert chat.type(f"/dm {typed}") == f"[@you] {answer}"


def test_no_typo_is_shown_as_stars(chat):
    rng, lexicon = Random(1), Lexicon.bundled()
    chat.type(f"!worddle board {BOARD}", "/wait 15")
    for _ in range(20):
        typos = [word[:2] + rng.choice(ascii_lowercase) + word[3:] for word in rng.sample(lexicon.wordle_answers, 10)]
        assert "*" not in chat.type("/dm " + " ".join(typo for typo in typos if typo not in lexicon))
