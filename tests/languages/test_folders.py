import copy
import lzma
import pickle
import shutil
from random import Random

import pytest

from wordhall.words import FileError, Grid, Language, Lexicon


def contents(lexicon):
    words = list(lexicon)
    tiers = [list(filter(test, words)) for test in (lexicon.is_familiar, lexicon.is_hidden)]
    pools = lexicon.wordle_answers, lexicon.base_forms, lexicon.scramble_words
    return words, tiers, pools, list(map(lexicon.clue, lexicon.scramble_words))


def test_english():
    english = Language.bundled()
    assert english is Language.bundled("en") is Lexicon.bundled().language is Lexicon([]).language
    assert english.lexicon is Lexicon.bundled()
    assert (english.code, english.name, english.locale) == ("en", "English", "en_GB")
    assert english.keyboard == ("qwertyuiop", "asdfghjkl", "zxcvbnm")


@pytest.mark.parametrize("code", ["xx", "", "EN", "../data/en", "en/"])
def test_an_unknown_code_is_refused(code):
    with pytest.raises(ValueError, match=r"the language is one of .*en"):
        Language.bundled(code)


@pytest.mark.parametrize("code", Language.codes())
@pytest.mark.slow
def test_a_bundled_language_passes_the_checks_that_loading_it_skips(tmp_path, code):
    bundled = Language.bundled(code)
    checked = Language.from_folder(shutil.copytree(bundled.folder, tmp_path / code))
    assert checked.code == code
    assert contents(checked.lexicon) == contents(bundled.lexicon)


def test_a_lexicon_can_be_copied_and_pickled_while_english_is_in_use():
    assert Lexicon.bundled().anagrams("tac") == ["act", "cat"]
    for other in (copy.deepcopy(Lexicon(["cat"])), pickle.loads(pickle.dumps(Lexicon(["cat"])))):
        assert (list(other), other.language) == (["cat"], Language.bundled())


def test_only_the_accepted_list_is_needed(make):
    language = make({"accepted.txt": "\ufeff# Fruit\r\nPeach\r\n\r\n apple \r\nox\r\nBANANA\r\nfig\r\nfig"})
    assert (language.code, language.name, language.locale) == ("zz", "zz", "zz")
    assert language.keyboard == ("abcdefghij", "klmnopqrst", "uvwxyz")
    words, long = ["apple", "banana", "fig", "peach"], ("apple", "banana", "peach")
    assert contents(language.lexicon) == (words, [words, []], (("apple", "peach"), long, long), [None] * 3)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_without_dice_the_letters_come_as_often_as_in_the_words(make, size):
    language, rng = make({"accepted.txt": "aaab\naaac"}), Random(1)
    letters = "".join(Grid.roll(rng, size, language).letters for _ in range(200))
    assert set(letters) == set("abc")
    assert letters.count("a") / len(letters) == pytest.approx(0.75, abs=0.03)


def test_hidden_words_leave_every_other_list(make):
    both = "apple\npeach"
    lists = {"familiar.txt": both, "wordle.txt": both, "base.txt": both, "clues.tsv": "apple\tRed\npeach\tSoft"}
    language = make({"accepted.txt": both, "hidden.txt": "PEACH\nplum", **lists})
    assert contents(language.lexicon) == (both.split(), [["apple"], ["peach"]], (("apple",),) * 3, ["Red"])
    assert not make({"accepted.txt": both, "hidden.txt": "peach"}).lexicon.is_familiar("peach")


