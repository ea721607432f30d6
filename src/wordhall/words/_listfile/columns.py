"""Finds the column of words in a table, or asks which it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from wordhall.fileformats import TITLE_OR_HEADER, Row, column_of, quoted
from wordhall.words._listfile.source import (
    CLUE_HEADING,
    COLUMN_OPTION,
    FORMAT_OPTION,
    TOP_ROWS,
    WORD_HEADING,
    Found,
    Source,
    case_of,
    is_one_word,
    mostly,
)

_NUMBER = re.compile(r"\W*\d[\d\W]*(?:e[-+]?\d+)?", re.IGNORECASE)
_NO_NUMBER = re.compile(r"nan|-?inf(?:inity)?|n/?a|null|none|unknown|#.*|\W*", re.IGNORECASE)
_COUNT_HEADING = re.compile(r"(?:\w+[ _-])?(?:#|n|no|id|counts?|freq|frequency|rank|score|points|length)", re.I)


class Layout(NamedTuple):
    start: int
    """How many rows are titles and headers."""
    word: int
    clue: int | None
    header: Row | None = None


class Columns(NamedTuple):
    """The indexes of the columns of some rows, by what most of their cells hold."""

    words: list[int]
    tags: list[int]
    """A few words that keep recurring, such as "noun"."""
    numbers: list[int]
    phrases: list[int]

    @classmethod
    def of(cls, rows: list[Row]) -> "Columns":
        cells: defaultdict[int, list[str]] = defaultdict(list)
        for row in rows:
            for index, cell in enumerate(row.cells):
                if cell:
                    cells[index].append(cell)
        found = cls([], [], [], [])
        for index, column in sorted(cells.items()):
            words = [cell.lower() for cell in column if is_one_word(cell)]
            if 2 * sum(map(_is_number, column)) >= len(column):
                found.numbers.append(index)
            elif 2 * len(words) < len(column):
                found.phrases.append(index)
            elif len(words) >= 4 and 2 * len(set(words)) <= len(words):
                found.tags.append(index)
            else:
                found.words.append(index)
        return found


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def stated_layout(source: Source, sample: list[Row]) -> Layout | None:
    """Return the layout if the column option or a header says where the words are."""
    if source.column:
        return _chosen(source, source.column, sample)
    for place, row in enumerate(sample[:TOP_ROWS]):
        below = sample[place + 1 :]
        if (word := _headed_column(source, row, below)) is not None:
            return _layout(place + 1, word, row, below)
        if mostly([_shape(row) == _shape(other) for other in sample]):  # the body has begun
            break
    return None


def evident_layout(source: Source, sample: list[Row]) -> Layout | None:
    """Return the layout if only one column can be the words, or None if all the cells are words alike."""
    start = _titles(sample)
    body = sample[start:]
    columns = Columns.of(body)
    candidates = columns.words or columns.tags or columns.phrases or [0]
    first, is_ragged = body[0], len({len(row.filled) for row in body}) > 1
    is_grid = len(columns.words) == len(first.filled) > 2 and _shape(first) == _shape(body[-1])
    if not (start or is_ragged or is_grid) and len(body) > 1 and _may_be_header(first, body[1:]):
        raise _which_column(source, first, "this line may be a header")
    if len(candidates) == 1 or source.clues:
        return _layout(start, candidates[0], None, body)
    if len(body) > 1 and (columns.numbers or (columns.phrases and not is_ragged)):
        one, other = candidates[0] + 1, candidates[1] + 1
        raise _which_column(source, first, f"columns {one} and {other} could both be the words")
    return None


def table_entries(source: Source, rows: Iterable[Row], layout: Layout) -> Iterator[Found]:
    report, rows = source.report, iter(rows)
    heading = quoted(layout.header.cell(layout.word)) if layout.header else layout.word + 1
    report.format += f", words in column {heading}"
    if source.clues:
        report.format += ", no column of clues" if layout.clue is None else f", clues in column {layout.clue + 1}"
    for row in islice(rows, layout.start):
        report.skip(TITLE_OR_HEADER, " ".join(row.filled), row.line)
    sums: Counter[int] = Counter()
    for row in rows:
        word = row.cell(layout.word)
        numbers = {index: int(digits) for index, cell in enumerate(row.cells) if (digits := _digits(cell))}
        if layout.header and row.cells == layout.header.cells:
            report.skip(TITLE_OR_HEADER, " ".join(row.filled), row.line)
        elif word.lower() == "total" and any(0 < sums[index] == number for index, number in numbers.items()):
            report.skip("the total", " ".join(row.filled), row.line)
        elif not word:
            report.skip("no word in that column", " ".join(row.filled), row.line)
        else:
            for index, number in numbers.items():
                sums[index] += number
            yield row.line, word, "" if layout.clue is None else row.cell(layout.clue)


def is_title(word: str, entries: list[str], *, stands_apart: bool) -> bool:
    """A lone word at the top is an entry, unless it is written unlike the rest and is a heading or stands apart."""
    unlike = mostly([case_of(entry) != case_of(word) for entry in entries])
    return unlike and ((stands_apart and len(entries) > 1) or WORD_HEADING.fullmatch(word) is not None)


def _chosen(source: Source, column: str, sample: list[Row]) -> Layout:
    for place, row in enumerate(sample):
        if (word := column_of(row, column)) is None:
            continue
        if not column.isdecimal():
            return _layout(place + 1, word, row, sample[place + 1 :])
        is_headed = any(map(_is_label, sample[0].filled)) and _shape(sample[0]) != _shape(sample[-1])
        start = max(_titles(sample), int(is_headed or all(map(_is_label, sample[0].filled))))
        return _layout(start, word, None, sample[start:])
    first = max(sample[:TOP_ROWS], key=lambda row: len(row.filled), default=Row(None, []))
    raise source.unclear(f"there is no column {quoted(column)}; this line has {_listed(first)}", first.line)


def _headed_column(source: Source, row: Row, below: list[Row]) -> int | None:
    """WORD is a word too, so a row is a header only if the rows below bear that out."""
    if len(row.filled) < 2 or any(map(_is_number, row.cells)):
        return None
    columns = Columns.of(below)
    headed = [index for index, cell in enumerate(row.cells) if WORD_HEADING.fullmatch(cell)]
    word = next((index for index in headed if index not in columns.numbers), None)
    if word is None or all(map(_is_label, row.filled)):
        return word
    if not mostly([len(other.cells) == len(row.cells) for other in below]):
        return None
    if any(" " in row.cell(index) and row.cell(index).islower() for index in columns.phrases):  # an entry's clue
        return None
    if len(columns.words) == len(row.filled) and mostly([_shape(row) == _shape(other) for other in below]):
        if len(row.filled) > 2:  # several words a line
            return None
        if word > 0 and row.cell(word).islower():
            raise _which_column(source, row, "this line may be a header")
    return word


def _titles(sample: list[Row]) -> int:
    """Count the rows at the top that have text where the others have numbers, or are a title on its own."""
    for place, row in enumerate(sample[: min(TOP_ROWS, len(sample) - 1)]):
        below = sample[place + 1 :]
        if len(row.filled) == 1:
            apart = row.line is not None and below[0].line != row.line + 1
            entries = [cell for other in below for cell in other.filled if not _is_number(cell)]
            if is_one_word(row.filled[0]) and not is_title(row.filled[0], entries, stands_apart=apart):
                return place
        elif all(_is_figure(row.cell(index), row) for index in Columns.of(below).numbers):
            return place
    return max(0, min(TOP_ROWS, len(sample) - 1))


def _is_figure(cell: str, row: Row) -> bool:
    """A number, a gap or "about 1200", as opposed to a heading such as "Count 2019"."""
    return _is_number(cell) or bool(_NO_NUMBER.fullmatch(cell) or (re.search(r"\d", cell) and row.filled[0].islower()))


def _may_be_header(row: Row, below: list[Row]) -> bool:
    """Capitalised words, none of which comes again in its column, as a tag would."""
    recurs = any(cell == other.cell(index) for other in below for index, cell in enumerate(row.cells) if cell)
    is_labels = all(is_one_word(cell) and cell.istitle() for cell in row.filled)
    return len(row.filled) > 1 and is_labels and not recurs


def _layout(start: int, word: int, header: Row | None, body: list[Row]) -> Layout:
    columns = Columns.of(body)
    headed = [index for index, cell in enumerate(header.cells if header else ()) if CLUE_HEADING.fullmatch(cell)]
    unheaded = [] if header and len(header.filled) > 2 else columns.phrases + columns.words
    return Layout(start, word, next((index for index in headed + unheaded if index != word), None), header)


def _which_column(source: Source, row: Row, cause: str) -> Exception:
    return source.unclear(
        f"{cause}: {_listed(row)}. Give the heading or the number of the column of words with {COLUMN_OPTION}; "
        f"if all are words, give 'words' with {FORMAT_OPTION}",
        row.line,
    )


def _listed(row: Row) -> str:
    return ", ".join(map(quoted, row.filled[:8]))


def _is_label(cell: str) -> bool:
    return any(heading.fullmatch(cell) for heading in (WORD_HEADING, CLUE_HEADING, _COUNT_HEADING))


def _shape(row: Row) -> list[str]:
    return ["number" if _is_number(cell) else case_of(cell) for cell in row.filled]


def _digits(cell: str) -> str:
    return re.sub(r"\D", "", cell[:20]) if cell[:1].isdecimal() else ""
