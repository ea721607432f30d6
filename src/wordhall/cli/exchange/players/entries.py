"""The players that a file brings, in whichever format, and the checks that the formats share."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple

from wordhall.api import User, count, tidy
from wordhall.cli.exchange.cells import whole_number
from wordhall.fileformats import TITLE_OR_HEADER, Report, Row, quoted
from wordhall.textfile import FileError

MOST_PLAYERS = 200_000

HIGHEST = {
    "score": 10**15,
    "balance": 10**15,
    "played": 10**9,
    "won": 10**9,
    "streak": 100_000,
    "best streak": 100_000,
}
"""The measures, as an export names them, each with a limit that leaves room in its column of the database."""

_SCIENTIFIC = re.compile(r"\d([.,]\d+)?[eE]\+\d+|\d{15,}[.,]0+|\d{1,3}([.,' ]\d{3}){5,}")
_SPREADSHEET_DIGITS = 15
_KEEP_AS_TEXT = "take the ids from the original file, and open their column as text"


class Figure(NamedTuple):
    measure: str
    game: str = ""
    """Or the name of a board."""
    scope: str = ""
    """The key of a server or a room."""


@dataclass(slots=True)
class Entry:
    """One player, as the file has them."""

    line: int | None
    source: str
    """Who they are in the file. What was imported is remembered under this, so it is the same in a later file."""
    connection: str
    account: User
    """The one that they are given if they are new here."""
    known_as: Sequence[str]
    """The accounts that make a player here the same person, likeliest first."""
    figures: dict[Figure, int] = field(default_factory=dict)
    last_played: date | None = None


@dataclass
class PlayerFile:
    path: Path
    report: Report
    entries: list[Entry] = field(default_factory=list)
    exported_on: date | None = None
    server: str | None = None
    """The key of the server that all of them belong to, if the command line names one."""
    ids: list[int] = field(default_factory=list)
    """Those that the players of an export had in their database."""

    def add(self, entry: Entry) -> Entry:
        if len(self.entries) == MOST_PLAYERS:
            raise FileError(self.path, f"more than the limit of {MOST_PLAYERS:,} players; import it in parts")
        self.entries.append(entry)
        return entry

    def doubt(self, entry: Entry, cause: str, line: int | None = None) -> FileError:
        return FileError(self.path, f"{quoted(entry.account.name)}: {cause}", line or entry.line)

    def set(self, entry: Entry, figure: Figure, written: str, line: int | None) -> None:
        # A game of one's own may take points away.
        is_negative = figure.measure == "score" and written.startswith("-")
        digits, highest = written[is_negative:], HIGHEST[figure.measure]
        number = int(digits) if digits.isdecimal() and len(digits) < 20 else whole_number(tidy(digits[:100]))
        if number is None or number > highest:
            cause = f"the {figure.measure} {quoted(written)} should be a whole number from 0 to {highest:,}"
            raise self.doubt(entry, cause, line)
        if figure in entry.figures:
            raise self.doubt(entry, f"the {' '.join(filter(None, figure))} is there twice; keep one", line)
        entry.figures[figure] = -number if is_negative else number

    def check(self) -> None:
        seen: dict[tuple[str, str], Entry] = {}
        for entry in self.entries:
            if (first := seen.setdefault((entry.connection, entry.account.id), entry)) is not entry:
                where = f"on line {first.line} too" if first.line else "there twice"
                raise self.doubt(entry, f"the account {quoted(entry.account.id)} is {where}; keep one, or add them up")
            for (measure, game, _), value in entry.figures.items():
                bound = {"streak": "best streak", "won": "played"}.get(measure)
                if bound and value > (most := entry.figures.get(Figure(bound, game), value)):
                    raise self.doubt(entry, f"{measure} is {value:,} but {bound} only {most:,}; correct one of them")


def records_under(file: PlayerFile, header: Row, rows: Iterator[Row], columns: Sequence[int]) -> Iterator[Row]:
    """The rows of data. One that does not fit its header would put a figure under the wrong heading."""
    width, needed = len(header.cells), max(columns) + 1
    for row in rows:
        if row.cells == header.cells:
            file.report.skip(TITLE_OR_HEADER, " ".join(row.filled), row.line)
        elif len(row.cells) >= needed and not any(row.cells[width:]):
            if any(row.cells):
                yield row
        elif row.filled:
            cause = f"it has {count(len(row.cells), 'cell')} and the header {width}"
            advice = 'give it one for each column, write a number such as "1,200" in quotes, or skip it with "# "'
            raise FileError(file.path, f"{cause}; {advice}", row.line)


def refuse_scientific(path: Path, written: str, line: int | None) -> None:
    if _SCIENTIFIC.fullmatch(written):
        cause = f"a spreadsheet has made the id {quoted(written)} into a number, and lost its last digits"
        raise FileError(path, f"{cause}; {_KEEP_AS_TEXT}", line)


def looks_rounded(written: str) -> bool:
    """A spreadsheet keeps fifteen digits, and fills up with zeros."""
    return len(written) > _SPREADSHEET_DIGITS and written.isdecimal() and not written[_SPREADSHEET_DIGITS:].strip("0")


def rounded(path: Path, written: str, line: int | None, others: int) -> FileError:
    cause = f"the id {quoted(written)} looks rounded, as a spreadsheet or a script leaves a long number"
    more = f" (so {'does' if others == 1 else 'do'} {others:,} more)" if others else ""
    return FileError(path, f"{cause}{more}; {_KEEP_AS_TEXT}, or give --exact-ids if it is right as it stands", line)
