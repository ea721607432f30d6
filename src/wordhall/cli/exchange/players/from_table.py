"""Reads a plain table of players, with their streaks and balances."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, tzinfo
from decimal import Decimal
from typing import NamedTuple

from wordhall.api import User, listed, tidy
from wordhall.cli.exchange.cells import unquoted, whole_number
from wordhall.cli.exchange.destinations import Home
from wordhall.cli.exchange.export_format import unguarded
from wordhall.cli.exchange.players.entries import (
    Entry,
    Figure,
    PlayerFile,
    looks_rounded,
    records_under,
    refuse_scientific,
    rounded,
)
from wordhall.fileformats import Row, quoted
from wordhall.textfile import FileError

MEASURES = ("streak", "best streak", "balance")

# Each is matched against a heading's letters alone, so `Best streak`, `best_streak` and `bestStreak` are one.
_HEADINGS = {
    "id": re.compile(r"(discord)?(user|member|player|account)?ids?|discord"),
    "name": re.compile(r"(irc|discord)?((user|member|player|account|nick|display)?(names?)?|nicks|users|players)"),
    "streak": re.compile(r"(current|cur)?(wordle|win)?streaks?|current"),
    "best streak": re.compile(r"(best|max|longest|highest)(wordle|win)?streaks?|best"),
    "balance": re.compile(r"balances?|coins|money|wallet"),
    "last played": re.compile(r"last(played|play|game|win|won)(on|at|date|day)?"),
}
_TOTALS = ("total", "totals", "sum", "grand total", "average")
_TOO_MANY_FOR_CHANCE = 5
_DISCORD_ID = re.compile(r"\W*[0-9]{15,20}\W*")
_PLAIN_DATES = (None, "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
"""ISO 8601, and the other forms that have only one reading."""


class Reading(NamedTuple):
    """What the command line and the configuration say about a table."""

    home: Home
    language: str
    """The code of the one that its streaks were won in."""
    zone: tzinfo
    date_format: str | None = None


def _headed(row: Row) -> dict[str, list[int]]:
    """The columns that have each known heading."""
    columns: dict[str, list[int]] = {}
    for place, cell in enumerate(row.cells):
        letters = re.sub(r"[\W_]", "", tidy(cell[:100])).casefold()
        for role, heading in _HEADINGS.items():
            if letters and heading.fullmatch(letters):
                columns.setdefault(role, []).append(place)
                break
    return columns


def is_table_header(row: Row) -> bool:
    roles = _headed(row).keys()
    return not roles.isdisjoint(("id", "name")) and not roles.isdisjoint(MEASURES)


def read_table(file: PlayerFile, header: Row, rows: Iterator[Row], reading: Reading, *, exact_ids: bool) -> None:
    home, columns = reading.home, _columns(file, header, reading.home)
    file.server, game = home.server, "wordle" if reading.language == "en" else f"wordle {reading.language}"
    server = f", server {home.server.partition(' ')[2]}" if home.server else ""
    file.report.notes.append(f"Connection {home.connection}{server}, language {reading.language}.")
    figures = {
        columns[measure]: Figure(measure, scope=home.server or "") if measure == "balance" else Figure(measure, game)
        for measure in MEASURES
        if measure in columns
    }
    ids: list[tuple[str, int | None]] = []
    for row in records_under(file, header, rows, list(columns.values())):
        written = row.cells[columns["player"]]
        if written.casefold().rstrip(":") in _TOTALS or not written:
            _skip_total(file, row, written, figures)
            continue
        refuse_scientific(file.path, written, row.line)
        if home.by_id:
            if written.isdecimal():  # with any other character, it was text all along
                ids.append((written, row.line))
        elif _DISCORD_ID.fullmatch(written):
            raise FileError(file.path, f"{quoted(written)} is an id, not a name; give --connection discord", row.line)
        entry = file.add(_entry(file, row, columns, home))
        for column, figure in figures.items():
            if row.cells[column]:
                file.set(entry, figure, _unambiguous(file, entry, row.cells[column]), row.line)
        if "last played" in columns and (when := unquoted(row.cells[columns["last played"]])):
            entry.last_played = _date(file, entry, when, reading)
    if not exact_ids and (doubtful := _rounded_ids(ids)):
        raise rounded(file.path, *doubtful[0], len(doubtful) - 1)


def _columns(file: PlayerFile, header: Row, home: Home) -> dict[str, int]:
    """The column of each role. That of `player` identifies them, and beside an id a `name` is only shown."""
    found = _headed(header)
    who = next(role for role in (("id", "name") if home.by_id else ("name", "id")) if role in found)
    found["player"] = found.pop(who)
    found.pop("id", None)
    if len(found.get("name", ())) > 1:
        del found["name"]
    for role, places in found.items():
        if len(places) > 1:
            cause = f"{listed([quoted(header.cells[place]) for place in places], 'or')} may be the {role}"
            raise FileError(file.path, f"{cause}; rename or delete all but one", header.line)
    columns = {role: found[role][0] for role in ("player", *_HEADINGS) if role in found}
    heading = header.cells[columns["player"]]
    if (platform := re.match("discord|irc", heading.casefold())) and not home.connection.startswith(platform[0]):
        cause = f"the column {quoted(heading)} is not for the connection {home.connection}"
        raise FileError(file.path, f"{cause}; name the right one with --connection", header.line)
    if "balance" in columns and home.server is None:
        advice = "name it with --server: on Discord its id, and on IRC the channel"
        raise FileError(file.path, f"a balance belongs to one server; {advice}", header.line)
    file.report.format = "a table"
    file.report.notes.append(
        f"Columns: {', '.join(f'{role} {quoted(header.cells[at])}' for role, at in columns.items())}."
    )
    if others := [quoted(cell) for place, cell in enumerate(header.cells) if cell and place not in columns.values()]:
        file.report.notes.append(f"Columns that were not read: {', '.join(others[:20])}.")
    return columns


def _entry(file: PlayerFile, row: Row, columns: dict[str, int], home: Home) -> Entry:
    try:
        accounts = home.accounts(tidy(unquoted(unguarded(row.cells[columns["player"]]))))
    except ValueError as error:
        raise FileError(file.path, str(error), row.line) from None
    newcomer = accounts[-1]
    if "name" in columns and (name := unguarded(row.cells[columns["name"]])):
        newcomer = User(newcomer.id, name)
    source = f"table {home.connection} {newcomer.id}"
    return Entry(row.line, source, home.connection, newcomer, [account.id for account in accounts])


def _skip_total(file: PlayerFile, row: Row, name: str, figures: dict[int, Figure]) -> None:
    sums = {column: sum(entry.figures.get(figure, 0) for entry in file.entries) for column, figure in figures.items()}
    if name and any(whole_number(row.cells[column]) == total for column, total in sums.items()):
        file.report.skip("the total", name, row.line)
    elif name:
        cause = f"{quoted(name)} may be a total or a player; delete the line, or put ' before a player's name"
        raise FileError(file.path, cause, row.line)
    else:
        raise FileError(file.path, "this line names no player; fill one in, or delete it", row.line)


def _unambiguous(file: PlayerFile, entry: Entry, written: str) -> str:
    if re.fullmatch(r"[1-9]\d{0,2}\.000", written):
        raise file.doubt(entry, f"{quoted(written)} may have thousands or decimals; write it in digits alone")
    return written


def _rounded_ids(ids: list[tuple[str, int | None]]) -> list[tuple[str, int | None]]:
    """A script that reads ids as floating point keeps up to seventeen digits, which shows only in a whole column."""
    if len(ids) >= _TOO_MANY_FOR_CHANCE and all(
        int(written) > 2**53 and Decimal(repr(float(written))) == Decimal(written) for written, _ in ids
    ):
        return ids
    return [each for each in ids if looks_rounded(each[0])]


def _date(file: PlayerFile, entry: Entry, written: str, reading: Reading) -> date:
    for form in [reading.date_format] if reading.date_format else _PLAIN_DATES:
        with suppress(ValueError, OverflowError, re.error):
            moment = datetime.strptime(written, form) if form else datetime.fromisoformat(written)  # noqa: DTZ007
            return (moment.astimezone(reading.zone) if moment.tzinfo else moment).date()
    advice = "write it as 2027-03-01, or give its form, as in --date-format %d/%m/%Y or %m/%d/%Y"
    raise file.doubt(entry, f"the date {quoted(written)} cannot be read; {advice}")