def test_compressed_lists_read_the_same(make, tiny):
    packed = {f"{path.name}.xz": lzma.compress(path.read_bytes()) for path in tiny.folder.glob("*.t[xs][tv]")}
    language = make({"accepted.txt": None, **packed}, alphabet=tiny.alphabet)
    assert contents(language.lexicon) == contents(tiny.lexicon)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"colour": "red"}, "'colour': no such key"),
        ({"code": "Not a code"}, "code: should be 2 to 20"),
        ({"code": 3}, "code: should be text in quotes"),
        ({"name": "two\nlines"}, "name: should be one line"),
        ({"locale": "pt-BR"}, "locale: should be a locale"),
        ({"alphabet": ""}, "alphabet: should have 2 to 62 letters, not 0"),
        ({"alphabet": "".join(map(chr, range(0x4E00, 0x4E3F)))}, "alphabet: should have 2 to 62 letters, not 63"),
        ({"alphabet": "a-z"}, "alphabet: should have only lower-case letters, not '-'"),
        ({"alphabet": "abC"}, "not 'C'"),
        ({"alphabet": "abca"}, "alphabet: has 'a' twice"),
        ({"folds": {"ä": "ä"}}, "folds: should turn one character into letters of the alphabet"),
        ({"folds": {"": "a"}}, "folds: should turn one character"),
        ({"folds": {"v": "u"}}, "folds: would change 'v'"),
        ({"folds": {"ä": 1}}, "folds: should be a table of texts"),
        ({"keyboard": "abc"}, "keyboard: should be a list of texts"),
        ({"alphabet": "abc", "keyboard": ["ab"]}, "keyboard: .* see 'c'"),
        ({"alphabet": "abc", "keyboard": ["abc", "d"]}, "keyboard: .* see 'd'"),
        ({"alphabet": "abc", "keyboard": ["abc", ""]}, "keyboard: has an empty row"),
        ({"alphabet": "abc", "qu": True}, "qu: needs q and u"),
        ({"qu": "yes"}, "qu: should be true or false"),
        ({"dice": {"6x6": ""}}, "dice: has the keys 4x4 and 5x5"),
        ({"dice": {"4x4": "abcdef " * 15}}, "dice.4x4: should be 16 dice .* not 15"),
        ({"dice": {"5x5": "abcdeñ " * 25}}, "dice.5x5: each die should be six letters of the alphabet, not 'abcdeñ'"),
        ({"files": {"language.toml": "code = "}}, r"language\.toml: not valid TOML"),
        ({"files": {"language.toml": None}}, r"language\.toml: no such file"),
        ({"files": {"accepted.txt": None}}, "zz: a language needs its words in accepted.txt"),
        ({"files": {"accepted.txt.xz": ""}}, "zz: has both accepted.txt and accepted.txt.xz"),
    ],
)
def test_a_mistake_in_a_language_is_named(make, keys, message):
    with pytest.raises(FileError, match=message) as caught:
        make(**keys)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"accepted.txt": "# none\n"}, "accepted.txt: no words found"),
        ({"accepted.txt": "abc\nдом"}, "accepted.txt, line 2: 'дом' should be one word of the letters a to z"),
        ({"accepted.txt": b"abc\ncaf\xe9s"}, "accepted.txt, line 2: this line is not valid UTF-8"),
        ({"hidden.txt": "two words"}, "hidden.txt, line 1: 'two words' should be one word"),
        ({"hidden.txt.xz": "abc"}, "hidden.txt.xz: not an xz file"),
        ({"hidden.txt.xz": lzma.compress(b"abc")[:-20]}, "hidden.txt.xz: not an xz file, or a damaged one"),
        ({"familiar.txt": "abc\nabd"}, "familiar.txt, line 2: 'abd' is not an accepted word"),
        ({"wordle.txt": "abc"}, "wordle.txt, line 1: 'abc' should have 5 letters"),
        ({"base.txt": "apple"}, "base.txt, line 1: 'apple' is not an accepted word"),
        ({"clues.tsv": "abc the first three"}, "clues.tsv, line 1: should be a word, one tab and a clue"),
        ({"clues.tsv": "abc\tone\nABC\ttwo"}, "clues.tsv, line 2: 'abc' has a clue already"),
    ],
)
def test_a_mistake_in_any_list_is_named_when_the_lexicon_is_first_used(make, files, message):
    language = make(files)
    with pytest.raises(FileError, match=message):
        len(language.lexicon)


def test_an_operators_list_replaces_only_the_lexicon(tiny, tmp_path):
    (tmp_path / "mine.txt").write_bytes("Araña\nCOÑO\nñoño\n".encode("cp850"))
    mine = tiny.with_words(tmp_path / "mine.txt", "cp850")
    assert (mine.code, mine.alphabet, mine.folder) == (tiny.code, tiny.alphabet, tiny.folder)
    assert mine.lexicon.language is mine
    words = ["araña", "coño", "ñoño"]
    assert contents(mine.lexicon) == (words, [words[::2], ["coño"]], (("araña",),) * 3, [tiny.lexicon.clue("araña")])
    assert "señor" in tiny.lexicon
