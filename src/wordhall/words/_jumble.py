"""Scramble's shuffling of a word."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from wordhall.words._lexicon import Lexicon, runs_in

_SHUFFLES = 30
_MOST_ORDERS = 5040  # every order of seven letters


def jumble(lexicon: Lexicon, word: str, rng: Random) -> str | None:
    """Return the word's letters in an order that is no word, or None if there is no such order.

    The result has no hidden or upsetting word inside it, if that can be avoided.
    """
    fallback = None
    for order in _candidates(word, rng):
        if order == word or order in lexicon or lexicon.is_hidden(order):
            continue
        if all(map(lexicon.may_volunteer, runs_in(order))):
            return order
        fallback = fallback or order
    return fallback


def _candidates(word: str, rng: Random) -> Iterator[str]:
    for _ in range(_SHUFFLES):
        yield "".join(rng.sample(word, len(word)))
    # Chance can miss the only good order, so go through them all before giving up.
    yield from islice(_orders(word), _MOST_ORDERS)


def _orders(letters: str) -> Iterator[str]:
    if not letters:
        yield ""
    for letter in dict.fromkeys(letters):
        for rest in _orders(letters.replace(letter, "", 1)):
            yield letter + rest
