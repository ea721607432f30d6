"""Word lists in plain text: the formats `lines`, `words` and `csv`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from wordhall.fileformats import TITLE_OR_HEADER, Row, csv_rows, numbered_lines, quoted
from wordhall.words._listfile.columns import Columns, Layout, evident_layout, is_title, stated_layout, table_entries
from wordhall.words._listfile.source import (
    CLUE_HEADING,
    COLUMN_OPTION,
    FORMAT_OPTION,
    SAMPLE,
    TOP_ROWS,
    WORD_HEADING,
    Found,
    Source,
    bare,
    mostly,
    without_bullet,
)

_DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
# A cell of "#" heads a column, and "#REF!" is a spreadsheet's error: neither starts a comment.
_COMMENT = re.compile(r"[\s\"]*(?:#(?![,;\t]|N/A|[A-Z/0]+[!?])|//|; |--|%|```)")
_END_COMMENT = re.compile(r"\s(?:#|//).*")
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?\n')  # Excel's first line
_WITH_CLUE = re.compile(r"([^\t;,|:=]+?)(?::(?!//)|=|\s[-–—]\s)\s*(\S.*)")
_WITH_CLUE_AFTER_TAB = re.compile(r"([^\t]+)\t\s*(\S.*)")
_TITLE_OF_WORDS = re.compile(r"[\w -]{0,40}\bword(?:s| ?list)\b[\w -]{0,40}", re.IGNORECASE)
_BETWEEN = re.compile("[\t;,|]")
_QUOTED_OR_COUNT = re.compile(r'"[^"]*"|(?<= )\d[\d.,]*+$')  # a comma in these is no delimiter


def content_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Yield the lines that are neither blank nor comments."""
    for number, line in numbered_lines(source.text):
        if line.isalpha():  # as nearly every line of a big list is
            yield number, line
        elif line.strip() and not _COMMENT.match(line) and not _DELIMITER_HINT.fullmatch(f"{line}\n"):
            yield number, (line if source.clues else _END_COMMENT.sub("", line)).strip(" \xa0\u200b")


def text_entries(source: Source, format: str | None) -> Iterator[Found]:
    """Read the text in that format, or else in the one that its first lines show."""
    delimiter = _delimiter(source)
    if format == "lines":
        return _lines(source, tab_starts_clue=True)
    if delimiter is None and format is None and not source.column:
        return _lines(source)
    if format == "words":
        return _words(source, delimiter or " ")
    delimiter = delimiter or ","
    sample = list(islice(_rows(source, delimiter), SAMPLE))
    if delimiter == " " and sample:
        return _spaced(source, sample)
    layout = stated_layout(source, sample)
    if layout is None and not mostly([len(row.filled) > 1 for row in sample]):
        return _lines(source)
    layout = layout or evident_layout(source, sample)
    return _table(source, delimiter, _rows(source, delimiter), layout) if layout else _words(source, delimiter)


def _delimiter(source: Source) -> str | None:
    """Return what most often stands between the cells of a line, or None if that is a clue's mark or nothing."""
    if hint := _DELIMITER_HINT.match(source.text):
        return hint[1]
    lines = [_QUOTED_OR_COUNT.sub("x", without_bullet(line)) for _, line in islice(content_lines(source), SAMPLE)]
    plain = [line for line in lines if not _WITH_CLUE.match(line)]
    uses = {delimiter: sum(delimiter in line for line in plain) for delimiter in "\t;,|"}
    commonest, clued = max(uses, key=uses.__getitem__), len(lines) - len(plain)
    spaced = sum(len(line.split()) > 1 for line in plain)
    if spaced > len(lines) / 2 and spaced > 2 * uses[commonest]:
        return " "
    if clued > uses[commonest] or (clued and source.clues and commonest == "\t"):
        return None
    return commonest if uses[commonest] else None


def _rows(source: Source, delimiter: str) -> Iterator[Row]:
    rows: Iterator[Row]
    if delimiter == " ":
        rows = (Row(number, without_bullet(line).split()) for number, line in content_lines(source))
    else:
        rows = csv_rows(source.path, content_lines(source), delimiter)
    for row in rows:
        # Only a word loses its quotes: a clue may end in some of its own.
        if any(cells := [cell if " " in (word := bare(cell)) else word for cell in row.cells]):
            yield Row(row.line, cells)


def _table(source: Source, delimiter: str, rows: Iterator[Row], layout: Layout) -> Iterator[Found]:
    source.report.format = f"csv with {_DELIMITERS.get(delimiter, repr(delimiter))}"
    return table_entries(source, rows, layout)


