"""Keeping the grid games fair: how much one line may try, and when two boards are the same."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from math import isqrt

from wordhall.api import Miss, phrase

MOST_WORDS = 100
"""In one line. Nobody types as many, but a pasted word list has more."""
TOO_MANY = Miss(phrase("One line may try {most} words at most, so none of those counted.", most=MOST_WORDS))

_STRIP = 4


def too_many(words: Collection[str]) -> bool:
    return len(words) > MOST_WORDS


def puzzles_of(letters: str) -> set[str]:
    """Every patch of two tiles by four, written the same however it lies.

    So a board shares one with itself turned, mirrored, with a tile changed, or set into a bigger board.
    """
    size = isqrt(len(letters))
    rows = [letters[start : start + size] for start in range(0, len(letters), size)]
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    return {f"grid {patch}" for lines in (rows, columns) for patch in _patches(lines)}


def _patches(lines: list[str]) -> Iterator[str]:
    for upper, lower in pairwise(lines):
        for start in range(len(upper) - _STRIP + 1):
            a, b = upper[start : start + _STRIP], lower[start : start + _STRIP]
            yield min(a + b, b + a, (a + b)[::-1], (b + a)[::-1])
