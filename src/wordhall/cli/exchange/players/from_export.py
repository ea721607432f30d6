"""Reads what `wordhall export` wrote, in any release."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from wordhall.api import BARE_NICK, User
from wordhall.cli.exchange.export_format import COLUMNS, LISTS, WHO, figures_of, unguarded
from wordhall.cli.exchange.players.entries import (
    HIGHEST,
    Entry,
    Figure,
    PlayerFile,
    looks_rounded,
    records_under,
    refuse_scientific,
    rounded,
)
from wordhall.fileformats import JsonObject, Row, quoted
from wordhall.textfile import FileError

WEB = "web"

_PLAYER = re.compile(r"[0-9]{1,19}")
_ID_COLUMNS = WHO.index("player"), WHO.index("account")
_LONGEST_KEY = 500
_BOTGLE_SEASON = re.compile(r"botgle points [0-9]{4}-[0-9]{2}")


def read_json_export(file: PlayerFile, document: Any) -> None:
    file.report.format = "a Wordhall export in JSON"
    if not isinstance(document, JsonObject) or not isinstance(document.get("players"), list) or document.repeated:
        cause = 'this is not one export: it should be {"players": [...]}, as `wordhall export` writes it'
        raise FileError(file.path, f"{cause}; save another bot's players as a table in CSV")
    if "date" in document:
        try:
            file.exported_on = date.fromisoformat(document["date"])
        except (TypeError, ValueError):
            raise FileError(file.path, 'its "date" should be a date such as "2027-03-01"') from None
    for place, player in enumerate(document["players"], 1):
        try:
            _read_player(file, player)
        except (KeyError, TypeError) as error:
            fault = (
                f"has no {error}" if isinstance(error, KeyError) else "has a key twice, or a value of the wrong kind"
            )
            raise FileError(file.path, f"entry {place:,} of its players {fault}; export it again") from None
    _finish(file)


def _read_player(file: PlayerFile, player: Any) -> None:
    who, figures = [player[key] for key in WHO], list(figures_of(player))
    texts = [*who, *(text for figure in figures for text in figure[:3])]
    objects = [player, *(each for key in LISTS for each in player[key])]
    if any(type(text) is not str for text in texts) or any(each.repeated for each in objects):
        raise TypeError
    entry = _entry(file, who, None)
    for *what, value in figures:
        # In JSON, the point of 1.234 is never a mark between thousands.
        _set(file, entry, Figure(*what), f"{value:f}" if isinstance(value, float) else str(value), None)


def export_columns(header: Row) -> list[int] | None:
    headings = [cell.casefold() for cell in header.cells]
    return list(map(headings.index, COLUMNS)) if all(headings.count(each) == 1 for each in COLUMNS) else None


def read_csv_export(file: PlayerFile, header: Row, columns: list[int], rows: Iterator[Row], *, exact_ids: bool) -> None:
    file.report.format = "a Wordhall export in CSV"
    entries: dict[str, tuple[list[str], Entry]] = {}
    for row in records_under(file, header, rows, columns):
        *texts, value = (row.cells[column] for column in columns)
        texts = [unguarded(text) if "'" in text else text for text in texts]
        who = texts[: len(WHO)]
        if who[0] not in entries:
            for column in _ID_COLUMNS:
                refuse_scientific(file.path, who[column], row.line)
            entries[who[0]] = who, _entry(file, who, row.line)
        first, entry = entries[who[0]]
        if who != first:
            cause = f"player {who[0]} has another name or account on line {entry.line}; make them agree"
            raise FileError(file.path, cause, row.line)
        _set(file, entry, Figure(*texts[len(WHO) :]), value, row.line)
    # Some true ids end in zeros, but a spreadsheet rounds a whole column.
    for column in () if exact_ids else _ID_COLUMNS:
        long = [(who[column], entry.line) for who, entry in entries.values() if re.fullmatch(r"\d{16,}", who[column])]
        if long and all(looks_rounded(written) for written, _ in long):
            raise rounded(file.path, *long[0], len(long) - 1)
    _finish(file)


def _entry(file: PlayerFile, who: Sequence[str], line: int | None) -> Entry:
    player, name, connection, account = who
    for column, is_right in (
        ("player", _PLAYER.fullmatch(player) and int(player) < 2**63),
        ("name", name),
        ("connection", _is_key(connection) and " " not in connection),
        ("account", _is_key(account)),
    ):
        if not is_right:
            cause = f"{quoted(who[WHO.index(column)])} cannot be the {column} of {quoted(name)}"
            raise FileError(file.path, f"{cause}; correct it, or export again", line)
    file.ids.append(int(player))
    user = User(account, name, logged_in=connection != WEB and not account.startswith(BARE_NICK))
    return file.add(Entry(line, f"export {player}", connection, user, [account]))


def _is_key(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_KEY and text.isprintable()


def _set(file: PlayerFile, entry: Entry, figure: Figure, written: str, line: int | None) -> None:
    measure, game, scope = figure
    if measure not in HIGHEST:
        raise file.doubt(entry, f"the measure {quoted(measure)} should be one of {', '.join(HIGHEST)}", line)
    if measure == "balance":
        fits = not game and _is_key(scope) and scope.count(" ") == 1
    elif measure == "score":
        fits = _is_key(game) and game != "balance" and (not scope or _is_key(scope))
    else:
        fits = _is_key(game) and not scope
    if not fits:
        cause = f"a {measure} cannot be of the game {quoted(game)} in {quoted(scope)}; correct it, or export again"
        raise file.doubt(entry, cause, line)
    file.set(entry, figure, written, line)


def _finish(file: PlayerFile) -> None:
    repeated = {f"export {player}" for player, times in Counter(file.ids).items() if times > 1}
    for entry in file.entries:
        if entry.source in repeated:
            raise file.doubt(entry, "this player is there twice; keep one")
        _sum_up_boards(entry.figures)


def _sum_up_boards(figures: dict[Figure, int]) -> None:
    """In release 1.0.0, Scramble had boards only for rooms and Botgle only for months. An upgrade sums them up too."""
    sums: Counter[Figure] = Counter()
    for (measure, board, scope), points in figures.items():
        if measure == "score" and board == "scramble":
            sums[Figure(measure, "scramble leaderboard", " ".join(scope.split(" ")[:2]))] += points
        elif measure == "score" and _BOTGLE_SEASON.fullmatch(board):
            sums[Figure(measure, "botgle points", scope)] += points
    for figure, points in sums.items():
        figures.setdefault(figure, points)
