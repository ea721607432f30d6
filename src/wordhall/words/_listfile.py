"""Finds the words in a list that somebody typed, downloaded or exported from a spreadsheet."""

import csv
import os
import re
from collections import Counter
from typing import NamedTuple

from wordhall.textfile import FileError, read_text
from wordhall.words._spelling import LONGEST_WORD, SHORTEST_WORD, Spelling, fold

_MOST_BYTES = 16_000_000
_SAMPLE = 1000  # rows that show a layout
_TOP_ROWS = 10  # a title or header stands within these

_ONE_WORD_A_LINE = re.compile(r"[\w'\n-]+")
# A cell of "#" heads a column, and "#REF!" is a spreadsheet's error: neither starts a comment.
_COMMENT = re.compile(r"^[\s\"]*(?:#(?![,;\t]|N/A|[A-Z/0]+[!?])|//|; |--|%).*|\s(?:#|//).*")
_SEPARATOR_HINT = re.compile('"?sep=(.)"?')
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_NUMBER = re.compile(r"\W*\d[\d\W]*(?:e[-+]?\d+)?", re.IGNORECASE)
_WORD_HEADING = re.compile(r"(?:\w+[ _-])?(?:word(?:s|[ _-]?list)?|lemmas?|terms?|entry|entries|vocabulary)")
_COUNT_HEADING = re.compile(r"(?:\w+[ _-])?(?:#|n|no|id|counts?|freq|frequency|occurrences|rank|score|points|length)")
_BEFORE_DEFINITION = re.compile(r"(?<=\w)(?:\s+[-–—=]|:)\s+")
_WRAPPING = " \t\"'‘’“”[]"


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_words(path: str | os.PathLike[str], spelling: Spelling, encoding: str | None) -> list[str]:
    """Return the file's words, folded. Raises FileError if it has none, or if it is unclear which they are."""
    text = read_text(path, limit=_MOST_BYTES, encoding=encoding)
    *top, rest = text.split("\n", _SAMPLE)
    if len(top) == _SAMPLE and _ONE_WORD_A_LINE.fullmatch(rest):  # most big lists, which need no slow second look
        entries = _entries(path, _rows(path, "\n".join(top))) + [line.strip("'") for line in rest.split()]
    else:
        entries = _entries(path, _rows(path, text))
    words = [word for word in map(spelling.fold, entries) if spelling.is_word(word)]
    if not words:
        letters = f"{SHORTEST_WORD} to {LONGEST_WORD} letters from {spelling.described}"
        raise FileError(path, f"no words found; a list has one word a line, of {letters}")
    return words


def _rows(path: str | os.PathLike[str], text: str) -> list[_Row]:
    lines = [_COMMENT.sub("", line).strip(" \xa0\u200b") for line in text.split("\n")]
    if _mostly([bool(_BEFORE_DEFINITION.search(line)) for line in lines[:_SAMPLE] if line]):
        lines = [_BEFORE_DEFINITION.sub("\t", line, count=1) for line in lines]
    if hint := _SEPARATOR_HINT.fullmatch(lines[0]):  # Excel's first line
        separator, lines[0] = hint[1], ""
    else:
        separator = _separator([line for line in lines if line])
    if separator is None:
        split = [(number, re.split(r"[\s,;]+", line)) for number, line in enumerate(lines, 1)]
    else:
        split = _read_table(path, lines, separator)
    rows = (_Row(number, [_BULLET.sub("", cell.strip()).strip(_WRAPPING) for cell in cells]) for number, cells in split)
    return [row for row in rows if any(row.cells)]


def _separator(lines: list[str]) -> str | None:
    """Return the character between cells, or None if it is white space."""
    sample = [re.sub('"[^"]*"', "x", line) for line in lines[:_SAMPLE]]
    uses = {separator: sum(separator in line for line in sample) for separator in "\t;,|"}
    commonest = max(uses, key=uses.__getitem__)
    spaced = sum(len(line.split()) > 1 for line in sample)
    return None if spaced > len(sample) / 2 and spaced > 2 * uses[commonest] else commonest


