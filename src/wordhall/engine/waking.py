"""Steps that no player brings about: deadlines, receipts, and the return of a connection."""

from collections.abc import Callable

from wordhall.api import Match, Room
from wordhall.engine.batch import Batch
from wordhall.engine.codec import decode_room
from wordhall.engine.turn import GameTurn
from wordhall.store.schema import MatchRow

FIRST_RETRY = 5
MOST_FAILURES = 6
"""A match that fails to wake is retried after 5, 10, 20, 40 and 80 seconds, and is then set aside."""


def step_match(batch: Batch, key: tuple[str, str], act: Callable[[Match, GameTurn], None]) -> bool:
    """Whether it went well."""
    with batch.contained(key[1], None) as attempt, batch.step():
        if live := batch.matches.open(*key):
            act(live.match, GameTurn(batch, live.room).at(live.match))
    return not attempt.failed


def wake(batch: Batch, row: MatchRow) -> None:
    key = (row.place, row.slot)

    def ring(match: Match, turn: GameTurn) -> None:
        match.wake_at = None
        match.wake(turn)

    if step_match(batch, key, ring):
        if row.failures and (current := batch.tables.matches.get(*key)):
            batch.tables.matches.put(current._replace(failures=0))
    elif row.failures + 1 >= MOST_FAILURES:
        batch.matches.set_aside(row, "it keeps failing")
        GameTurn(batch, decode_room(row.room)).say("Sorry, a game here broke and had to end. It does not count.")
    else:
        retry_at = batch.now + FIRST_RETRY * 2**row.failures
        batch.tables.matches.put(row._replace(wake_at=retry_at, failures=row.failures + 1))
        # Treated as downtime, the match gets a chance to drop the round that went wrong.
        resume(batch, row, since=row.wake_at or batch.now)
        if current := batch.tables.matches.get(*key):
            batch.tables.matches.put(current._replace(wake_at=max(current.wake_at or retry_at, retry_at)))


def resume(batch: Batch, row: MatchRow, since: float) -> None:
    step_match(batch, (row.place, row.slot), lambda match, turn: match.resume(turn, since))


def autostart(batch: Batch, room: Room, name: str) -> None:
    game = batch.rulebook.game(name)
    if game and game.autostart and GameTurn(batch, room).offers(name):
        with batch.contained(name, room), batch.step():
            game.autostart(GameTurn(batch, room, game=name))
