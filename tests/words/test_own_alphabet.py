from random import Random

import pytest

from wordhall.words import FileError, Grid, Language, Lexicon
from wordhall.words._ownlist import report_of


@pytest.fixture
def read(tmp_path):
    def read(words):
        (tmp_path / "list.txt").write_text("\n".join(words.split()), encoding="utf-8")
        return Language.bundled().with_words(tmp_path / "list.txt")

    return read


@pytest.mark.parametrize(
    ("written", "alphabet", "played"),
    [
        ("Ёжик мой за́мок и\u0306од", "адёжзийкмо", "замок йод мой ёжик"),
        ("їжак ґанок", "аґжїкно", "їжак ґанок"),
        ("Λόγος νερό", "γελνορσ", "λογοσ νερο"),
        ("किताब पानी", "कतनपबािी", "किताब पानी"),
        ("שָׁלוֹם ספר", "ולםספרש", "ספר שלום"),
        ("كِتَاب أسد", "ابتدسك", "اسد كتاب"),
        ("წყალი ᲛᲖᲔ", "აეზილმყწ", "მზე წყალი"),
    ],
)
def test_the_alphabet_comes_from_a_list_in_other_letters(read, written, alphabet, played):
    language = read(written)
    assert (language.alphabet, "".join(language.keyboard)) == (alphabet, alphabet)
    assert list(language.lexicon) == played.split()
    assert all(language.fold(word) in language.lexicon for word in written.split())
    assert language.lexicon.language is language
    assert all(language.spells(Grid.roll(Random(1), size, language).letters) for size in (3, 4, 5))
    assert f"The alphabet, dice and keyboard come from the list: {' '.join(alphabet)}" in report_of(language.lexicon)


def test_accents_alone_make_no_alphabet(read):
    language = read("żółw ślimak łąka")
    assert (language.alphabet, list(language.lexicon)) == (Language.bundled().alphabet, ["laka", "slimak", "zolw"])
    assert "Accents are folded: 'żółw' is played as 'zolw'." in report_of(language.lexicon)


def test_a_stray_word_in_another_script_adds_no_letters(read):
    language = read("кот ток word")
    assert (language.alphabet, list(language.lexicon)) == ("кот", ["кот", "ток"])
    assert "Skipped, letters outside the alphabet: 'word' (line 3)." in report_of(language.lexicon)
    assert list(read("cat dog кот").lexicon) == ["cat", "dog"]


def test_the_language_that_was_given_is_left_as_it_is(read, tmp_path):
    read("кот ток")
    lexicon = Lexicon.from_file(tmp_path / "list.txt")
    assert (lexicon.anagrams("отк"), lexicon.language.alphabet) == (["кот", "ток"], "кот")
    assert Language.bundled().spells("crane") and "crane" in Lexicon.bundled()


def test_a_script_of_thousands_of_signs_is_refused(read):
    signs = "".join(map(chr, range(0x4E00, 0x5400)))
    with pytest.raises(FileError, match="more than the limit of 62 different letters"):
        read(" ".join(signs[start : start + 3] for start in range(0, len(signs), 3)))
