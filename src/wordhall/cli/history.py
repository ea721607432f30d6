"""`wordhall export --history`."""

import json
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, select

from wordhall.cli.reading import tables_to_read
from wordhall.store.schema import placings, players, results, rooms

_HISTORY = (
    select(results, rooms.c.connection, rooms.c.server, rooms.c.room.label("room_name"))
    .add_columns(players.c.name, placings.c.place, placings.c.points)
    .select_from(results.join(rooms).join(placings).join(players, players.c.id == placings.c.player))
    .order_by(results.c.ended_at, results.c.id, placings.c.place, placings.c.player)
    .execution_options(yield_per=5000)
)


def print_history(location: str) -> None:
    # As bytes, so that it is UTF-8 whatever the console's encoding.
    output = sys.stdout.buffer
    with tables_to_read(location) as tables:
        output.writelines(
            f"{json.dumps(game, ensure_ascii=False)}\n".encode() for game in finished_games(tables.connection)
        )


def finished_games(connection: Connection) -> Iterator[dict[str, Any]]:
    for _, of_one_game in groupby(connection.execute(_HISTORY), key=lambda row: row.id):
        rows = list(of_one_game)
        game = rows[0]
        yield {
            "game": game.game,
            "mode": game.mode,
            "connection": game.connection,
            "server": game.server,
            "room": game.room_name,
            "language": game.language,
            "ended_at": f"{datetime.fromtimestamp(game.ended_at, UTC):%Y-%m-%dT%H:%M:%SZ}",
            "placings": [{"name": row.name, "place": row.place, "points": row.points} for row in rows],
        }
