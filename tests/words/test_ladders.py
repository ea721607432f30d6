import os
import subprocess
import sys
from collections import defaultdict
from functools import cache
from itertools import pairwise, product
from random import Random
from string import ascii_lowercase

import pytest

from wordhall.words import SHRINK, TWIST, Lexicon, ListTooSmall, SearchTooLong

# Words in the chain, letters in the first word, solutions.
SHRINK_LEVELS = {
    "easy": (4, (6, 8), (10, 99)),
    "medium": (5, (8, 9), (8, 24)),
    "hard": (6, (9, 11), (4, 11)),
    "evil": (7, (10, 12), (1, 9)),
}
TWIST_LEVELS = {
    "easy": (4, (3, 4), (4, 99)),
    "medium": (5, (4, 5), (4, 11)),
    "hard": (6, (4, 6), (2, 4)),
    "evil": (7, (4, 6), (1, 2)),
}


@cache
def twists(word, words):
    changed = {word[:at] + letter + word[at + 1 :] for at in range(len(word)) for letter in ascii_lowercase}
    return (changed & words) - {word}


@cache
def anagrams(words):
    groups = defaultdict(set)
    for word in words:
        groups[tuple(sorted(word))].add(word)
    return groups


def shrinks(word, words):
    return {other for at in range(len(word)) for other in anagrams(words)[tuple(sorted(word[:at] + word[at + 1 :]))]}


def brute_force(steps, words, first, last, length):
    chains = [(first,)]
    for _ in range(length - 2):
        chains = [(*chain, word) for chain in chains for word in steps(chain[-1], words) if word not in (*chain, last)]
    return sorted((*chain, last) for chain in chains if last in steps(chain[-1], words))


def check_dealt(ladder, puzzle, bounds, expected, lexicon):
    length, letters, solutions = bounds
    assert puzzle.length == length
    assert letters[0] <= len(puzzle.first) <= letters[1]
    assert solutions[0] <= puzzle.count <= solutions[1]
    assert puzzle.count == len(expected)
    assert puzzle.solution in expected
    assert all(map(lexicon.is_familiar, puzzle.solution))
    assert all(ladder.is_step(a, b) for a, b in pairwise(puzzle.solution))
    assert ladder.chains(lexicon, puzzle.first, puzzle.last, familiar=True) == expected


@pytest.mark.parametrize("level", SHRINK_LEVELS)
def test_dealt_shrinks_are_within_bounds_and_counted_exactly(lexicon, familiar, level):
    rng = Random(level)
    for _ in range(40):
        puzzle = SHRINK.deal(lexicon, rng, level)
        expected = brute_force(shrinks, familiar, puzzle.first, puzzle.last, SHRINK.lengths[level])
        check_dealt(SHRINK, puzzle, SHRINK_LEVELS[level], expected, lexicon)
        assert puzzle.last not in puzzle.first


@pytest.mark.parametrize("level", TWIST_LEVELS)
@pytest.mark.slow
def test_dealt_twists_are_within_bounds_and_have_no_short_cut(lexicon, accepted, familiar, level):
    rng = Random(level)
    for _ in range(20):
        puzzle = TWIST.deal(lexicon, rng, level)
        expected = brute_force(twists, familiar, puzzle.first, puzzle.last, TWIST.lengths[level])
        check_dealt(TWIST, puzzle, TWIST_LEVELS[level], expected, lexicon)
        nearer = {puzzle.first}
        for _ in range(puzzle.length - 2):
            nearer = nearer.union(*(twists(word, accepted) for word in nearer))
        assert puzzle.last not in nearer


@pytest.mark.parametrize("seed", range(15))
def test_chains_in_random_lists_agree_with_brute_force(seed):
    rng = Random(seed)
    words = frozenset("".join(rng.choices("abcd", k=size)) for size in (3, 3, 4, 5, 6) for _ in range(14))
    lexicon = Lexicon(words)
    shortest_words = sorted(word for word in words if len(word) == 3)
    for _ in range(5):
        first, last = rng.sample(shortest_words, 2)
        by_length = {length: brute_force(twists, words, first, last, length) for length in range(2, 9)}
        for length, expected in by_length.items():
            assert TWIST.chains(lexicon, first, last, length) == expected
            assert TWIST.chains(lexicon, first, last, length, limit=3) == expected[:3]
        if shortest := next(filter(None, by_length.values()), None):
            assert TWIST.chains(lexicon, first, last) == shortest
    for first, last in product(words, shortest_words[:3]):
        if len(first) > 3:
            assert SHRINK.chains(lexicon, first, last) == brute_force(shrinks, words, first, last, len(first) - 2)


