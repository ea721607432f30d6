"""Input that is made to be slow gets the right answer. `python -m benchmarks worst` times it."""

import unicodedata

import pytest

from wordhall.api import tidy
from wordhall.cli.warming import warm_up
from wordhall.words import SHRINK, TWIST, Grid, Language, _trace
from wordhall.words._lexicon import tier


def replay(chat, letters):
    chat.type(f"!worddle board {letters}", "/wait 15")


def test_a_run_of_letters_that_is_no_word_gets_no_long_search(chat, monkeypatch):
    replay(chat, "xeeeeeeeeeeeeeeeeeeeeeeez")
    monkeypatch.setattr(_trace, "_narrow", None)
    assert chat.type("/dm eeeeeeeeeeeexz") == "[@you] Not a word: eeeeeeeeeeeexz."
    assert chat.type("/dm xzx eex zee") == "[@you] Taken: zee. Not on the board: xzx. Not a word: eex."


def test_a_real_word_gets_the_whole_search(chat):
    replay(chat, "essnelsessnslsssenessssss")
    assert chat.type("/dm senselessnesses") == "[@you] Taken: senselessnesses."


def test_a_long_text_is_tidied_as_a_whole_would_be():
    for shift in range(70):
        typed = "x" * shift + "e\u0301 ｗｉｄｅ \u1100\u1161 o\u0323\u0302 " * 20
        assert tidy(typed) == unicodedata.normalize("NFKC", typed).strip()


def test_a_huge_run_of_accents_loses_none():
    typed = "\u0315\u0301\u0316" * 300_000
    assert sorted(tidy(typed)) == sorted(typed)


@pytest.mark.sqlite_only
def test_after_warming_up_no_deal_builds_an_index(chat):
    rulebook = chat.engine.rulebook
    rulebook.languages.configured = (fresh := Language(Language.bundled().folder),)
    chat.run(warm_up(rulebook, pause=0))
    lists = [tier(fresh.lexicon, familiar=familiar) for familiar in (True, False)]
    built = [set(each._indexes) for each in lists]
    for ladder in (SHRINK, TWIST):
        for level in [*ladder.lengths] * 10:
            ladder.deal(fresh.lexicon, rulebook.rng, level)
    board = Grid("perslatgsineters")
    assert board.words(fresh.lexicon) == board.words(Language.bundled().lexicon)
    assert [set(each._indexes) for each in lists] == built
