from dataclasses import asdict, replace
from itertools import product
from random import Random

import pytest

from wordhall.words import Grid, Lexicon, ListTooSmall, deal_grid, points

DICE = "aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy distty eeghnw eeinsu ehrtvw eiosst elrtty himnuq hlnnrz"


def brute_force(grid, words):
    faces = {(y, x): face.lower() for y, row in enumerate(grid.rows) for x, face in enumerate(row)}

    def runs(rest, path):
        return not rest or any(
            runs(rest.removeprefix(face), [*path, (y, x)])
            for (y, x), face in faces.items()
            if rest.startswith(face)
            and (y, x) not in path
            and (not path or max(abs(y - path[-1][0]), abs(x - path[-1][1])) == 1)
        )

    letters = "".join(faces.values())
    return sorted(word for word in words if not word.strip(letters) and runs(word, []))


def comes_from_dice(letters, dice):
    holder = {}

    def place(tile, tried):
        for die in dice:
            if letters[tile] in die and die not in tried:
                tried.add(die)
                if die not in holder or place(holder[die], tried):
                    holder[die] = tile
                    return True
        return False

    return all(place(tile, set()) for tile in range(len(letters)))


def test_rows_show_capitals_and_the_qu_tile():
    assert Grid("qitabcdef").rows == (("Qu", "I", "T"), ("A", "B", "C"), ("D", "E", "F"))


@pytest.mark.parametrize(
    ("letters", "cause"),
    [("", "not 0"), ("abcd", "not 4"), ("a" * 36, "not 36"), ("abcdefgh1", "'1'"), ("abcdefghé", "'é'")],
)
def test_a_bad_board_is_refused(letters, cause):
    with pytest.raises(ValueError, match=cause):
        Grid(letters)


def test_points():
    assert [points("x" * size) for size in range(2, 11)] == [0, 1, 1, 2, 3, 5, 11, 11, 11]


def test_qu_is_one_tile_of_two_letters():
    grid = Grid("qitsuaxxx")
    lexicon = Lexicon(["quit", "qit", "suq", "squat", "suqu", "quua", "uit"])
    assert grid.words(lexicon) == ["quit", "quua", "suqu", "uit"]
    assert [word for word in lexicon if grid.traces(word)] == grid.words(lexicon)


@pytest.mark.parametrize("word", ["", "aba", "ac", "cd", "abz", "a b", "a" * 10_000, "abcfedghia"])
def test_what_does_not_trace(word):
    assert not Grid("abcdefghi").traces(word)


def test_a_word_may_use_every_tile():
    assert Grid("abcdefghi").traces("abcfedghi")


@pytest.mark.parametrize(("size", "seed"), list(product([3, 4, 5], range(2))))
@pytest.mark.slow
def test_the_solver_agrees_with_brute_force(lexicon, accepted, size, seed):
    grid = Grid.roll(Random(seed), size)
    expected = brute_force(grid, accepted)
    assert grid.size == size
    assert grid.words(lexicon) == expected
    assert grid.words(lexicon, shortest=5) == [word for word in expected if len(word) >= 5]
    assert all(map(grid.traces, expected))


@pytest.mark.parametrize(("shortest", "at_least"), [(3, 40), (4, 25), (5, 12), (6, 6)])
@pytest.mark.slow
def test_dealt_boards_meet_their_level(lexicon, familiar, shortest, at_least):
    rng = Random(shortest)
    for _ in range(100):
        grid = deal_grid(lexicon, rng, at_least=at_least, shortest=shortest)
        assert len(familiar.intersection(grid.words(lexicon, shortest))) >= at_least
        assert comes_from_dice(grid.letters, DICE.split())
    assert sum(len(word) >= shortest for word in brute_force(grid, familiar)) >= at_least


def test_a_bound_may_count_all_accepted_words(lexicon, familiar):
    rng = Random(1)
    boards = [deal_grid(lexicon, rng, at_least=65, familiar=False).words(lexicon) for _ in range(50)]
    assert min(map(len, boards)) >= 65
    assert min(len(familiar.intersection(words)) for words in boards) < 65


def test_a_board_that_spells_a_hidden_word_is_not_dealt(lexicon, monkeypatch):
    rolls = iter(["shitaerlnsedtiao", "sanshetiirdotlea", "perslatgsineters"])
    monkeypatch.setattr(Grid, "roll", lambda rng, size, language: Grid(next(rolls)))
    assert deal_grid(lexicon, Random(1), at_least=1).letters == "perslatgsineters"


def test_a_small_list_gets_the_best_board_found():
    small = Lexicon(["tea", "eat", "ate", "toe"])
    assert len(deal_grid(small, Random(1), at_least=40).words(small)) == 4


@pytest.mark.parametrize("words", [[], ["zzzz"], ["tea"]])
def test_a_list_with_nothing_to_find_is_too_small(words):
    with pytest.raises(ListTooSmall):
        deal_grid(Lexicon(words), Random(1), at_least=25, shortest=4)


def test_a_tile_is_not_traced_twice_even_if_its_letter_is_elsewhere_on_the_board():
    rng = Random(1)
    words = ["".join(letters) for size in (3, 4, 5) for letters in product("abc", repeat=size)]
    for _ in range(30):
        grid = Grid("".join(rng.choices("abcxx", k=9)))
        assert sorted(filter(grid.traces, words)) == brute_force(grid, words)


@pytest.mark.parametrize(("qu", "tile"), [(None, "Qu"), (False, "Q")])
def test_a_grid_can_be_rebuilt_from_its_fields(qu, tile):
    grid = Grid("qitxxexxx", qu=qu)
    assert Grid(**asdict(grid)) == grid
    assert replace(grid, letters="qatxxexxx").rows[0] == (tile, "A", "T")
