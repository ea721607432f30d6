"""What a round's result is worth. It is all that a tournament knows of a game."""

from bisect import bisect_left
from collections.abc import Container

from wordhall.api import PlayerId, Result

POINTS = (5, 3, 2, 1)
"""For first place, second, third, and anybody else who scored."""


def earned_in(result: Result, entrants: Container[PlayerId]) -> dict[PlayerId, int]:
    """Equals share a place. Whoever scored nothing earns nothing, so that it does not pay to sit and watch."""
    scored = [each for each in result.placings if each.player in entrants and (each.won or each.points > 0)]
    places = [each.place for each in scored]
    return {each.player: POINTS[min(bisect_left(places, each.place), len(POINTS) - 1)] for each in scored}
