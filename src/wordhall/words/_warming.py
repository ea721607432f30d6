"""The indexes that the first deals would have to wait for, as steps for a server to take ahead of time."""

from collections.abc import Callable, Iterator
from functools import partial

from wordhall.words._lexicon import Lexicon, trie_of
from wordhall.words._shrink import SHRINK
from wordhall.words._twist import TWIST

_TRIE_DEPTH = 3
"""Every board visits many of the nodes down to here, and they are the slowest to add."""


def warming_steps(lexicon: Lexicon) -> Iterator[Callable[[], object]]:
    for ladder in (TWIST, SHRINK):
        for size in ladder._dealt_sizes():
            yield partial(ladder._prepare, lexicon, size)
    for familiar in (True, False):
        yield partial(trie_of(lexicon, familiar=familiar).grow, _TRIE_DEPTH)
