"""Letter grids: rolling, tracing, solving and scoring."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice
from math import inf, isqrt
from random import Random
from typing import TypeAlias

from wordhall.words._errors import ListTooSmall
from wordhall.words._language import Language, dice_of, has_qu, spelling_of
from wordhall.words._lexicon import Lexicon, runs_in, trie_of, unlisted
from wordhall.words._spelling import LONGEST_WORD, SHORTEST_WORD
from wordhall.words._trace import at_a_glance, can_trace, touching
from wordhall.words._trie import END, ROOT, Trie

_POINTS = (0, 0, 0, 1, 1, 2, 3, 5, 11)
_MOST_ROLLS = 500
_MOST_PATHS = 30_000  # a rich English board has under 10,000

# A letter that can extend a path: its bit in the trie, the bit that marks its tile as used, the letter itself,
# the trie bits of all the letters that can follow it, and those steps.
_Step: TypeAlias = tuple[int, int, str, int, list["_Step"]]


def points(word: str) -> int:
    """Return what a word scores on a grid."""
    return _POINTS[min(len(word), len(_POINTS) - 1)]


@dataclass(frozen=True, slots=True, init=False)
class Grid:
    """A square board of 3x3 to 5x5 tiles, given row by row, in English unless a language is given."""

    # The language is not a field, because games store boards in their state as JSON.
    letters: str
    qu: bool = field(default=True, repr=False)
    """Whether the letter `q` is the tile Qu, as it is in English. By default the language decides."""

    def __init__(self, letters: str, language: Language | None = None, *, qu: bool | None = None) -> None:
        language = language or Language.bundled()
        if len(letters) not in (9, 16, 25):
            hint = " (q alone is the Qu tile)" if has_qu(language) else ""
            raise ValueError(f"a board has 9, 16 or 25 letters{hint}, not {len(letters)}")
        if strays := letters.lstrip(language.alphabet):
            raise ValueError(f"a board has only the letters {spelling_of(language).described}, not {strays[0]!r}")
        object.__setattr__(self, "letters", letters)
        object.__setattr__(self, "qu", has_qu(language) if qu is None else qu)

    @classmethod
    def roll(cls, rng: Random, size: int = 4, language: Language | None = None) -> Grid:
        """Shake the language's dice. A 3x3 board takes nine of the sixteen 4x4 dice."""
        if size not in (3, 4, 5):
            raise ValueError(f"a board's size is 3, 4 or 5, not {size}")
        language = language or Language.bundled()
        dice = rng.sample(dice_of(language, max(size, 4)), size * size)
        return cls("".join(map(rng.choice, dice)), language)

    @property
    def size(self) -> int:
        return isqrt(len(self.letters))

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The tiles as they are shown: `"W"`, `"Qu"`."""
        faces = ["Qu" if letter == "q" and self.qu else _capital(letter) for letter in self.letters]
        return tuple(tuple(faces[start : start + self.size]) for start in range(0, len(faces), self.size))

    def traces(self, word: str) -> bool:
        """Tell whether the letters run through touching tiles, using none twice.

        The work is bounded. A contrived run of letters, on a board made to match it, may be answered no wrongly.
        """
        return bool(tiles := _as_tiles(self, word)) and can_trace(self.letters, tiles)

    def words(self, lexicon: Lexicon, shortest: int = 3) -> list[str]:
        """Return the accepted words on the board, in order."""
        own = (word for word in unlisted(lexicon) if len(word) >= shortest and self.traces(word))
        return sorted(_solve(self, trie_of(lexicon, familiar=False), shortest).union(own))

    def shows_hidden(self, lexicon: Lexicon) -> bool:
        """Tell whether a hidden word can be read along a row or down a column."""
        return any(map(lexicon.is_hidden, _readable(self)))


def deal_grid(
    lexicon: Lexicon, rng: Random, *, at_least: int, shortest: int = 3, familiar: bool = True, size: int = 4
) -> Grid:
    """Roll until a board holds `at_least` familiar (or else accepted) words of `shortest` letters or more.

    No row or column spells out a hidden or upsetting word. After a bounded number of rolls the best board so far is
    dealt. Raises ListTooSmall if none held a word.
    """
    trie = trie_of(lexicon, familiar=familiar)
    best, most = None, 0
    for _ in range(_MOST_ROLLS):
        grid = Grid.roll(rng, size, lexicon.language)
        count = len(_solve(grid, trie, shortest, enough=max(at_least, 1)))
        if count > most and all(map(lexicon.may_volunteer, _readable(grid))):
            best, most = grid, count
            if count >= at_least:
                break
    if best is None:
        raise ListTooSmall(f"the word list is too small for a board with words of {shortest} letters or more")
    return best


def may_trace(grid: Grid, word: str) -> bool:
    """Like `Grid.traces`, but it takes only a few steps, and answers yes if those leave a doubt."""
    return bool(tiles := _as_tiles(grid, word)) and at_a_glance(grid.letters, tiles) is not False


def _readable(grid: Grid) -> list[str]:
    """Return whatever could be read as a word along a row or down a column."""
    size = grid.size
    rows = [grid.letters[row * size : (row + 1) * size] for row in range(size)]
    columns = [grid.letters[column::size] for column in range(size)]
    return [run for line in rows + columns for run in runs_in(line.replace("q", "qu") if grid.qu else line)]


def _as_tiles(grid: Grid, word: str) -> str:
    """Return a character for each tile of the word, or nothing if no path could spell it."""
    if grid.qu and "q" in word:
        word = word.replace("qu", "q") if word.count("q") == word.count("qu") else ""
    return word if len(word) <= len(grid.letters) else ""


def _capital(letter: str) -> str:
    """The capital of ß is SS, which would not fit on a tile."""
    return letter.upper() if len(letter.upper()) == 1 else letter


def _steps(grid: Grid, trie: Trie) -> list[_Step]:
    """Link the tiles into a graph of single letters, in which Qu is a q that leads only to a u."""
    bits = [trie.bits.get(letter, 0) for letter in grid.letters]  # the words may be in another alphabet
    steps: list[_Step] = []
    arounds: list[list[_Step]] = [[] for _ in bits]
    for tile, others in enumerate(touching(grid.size)):
        letter, onward = grid.letters[tile], 0
        for other in others:
            onward |= bits[other]
        around = arounds[tile]
        if letter == "q" and grid.qu:
            u = trie.bits.get("u", 0)
            steps.append((bits[tile], 1 << tile, "q", u, [(u, 0, "u", onward, around)]))
        else:
            steps.append((bits[tile], 1 << tile, letter, onward, around))
    for around, others in zip(arounds, touching(grid.size), strict=True):
        around += [steps[other] for other in others]
    return steps


def _solve(grid: Grid, trie: Trie, shortest: int, enough: float = inf) -> set[str]:
    """Return the words, or at least `enough` of them."""
    cells = trie.cells
    steps = _steps(grid, trie)
    found: set[str] = set()
    # A word that ends in q has stopped halfway through a Qu.
    halfway = "q" if grid.qu else None
    paths = [(ROOT, cells[ROOT], steps, 0, "")]
    # The list grows as it is read, which is quicker than recursion.
    for node, letters, choices, used, prefix in islice(paths, _MOST_PATHS):
        for bit, tile, letter, onward, following in choices:
            if letters & bit and not used & tile:
                child = cells[node + 1 + (letters & (bit - 2)).bit_count()]  # Trie.child's common case, inlined
                if child < 0:
                    child = trie.child(node, prefix + letter)
                below = cells[child]
                if below & END and len(prefix) + 1 >= shortest and letter != halfway:
                    found.add(prefix + letter)
                if below & onward:
                    paths.append((child, below, following, used | tile, prefix + letter))
        if len(found) >= enough:
            break
    for *_, following in steps:
        following.clear()  # the links are cycles, which would wait for the garbage collector
    if len(paths) > _MOST_PATHS and len(found) < enough:
        # A list with a word such as AAAAAAAAAAAA has billions of paths on a board of that letter. Go word by word.
        words = trie.words.sized(SHORTEST_WORD, LONGEST_WORD, grid.letters + "u")
        return {word for word in words if len(word) >= shortest and grid.traces(word)}
    return found
