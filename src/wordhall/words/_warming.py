"""The indexes that the first deals would have to wait for, as steps to take ahead of time or on another thread."""

from collections.abc import Callable, Iterator
from functools import partial

from wordhall.words._ladder import Ladder
from wordhall.words._lexicon import Lexicon, tier, trie_of
from wordhall.words._shrink import SHRINK
from wordhall.words._twist import TWIST

_SMALL_LIST = 30_000
"""Characters."""
_TRIE_DEPTH = 3
"""Every board visits many of the nodes down to here, and they are the slowest to add."""


def warming_steps(lexicon: Lexicon) -> Iterator[Callable[[], object]]:
    for ladder in (TWIST, SHRINK):
        for size in ladder._dealt_sizes():
            yield partial(ladder._prepare, lexicon, size)
    for familiar in (True, False):
        yield partial(trie_of(lexicon, familiar=familiar).grow, _TRIE_DEPTH)


def steps_before_deal(ladder: Ladder, lexicon: Lexicon, level: str) -> list[Callable[[], object]]:
    """Return none if the indexes are there, or if the list is so small that building them takes no time."""
    if len(tier(lexicon, familiar=False).text) < _SMALL_LIST:
        return []
    missing = (size for size in ladder._sizes_at(level) if not ladder._is_prepared(lexicon, size))
    return [partial(ladder._prepare, lexicon, size) for size in missing]
