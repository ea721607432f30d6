"""Views as IRC text. Lines are scarce, since most networks allow one every two seconds."""

import re
from dataclasses import replace
from enum import StrEnum
from itertools import groupby

from wordhall.api import Bars, Block, Entry, LetterGrid, Span, Style, Table, Text, Tiles, View
from wordhall.delivery.splitting import Splitter

_BOLD, _GREY, _RESET = "\x02", "\x0314", "\x0f"
_CODES = {Style.STRONG: _BOLD, Style.LETTERS: _BOLD, Style.COMMAND: _BOLD, Style.STRUCK: _GREY}
_OPEN_STYLE = re.compile(f"({_BOLD}|{_GREY})[^{_RESET}]*$")
_CUT_CODE = re.compile(r"\x03\d?$")
_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_MOST_PARAGRAPHS = 3
_BAR_WIDTH = 6


class _Row(str):
    """Text that ends in a row of a table. A dot always follows it, even if it ends like a sentence: `Prefix: !`."""


class Layout(StrEnum):
    """How a view with a grid is written. The grid always begins a line, so that no client wraps it in mid-row."""

    ROWS = "rows"
    LINE = "line"
    TIGHT = "tight"
    """The text follows the grid on its line."""


class LaterRow(str):
    """A line that goes on with a grid. Nothing else should come between it and the line before."""


def render(view: View, limit: int, layout: Layout = Layout.LINE) -> list[str]:
    """The lines of a view, each of at most `limit` bytes."""
    splitter = Splitter(lambda line: len(line.encode()) <= limit, join, _without_cut_code, _open_style)
    grids = [block for block in view if isinstance(block, LetterGrid)]
    prose = (block for block in view if not isinstance(block, LetterGrid))
    paragraphs = [pieces for block in prose if (pieces := [piece for piece in _pieces(block) if piece.strip()])]
    aside = len(paragraphs) > 1 and paragraphs[1][0].startswith("(")
    if len(paragraphs) > _MOST_PARAGRAPHS or aside or grids or any(isinstance(block, Tiles) for block in view):
        paragraphs = [[piece for pieces in paragraphs for piece in pieces]]
    if grids and layout is Layout.TIGHT:
        paragraphs[0][:0] = [piece for grid in grids for piece in _pieces(grid)]
    elif layout is Layout.LINE:
        paragraphs += map(_pieces, grids)
    lines = [line for pieces in paragraphs for line in splitter.split(pieces) if without_colours(line).strip()]
    for grid in grids if layout is Layout.ROWS else ():
        rows = (
            splitter.split([_paint(Span(row, Style.LETTERS))]) for row in LetterGrid(grid.rows).plain().splitlines()
        )
        lines += [LaterRow(line) if number else line for number, row in enumerate(rows) for line in row]
    return lines


def with_time_left(view: View, time_left: str) -> View:
    """A warning that has waited for a line must still tell the truth."""

    def updated(line: Text) -> Text:
        runs = groupby(line.spans, lambda span: span.style is Style.CLOCK)
        return replace(line, spans=tuple(s for is_clock, run in runs for s in ([Span(time_left)] if is_clock else run)))

    return tuple(updated(block) if isinstance(block, Text) else block for block in view)


def without_colours(line: str) -> str:
    return re.sub(f"{_BOLD}|{_GREY}|{_RESET}", "", line)


def _pieces(block: Block) -> list[str]:
    """The parts of a block, each of which stays on one line if it can."""
    match block:
        case Text():
            return [_paint(*block.spans)]
        case LetterGrid():
            return [_paint(Span(" / ".join(" ".join(row) for row in block.rows), Style.LETTERS))]
        case Tiles():
            return [_clean(" / ".join(block.plain().splitlines()))]
        case Table():
            return [_clean(block.title), *map(_entry, block.rows)]
        case Bars():
            bars = (f"{label}: {count} {'█' * length}".rstrip() for label, count, length in block.scaled(_BAR_WIDTH))
            return [_clean(piece) for piece in (block.title, *bars)]
        case _:
            return [_clean(block.plain())]


def _entry(entry: Entry) -> _Row:
    score = _clean(f"{entry.name}: {entry.value}")
    return _Row(f"{score} ({_paint(*entry.detail.spans)})" if entry.detail else score)


def _paint(*spans: Span) -> str:
    texts = ((_CODES.get(span.style), _clean(span.plain())) for span in spans)
    return "".join(f"{code}{text}{_RESET}" if code and text else text for code, text in texts)


def _clean(text: str) -> str:
    return _UNPRINTABLE.sub("", _BREAKS.sub(" ", text))


def join(line: str, piece: str) -> str:
    """A space follows the end of a sentence, and a dot separates all else."""
    spaced = line.rstrip(_RESET).endswith((".", ":", "!", "?")) or piece.startswith("(")
    joined = f"{line} {piece}" if spaced and not isinstance(line, _Row) else f"{line} · {piece}"
    return _Row(joined) if isinstance(piece, _Row) else joined


def _without_cut_code(text: str) -> str:
    return _CUT_CODE.sub("", text)


def _open_style(line: str) -> str:
    return found[1] if (found := _OPEN_STYLE.search(line)) else ""
