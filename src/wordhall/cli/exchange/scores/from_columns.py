"""Score tables in the format `csv`: a header or the options say which columns to read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wordhall.cli.exchange.cells import whole_number
from wordhall.cli.exchange.scores.source import TOP_LINES, Score, Source, headed_columns
from wordhall.cli.exchange.scores.text import NO_NUMBER, NUMBERED_TITLE, Line, maybe_two_columns, pair_in, refuse
from wordhall.fileformats import TITLE_OR_HEADER, Row, csv_rows, quoted
from wordhall.textfile import FileError


class Layout(NamedTuple):
    start: int
    """How many lines are titles and headers."""
    delimiter: str
    first: Row
    name: int
    score: int


def layout_of(source: Source, lines: list[Line]) -> Layout | None:
    """Return the table's layout if a header or the options name its columns."""
    choices, delimiters = source.choices, "\t;,|: "
    if lines and (choices.column or "").isdecimal():  # there may be no header to show the delimiter
        delimiters = next(filter(lines[-1].text.__contains__, "\t;,|"), " ")
    for place, line in enumerate(lines[:TOP_LINES]):
        if NUMBERED_TITLE.fullmatch(line.text):
            continue
        for delimiter in delimiters:
            row = _row(source, line, delimiter)
            name, score = headed_columns(row, choices)
            if name is None and choices.column and not choices.name_column:
                name = _only_column_of_text(_row(source, lines[-1], delimiter))
            if name is not None and score is not None and name != score:
                return Layout(place + _is_header(row, score), delimiter, row, name, score)
    if lines and (choices.column or choices.name_column):
        cause = f"the columns of {quoted(lines[0].text)} do not fit; give --column and --name-column"
        raise FileError(source.path, f"{cause} a heading or a number each", lines[0].number)
    return None


def column_scores(source: Source, lines: list[Line], layout: Layout) -> Iterator[Score]:
    is_headed = _is_header(layout.first, layout.score)
    name, score = (quoted(layout.first.cell(at)) if is_headed else at + 1 for at in (layout.name, layout.score))
    source.report.format = f"csv, names in column {name}, scores in column {score}"
    for place, line in enumerate(lines):
        row = _row(source, line, layout.delimiter)
        above = pair_in(line) if place < layout.start - 1 else None
        if above and above.gap == layout.delimiter != " " and " " not in above.score.name:
            yield above.score  # sorting a sheet moves its header down
        elif place < layout.start or (is_headed and row.cells == layout.first.cells):
            source.report.skip(TITLE_OR_HEADER, line.text, line.number)
        elif row.cell(layout.name) and row.cell(layout.score) and not any(row.cells[len(layout.first.cells) :]):
            yield Score(line.number, row.cell(layout.name), row.cell(layout.score))
        elif len(layout.first.filled) == 2 and (pair := pair_in(line)):
            # Under a header of two columns, `alice,1,234` is one number.
            if pair.may_be_columns and whole_number(pair.score.written) is None:
                raise maybe_two_columns(source, pair)
            yield pair.score
        else:
            refuse(source, line)


def _row(source: Source, line: Line, delimiter: str) -> Row:
    text = re.sub(r"\s*[=:]\s*|\s+", " ", line.text) if delimiter == " " else line.text
    return next(csv_rows(source.path, [(line.number, text)], delimiter))


def _only_column_of_text(row: Row) -> int | None:
    texts = [at for at, cell in enumerate(row.cells) if cell and whole_number(cell) is None]
    return texts[0] if len(texts) == 1 else None


def _is_header(row: Row, score: int) -> bool:
    return not re.match(r"\W*\d", row.cell(score)) and not NO_NUMBER.fullmatch(row.cell(score))