@pytest.mark.parametrize(
    ("ladder", "a", "b", "expected"),
    [
        (SHRINK, "lights", "sight", True),
        (SHRINK, "sight", "hits", True),
        (SHRINK, "sight", "this!", False),
        (SHRINK, "sight", "sit", False),
        (SHRINK, "sight", "hiss", False),
        (SHRINK, "hits", "sight", False),
        (TWIST, "mass", "mast", True),
        (TWIST, "mass", "mass", False),
        (TWIST, "mast", "mats", False),
        (TWIST, "mass", "masts", False),
    ],
)
def test_steps(ladder, a, b, expected):
    assert ladder.is_step(a, b) is expected


@pytest.mark.parametrize(
    ("ladder", "first", "last", "length"),
    [
        (TWIST, "cold", "cold", None),
        (TWIST, "cold", "colder", None),
        (TWIST, "cold", "cxld", None),
        (TWIST, "", "cold", None),
        (TWIST, "cold", "warm", 4),
        (TWIST, "cold", "cord", 1),
        (TWIST, "cold", "warm", -1),
        (TWIST, "cold", "warm", 10**9),
        (TWIST, "cold", "envy", 7),
        (TWIST, "rhythm", "banter", None),
        (SHRINK, "sit", "lights", None),
        (SHRINK, "lights", "cat", None),
        (SHRINK, "lights", "sit", 5),
        (SHRINK, "[a-z]*(", "sit", None),
    ],
)
def test_pairs_with_no_chain(lexicon, ladder, first, last, length):
    assert ladder.chains(lexicon, first, last, length, limit=1000) == []


@pytest.mark.parametrize(("ladder", "first", "last"), [(TWIST, "cold", "warm"), (SHRINK, "lights", "sit")])
def test_the_familiar_flag_restricts_the_middle_words(lexicon, ladder, first, last):
    every = ladder.chains(lexicon, first, last)
    known = ladder.chains(lexicon, first, last, familiar=True)
    assert known == [chain for chain in every if all(map(lexicon.is_familiar, chain))]
    assert 0 < len(known) < len(every)


def test_the_ends_need_not_be_familiar(lexicon):
    assert not lexicon.is_familiar("wold")
    assert ("wold", "cold", "colt") in TWIST.chains(lexicon, "wold", "colt", familiar=True)
    assert ("colt", "cold", "wold") in TWIST.chains(lexicon, "colt", "wold", familiar=True)
    assert ("world", "wold") in SHRINK.chains(lexicon, "world", "wold", familiar=True)


@pytest.mark.parametrize("length", [7, 30])
def test_a_limit_stops_the_count_among_millions(lexicon, length):
    chains = TWIST.chains(lexicon, "cat", "dog", length, limit=1001)
    assert len(set(chains)) == 1001
    assert all(len(set(chain)) == length for chain in chains)


def test_a_search_lost_in_dead_ends_gives_up():
    # Both ends touch only AAAAA, which leads into a crowd of words but cannot be passed twice.
    lexicon = Lexicon(["zaaaa", "ayaaa", *("aa" + "".join(rest) for rest in product("abcde", repeat=3))])
    assert TWIST.chains(lexicon, "zaaaa", "ayaaa", 7, limit=10) == []
    with pytest.raises(SearchTooLong):
        TWIST.chains(lexicon, "zaaaa", "ayaaa", 20, limit=10)


def test_a_small_list_gets_the_nearest_puzzle():
    twist = TWIST.deal(Lexicon(["cold", "cord", "card", "ward"]), Random(1), "easy")
    assert ({twist.first, twist.last}, twist.count) == ({"cold", "ward"}, 1)
    shrink = SHRINK.deal(Lexicon(["lights", "sight", "hits", "this", "sit"]), Random(1), "easy")
    assert (shrink.first, shrink.last, shrink.count) == ("lights", "sit", 2)


def test_other_word_sizes_are_tried_when_the_levels_own_give_nothing():
    puzzle = TWIST.deal(Lexicon(["stone", "shone", "shine", "whine"]), Random(1), "easy")
    assert {puzzle.first, puzzle.last} == {"stone", "whine"}


@pytest.mark.parametrize(("ladder", "level"), list(product([SHRINK, TWIST], TWIST_LEVELS)))
@pytest.mark.parametrize("words", [[], ["cat", "cot", "coat", "coast"]])
def test_a_list_with_no_chain_is_too_small(ladder, level, words):
    with pytest.raises(ListTooSmall):
        ladder.deal(Lexicon(words), Random(1), level)


def test_an_unknown_level_is_refused(lexicon):
    with pytest.raises(ValueError, match="easy, medium, hard, evil"):
        TWIST.deal(lexicon, Random(1), "nasty")


@pytest.mark.slow
def test_dealing_does_not_depend_on_the_hash_seed():
    script = """
from random import Random
from wordhall.words import *
lexicon, rng = Lexicon.bundled(), Random(7)
for level in [*TWIST.lengths] * 3:
    print(TWIST.deal(lexicon, rng, level), SHRINK.deal(lexicon, rng, level))
    print(deal_grid(lexicon, rng, at_least=40), jumble(lexicon, "scramble", rng))
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second != b""
