"""Reads a file of players. Each `from_` module reads some of the formats."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from wordhall.cli.exchange.cells import whole_number
from wordhall.cli.exchange.players.entries import PlayerFile
from wordhall.cli.exchange.players.from_export import export_columns, read_csv_export, read_json_export
from wordhall.cli.exchange.players.from_table import Reading, is_table_header, read_table
from wordhall.fileformats import TITLE_OR_HEADER, Report, Row, csv_rows, json_value, numbered_lines, opens_with, quoted
from wordhall.textfile import FileError, read_file

LARGEST_FILE = 200_000_000

_TOP_LINES = 20  # a header stands within these
_JSON = re.compile(r'\{\s*["}]|\[\s*[{\[]')
_COMMENT = re.compile(r"""\s*"?(#\s|//|```)|\s*$""")


def read_players(path: Path, encoding: str | None, reading: Callable[[], Reading], *, exact_ids: bool) -> PlayerFile:
    """Only a table asks for the `reading`. Raises FileError, with the line and the cause, for what is in doubt."""
    text, encoding = read_file(path, limit=LARGEST_FILE, encoding=encoding)
    file = PlayerFile(path, Report(path, encoding))
    if opens_with(_JSON, text):
        read_json_export(file, json_value(path, text, advice="correct it, or export again"))
    else:
        header, rows = _header_and_rows(file, text)
        if columns := export_columns(header):
            read_csv_export(file, header, columns, rows, exact_ids=exact_ids)
        else:
            read_table(file, header, rows, reading(), exact_ids=exact_ids)
    file.check()
    return file


def _header_and_rows(file: PlayerFile, text: str) -> tuple[Row, Iterator[Row]]:
    """The header shows the delimiter."""
    lines = ((number, line) for number, line in numbered_lines(text) if not _COMMENT.match(line))
    above: list[tuple[int, str]] = []
    for line in islice(lines, _TOP_LINES):
        for delimiter in "\t;,|":
            header = next(csv_rows(file.path, [line], delimiter))
            if export_columns(header) or is_table_header(header):
                for title in above:
                    _skip_title(file, next(csv_rows(file.path, [title], delimiter)))
                return header, csv_rows(file.path, lines, delimiter)
        above.append(line)
    found = f"{quoted(above[0][1])} is no header" if above else "it is empty"
    advice = "a table begins with one such as id,streak,best streak,balance or nick,balance"
    raise FileError(file.path, f"{found}; {advice}", above[0][0] if above else None)


def _skip_title(file: PlayerFile, row: Row) -> None:
    # Sorting a sheet moves its header down.
    if len(row.filled) > 1 and any(whole_number(cell) is not None for cell in row.cells):
        raise FileError(file.path, "this line stands above the header; move it below, or delete a title", row.line)
    if row.filled:
        file.report.skip(TITLE_OR_HEADER, " ".join(row.filled), row.line)
