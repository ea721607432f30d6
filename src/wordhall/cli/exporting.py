"""`wordhall export`."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import click

from wordhall.api import SystemClock
from wordhall.cli.reading import tables_to_read
from wordhall.engine.calendar import stored_calendar
from wordhall.store import schema
from wordhall.store.streaks import Streaks
from wordhall.store.tables import Tables

Player = dict[str, Any]

_WHO = ("player", "name", "connection", "account")
# A spreadsheet that splits at semicolons or tabs starts a cell there too, whatever the quotes say.
_FORMULA = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])""")


def print_export(location: str, form: str) -> None:
    with tables_to_read(location) as tables:
        players = _standings(tables, stored_calendar(tables).day_of(SystemClock().now()))
    # As bytes, so that it is UTF-8 whatever the console's encoding.
    click.echo((_as_csv(players) if form == "csv" else _as_json(players)).encode(), nl=False)


def _standings(tables: Tables, today: int) -> list[Player]:
    """Only what a leaderboard could show: no notes, matches or memos, which hold answers and tokens."""
    lists: dict[tuple[int, str], list[dict[str, Any]]] = defaultdict(list)
    run, streaks = tables.connection.execute, Streaks(tables, today)
    lasting = schema.scores.select().filter_by(expires_at=None)
    for player, board, scope, points, _ in sorted(run(lasting)):
        if board == "balance":
            lists[player, "balances"].append({"server": scope, "amount": points})
        else:
            lists[player, "scores"].append({"board": board, "scope": scope, "points": points})
    for player, game, played, won in sorted(run(schema.stats.select())):
        lists[player, "records"].append({"game": game, "played": played, "won": won})
    for row in sorted(map(schema.StreakRow._make, run(schema.streaks.select()))):
        lists[row.player, "streaks"].append({"game": row.game, "current": streaks.current(row), "best": row.best})
    return [
        # The id is text, because JavaScript would round a number of its size.
        dict(zip(_WHO, (str(each.id), each.name, each.connection, each.user_id), strict=True))
        | {kind: lists.get((each.id, kind), []) for kind in ("scores", "balances", "records", "streaks")}
        for each in run(schema.players.select().order_by("id"))
    ]


def _as_json(players: list[Player]) -> str:
    return json.dumps({"players": players}, ensure_ascii=False, indent=2) + "\n"


def _as_csv(players: list[Player]) -> str:
    writer = csv.writer(out := io.StringIO())
    writer.writerow([*_WHO, "measure", "game", "scope", "value"])
    for player in players:
        who = [_inert(player[column]) for column in _WHO]
        writer.writerows([*who, *map(_inert, what), value] for *what, value in _figures(player))
    return out.getvalue()


def _figures(player: Player) -> Iterator[tuple[str, str, str, int]]:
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


def _inert(cell: object) -> str:
    return _FORMULA.sub(r"\1'", str(cell))
