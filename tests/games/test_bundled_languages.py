"""The languages that ship: every game in each, and what each has of its own."""

import re

import click
import pytest

from tests.kit import DAY, HOUR
from wordhall.api import plain
from wordhall.words import SHRINK, TWIST, Grid, Language, _language

CODES = ["de", "es", "fr", "pt"]


@pytest.fixture(params=CODES)
def language(request, chat):
    chat.type(f"!set language {request.param}")
    return Language.bundled(request.param)


def translated(chat, language, message):
    found = chat.engine.rulebook.languages.catalogue(language).lookup(message)
    assert found != message
    return max(re.split("{.*?}", found), key=len)


def test_wordle_and_its_coach(chat, language):
    answer = chat.wordle()
    first = next(word for word in language.lexicon.wordle_answers if word != answer)
    chat.type(f"/dm {first}")
    assert translated(chat, language, "Solved in {guesses}.") in chat.type(f"/dm {language.lexicon.spelled(answer)}")
    assert language.lexicon.spelled(first).upper() in chat.type("!wordle analyze")
    assert f"2/6 ({language.name})" in chat.type("!wordle share")


def test_scramble(chat, language):
    chat.type("!scramble")
    word = chat.match("scramble").round.word
    assert language.lexicon.clue(word) in chat.type("/wait 20")
    assert language.lexicon.spelled(word).upper() in chat.type(word)


@pytest.mark.parametrize(("game", "ladder"), [("wordshrink", SHRINK), ("wordtwist", TWIST)])
@pytest.mark.slow
def test_the_ladders_at_every_level(chat, language, game, ladder):
    for level, bounds in ladder._levels.items():
        chat.type(f"!{game} {level}")
        puzzle = chat.match(game)
        assert (len(puzzle.solution), bounds.miss(puzzle.solutions)) == (bounds.length, 0)
        written = " > ".join(map(language.lexicon.spelled, puzzle.solution))
        assert written in chat.type(written.upper())


def test_the_grids_at_every_level(chat, language):
    for level, shortest, fewest in [("easy", 3, 40), ("medium", 4, 25), ("hard", 5, 12), ("evil", 6, 6)]:
        chat.type(f"!worddle {level}", "/wait 15")
        words = Grid(chat.match("worddle").letters, language).words(language.lexicon, shortest)
        familiar = list(filter(language.lexicon.is_familiar, words))
        assert len(familiar) >= fewest
        chat.type(f"/dm {language.lexicon.spelled(familiar[0])}")
        assert list(chat.match("worddle").found.values()) == [familiar[:1]]
        chat.type("/wait 90")
    chat.type("!botgle")
    words = Grid(chat.match("botgle").letters, language).words(language.lexicon)
    assert len(words) >= 65
    assert translated(chat, language, "The clock is running!") in chat.type(f"wordhall: {words[0]}")


def test_the_examples_in_the_rules_are_chains_of_the_language(chat, language):
    for game, ladder in [("wordshrink", SHRINK), ("wordtwist", TWIST)]:
        chain = language.fold(re.search(r"\w+( > \w+)+", chat.type(f"!help {game}"))[0]).split(" > ")
        assert tuple(chain) in ladder.chains(language.lexicon, chain[0], chain[-1], len(chain))


@pytest.mark.parametrize(
    ("code", "word", "typed", "shown"),
    [
        ("es", "arbol", "ARBOL", "ÁRBOL"),
        ("fr", "ecole", "écolé", "ÉCOLE"),
        ("pt", "aviao", "aviao", "AVIÃO"),
        ("de", "gross", "groß", "GROSS"),
        ("fr", "coeur", "cœur", "COEUR"),
    ],
)
def test_an_answer_is_shown_with_its_accents(chat, code, word, typed, shown):
    chat.type(f"!set language {code}")
    chat.wordle(word, "!wordle practice")
    assert f"🟩🟩🟩🟩🟩 {shown}" in chat.type(typed)
    chat.wordle(word, "!wordle practice")
    assert shown.replace("OE", "Œ") in chat.type("stop")


@pytest.mark.parametrize(
    ("code", "printed", "starred"),
    [("es", "negro", "gilipollas"), ("fr", "retard", "salope"), ("de", "dick", "fotze"), ("pt", "preto", "caralho")],
)
def test_the_hidden_words_are_the_languages_own(code, printed, starred):
    assert Language.bundled(code).lexicon.censor(f"{printed} {starred} nigger") == f"{printed} **** ****"


