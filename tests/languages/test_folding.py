import unicodedata
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordhall.words import Language, fold

GERMAN = {"alphabet": "aäbcdefghijklmnoöpqrstuüvwxyz"}
RUSSIAN = {"alphabet": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"}
TURKISH = {"alphabet": "abcçdefgğhıijklmnoöprsştuüvyz", "folds": {"I": "ı", "İ": "i"}}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("keys", "typed", "folded"),
    [
        ({}, "Señor NAÏVE Œuvre Straße", "senor naive oeuvre strasse"),
        ({"alphabet": ascii_lowercase + "ñ"}, "SEÑOR cañón pingüino São Ｎ̃u", "señor cañon pinguino sao ñu"),
        (GERMAN, "Größe ÄRGER GROẞ Café Citroën", "grösse ärger gross cafe citroen"),
        ({"alphabet": ascii_lowercase + "ß"}, "Straße", "straße"),
        ({"folds": {"ä": "ae", "þ": "th"}}, "Ärger Þór", "aerger thor"),
        ({"alphabet": ascii_lowercase + "æøå"}, "BLÅBÆR Øl", "blåbær øl"),
        (RUSSIAN, "ЁЖИК Йод за́мок", "ёжик йод замок"),
        ({"alphabet": RUSSIAN["alphabet"].replace("ё", "")}, "Ёжик мой", "ежик мой"),
        ({"alphabet": "αβγδεζηθικλμνξοπρστυφχψω"}, "Λόγος ΛΟΓΟΣ", "λογοσ λογοσ"),
        (TURKISH, "KIZ İyi Işık", "kız iyi ışık"),
        (TURKISH, "KIZ", "kız"),
    ],
)
def test_a_language_keeps_its_own_letters_however_they_are_typed(make, keys, typed, folded, form):
    language = make(**keys)
    assert language.fold(unicodedata.normalize(form, typed)) == folded
    assert language.fold(folded) == folded
    assert all(map(language.spells, folded.split()))


@given(st.text())
def test_english_folds_as_the_plain_function_does(text):
    assert Language.bundled().fold(text) == fold(text)


@pytest.mark.parametrize("text", ["", "Señor", "señor\n", "se ñor", "árbol", "n\u0303", "a1", "да"])
def test_what_is_not_spelled_in_the_alphabet(tiny, text):
    assert not tiny.spells(text)
