"""The record of what staff have done in each server."""

from collections.abc import Mapping
from typing import Any

from wordhall.api import Command, Game, Takes
from wordhall.api._console import StaffAction
from wordhall.engine.places import room_at, server_id, store_room
from wordhall.engine.turn import GameTurn
from wordhall.store.schema import AuditRow

LONGEST_ACTION = 200


def record(turn: GameTurn, command: Command, arguments: Mapping[str, Any]) -> None:
    """Names are kept as text, so that nobody can clear their part of the record with `forgetme`."""
    words = [command.name]
    for param in command.params:
        value = arguments.get(param.name, "")
        is_player = param.takes is Takes.MEMBER and isinstance(value, int)
        words.append(turn.name(value).text if is_player else value.name if isinstance(value, Game) else str(value))
    note(turn, " ".join(filter(None, words)))


def note(turn: GameTurn, action: str) -> None:
    action, actor = action[:LONGEST_ACTION], str(turn.name(turn.player).text)
    room = store_room(turn.batch.tables, turn.room)
    turn.batch.tables.audit.add(AuditRow(server_id(turn.room), turn.batch.ids.next(), room, turn.now, actor, action))


def latest(turn: GameTurn, limit: int) -> tuple[StaffAction, ...]:
    tables = turn.batch.tables
    rows = tables.latest_actions(server_id(turn.room), limit)
    return tuple(StaffAction(row.at, row.actor, room_at(tables, row.room).name, row.action) for row in rows)