def _spaced(source: Source, sample: list[Row]) -> Iterator[Found]:
    """Spaces may stand between columns, between words, or within a phrase such as "ice cream"."""
    widths = Counter(len(row.cells) for row in sample[len(sample) // 2 :])
    width = min(widths, key=lambda each: (-widths[each], each))
    regular = [row for row in sample if len(row.cells) == width]
    columns = Columns.of(regular)
    if source.column and (layout := stated_layout(source, sample)):
        return _table(source, " ", _rows(source, " "), layout)
    has_notes = columns.words == [0] and width == 2 and regular == sample  # as in "cold (adj)" and "cold noun"
    is_table = (columns.numbers or has_notes) and (width == 2 or sample[1:])
    if is_table and (layout := stated_layout(source, regular) or evident_layout(source, regular)):
        return _table(source, " ", _within(source, width, regular[0].line or 0), layout)
    cells = [cell.lower() for row in sample for cell in row.cells]
    if len(sample) == 1 or (min(len(row.cells) for row in sample[:-1]) > 2 and len(set(cells)) > 0.9 * len(cells)):
        return _words(source, " ")
    if any(len(row.cells) == 1 for row in sample[1:]) or (width == 2 and len(sample[0].cells) == 1):
        return _lines(source)
    raise source.unclear(
        f"{quoted(' '.join(regular[0].cells))} may be several words, a phrase, or a word and its meaning. "
        f"With {FORMAT_OPTION}, 'words' reads them all and 'lines' skips phrases; {COLUMN_OPTION} picks one",
        regular[0].line,
    )


def _within(source: Source, width: int, first_line: int) -> Iterator[Row]:
    """Yield the rows of a table with spaces between its columns. A phrase makes a row too wide."""
    for row in _rows(source, " "):
        if (row.line or 0) < first_line and len(row.cells) > 1:
            source.report.skip(TITLE_OR_HEADER, " ".join(row.cells), row.line)
        elif len(row.cells) > width:
            source.report.skip("not one word", " ".join(row.cells), row.line)
        elif (row.line or 0) < first_line:
            source.report.skip("unlike the rows below", row.cells[0], row.line)
        else:
            yield row


def _words(source: Source, delimiter: str) -> Iterator[Found]:
    source.report.format = f"words between {_DELIMITERS.get(delimiter, repr(delimiter))}"
    between = re.compile(r"[\s;,|]" if delimiter == " " else rf"[\t;,|{re.escape(delimiter)}]")
    lines = content_lines(source)
    top = list(islice(lines, 3))
    if len(top) > 1 and _TITLE_OF_WORDS.fullmatch(top[0][1]) and not top[0][1].islower() and top[-1][1].islower():
        source.report.skip(TITLE_OR_HEADER, top[0][1], top.pop(0)[0])
    for number, line in chain(top, lines):
        for entry in filter(None, map(bare, between.split(without_bullet(line)))):
            yield number, entry, ""


def _lines(source: Source, *, tab_starts_clue: bool = False) -> Iterator[Found]:
    source.report.format = "lines"
    tab_starts_clue |= source.clues
    top = list(islice(_line_entries(source, tab_starts_clue), SAMPLE))
    start = 0
    while start < min(len(top) - 1, TOP_ROWS) and _is_heading(source, top[start], top[start + 1 :]):
        line, entry, clue = top[start]
        source.report.skip(TITLE_OR_HEADER, f"{entry}: {clue}" if clue else entry, line)
        start += 1
    return islice(_line_entries(source, tab_starts_clue), start, None)


def _is_heading(source: Source, found: Found, below: list[Found]) -> bool:
    line, entry, clue = found
    if clue and WORD_HEADING.fullmatch(entry) and CLUE_HEADING.fullmatch(clue):
        return True
    if clue and (source.clues or any(other for _, _, other in below)):
        return False
    # "Source: the archive" stands out above a list without clues, as a title does above a blank line.
    apart = bool(clue) or (below[0][0] or 0) > (line or 0) + 1
    return is_title(entry, [other for _, other, _ in below], stands_apart=apart)


def _line_entries(source: Source, tab_starts_clue: bool) -> Iterator[Found]:
    for number, line in content_lines(source):
        if line.isalpha():
            yield number, line, ""
            continue
        if line[:1] == '"' and line.count('"') == 1:
            raise source.unclear("a quotation mark is opened and never closed", number)
        text = without_bullet(line.strip()).strip(" \t;,|")
        found = _WITH_CLUE.fullmatch(text) or (tab_starts_clue and _WITH_CLUE_AFTER_TAB.fullmatch(text))
        if found and found[1].lower() == "words" and "," in found[2] and not source.clues:
            text = found[2]
        elif found:
            yield number, bare(found[1]), found[2]
            continue
        first, *others = _BETWEEN.split(text, maxsplit=1)
        if others and " " in bare(first):  # a sentence
            yield number, text, ""
        elif others and source.clues:
            yield number, bare(first), others[0].strip().strip('"')
        else:
            yield from ((number, entry, "") for entry in map(bare, _BETWEEN.split(text)) if entry)
