"""The shape of an export, for the command that writes it and those that read it."""

import re
from collections.abc import Iterator
from typing import Any

Player = dict[str, Any]

WHO = ("player", "name", "connection", "account")
LISTS = ("scores", "balances", "records", "streaks")
COLUMNS = (*WHO, "measure", "game", "scope", "value")

# A spreadsheet that splits at semicolons or tabs starts a cell there too, whatever the quotes say.
_CELL_START, _FORMULA_START = r"(^|[,;\t\r\n])", r"""(?=[\s"]*[-=+@＝＋－＠])"""
_FORMULA, _GUARDED = re.compile(_CELL_START + _FORMULA_START), re.compile(f"{_CELL_START}'{_FORMULA_START}")
_OPENING = re.compile(r'\W*players".*"player":.*"connection":.*"account":|\W*' + r"\W+".join(COLUMNS), re.DOTALL)


def figures_of(player: Player) -> Iterator[tuple[str, str, str, Any]]:
    """Each is a measure, a game, a scope and a value, as in a row of CSV."""
    for score in player["scores"]:
        yield "score", score["board"], score["scope"], score["points"]
    for balance in player["balances"]:
        yield "balance", "", balance["server"], balance["amount"]
    for record in player["records"]:
        yield "played", record["game"], "", record["played"]
        yield "won", record["game"], "", record["won"]
    for streak in player["streaks"]:
        yield "streak", streak["game"], "", streak["current"]
        yield "best streak", streak["game"], "", streak["best"]


def guarded(cell: object) -> str:
    return _FORMULA.sub(r"\1'", str(cell))


def unguarded(cell: str) -> str:
    return _GUARDED.sub(r"\1", cell)


def opens_like_an_export(start: str) -> bool:
    return _OPENING.match(start) is not None
