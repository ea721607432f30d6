"""What the bot shows: a few generic blocks, each with a plain-text form. All their strings are text, never markup."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from wordhall.api._phrases import Phrase, phrase
from wordhall.api._spans import Span, Style


@dataclass(frozen=True, slots=True)
class Text:
    """One line of prose."""

    spans: tuple[Span, ...]
    block: Literal["text"] = "text"
    link: bool = field(default=False, kw_only=True)
    """The line is an address that the bot made. It is not censored, and a platform should leave it clickable."""

    def plain(self) -> str:
        return "".join([span.plain() for span in self.spans])


_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("A"), ord("z") + 1)}


@dataclass(frozen=True, slots=True)
class LetterGrid:
    rows: tuple[tuple[str, ...], ...]
    """Tiles such as `W` and `Qu`."""
    full_width: bool = False
    """Write it in full-width letters, which line up in any font."""
    block: Literal["grid"] = "grid"
    layout: str = field(default="", kw_only=True)
    """`rows` or `line`, if staff have chosen. It matters where lines are scarce."""

    def plain(self) -> str:
        # Only A to Z have a full-width form, and a grid that mixed two widths would line up in no font.
        if self.full_width and all(tile.isascii() for row in self.rows for tile in row):
            return "\n".join(" ".join(row).translate(_FULL_WIDTH) for row in self.rows)
        return "\n".join(" ".join(tile.ljust(2) for tile in row).rstrip() for row in self.rows)


_SQUARES = {False: str.maketrans("GYB", "🟩🟨⬛"), True: str.maketrans("GYB", "🟧🟦⬛")}


def squares(colours: str, colourblind: bool = False) -> str:
    """Emoji for tile colours: G is the right place, Y elsewhere in the word, B not in it."""
    return colours.translate(_SQUARES[colourblind])


@dataclass(frozen=True, slots=True)
class TileRow:
    colours: str
    """G, Y or B for each tile."""
    word: str = ""
    """In capitals. Empty where the letters are secret, and `****` for a hidden word."""

    def cells(self) -> Iterator[tuple[str, str]]:
        """The colour and the letter of each tile."""
        return zip(self.colours, self.word.ljust(len(self.colours), "*" if self.word else " "), strict=False)


@dataclass(frozen=True, slots=True)
class Tiles:
    """Coloured guesses, on a board with room for `height` rows of `width` tiles."""

    rows: tuple[TileRow, ...]
    width: int = 5
    height: int = 6
    colourblind: bool = False
    block: Literal["tiles"] = "tiles"

    def plain(self) -> str:
        return "\n".join(f"{squares(row.colours, self.colourblind)} {row.word}".rstrip() for row in self.rows)


@dataclass(frozen=True, slots=True)
class Keys:
    """What is known of the letters tried so far: each group is a string of capitals in alphabetical order."""

    placed: str
    present: str
    absent: str
    spoiler: bool = False
    """Keep it from onlookers where the platform can."""
    colourblind: bool = False
    block: Literal["keys"] = "keys"
    labels: tuple[str, ...] = (phrase("Right place"), phrase("Elsewhere"), phrase("Not in the word"))
    """What to call the three groups."""

    def plain(self) -> str:
        groups = zip(self.labels, (self.placed, self.present, self.absent), strict=True)
        return " · ".join(f"{label}: {' '.join(letters)}" for label, letters in groups if letters)


@dataclass(frozen=True, slots=True)
class Entry:
    """A row of a table."""

    name: str
    value: str
    detail: Text | None = None

    def plain(self) -> str:
        return f"{self.name}: {self.value}" + (f" ({self.detail.plain()})" if self.detail else "")


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    rows: tuple[Entry, ...]
    ranked: bool = True
    """The rows are players, best first."""
    block: Literal["table"] = "table"

    def plain(self) -> str:
        return "\n".join(filter(None, [self.title, *(row.plain() for row in self.rows)]))


@dataclass(frozen=True, slots=True)
class Bars:
    title: str
    rows: tuple[tuple[str, int], ...]
    block: Literal["bars"] = "bars"
    most: int = 0
    """The end of the scale, if it has one. Otherwise the longest bar fills it."""

    def scaled(self, width: int) -> Iterator[tuple[str, int, int]]:
        """Label, count and length of each bar. The longest is `width`, and only a zero has no length."""
        most = self.most or max((count for _, count in self.rows), default=0) or 1
        return ((label, count, -(-count * width // most)) for label, count in self.rows)

    def plain(self) -> str:
        bars = (f"{label} |{'█' * length} {count}" for label, count, length in self.scaled(12))
        return "\n".join([self.title, *bars])


@dataclass(frozen=True, slots=True)
class Countdown:
    """A running clock, for platforms that can draw one. The text beside it says the time in words."""

    ends_at: float
    block: Literal["countdown"] = "countdown"
    label: str = field(default="", kw_only=True)
    """What happens then, if it is not the end of something. It is worth showing as a time in the reader's own zone."""

    def plain(self) -> str:
        return ""


@dataclass(frozen=True, slots=True)
class Button:
    """A shortcut for something that can also be typed."""

    label: str
    command: str = ""
    """The command to run, without a prefix."""
    game: str = ""
    """If set, the button asks for a line and plays it in this game."""
    private: bool = False
    """Nobody else sees the line or its answer."""
    copy: str = ""
    """Text for the clipboard. A platform that has one copies this instead of running the command."""
    block: Literal["button"] = "button"

    def plain(self) -> str:
        return ""


Block: TypeAlias = Text | LetterGrid | Tiles | Keys | Table | Bars | Countdown | Button
View: TypeAlias = tuple[Block, ...]
Part: TypeAlias = "str | Span | Block | Iterable[Part] | None"
"""What a view is made from. Strings and spans that stand together form one line, and None is left out.

Phrases that follow each other get a space between them.
"""
_Piece: TypeAlias = Span | Block
_SPACE = Span(" ")


def view(*parts: Part) -> View:
    blocks: list[Block] = []
    line: list[Span] = []
    for piece in _flatten(parts, []):
        if isinstance(piece, Span):
            line.append(piece)
        else:
            blocks += [Text(tuple(line)), piece] if line else [piece]
            line = []
    return (*blocks, Text(tuple(line))) if line else tuple(blocks)


def _flatten(parts: Iterable[Part], pieces: list[_Piece]) -> list[_Piece]:
    for part in parts:
        if isinstance(part, str):
            if isinstance(part, Phrase) and pieces and isinstance(getattr(pieces[-1], "text", None), Phrase):
                pieces.append(_SPACE)
            if part:
                pieces.append(Span(part))
        elif isinstance(part, _Piece):
            pieces.append(part)
        elif part is not None:
            _flatten(part, pieces)
    return pieces


def text(*parts: Part) -> Text:
    """Strings and spans as a line of their own."""
    return Text(tuple([piece for piece in _flatten(parts, []) if isinstance(piece, Span)]))


def strong(words: str) -> Span:
    return Span(words, Style.STRONG)


def joined(separator: str, parts: Iterable[Part]) -> list[Part]:
    return [piece for part in parts for piece in (separator, part)][1:]


def plain(blocks: View) -> str:
    return "\n".join(filter(None, [block.plain() for block in blocks]))