def _read_table(path: str | os.PathLike[str], lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    line = 1
    try:
        for cells in reader:
            # A quote that is never closed would swallow the rest of the list in silence.
            if reader.line_num > line and sum(text.count('"') for text in lines[line - 1 : reader.line_num]) % 2:
                raise FileError(path, "a quotation mark is opened and never closed", line)
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(path, "an entry is far too long, or its quotation mark is never closed", line) from None
    return rows


def _entries(path: str | os.PathLike[str], rows: list[_Row]) -> list[str]:
    rows = _without_total(rows)
    for place, row in enumerate(rows[:_TOP_ROWS]):
        if (column := _headed_column(row, rows[place + 1 : place + _SAMPLE])) is not None:
            return [below.cell(column) for below in rows[place + 1 :]]
        if _mostly([_shape(row) == _shape(other) for other in rows[:_SAMPLE]]):  # the body has begun
            break
    rows = _without_titles(rows)
    if len(rows) > 1 and _width(rows) > 1:
        columns = _word_columns(rows)
        if len(columns) == 1:
            return [row.cell(columns[0]) for row in rows]
        if columns and _mostly([any(map(_is_number, row.cells)) for row in rows[:_SAMPLE]]):
            cause = f'columns {columns[0] + 1} and {columns[1] + 1} could both be the words; head the right one "word"'
            raise FileError(path, cause, rows[0].line)
    # No table, only words with separators between them.
    return [entry.strip(_WRAPPING) for row in rows for cell in row.cells for entry in re.split("[\t;,|]", cell)]


def _headed_column(row: _Row, below: list[_Row]) -> int | None:
    """Return the column that this row heads as the words, if it is a table's header: WORD is a word too."""
    if len(row.filled) < 2 or any(map(_is_number, row.cells)):
        return None
    labels = [fold(cell) for cell in row.filled]
    if not all(_WORD_HEADING.fullmatch(label) or _COUNT_HEADING.fullmatch(label) for label in labels):
        if not _mostly([len(other.cells) == len(row.cells) for other in below]):
            return None
        if len(_word_columns(below)) == len(labels) > 2:  # several words a line
            return None
    for column, cell in enumerate(row.cells):
        if _WORD_HEADING.fullmatch(fold(cell)) and not _mostly([_is_number(other.cell(column)) for other in below]):
            return column
    return None


def _without_total(rows: list[_Row]) -> list[_Row]:
    """Drop a spreadsheet's last row if it says Total and holds the sum of its column."""
    if len(rows) > 2 and "total" in map(fold, rows[-1].cells):
        for column, total in enumerate(rows[-1].cells):
            counts = (re.sub(r"[\s,.]", "", row.cell(column)) for row in rows[:-1])
            if re.sub(r"[\s,.]", "", total) == str(sum(int(count[:20]) for count in counts if count.isdecimal())):
                return rows[:-1]
    return rows


def _without_titles(rows: list[_Row]) -> list[_Row]:
    """Drop the titles and headers among the rows at the top that are unlike the body of the list."""
    shapes = [_shape(row) for row in rows[:_SAMPLE]]
    usual = max(shapes, key=Counter(shapes).__getitem__, default=())
    if not _mostly([shape == usual for shape in shapes]):
        return rows
    start = shapes.index(usual)
    return [row for row in rows[:start] if not _is_title(row, rows[start])] + rows[start:]


def _is_title(row: _Row, first_entry: _Row) -> bool:
    labels = [fold(cell) for cell in row.filled]
    if any(_WORD_HEADING.fullmatch(label) or _COUNT_HEADING.fullmatch(label) for label in labels[1:]):
        return True
    if len(row.cells) > len(first_entry.cells):
        return any(map(_is_number, first_entry.cells))
    # A lone word is more likely an entry, unless it reads as a heading or stands apart.
    return len(labels) == 1 and (bool(_WORD_HEADING.fullmatch(labels[0])) or row.line + 1 < first_entry.line)


def _shape(row: _Row) -> tuple[str, ...]:
    def kind(cell: str) -> str:
        return "number" if _is_number(cell) else "lower" if cell.islower() else "upper" if cell.isupper() else "mixed"

    return tuple(map(kind, row.filled))


def _width(rows: list[_Row]) -> int:
    """Return the usual number of filled cells in a row."""
    return Counter(len(row.filled) for row in reversed(rows[:_SAMPLE])).most_common(1)[0][0]


def _word_columns(rows: list[_Row]) -> list[int]:
    """Return the columns that mostly hold single words, leaving out tags such as "noun", which keep recurring."""
    sample = rows[:: len(rows) // _SAMPLE + 1]
    columns = []
    for column in range(max((len(row.cells) for row in sample), default=0)):
        cells = [fold(cell) for row in sample if (cell := row.cell(column))]
        words = [cell for cell in cells if cell.isalpha()]
        if len(words) >= len(cells) / 2 and words:
            columns.append((column, len(words) < 4 or len(set(words)) > len(words) / 2))
    return [column for column, varied in columns if varied] or [column for column, _ in columns]


def _mostly(facts: list[bool]) -> bool:
    return sum(facts) > len(facts) / 2


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None
