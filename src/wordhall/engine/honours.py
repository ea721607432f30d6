"""`Honours`: who holds a streak or a title in a server."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta
from typing import TYPE_CHECKING

from wordhall.api import PlayerId, Room
from wordhall.engine.batch import Batch
from wordhall.engine.boards import label_of
from wordhall.engine.places import server_id
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.seasons import champions_in
from wordhall.engine.turn import GameTurn

if TYPE_CHECKING:
    from wordhall.engine.engine import Engine

MOST_SHARING_A_TITLE = 100


class EngineHonours:
    def __init__(self, engine: Engine, connection: str) -> None:
        self._engine = engine
        self._connection = connection

    async def streaks(self, server: str, least: int) -> Mapping[str, int]:
        room = self._all_of(server)

        def read(batch: Batch) -> dict[str, int]:
            left_out = {row.player for row in Sanctions(batch.tables, batch.now).listed(Kind.DISQUALIFIED, room)}
            found = batch.streaks.at_least(least, server_id(room), self._connection)
            return {user: length for length, player, user in sorted(found) if player not in left_out}

        lengths: dict[str, int] = await self._engine.enqueue("", read)
        return lengths

    async def champions(self, server: str) -> Mapping[str, Collection[str]]:
        def read(batch: Batch) -> dict[str, list[str]]:
            turn = GameTurn(batch, self._all_of(server))
            last_month = label_of("month", turn.calendar.date_of(batch.today).replace(day=1) - timedelta(1))
            return {
                game.name: self._accounts(batch, champions_in(turn, last_month, game.name, MOST_SHARING_A_TITLE))
                for game in turn.games
            }

        champions: dict[str, list[str]] = await self._engine.enqueue("", read)
        return champions

    def _all_of(self, server: str) -> Room:
        return Room(self._connection, server, "", "", "")

    def _accounts(self, batch: Batch, players: Iterable[PlayerId]) -> list[str]:
        rows = (row for player in players for row in batch.tables.accounts_of(player))
        return [row.user_id for row in rows if row.connection == self._connection]