@pytest.fixture
def two_rooms(chat):
    chat.type("!economy on", "/join #es", "!set language es here", "/join #hall")
    return chat


def test_each_language_has_its_own_attempt_and_streak_but_one_prize_a_day(two_rooms):
    chat = two_rooms
    assert "Streak: 1 day. Prize: 2,600 coins." in chat.win_wordle()
    chat.type("/join #es")
    assert "otro idioma" in chat.type(chat.wordle())
    assert chat.type("!wordle") and chat.match("wordle") is None
    chat.type(f"/wait {DAY}")
    assert "2.700" in chat.type(chat.wordle())
    today = chat.panel("you", "wordle.today").screen
    assert (today.streak, today.played) == (2, 2)
    chat.type(f"/wait {DAY}", "/join #hall")
    assert "played 1, won 100%, streak 0, best streak 1" in chat.type("!wordle stats")
    assert "5,300" in chat.type("!balance")


def test_one_reminder_covers_every_streak(two_rooms):
    chat = two_rooms
    chat.type("!wordle remind on", "/join #es")
    chat.type(chat.wordle(), "/join #hall", f"/wait {DAY}")
    chat.win_wordle()
    assert "streak of 1 day ends in" in (said := chat.type(f"/wait {11.9 * HOUR:.0f}"))
    assert said.count("ends in") == 1
    assert "That streak is in the language es." in said


def test_a_recap_tells_of_its_own_language(two_rooms):
    chat = two_rooms
    chat.type("!wordle recap on", "/join #es", "/as ann")
    chat.type(chat.wordle(), "/join #hall", "/as bob")
    chat.win_wordle()
    assert "bob" in (said := chat.type(f"/wait {12 * HOUR + 20}"))
    assert "ann" not in said


def test_define_says_that_there_is_no_dictionary_and_how_to_get_one(open_chat):
    assert 'configuration: dictionary = ["wiktionary"]' in open_chat().type("!define dog")


def test_an_english_dictionary_is_not_asked_about_spanish(open_chat):
    chat = open_chat(language="es", dictionary=["wordnet"])
    assert 'dictionary = ["wiktionary"]' in (said := chat.type("!define pie"))
    assert "WordNet" not in said


def test_german_names_its_package_when_that_is_missing(open_chat, chat, monkeypatch):
    monkeypatch.setattr(_language, "_bundled", lambda: {"de": "wordhall-de", "en": "", "es": ""})
    monkeypatch.delitem(_language._loaded, "de", raising=False)
    chat.restart()
    assert "must first install the package wordhall-de" in chat.type("!set language de")
    with pytest.raises(ValueError, match="pip install"):
        Language.bundled("de")
    with pytest.raises(click.ClickException, match="needs the package wordhall-de"):
        open_chat(language="de")


def test_the_bot_volunteers_no_upsetting_word(chat):
    chat.type("!worddle board suicxedixxxxxxxx", "/wait 15")
    assert "suicide" not in chat.type("/wait 90", "!worddle stats")
    assert all("suicide" not in plain(panel.view) + repr(panel.screen) for panel in chat.screens("you"))
    chat.type("!worddle board suicxedixxxxxxxx", "/wait 15")
    assert "Accepted: suicide" in chat.type("/dm suicide")


def test_nor_as_a_rung_of_a_players_own_ladder(open_chat, word_list):
    chat = open_chat(words=word_list("shave", "slave", "slate"))
    assert "a word that I don't bring up" in chat.type("!wordtwist shave slate")


def test_a_picnic_is_not_starred():
    assert Language.bundled("fr").lexicon.censor("Pique-nique, nique") == "Pique-nique, ****"


@pytest.mark.parametrize(
    ("code", "opened"),
    [("es", "abrió la inscripción"), ("fr", "a ouvert les inscriptions"), ("pt", "abriu as inscrições")],
)
@pytest.mark.parametrize("command", ["!tournament", "!wordle race"])
def test_a_lobby_opens_with_words_that_suit_either_gender_of_its_title(chat, code, opened, command):
    assert opened in chat.type(f"!set language {code}", command)
