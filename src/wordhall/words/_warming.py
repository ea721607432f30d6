"""The indexes that the first deals would have to wait for, as steps for a server to take ahead of time."""

from collections.abc import Callable, Iterator
from functools import partial

from wordhall.words._ladder import Ladder
from wordhall.words._lexicon import Lexicon, tier, trie_of
from wordhall.words._shrink import SHRINK
from wordhall.words._twist import TWIST

_SMALL_LIST, _HUGE_LIST = 30_000, 1_000_000
"""Characters of familiar words."""
_TRIE_DEPTH = 3
"""Every board visits many of the nodes down to here, and they are the slowest to add."""


def warming_steps(lexicon: Lexicon) -> Iterator[Callable[[], object]]:
    for ladder in (TWIST, SHRINK):
        for size in ladder._dealt_sizes():
            yield partial(ladder._prepare, lexicon, size)
    for familiar in (True, False):
        yield partial(trie_of(lexicon, familiar=familiar).grow, _TRIE_DEPTH)


def is_quick_to_deal(ladder: Ladder, lexicon: Lexicon, level: str) -> bool:
    """Tell whether a deal takes a few milliseconds. It does not while its indexes are missing, or in a huge list."""
    size = len(tier(lexicon, familiar=True).text)
    if size > _HUGE_LIST:
        return False
    return size < _SMALL_LIST or all(ladder._is_prepared(lexicon, each) for each in ladder._sizes_at(level))
