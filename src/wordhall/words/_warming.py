"""Everything that a lexicon builds at first use and that a deal needs, as steps for a server to take ahead of time."""

from collections.abc import Callable, Iterator
from functools import partial

from wordhall.words._lexicon import Lexicon, trie_of
from wordhall.words._shrink import SHRINK
from wordhall.words._twist import TWIST

_TRIE_DEPTH = 4
"""Most of the nodes that a dealt board visits are no deeper."""


def warming_steps(lexicon: Lexicon) -> Iterator[Callable[[], object]]:
    yield lambda: (lexicon.wordle_answers, lexicon.scramble_words, lexicon.base_forms, lexicon.resembles_hidden(""))
    for ladder in (TWIST, SHRINK):
        for size in ladder._dealt_sizes():
            yield partial(ladder._prepare, lexicon, size)
    for familiar in (True, False):
        yield partial(trie_of(lexicon, familiar=familiar).grow, _TRIE_DEPTH)
