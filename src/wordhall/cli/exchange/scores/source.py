"""What the readers of the formats of score tables share."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from wordhall.cli.exchange.cells import unquoted
from wordhall.fileformats import Report, Row, column_of
from wordhall.textfile import FileError

MOST_NAMES = 20_000
TOP_LINES = 20  # a header stands within these
HIGHEST_SCORE = 1_000_000_000

NAME_HEADING = re.compile(r"((player|user|nick)[ _]?)?names?|nicks?|players?|users?|accounts?", re.IGNORECASE)
SCORE_HEADING = re.compile(r"((total|scramble)[ _])?(scores?|points|pts)|total", re.IGNORECASE)


class Choices(NamedTuple):
    """What the command line says about a file."""

    format: str | None = None
    column: str | None = None
    name_column: str | None = None
    section: str | None = None
    room: str = ""
    """Of several sections, the one that is named after the room is read."""


@dataclass(frozen=True)
class Source:
    path: Path
    text: str
    choices: Choices
    report: Report


class Score(NamedTuple):
    line: int | None
    name: str
    written: str


def headed_columns(row: Row, choices: Choices) -> tuple[int | None, int | None]:
    """Return the columns of names and of scores, as far as this row heads them or the options number them."""

    def column(chosen: str | None, heading: re.Pattern[str]) -> int | None:
        if chosen:
            return column_of(row, chosen)
        headed = [index for index, cell in enumerate(row.cells) if heading.fullmatch(unquoted(cell))]
        return headed[0] if len(headed) == 1 else None

    return column(choices.name_column, NAME_HEADING), column(choices.column, SCORE_HEADING)


def too_many_rows(path: Path) -> FileError:
    return FileError(path, f"more than the limit of {MOST_NAMES:,} rows; import it in parts")
