"""Input that is made to be slow. Without their bounds, these searches would not end."""

from random import Random

import pytest

from tests.words.test_grid import brute_force
from wordhall.words import SHRINK, Grid, Lexicon, _shrink, _trace, fold

# Found by hill climbing, over the words with the most repeated letters, for the most steps before a path turns up.
HARDEST = {
    "senselessnesses": "essnelsessnslsssenessssss",
    "stresslessnesses": "trnsssessessssltselssrnse",
    "senselessness": "ssssesnesnsnsnnsesesnslsn",
    "sleeplessnesses": "sllesespesslnenseessslsls",
}


@pytest.mark.parametrize(
    ("letters", "word", "traces"),
    [
        ("xeeeeeeeeeeeeeeeeeeeeeeez", "eeeeeeeeeeeexz", False),
        ("xeeeeeeeeeeeeeeeeeeeeeeez", "eeeeeeeeeexzeeeeeeeeee", False),
        ("xeeeeeeeeeeeeeeeeeeeeeeez", "eeeeeeeeeeeex", True),
        ("xeeeeeeeeeeeeeeeeeeeeeeez", "xeeeeeeeeeeeez", True),
        ("eeeeeeeeeeeeeeexxxxxeeeee", "e" * 16, False),
        ("e" * 25, "e" * 25, True),
        ("e" * 25, "e" * 26, False),
    ],
)
def test_a_board_of_one_letter_is_answered(letters, word, traces):
    assert Grid(letters).traces(word) == traces


@pytest.mark.parametrize(("word", "letters"), HARDEST.items())
def test_the_hardest_real_words_need_under_a_third_of_the_steps(lexicon, monkeypatch, word, letters):
    assert word in Grid(letters).words(lexicon)
    monkeypatch.setattr(_trace, "_MOST_STEPS", _trace._MOST_STEPS // 3)
    assert Grid(letters).traces(word)


def test_tracing_agrees_with_brute_force_on_boards_of_few_letters():
    rng = Random(1)
    for _ in range(150):
        grid = Grid("".join(rng.choices("aabcq", k=rng.choice([9, 16]))))
        words = {"".join(rng.choices(["a", "a", "b", "c", "qu"], k=rng.randint(1, 10))) for _ in range(30)}
        assert sorted(filter(grid.traces, words)) == brute_force(grid, words)


def test_a_list_with_a_long_run_of_one_letter_is_solved():
    lexicon = Lexicon(["aaa", "a" * 16, "a" * 15 + "h", "aaqua", "aaq", "haaaaaaaaaaaaaaah", "cat"])
    grid = Grid("haaaaaaaaaaaaaaaaaaaaaaaq")
    assert grid.words(lexicon, shortest=4) == ["a" * 16, "a" * 15 + "h", "aaqua"]


@pytest.mark.parametrize(("first", "last"), [("restrained", "tie"), ("cratering", "rat"), ("reinstates", "sees")])
def test_sifting_the_middle_words_loses_no_chain(lexicon, monkeypatch, first, last):
    found = []
    for threshold in (0, len(lexicon)):
        monkeypatch.setattr(_shrink, "_WORTH_SIFTING", threshold)
        found.append(SHRINK.chains(lexicon, first, last, limit=2000))
    assert found[0] == found[1] != []


def test_a_huge_run_of_accents_is_folded():
    assert fold("A" + "\u0315\u0301\u0316" * 300_000 + "É") == "ae"


def test_a_huge_text_still_resembles_a_hidden_word_inside_it(lexicon):
    assert not lexicon.resembles_hidden("xy" * 100_000)
    assert lexicon.resembles_hidden("xy" * 100_000 + "sh1t")
