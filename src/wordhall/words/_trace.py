"""Tells whether a run of letters can be traced on a board, in bounded time.

Trying every path takes exponential time on a board of one repeated letter. So this works out which tiles could
stand at each place in the word at all, and tries only those, for a limited number of steps.

A set of tiles is an integer with a bit for each tile.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, islice
from math import isqrt
from operator import or_

# On the hardest board found, tracing an English word takes 1,348 steps: see tests/words/test_bounds.py.
_MOST_STEPS = 5000
_FIRST_STEPS = 50
_ANY = -1  # every bit is set


@cache
def touching(size: int) -> tuple[tuple[int, ...], ...]:
    """Return the neighbours of each tile, by number."""
    places = [divmod(tile, size) for tile in range(size * size)]
    return tuple(
        tuple(tile for tile, (y, x) in enumerate(places) if max(abs(y - row), abs(x - column)) == 1)
        for row, column in places
    )


@lru_cache(maxsize=256)  # a line may say one hard word a hundred times
def can_trace(tiles: str, wanted: str) -> bool:
    """Each character is one tile. A search that runs out of steps answers no."""
    # Nearly every real guess is settled in a few steps, sooner than the choices could be narrowed.
    if (answer := at_a_glance(tiles, wanted)) is not None:
        return answer
    choices, around = _choices(tiles, wanted), _around(isqrt(len(tiles)))
    _narrow(choices, around)
    if not all(choices):
        return False
    # The dead ends usually lie towards one end of the word, and a search that starts there soon finds that out.
    both = zip(_search(choices, around), _search(choices[::-1], around), strict=False)
    return any(map(any, islice(both, _MOST_STEPS)))


@lru_cache(maxsize=256)  # a line is read, and then played
def at_a_glance(tiles: str, wanted: str) -> bool | None:
    """The answer of `can_trace`, or None if a few steps do not settle it."""
    for letter in set(wanted):
        if wanted.count(letter) > tiles.count(letter):
            return False
    steps = list(islice(_search(_choices(tiles, wanted), _around(isqrt(len(tiles)))), _FIRST_STEPS))
    return any(steps) if len(steps) < _FIRST_STEPS else None


def _choices(tiles: str, wanted: str) -> list[int]:
    """Return the set of tiles with the right letter, for each place in the word."""
    with_letter = dict.fromkeys(tiles, 0)
    for tile, letter in enumerate(tiles):
        with_letter[letter] |= 1 << tile
    return [with_letter[letter] for letter in wanted]


@cache
def _around(size: int) -> dict[int, int]:
    """Return the set of neighbours of each tile, by its bit."""
    return {1 << tile: sum(1 << other for other in others) for tile, others in enumerate(touching(size))}


def _narrow(choices: list[int], around: dict[int, int]) -> None:
    """Keep at each place only the tiles that have two different neighbours to go before and after them."""
    last = len(choices) - 1
    changed = last > 0
    while changed:
        changed = False
        for place in (*range(last), *range(last, 0, -1)):
            rest = choices[place]
            before = choices[place - 1] if place else _ANY
            after = choices[place + 1] if place < last else _ANY
            while rest:
                rest ^= (tile := rest & -rest)
                ways_in, ways_out = around[tile] & before, around[tile] & after
                if not (ways_in and ways_out and (ways_in | ways_out).bit_count() > 1):
                    choices[place] ^= tile
                    changed = True
            if choices[place].bit_count() == 1:  # then no other place can have that tile
                for other in range(last + 1):
                    if other != place and choices[other] & choices[place]:
                        choices[other] ^= choices[place]
                        changed = True


def _search(choices: list[int], around: dict[int, int]) -> Iterator[bool]:
    """Search depth first. Yield False after each step, or True on finding a path; stop if there is none."""
    # A path is its length, the tiles that may come next, and the unused tiles that some later place could want.
    # Many paths differ only in ways that no longer matter, and just one of those is followed.
    still_useful = list(accumulate(reversed(choices), or_, initial=0))[::-1]
    paths = [(0, choices[0], still_useful[0])]
    tried = set()
    while paths:
        place, onward, free = paths.pop()
        place += 1
        if place == len(choices):
            yield True
            return
        while onward:
            onward ^= (tile := onward & -onward)
            if following := around[tile] & choices[place] & free:
                path = place, following, (free ^ tile) & still_useful[place]
                if path not in tried:
                    tried.add(path)
                    paths.append(path)
        yield False
