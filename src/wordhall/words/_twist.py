"""WordTwist: each step changes one letter in place."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress

from wordhall.words._errors import SearchTooLong
from wordhall.words._ladder import Chain, Ladder, Level
from wordhall.words._lexicon import Lexicon, tier
from wordhall.words._wordlist import WordList

# A bounded search may back out of this many words, and a few more for each chain that it finds.
_MOST_RETREATS = 100_000
_RETREATS_PER_CHAIN = 4


class _Graph:
    """The accepted words of one size, numbered in order and linked where they differ in one letter.

    It is packed into flat arrays, which take an eighth of the memory of a dict of tuples.
    """

    def __init__(self, accepted: WordList, familiar: WordList, size: int, alphabet: str) -> None:
        self._size = size
        self._letters = "".join(map("".join, accepted.by_initial(size)))
        count = len(self._letters) // size
        known = {word for words in familiar.by_initial(size) for word in words}
        self.is_familiar = bytes(word in known for words in accepted.by_initial(size) for word in words)
        self._links, self._offsets = array("H" if count <= 2**16 else "I"), array("I", [0])
        # One initial at a time, because Python keeps the memory that it took to have all the words in hand at once.
        rhymes = _rhymes(self._letters, size)
        for words in accepted.by_initial(size):
            first = len(self._offsets) - 1
            for number, others in enumerate(_link(words, first, size, alphabet), first):
                other = rhymes[number]
                while other != number:
                    others.append(other)
                    other = rhymes[other]
                self._links.extend(sorted(others))
                self._offsets.append(len(self._links))
        self.starts = " ".join(
            self.word(number)
            for number in compress(range(count), self.is_familiar)
            if any(self.is_familiar[other] for other in self.neighbours(number))
        )

    def word(self, number: int) -> str:
        return self._letters[number * self._size : (number + 1) * self._size]

    def number(self, word: str) -> int:
        return bisect_left(range(len(self.is_familiar)), word, key=self.word)

    def neighbours(self, number: int) -> Sequence[int]:
        return self._links[self._offsets[number] : self._offsets[number + 1]]

    def around(self, numbers: Iterable[int]) -> set[int]:
        links, offsets = self._links, self._offsets
        return set().union(*[links[offsets[number] : offsets[number + 1]] for number in numbers])


def _rhymes(letters: str, size: int) -> Sequence[int]:
    """Join the words that differ only in their first letter into rings: for each word, the next in its ring."""
    rings = array("I", range(len(letters) // size))
    by_ending: dict[str, array[int]] = defaultdict(lambda: array("I"))
    for number, letter in enumerate(letters[size - 1 :: size]):
        by_ending[letter].append(number)
    for numbers in by_ending.values():
        first_with: dict[str, int] = {}
        for number in numbers:
            first = first_with.setdefault(letters[number * size + 1 : (number + 1) * size], number)
            rings[number], rings[first] = rings[first], number
    return rings


def _link(words: list[str], start: int, size: int, alphabet: str) -> list[list[int]]:
    """For words numbered from `start`, return those that look the same once a place after the first is blanked out."""
    links: list[list[int]] = [[] for _ in words]
    numbers = list(range(start, start + len(words)))  # made once, so that the links share them
    # With one byte for each letter, a single slice blanks out the same place in every word.
    as_ascii = {ord(letter): ord("A") + place for place, letter in enumerate(alphabet)}
    recoded = " ".join(words).translate(as_ascii).encode("ascii")
    for gap in range(1, size):
        patterns = bytearray(recoded)
        patterns[gap :: size + 1] = b"_" * len(words)
        first_with: dict[str, int] = {}
        groups: dict[int, list[int]] = {}
        for number, first in zip(numbers, map(first_with.setdefault, patterns.decode().split(), numbers), strict=True):
            if number != first:
                group = groups.setdefault(first, [first])
                for other in group:
                    links[other - start].append(number)
                    links[number - start].append(other)
                group.append(number)
    return links


def _graph(lexicon: Lexicon, size: int) -> _Graph:
    return tier(lexicon, familiar=False).index(_Graph, tier(lexicon, familiar=True), size, lexicon.language.alphabet)


class _Twist(Ladder):
    def is_step(self, a: str, b: str) -> bool:
        return len(a) == len(b) and sum(x != y for x, y in zip(a, b, strict=True)) == 1

    def _chains(
        self, lexicon: Lexicon, first: str, last: str, length: int | None, familiar: bool, *, bounded: bool
    ) -> Iterator[Chain]:
        if len(first) != len(last):
            return
        graph = _graph(lexicon, len(first))
        start, goal = graph.number(first), graph.number(last)
        distances = _distances(graph, start, goal, length, familiar)
        nearest = [distances[other] for other in graph.neighbours(start) if other in distances]
        if not nearest:
            return
        if length is None:
            length = min(nearest) + 2
        if 2 <= length <= len(distances) + 1:
            # At the levels' lengths the distances alone keep the search small.
            may_give_up = bounded and length > max(self.lengths.values())
            word = cache(graph.word)  # so that the chains share their strings
            for path in _paths(graph, start, goal, length, distances, may_give_up):
                yield tuple(map(word, path))

    def _prepare(self, lexicon: Lexicon, size: int) -> None:
        _graph(lexicon, size)

    def _is_prepared(self, lexicon: Lexicon, size: int) -> bool:
        accepted, familiar = tier(lexicon, familiar=False), tier(lexicon, familiar=True)
        return accepted.has_index(_Graph, familiar, size, lexicon.language.alphabet)

    def _starts(self, lexicon: Lexicon, size: int) -> list[str]:
        return _graph(lexicon, size).starts.split()

    def _ends(self, lexicon: Lexicon, first: str, length: int) -> dict[str, int]:
        graph = _graph(lexicon, len(first))
        start, neighbours, is_familiar = graph.number(first), graph.neighbours, graph.is_familiar
        ways = {start: 1}
        # Every accepted word that fewer steps would reach is out, so no puzzle has a short cut. There are thousands of
        # those, and few familiar words to try, so the search stops a step short and each word looks back at it.
        nearer, edge = {start}, {start}
        for step in range(1, length):
            if step > 2:
                edge = graph.around(edge) - nearer
                nearer |= edge
            onward: dict[int, int] = defaultdict(int)
            for number, count in ways.items():
                for other in neighbours(number):
                    if is_familiar[other] and other not in nearer:
                        onward[other] += count
            ways = {word: count for word, count in onward.items() if step == 1 or nearer.isdisjoint(neighbours(word))}
            if not ways:
                return {}
        return {graph.word(number): count for number, count in ways.items()}


def _distances(graph: _Graph, start: int, goal: int, length: int | None, familiar: bool) -> dict[int, int]:
    """Return the steps to the goal from each word that could follow the start in a chain of this length."""
    distances = {goal: 0}
    edge = {goal}
    steps = 0
    while edge and (edge.isdisjoint(graph.neighbours(start)) if length is None else steps < length - 2):
        steps += 1
        edge = graph.around(edge).difference(distances, [start])
        if familiar:
            edge = {number for number in edge if graph.is_familiar[number]}
        distances.update(dict.fromkeys(edge, steps))
    return distances


def _paths(
    graph: _Graph, start: int, goal: int, length: int, distances: dict[int, int], may_give_up: bool
) -> Iterator[list[int]]:
    """Search depth first, never stepping to a word from which the goal is too far."""
    path = {start: iter(graph.neighbours(start))}  # each word so far, with the neighbours still to try
    choices = path[start]
    retreats = 0
    while True:
        steps_left = length - len(path) - 1
        for number in choices:
            if distances.get(number, length) > steps_left or number in path:
                continue
            if number != goal:
                choices = path[number] = iter(graph.neighbours(number))
                break
            if steps_left == 0:
                retreats -= _RETREATS_PER_CHAIN
                yield [*path, goal]
        else:
            path.popitem()
            if not path:
                return
            choices = next(reversed(path.values()))
            retreats += 1
            if may_give_up and retreats > _MOST_RETREATS:
                raise SearchTooLong(f"the search for chains of {length} words met too many dead ends")


TWIST: Ladder = _Twist(
    {
        "easy": Level(4, letters=(3, 4), solutions=(4, 99)),
        "medium": Level(5, letters=(4, 5), solutions=(4, 11)),
        "hard": Level(6, letters=(4, 6), solutions=(2, 4)),
        "evil": Level(7, letters=(4, 6), solutions=(1, 2)),
    }
)
