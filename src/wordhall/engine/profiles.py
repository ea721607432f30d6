"""A player's records and latest games, for the `profile` command and the hall's screen."""

from wordhall.api import PlayerId
from wordhall.api._console import GameRecord, PastGame, Profile
from wordhall.engine.bank import Bank
from wordhall.engine.places import room_at
from wordhall.engine.turn import GameTurn

RECENT_GAMES = 20


def records_of(turn: GameTurn, player: PlayerId) -> tuple[GameRecord, ...]:
    def record(game: str) -> GameRecord:
        streak = turn.records.streak(game, player)
        return GameRecord(game, *turn.records.record(game, player), streak.current, streak.best)

    return tuple(record(game.name) for game in turn.batch.rulebook.games)


def recent_games(turn: GameTurn, player: PlayerId, limit: int) -> tuple[PastGame, ...]:
    """Latest first."""
    tables = turn.batch.tables
    placings = tables.latest_placings(player, limit)
    tables.placings.load_where("result", [placing.result for placing in placings])
    return tuple(
        PastGame(
            result.game,
            result.mode,
            room_at(tables, result.room).name,
            result.ended_at,
            placing.place,
            len(tables.placings.where("result", result.id)),
            placing.points,
            placing.won,
        )
        for placing in placings
        if (result := tables.results.get(placing.result))
    )


def profile_of(turn: GameTurn, player: PlayerId) -> Profile:
    bank = Bank(turn.batch, turn.room)
    linked = {account.connection for account in turn.batch.tables.accounts_of(player)} - {turn.room.connection}
    balance = turn.wording.text(bank.in_words(bank.balance(player))) if turn.settings.economy else ""
    return Profile(records_of(turn, player), recent_games(turn, player, RECENT_GAMES), tuple(sorted(linked)), balance)
