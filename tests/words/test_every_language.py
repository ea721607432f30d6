"""What holds for the lists of every language that ships."""

import pytest

from wordhall.words import Language, mask
from wordhall.words._language import dice_of, lists_of
from wordhall.words._spelling import LETTERS


@pytest.fixture(params=Language.codes())
def language(request):
    return Language.bundled(request.param)


def test_the_five_are_installed():
    assert Language.codes() == ("de", "en", "es", "fr", "pt")


def test_the_tiers_nest(language):
    lists = lists_of(language)
    accepted, familiar, unfit = set(lists.accepted), set(lists.familiar), {*lists.hidden, *lists.upsetting}
    assert familiar | unfit <= accepted
    assert not familiar & unfit
    assert {*lists.wordle, *lists.base, *lists.clues} <= familiar
    assert min(len(lists.hidden), len(lists.upsetting)) > 400


def test_the_pools_are_large_enough(language):
    lexicon = language.lexicon
    assert len(lexicon.wordle_answers) >= 800
    assert set(map(len, lexicon.wordle_answers)) == {5}
    assert len(lexicon.scramble_words) >= 600
    assert set(map(len, lexicon.scramble_words)) == {5, 6, 7, 8, 9}


def test_no_clue_repeats_gives_its_word_away_or_holds_a_word_that_the_bot_keeps_back(language):
    lexicon, clues = language.lexicon, lists_of(language).clues
    assert len(set(clues.values())) == len(clues)
    assert [word for word, clue in clues.items() if mask(word, clue, language) != clue] == []
    used = {word for clue in clues.values() for word in LETTERS.findall(language.fold(clue))}
    assert [word for word in used if not lexicon.may_volunteer(word)] == []


def test_the_dice_have_the_languages_own_letters(language):
    own = set(language.alphabet) - set("abcdefghijklmnopqrstuvwxyz")
    assert own <= set("".join(dice_of(language, 4)))


@pytest.mark.parametrize(
    ("code", "accepted", "refused"),
    [
        ("es", "año ano pingüino comiéramos canción wifi", "the madrid cancionn"),
        ("fr", "œuf garçon mangeâmes naïve wifi", "with strasbourg"),
        ("de", "Straße schön Fieber Haustür Krankenhaus gingst", "schoen berlin"),
        ("pt", "coração maçã comeríamos facto wifi", "the with"),
    ],
)
def test_real_words_are_accepted(code, accepted, refused):
    language = Language.bundled(code)
    assert [word for word in language.fold(f"{accepted} {refused}").split() if word not in language.lexicon] == (
        refused.split()
    )


def test_the_notice_names_the_frequency_data_and_the_block_list(language):
    notice = (lists_of(language)._folder / "NOTICE").read_text("utf-8")
    assert all(source in notice for source in ("wordfreq", "Shutterstock", "model-written"))
