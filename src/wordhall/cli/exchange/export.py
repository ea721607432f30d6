"""`wordhall export`."""

import csv
import io
import json
from collections import defaultdict
from datetime import date
from typing import Any

import click
from sqlalchemy import exists, select

from wordhall.api import SystemClock
from wordhall.cli.exchange.export_format import COLUMNS, LISTS, WHO, Player, figures_of, guarded
from wordhall.cli.reading import tables_to_read
from wordhall.engine.calendar import stored_calendar
from wordhall.store import schema
from wordhall.store.streaks import Streaks
from wordhall.store.tables import Tables


def print_export(location: str, form: str) -> None:
    with tables_to_read(location) as tables:
        calendar = stored_calendar(tables)
        players = _standings(tables, today := calendar.day_of(SystemClock().now()))
    # As bytes, so that it is UTF-8 whatever the console's encoding.
    click.echo((_as_csv(players) if form == "csv" else _as_json(players, calendar.date_of(today))).encode(), nl=False)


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
    accounts = _own_accounts(tables)
    return [
        # The id is text, because JavaScript would round a number of its size.
        dict(zip(WHO, (str(each.id), each.name, *accounts.get(each.id, (each.connection, each.user_id))), strict=True))
        | {kind: lists.get((each.id, kind), []) for kind in LISTS}
        for each in run(schema.players.select().order_by("id"))
    ]


def _own_accounts(tables: Tables) -> dict[int, tuple[str, str]]:
    """Of those who last played under a borrowed nick, which may be another player's."""
    player, account = schema.players.c, schema.accounts.c
    is_own = (account.player == player.id) & (account.user_id == player.user_id)
    borrowers = select(player.id).where(player.alias.is_not(None), ~exists().where(is_own))
    theirs = schema.accounts.select().where(account.player.in_(borrowers)).order_by(account.connection, account.user_id)
    return {row.player: (row.connection, row.user_id) for row in tables.connection.execute(theirs)}


def _as_json(players: list[Player], today: date) -> str:
    return json.dumps({"players": players, "date": today.isoformat()}, ensure_ascii=False, indent=2) + "\n"


def _as_csv(players: list[Player]) -> str:
    writer = csv.writer(out := io.StringIO())
    writer.writerow(COLUMNS)
    for player in players:
        who = [guarded(player[column]) for column in WHO]
        writer.writerows([*who, *map(guarded, what), value] for *what, value in figures_of(player))
    return out.getvalue()
