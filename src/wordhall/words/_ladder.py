"""What WordShrink and WordTwist share: levels, puzzles, and the bounded search that deals them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from wordhall.words._errors import ListTooSmall
from wordhall.words._lexicon import Lexicon, tier
from wordhall.words._spelling import SHORTEST_WORD

Chain: TypeAlias = tuple[str, ...]

# One search tries this many first words, and stops sooner once enough of them have led to some chain.
_MOST_STARTS = 3000
_MOST_NEAR_MISSES = 300
_LONGEST_DEALT = 15


@dataclass(frozen=True, slots=True)
class LadderPuzzle:
    first: str
    last: str
    length: int  # words in the chain, with both ends
    count: int  # chains in familiar words
    solution: tuple[str, ...]  # one of them, with both ends


class Level(NamedTuple):
    length: int  # words in the chain
    letters: tuple[int, int]  # in the first word, fewest and most
    solutions: tuple[int, int]

    def miss(self, count: int) -> int:
        """Return how far a number of solutions lies outside the bounds."""
        fewest, most = self.solutions
        return max(fewest - count, count - most, 0)


class Ladder(ABC):
    """A kind of word chain. The two kinds are `SHRINK` and `TWIST`."""

    def __init__(self, levels: Mapping[str, Level]) -> None:
        self._levels = levels
        self.lengths: Mapping[str, int] = MappingProxyType({name: level.length for name, level in levels.items()})

    @abstractmethod
    def is_step(self, a: str, b: str) -> bool:
        """Tell whether `b` may follow `a`, going by their letters alone."""

    def chains(
        self,
        lexicon: Lexicon,
        first: str,
        last: str,
        length: int | None = None,
        *,
        familiar: bool = False,
        limit: int | None = None,
    ) -> list[tuple[str, ...]]:
        """Return the chains of `length` words, or else the shortest, in order and with both ends.

        The ends are accepted words, the middle words are familiar if that is asked, and no word comes twice.
        With a `limit`, at most that many are returned and the work is bounded: a search for chains longer than
        any level's may give up with SearchTooLong.
        """
        listed = tier(lexicon, familiar=False)
        if first == last or first not in listed or last not in listed:
            return []
        return list(islice(self._chains(lexicon, first, last, length, familiar, bounded=limit is not None), limit))

    def deal(self, lexicon: Lexicon, rng: Random, level: str) -> LadderPuzzle:
        """Deal a puzzle within the level's bounds, or the nearest that a bounded search found.

        The chain always has the level's length. Raises ListTooSmall if the search found no such chain.
        """
        if level not in self._levels:
            raise ValueError(f"the level is one of {', '.join(self._levels)}, not {level!r}")
        bounds = self._levels[level]
        fewest, most = bounds.letters
        sizes = range(fewest, most + 1)
        other_sizes = [size for size in range(SHORTEST_WORD, _LONGEST_DEALT + 1) if size not in sizes]
        found = self._search(lexicon, rng, bounds, sizes) or self._search(lexicon, rng, bounds, other_sizes)
        if found is None:
            raise ListTooSmall(f"the word list is too small for a chain of {bounds.length} words")
        first, last, count = found
        solutions = self.chains(lexicon, first, last, bounds.length, familiar=True, limit=bounds.solutions[1])
        return LadderPuzzle(first, last, bounds.length, count, rng.choice(solutions))

    def _search(self, lexicon: Lexicon, rng: Random, level: Level, sizes: Sequence[int]) -> tuple[str, str, int] | None:
        best = None
        starts = islice(self._random_starts(lexicon, rng, sizes), _MOST_STARTS)
        fruitful = ((first, ends) for first in starts if (ends := self._ends(lexicon, first, level.length)))
        for first, ends in islice(fruitful, _MOST_NEAR_MISSES):
            miss = min(map(level.miss, ends.values()))
            if best is None or miss < level.miss(best[2]):
                last = rng.choice(sorted(word for word, count in ends.items() if level.miss(count) == miss))
                best = first, last, ends[last]
            if miss == 0:
                break
        return best

    def _random_starts(self, lexicon: Lexicon, rng: Random, sizes: Sequence[int]) -> Iterator[str]:
        """Yield first words, none twice. Each size is as likely as the next, however many words it has."""
        sizes = list(sizes)
        untried: dict[int, list[str]] = {}
        while sizes:
            size = rng.choice(sizes)
            if size not in untried:
                untried[size] = self._starts(lexicon, size)
            if words := untried[size]:
                yield words.pop(rng.randrange(len(words)))
            else:
                sizes.remove(size)

    def _dealt_sizes(self) -> range:
        """Return the sizes that the words of a dealt chain usually have."""
        return range(SHORTEST_WORD, max(level.letters[1] for level in self._levels.values()) + 1)

    @abstractmethod
    def _prepare(self, lexicon: Lexicon, size: int) -> None:
        """Build the indexes of the words of this size, which a deal would build at first use."""

    @abstractmethod
    def _is_prepared(self, lexicon: Lexicon, size: int) -> bool: ...

    def _sizes_at(self, level: str) -> range:
        """Return the sizes that the words of a chain usually have at one level."""
        return range(self._levels[level].letters[0], self._levels[level].letters[1] + 1)

    @abstractmethod
    def _chains(
        self, lexicon: Lexicon, first: str, last: str, length: int | None, familiar: bool, *, bounded: bool
    ) -> Iterator[Chain]:
        """Yield the chains between two different accepted words, in order."""

    @abstractmethod
    def _starts(self, lexicon: Lexicon, size: int) -> list[str]:
        """Return a new, sorted list of the familiar words of this size that might start a puzzle."""

    @abstractmethod
    def _ends(self, lexicon: Lexicon, first: str, length: int) -> dict[str, int]:
        """Return the words that may end a puzzle from `first`, each with its number of familiar chains."""
