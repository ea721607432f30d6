"""Tells whether something typed is a misspelling of a hidden word."""

import re
from collections.abc import Iterable

_STAND_INS = str.maketrans("013456789@$!", "oieasgtbgasi")
_SHORTEST = 4  # a shorter word is a slip away from too much, and stands inside too much


class Lookalikes:
    """Whatever is a slip away from one of the words, or holds one, once digits and doubled letters are seen through.

    The words and what is typed must be folded already.
    """

    def __init__(self, words: Iterable[str], alphabet: str) -> None:
        self._not_a_letter = re.compile(f"[^{alphabet}]")
        self._skeletons = set(map(self._skeleton, words))
        self._long = {word for word in self._skeletons if len(word) >= _SHORTEST}
        self._slips = {slip for word in self._long for slip in _slips(word)}
        self._longest = max(map(len, self._long), default=0)

    def __contains__(self, typed: str) -> bool:
        word = self._skeleton(typed)
        return (
            word in self._skeletons
            or (len(word) <= self._longest + 1 and not self._slips.isdisjoint(_slips(word)))
            or any(inner in word for inner in self._long)
        )

    def _skeleton(self, typed: str) -> str:
        letters = self._not_a_letter.sub("", typed.translate(_STAND_INS))
        return re.sub(r"(.)\1+", r"\1", letters)


def _slips(word: str) -> set[str]:
    """Two words share one of these if a letter was dropped, added, changed or moved."""
    return {word, *(word[:place] + word[place + 1 :] for place in range(len(word)))}
