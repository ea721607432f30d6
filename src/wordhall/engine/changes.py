"""What a batch has changed that somebody may be looking at."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from wordhall.api import Room
from wordhall.engine.batch import Batch
from wordhall.engine.places import room_at


class MatchChange(NamedTuple):
    connection: str
    """That of the viewers."""
    game: str
    room: Room
    user_id: str | None
    """Whose own match it is, if it is not the room's."""


class AccountChange(NamedTuple):
    connection: str
    user_id: str
    erased: bool


@dataclass(frozen=True, slots=True)
class Changes:
    matches: Collection[MatchChange] = ()
    accounts: Collection[AccountChange] = ()


def changes_in(batch: Batch, *, watched: bool) -> Changes:
    """Call it once the tables are flushed. Unless `watched`, it leaves out the matches of this process's own rooms."""
    tables, matches = batch.tables, set()
    for row in batch.matches.changed.values():
        wanted = watched or row.connection not in batch.platforms
        if wanted and (game := batch.rulebook.game_of_kind.get(row.kind)) and tables.rooms.get(row.room):
            room, holder = room_at(tables, row.room), row.held_by_player
            if holder is None:
                matches.add(MatchChange(row.connection, game.name, room, None))
            else:
                own = (*tables.accounts_of(holder), *tables.accounts.where("stands_in_for", holder))
                matches |= {MatchChange(each.connection, game.name, room, each.user_id) for each in own}
    touched = {(each.connection, each.user_id) for player in tables.touched for each in tables.accounts_of(player)}
    touched |= {(room_at(tables, room).connection, user_id) for room, user_id in tables.touched_passes}
    accounts = [AccountChange(*account, erased=True) for account in batch.erased]
    return Changes(matches, accounts + [AccountChange(*account, erased=False) for account in touched - {*batch.erased}])
