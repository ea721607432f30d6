"""Judges the guesses of a finished Wordle game. The method is in docs/coach.md."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from heapq import nlargest
from math import log
from weakref import WeakKeyDictionary

from wordhall.words import Lexicon, Tile, tiles

TOP_MARK = 99

_LENGTH = 5
_DIGIT = {Tile.BLACK: 0, Tile.YELLOW: 1, Tile.GREEN: 2}
_SOLVED = 3**_LENGTH - 1
_CLEARLY_BETTER = 0.1  # guesses saved, on average
_LONGEST_SHORTLIST = 600
_COLOURINGS = 250_000  # pairs of a guess and an answer that one shortlist may cost

_vocabularies: WeakKeyDictionary[Lexicon, tuple[str, ...]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Verdict:
    """One guess: the answers left before and after it, marks from 0 to 99, and a clearly better word if any."""

    guess: str
    before: int
    after: int
    skill: int
    luck: int
    better: str | None


def review(lexicon: Lexicon, answer: str, guesses: Sequence[str], *, hard: bool = False) -> list[Verdict]:
    """Judge each guess on what was known when it was made. All words must be five letters of the language."""
    for word in (answer, *guesses):
        if len(word) != _LENGTH or not lexicon.language.spells(word):
            raise ValueError(f"{word!r} is not {_LENGTH} lower-case letters")
    position = Position.opening(lexicon, answer, hard=hard)
    verdicts = []
    for guess in guesses:
        following = position.after(guess, answer)
        ranking = position.ranking()
        cost = position.cost(guess)
        best = min(cost, *ranking.values())
        wasted = 1 + _guesses_needed(len(position.answers))
        clearly_better = (
            word
            for word, other in ranking.items()
            if cost - other >= _CLEARLY_BETTER and word in lexicon and lexicon.may_volunteer(word)
        )
        verdicts.append(
            Verdict(
                guess,
                before=len(position.answers),
                after=len(following.answers),
                skill=round(TOP_MARK * (wasted - cost) / (wasted - best)),
                luck=round(TOP_MARK * position.luck(guess, answer)),
                better=None if guess == answer else next(clearly_better, None),
            )
        )
        position = following
    return verdicts


class Position:
    """The answers that still fit the tiles, and the words that the coach may play."""

    def __init__(self, answers: Sequence[str], playable: Sequence[str], *, hard: bool) -> None:
        self.answers = answers
        self.playable = playable
        self._hard = hard
        self._places: dict[str, bytearray] = defaultdict(partial(bytearray, len(answers)))
        for index, answer in enumerate(answers):
            for place, letter in enumerate(answer):
                self._places[letter][index] |= 1 << place
        self._shares: dict[tuple[str, int], int] = {}

    @classmethod
    def opening(cls, lexicon: Lexicon, *more_answers: str, hard: bool = False) -> Position:
        return cls(sorted({*lexicon.wordle_answers, *more_answers}), _vocabulary(lexicon), hard=hard)

    def after(self, guess: str, answer: str) -> Position:
        """Return the position once the guess has been coloured."""
        row = tiles(answer, guess)
        seen = _code(row)
        answers = [word for word, code in zip(self.answers, self.codes(guess), strict=True) if code == seen]
        playable = _using_hints(self.playable, guess, row) if self._hard else self.playable
        return Position(answers, playable, hard=self._hard)

    def codes(self, guess: str) -> bytes:
        """Colour a guess against every answer at once, giving one byte for each.

        A letter's tiles depend only on where it stands in the two words, so a row's code is a sum of one share for
        each letter. No code passes 242, so the shares can be added as long integers without a carry.
        """
        guessed: dict[str, int] = {}
        for place, letter in enumerate(guess):
            guessed[letter] = guessed.get(letter, 0) | 1 << place
        total = 0
        for key in guessed.items():
            if key not in self._shares:
                letter, places = key
                self._shares[key] = int.from_bytes(self._places[letter].translate(_share_table(places)))
            total += self._shares[key]
        return total.to_bytes(len(self.answers))

    def cost(self, guess: str) -> float:
        """Estimate how many guesses the game will take from here, this one included."""
        groups = Counter(self.codes(guess))
        groups.pop(_SOLVED, None)
        # Sorted, so that equal splits cost exactly the same.
        return 1 + sum(map(_group_cost, sorted(groups.values()))) / len(self.answers)

    def luck(self, guess: str, answer: str) -> float:
        """Return the share of answers for which the guess would have left more to do. Ties count half."""
        groups = Counter(self.codes(guess))
        left = {code: 0 if code == _SOLVED else size for code, size in groups.items()}
        actual = left[_code(tiles(answer, guess))]
        worse = sum(size for code, size in groups.items() if left[code] > actual)
        same = sum(size for code, size in groups.items() if left[code] == actual)
        return (worse + same / 2) / len(self.answers)

    def ranking(self) -> dict[str, float]:
        """Return the promising guesses with their costs, best first. A possible answer wins a tie."""
        costs = {word: self.cost(word) for word in self._shortlist()}
        return dict(sorted(costs.items(), key=lambda entry: entry[1]))

    def _shortlist(self) -> list[str]:
        """Pick the possible answers, then the other words, whose letters divide the answers most evenly."""
        count = len(self.answers)
        if count <= 2:
            return list(self.answers)

        def evenness(letters: Iterable[str]) -> dict[str, int]:
            found = Counter(letters)
            return defaultdict(int, {letter: uses * (count - uses) for letter, uses in found.items()})

        anywhere = evenness(letter for answer in self.answers for letter in set(answer)).__getitem__
        in_place = [evenness(column) for column in zip(*self.answers, strict=True)]

        def promise(word: str) -> int:
            return sum(map(anywhere, set(word))) + sum(map(dict.__getitem__, in_place, word))

        size = max(4, min(_LONGEST_SHORTLIST, _COLOURINGS // count))
        return [*nlargest(size // 4, self.answers, key=promise), *nlargest(size, self.playable, key=promise)]


def _vocabulary(lexicon: Lexicon) -> tuple[str, ...]:
    """Return the familiar five-letter words that may be printed."""
    if lexicon not in _vocabularies:
        _vocabularies[lexicon] = tuple(
            word
            for word in lexicon
            if len(word) == _LENGTH and lexicon.is_familiar(word) and lexicon.may_volunteer(word)
        )
    return _vocabularies[lexicon]


def _using_hints(words: Sequence[str], guess: str, row: Sequence[Tile]) -> list[str]:
    """Keep the words that hard mode allows: greens stay, and each revealed copy of a letter is used."""
    coloured = list(zip(guess, row, strict=True))
    revealed = Counter(letter for letter, tile in coloured if tile is not Tile.BLACK)
    copies = "".join(f"(?=(?:.*{letter}){{{count}}})" for letter, count in revealed.items())
    greens = "".join(letter if tile is Tile.GREEN else "." for letter, tile in coloured)
    return list(filter(re.compile(copies + greens).match, words))


def _code(row: Sequence[Tile]) -> int:
    """Read a row of tiles as a number in base three."""
    code = 0
    for tile in row:
        code = code * 3 + _DIGIT[tile]
    return code


@cache
def _share_table(guessed: int) -> bytes:
    """Map a letter's places in an answer to its share of the code, given its places in the guess. Places are bits."""

    def spell(places: int, filler: str) -> str:
        return "".join("x" if places >> place & 1 else filler for place in range(_LENGTH))

    shares = (_code(tiles(spell(places, "a"), spell(guessed, "b"))) for places in range(1 << _LENGTH))
    return bytes(shares).ljust(256, b"\0")


def _guesses_needed(answers: int) -> float:
    """Estimate the guesses that good play needs. The first terms are a perfect split, exact for one or two answers."""
    return 2 - 1 / answers + 0.1 * float(max(0, log(answers / 2)) ** 1.4)


@cache
def _group_cost(answers: int) -> float:
    return answers * _guesses_needed(answers)
