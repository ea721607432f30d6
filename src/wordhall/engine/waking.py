"""Steps that no player brings about: deadlines, receipts, other games' results, and the return of a connection."""

from collections.abc import Callable

from wordhall.api import Match, Room, phrase
from wordhall.engine.batch import Batch
from wordhall.engine.places import room_at
from wordhall.engine.turn import GameTurn
from wordhall.ids import MatchId
from wordhall.store.schema import MatchRow

FIRST_RETRY = 5
MOST_FAILURES = 6
"""A match that fails to wake is retried after 5, 10, 20, 40 and 80 seconds, and is then set aside."""
MOST_REACTIONS = 1000
"""Results that one event may bring about, in case two games keep answering each other's."""


def step_match(batch: Batch, match: MatchId, act: Callable[[Match, GameTurn], None]) -> bool:
    """Whether it went well."""
    row = batch.tables.matches.get(match)
    with batch.contained(row.kind if row else "match", None) as attempt, batch.step():
        if live := batch.matches.open(match):
            act(live.match, GameTurn(batch, live.room).on(live))
    return not attempt.failed


def wake(batch: Batch, row: MatchRow) -> None:
    matches = batch.tables.matches

    def ring(match: Match, turn: GameTurn) -> None:
        match.wake_at = None
        match.wake(turn)

    if step_match(batch, row.id, ring):
        if row.failures and (current := matches.get(row.id)):
            matches.put(current._replace(failures=0))
    elif row.failures + 1 >= MOST_FAILURES:
        batch.matches.set_aside(row, "it keeps failing")
        apology = phrase("Sorry, a game here broke and had to end. It does not count.")
        GameTurn(batch, room_at(batch.tables, row.room)).say(apology)
    else:
        retry_at = batch.now + FIRST_RETRY * 2**row.failures
        matches.put(row._replace(wake_at=retry_at, failures=row.failures + 1))
        # Treated as downtime, the match gets a chance to drop the round that went wrong.
        resume(batch, row, since=row.wake_at or batch.now)
        if (current := matches.get(row.id)) and current.last_in_room is None:
            matches.put(current._replace(wake_at=max(current.wake_at or retry_at, retry_at)))


def resume(batch: Batch, row: MatchRow, since: float) -> None:
    step_match(batch, row.id, lambda match, turn: match.resume(turn, since))


def autostart(batch: Batch, room: Room, name: str) -> None:
    game = batch.rulebook.game(name)
    if game and game.autostart and (turn := GameTurn(batch, room)).offers(name) and not turn.settings.is_silent(room):
        with batch.contained(name, room), batch.step():
            game.autostart(GameTurn(batch, room, game=name))


def announce_results(batch: Batch) -> None:
    """Each listener has a step of its own, so a fault in one undoes neither the result nor the others."""
    for _ in range(MOST_REACTIONS):
        if not batch.results:
            return
        result = batch.results.pop(0)
        for game in batch.rulebook.games:
            if game.on_result:
                with batch.contained(game.name, result.room), batch.step():
                    game.on_result(GameTurn(batch, result.room, game=game.name), result)
    batch.results.clear()
