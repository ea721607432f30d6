from itertools import product

import pytest

from wordhall.words import Tile, tiles


@pytest.mark.parametrize(
    ("answer", "guess", "expected"),
    [
        ("those", "geese", "BBBGG"),
        ("crane", "crane", "GGGGG"),
        ("abide", "speed", "BBYBY"),
        ("level", "eerie", "YGBBB"),
    ],
)
@pytest.mark.slow
def test_colours(answer, guess, expected):
    assert "".join(tiles(answer, guess)) == expected


def test_squares():
    assert [tile.square for tile in (Tile.GREEN, Tile.YELLOW, Tile.BLACK)] == ["🟩", "🟨", "⬛"]


def test_a_letter_is_lit_as_often_as_both_words_have_it():
    words = ["".join(letters) for letters in product("abc", repeat=4)]
    for answer, guess in product(words, repeat=2):
        lit = [letter for letter, tile in zip(guess, tiles(answer, guess), strict=True) if tile is not Tile.BLACK]
        assert all(lit.count(letter) == min(answer.count(letter), guess.count(letter)) for letter in "abc")


def test_the_lengths_must_match():
    with pytest.raises(ValueError, match="5 letters"):
        tiles("crane", "cran")
