"""Words that a community adds to a language: one by one, or as a pack."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import merge
from typing import NamedTuple

from wordhall.words._lexicon import Lexicon
from wordhall.words._spelling import sorted_letters


class OwnWord(NamedTuple):
    written: str
    """With its accents."""
    clue: str = ""


OwnWords = Mapping[str, OwnWord]
"""By the folded word."""


class WithOwnWords(Lexicon):
    """Another lexicon, in which these words are familiar too.

    It shares the other's lists and indexes, which would cost megabytes for each server. So the new words are played and
    found on boards, but ladders are dealt and counted without them.
    """

    def __init__(self, whole: Lexicon, words: OwnWords, puzzles: Sequence[str] = ()) -> None:
        """`puzzles` are those among the words that Scramble may set."""
        self.language, self._accepted, self._familiar = whole.language, whole._accepted, whole._familiar
        self._hidden, self._blocked = whole._hidden, whole._blocked
        self._unlisted = frozenset(word for word in words if word not in whole)
        self._whole, self._words = whole, words
        self._puzzles = {word for word in puzzles if not whole.is_hidden(word)}

    def __contains__(self, word: object) -> bool:
        return super().__contains__(word) or (isinstance(word, str) and word in self._unlisted)

    def __iter__(self) -> Iterator[str]:
        return merge(self._whole, sorted(self._unlisted))

    def __len__(self) -> int:
        return len(self._whole) + len(self._unlisted)

    def is_familiar(self, word: str) -> bool:
        return word in self._words or self._whole.is_familiar(word)

    def spelled(self, word: str) -> str:
        return self._words[word].written if word in self._unlisted else self._whole.spelled(word)

    def clue(self, word: str) -> str | None:
        return (self._words[word].clue if word in self._words else None) or self._whole.clue(word)

    def hiding(self, words: Iterable[str]) -> Lexicon:
        return WithOwnWords(self._whole.hiding(words), self._words, sorted(self._puzzles))

    def anagrams(self, letters: str) -> list[str]:
        key = sorted_letters(letters)
        return sorted([*super().anagrams(letters), *(word for word in self._unlisted if sorted_letters(word) == key)])

    @cached_property
    def wordle_answers(self) -> Sequence[str]:
        return self._whole.wordle_answers

    @cached_property
    def scramble_words(self) -> Sequence[str]:
        return tuple(sorted({*self._whole.scramble_words, *self._puzzles}))

    @cached_property
    def base_forms(self) -> Sequence[str]:
        return tuple(sorted({*self._whole.base_forms, *self._puzzles}))
