"""What Worddle and Botgle share: judging a word on a grid, and telling what was left on it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache, partial
from itertools import combinations

from wordhall.api import Part, Turn, listed, percent, phrase, plural, text
from wordhall.words import Grid, Lexicon
from wordhall.words._grid import may_trace

MOST_NAMED = 3
MOST_ECHOED = 10
"""Refused words named in a reply, for each reason."""
LONGEST_ECHO = 25


@dataclass(frozen=True)
class FoundWord:
    word: str
    points: int
    struck: bool = False


@dataclass(frozen=True)
class Finder:
    """A player on a screen, with as much of their game as the viewer may know."""

    name: str
    you: bool
    points: int | None
    words: tuple[FoundWord, ...]
    won: bool


class Fault(Enum):
    TOO_SHORT = auto()
    NOT_ON_THE_BOARD = auto()
    NOT_A_WORD = auto()
    TOO_RARE = auto()
    ALREADY_YOURS = auto()


def fault_of(turn: Turn, grid: Grid, word: str, shortest: int, mine: Collection[str]) -> Fault | None:
    if len(word) < shortest:
        return Fault.TOO_SHORT
    if not turn.language.spells(word):
        return Fault.NOT_ON_THE_BOARD
    # A run of letters can be made to be slow to trace, and if it is no word it is refused either way.
    if word not in turn.lexicon:
        return Fault.NOT_A_WORD if may_trace(grid, word) else Fault.NOT_ON_THE_BOARD
    if not grid.traces(word):
        return Fault.NOT_ON_THE_BOARD
    if turn.familiar_only and not _is_everyday(turn.lexicon, word):
        return Fault.TOO_RARE
    return Fault.ALREADY_YOURS if word in mine else None


def _is_everyday(lexicon: Lexicon, word: str) -> bool:
    """MURDER and the hidden words are kept out of the familiar tier for what they mean, and not for being rare."""
    return lexicon.is_familiar(word) or not lexicon.may_volunteer(word)


def refusals(turn: Turn, refused: Mapping[Fault, Sequence[str]]) -> list[Part]:
    return [_refusal(fault, _echo(turn, words)) for fault, words in refused.items()]


def _refusal(fault: Fault, words: str) -> Part:
    match fault:
        case Fault.TOO_SHORT:
            return phrase("Too short: {words}.", words=words)
        case Fault.NOT_ON_THE_BOARD:
            return phrase("Not on the board: {words}.", words=words)
        case Fault.NOT_A_WORD:
            return phrase("Not a word: {words}.", words=words)
        case Fault.TOO_RARE:
            return phrase("Only familiar words score here: not {words}.", words=words)
        case Fault.ALREADY_YOURS:
            return phrase("Already yours: {words}.", words=words)


def _echo(turn: Turn, words: Sequence[str]) -> str:
    """What may be a hidden word in disguise is only counted. Stars would make an innocent slip look like one."""
    distinct = list(dict.fromkeys(words))
    first = distinct[:MOST_ECHOED]
    unsaid = _pieces_of_hidden(turn.lexicon, first) | _pieces_of_hidden(turn.lexicon, words[: 2 * MOST_ECHOED])
    shown = [
        word if len(word) <= LONGEST_ECHO else f"{word[:LONGEST_ECHO]}…"
        for word in first
        if word not in unsaid and _is_harmless(turn, word[:LONGEST_ECHO])
    ]
    more, named = len(distinct) - len(shown), ", ".join(shown)
    if not shown:
        return plural("{count} entry", "{count} entries", more)
    return plural("{words} and {count} more", "{words} and {count} more", more, words=named) if more else named


def _is_harmless(turn: Turn, word: str) -> bool:
    """Digits, marks and the letters of other scripts can stand in for any letter."""
    return turn.language.spells(word) and not turn.lexicon.resembles_hidden(word)


def _pieces_of_hidden(lexicon: Lexicon, words: Sequence[str]) -> set[str]:
    """The entries that spell a hidden word when they are read in a row."""
    runs = (words[start:end] for start, end in combinations(range(len(words) + 1), 2))
    short = (run for run in runs if sum(map(len, run)) <= LONGEST_ECHO)
    return {word for run in short if lexicon.is_hidden("".join(run)) for word in run}


def scoring_words(turn: Turn, grid: Grid, shortest: int) -> Sequence[str]:
    return _held(grid, turn.lexicon, shortest, turn.familiar_only)


@lru_cache(maxsize=64)  # every viewer of a finished game asks
def _held(grid: Grid, lexicon: Lexicon, shortest: int, familiar_only: bool) -> Sequence[str]:
    return [word for word in grid.words(lexicon, shortest) if not familiar_only or _is_everyday(lexicon, word)]


@lru_cache(maxsize=64)
def _worth_naming(grid: Grid, lexicon: Lexicon, shortest: int) -> Sequence[str]:
    words = _held(grid, lexicon, shortest, False)
    return [word for word in words if lexicon.is_familiar(word) and lexicon.may_volunteer(word)]


def solve_ahead(turn: Turn, grid: Grid) -> None:
    """A board that a player chose may be several times richer than any deal, and slow to solve for the first time."""
    turn.work_out(partial(grid.words, turn.lexicon), lambda turn, words: None)


def left_on(turn: Turn, grid: Grid, found: Collection[str], shortest: int = 3) -> tuple[str, ...]:
    """The familiar words that nobody found, longest first."""
    left = (word for word in _worth_naming(grid, turn.lexicon, shortest) if word not in found)
    return tuple(sorted(left, key=len, reverse=True))


def missed(turn: Turn, grid: Grid, found: Collection[str], shortest: int = 3) -> Part:
    held, left = len(scoring_words(turn, grid, shortest)), left_on(turn, grid, found, shortest)
    # TETHERS says all that TETHER would.
    openings = {word[:length] for word in left for length in range(len(word))}
    longest = [turn.lexicon.spelled(word) for word in left if word not in openings][:MOST_NAMED]
    return text(
        plural(
            "Found: {found} of {count} word ({share}).",
            "Found: {found} of {count} words ({share}).",
            held,
            found=len(found),
            share=percent(len(found), held),
        ),
        phrase("Nobody found {words}.", words=listed(longest, "or")) if longest else None,
    )
