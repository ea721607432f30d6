"""The names, scores and headings of a table of scores, in whichever format."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from wordhall.fileformats import Report, Row, column_of
from wordhall.textfile import FileError

MOST_NAMES = 20_000
HIGHEST_SCORE = 1_000_000_000

NAME_HEADING = re.compile(r"((player|user|nick)[ _]?)?names?|nicks?|players?|users?|accounts?", re.IGNORECASE)
SCORE_HEADING = re.compile(r"((total|scramble)[ _])?(scores?|points|pts)|total", re.IGNORECASE)
HEADING = "a title or header"

_WHOLE_NUMBER = re.compile(
    r"\+?(?P<digits>\d+|[1-9]\d{0,2}(?P<mark>[.,'_ ])(?:\d{2,3}(?P=mark))*\d{3})(?:[.,](?:0|00|0{4,}))?"
)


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


def whole_number(written: str) -> int | None:
    number = re.sub(r" ?(points?|pts?)\.?$", "", unquoted(written), flags=re.IGNORECASE)
    if scientific := re.fullmatch(r"(\d)(?:[.,](\d+))?[eE]\+?(\d{1,2})", number):
        unit, decimals, exponent = scientific[1], scientific[2] or "", int(scientific[3])
        # With fewer decimals, the spreadsheet may have rounded it.
        if len(decimals) >= exponent and not decimals[exponent:].strip("0"):
            number = unit + decimals[:exponent]
    found = _WHOLE_NUMBER.fullmatch(number) if len(number) < 100 else None
    return int(re.sub(r"\D", "", found["digits"])) if found else None


def points(path: Path, score: Score) -> int:
    number = whole_number(score.written)
    if number is None or number > HIGHEST_SCORE:
        whose = f"the score {unquoted(score.written)[:30]!r} of {score.name[:30]!r}"
        raise FileError(path, f"{whose} should be a whole number from 0 to {HIGHEST_SCORE:,}", score.line)
    return number


def too_many_rows(path: Path) -> FileError:
    return FileError(path, f"more than the limit of {MOST_NAMES:,} rows; import it in parts")


def unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "\"'":
        return cell[1:-1].replace('""', '"').strip()
    return cell.removeprefix("'")  # a spreadsheet's mark for text
