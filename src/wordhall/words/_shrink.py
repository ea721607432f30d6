"""WordShrink: each step drops a letter and may rearrange the rest.

Anagrams are interchangeable in a chain, so the searches run on keys: a word's letters in sorted order.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from wordhall.words._ladder import Chain, Ladder, Level
from wordhall.words._lexicon import Lexicon, tier
from wordhall.words._spelling import sorted_letters
from wordhall.words._wordlist import WordList

_WORTH_SIFTING = 500  # with fewer words, compiling the pattern takes longer than it saves


class _Shrink(Ladder):
    def is_step(self, a: str, b: str) -> bool:
        return len(a) == len(b) + 1 and sorted_letters(b) in _one_fewer(sorted_letters(a))

    def _chains(
        self, lexicon: Lexicon, first: str, last: str, length: int | None, familiar: bool, *, bounded: bool
    ) -> Iterator[Chain]:
        if len(first) <= len(last) or length not in (None, len(first) - len(last) + 1):
            return
        middles = (_looked_up if familiar else _scanned)(tier(lexicon, familiar=familiar), first, last)
        # Working up from the last word keeps only keys that lead to it, so the walk down meets no dead end.
        leading = {sorted_letters(last): [last]}
        for key in sorted(middles, key=len):
            if any(shorter in leading for shorter in _one_fewer(key)):
                leading[key] = middles[key]

        def extend(chain: Chain) -> Iterator[Chain]:
            if chain[-1] == last:
                yield chain
                return
            keys = _one_fewer(sorted_letters(chain[-1]))
            for word in sorted(word for key in keys for word in leading.get(key, ())):
                yield from extend((*chain, word))

        yield from extend((first,))

    def _sizes_at(self, level: str) -> range:
        firsts = super()._sizes_at(level)
        return range(firsts.start - self.lengths[level] + 1, firsts.stop)

    def _prepare(self, lexicon: Lexicon, size: int) -> None:
        for build in (_words_of_size, _anagram_index):
            tier(lexicon, familiar=True).index(build, size)

    def _is_prepared(self, lexicon: Lexicon, size: int) -> bool:
        return all(tier(lexicon, familiar=True).has_index(build, size) for build in (_words_of_size, _anagram_index))

    def _starts(self, lexicon: Lexicon, size: int) -> list[str]:
        return tier(lexicon, familiar=True).index(_words_of_size, size).split()

    def _ends(self, lexicon: Lexicon, first: str, length: int) -> dict[str, int]:
        familiar = tier(lexicon, familiar=True)
        ways = {sorted_letters(first): 1}  # chains that end in any word with this key
        ends: dict[str, int] = {}
        for step in range(1, length):
            arriving: Counter[str] = Counter()
            for key, count in ways.items():
                for shorter in _one_fewer(key):
                    arriving[shorter] += count
            if not arriving:
                return {}
            anagrams = familiar.index(_anagram_index, len(first) - step)
            ways, ends = {}, {}
            for key, count in arriving.items():
                if line := anagrams.after(f"{key} "):
                    words = line.split()
                    ways[key] = count * len(words)
                    ends.update(dict.fromkeys(words, count))
        return {word: count for word, count in ends.items() if word not in first}


def _looked_up(words: WordList, first: str, last: str) -> dict[str, list[str]]:
    """Return the words that might stand between two, by their keys. Deals need this tier's indexes anyway."""
    middles: dict[str, list[str]] = {}
    keys = [sorted_letters(first)]
    for size in range(len(first) - 1, len(last), -1):
        shorter = {each for key in keys for each in _one_fewer(key)}
        anagrams = words.index(_anagram_index, size) if shorter else words
        found = {key: line.split() for key in shorter if (line := anagrams.after(f"{key} "))}
        middles, keys = middles | found, list(found)
    return middles


def _scanned(words: WordList, first: str, last: str) -> dict[str, list[str]]:
    """The same for a tier that is too large to index for the few puzzles that players set."""
    some = words.sized(len(last) + 1, len(first), first)
    return _by_key(_between(first, last, some) if len(some) > _WORTH_SIFTING else some)


def _between(first: str, last: str, words: list[str]) -> list[str]:
    """Keep the words that have each letter at least as often as the last word, and at most as often as the first."""
    enough = [f"(?=(?:[^{letter}]*+{letter}){{{count}}})" for letter, count in Counter(last).items()]
    not_too_many = [f"(?!(?:[^{letter}]*+{letter}){{{count + 1}}})" for letter, count in Counter(first).items()]
    return list(filter(re.compile("".join(enough + not_too_many)).match, words))


def _one_fewer(key: str) -> list[str]:
    return [key.replace(letter, "", 1) for letter in dict.fromkeys(key)]


def _by_key(words: list[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for word in words:
        groups[sorted_letters(word)].append(word)
    return groups


def _words_of_size(words: WordList, size: int) -> str:
    return " ".join(" ".join(some) for some in words.by_initial(size) if some)


def _anagram_index(words: WordList, size: int) -> WordList:
    """Return a line for each key of this size: the key, then its words."""
    # In many small sorts, since no other thread can run during one.
    piles = defaultdict(list)
    for some in words.by_initial(size):
        for word in some:
            key = sorted_letters(word)
            piles[key[:3]].append(key + word)
    entries = (entry for start in sorted(piles) for entry in sorted(piles.pop(start)))
    groups = groupby(entries, key=lambda entry: entry[:size])
    return WordList("".join(f"\n{key} {' '.join(entry[size:] for entry in group)}" for key, group in groups) + "\n")


SHRINK: Ladder = _Shrink(
    {
        "easy": Level(4, letters=(6, 8), solutions=(10, 99)),
        "medium": Level(5, letters=(8, 9), solutions=(8, 24)),
        "hard": Level(6, letters=(9, 11), solutions=(4, 11)),
        "evil": Level(7, letters=(10, 12), solutions=(1, 9)),
    }
)
