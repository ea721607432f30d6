"""A player's records, ratings and latest games, for the `profile` command and the hall's screen."""

from wordhall.api import PlayerId
from wordhall.api._console import GameRecord, PastGame, Profile, Rating
from wordhall.engine.bank import Bank
from wordhall.engine.places import room_at, server_id
from wordhall.engine.ratings import skill_of
from wordhall.engine.skill import Skill
from wordhall.engine.turn import GameTurn
from wordhall.store import rated
from wordhall.store.schema import RatingRow
from wordhall.store.tables import Tables

RECENT_GAMES = 20
GAMES_DRAWN = 60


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


def ratings_of(turn: GameTurn, player: PlayerId) -> tuple[Rating, ...]:
    tables, server = turn.batch.tables, server_id(turn.room)
    rows = (tables.ratings.get(player, server, game.name) for game in turn.games)
    return tuple(
        Rating(row.game, skill_of(row).rating, skill_of(row).provisional, _history(tables, row))
        for row in rows
        if row and row.games
    )


def _history(tables: Tables, row: RatingRow) -> tuple[tuple[float, int], ...]:
    """One that goes back to the first stored game begins with the rating before it, so one game makes a line."""
    placings = rated.latest(tables, row, GAMES_DRAWN)[::-1]
    tables.results.load(placing.result for placing in placings)
    moves = [(game.ended_at, skill_of(each).rating) for each in placings if (game := tables.results.get(each.result))]
    start = [(moves[0][0], Skill(row.base_mu).rating)] if 0 < len(moves) < GAMES_DRAWN else []
    return (*start, *moves)


def profile_of(turn: GameTurn, player: PlayerId) -> Profile:
    bank = Bank(turn.batch, turn.room)
    linked = {account.connection for account in turn.batch.tables.accounts_of(player)} - {turn.room.connection}
    balance = turn.wording.text(bank.in_words(bank.balance(player))) if turn.settings.economy else ""
    recent = recent_games(turn, player, RECENT_GAMES)
    return Profile(records_of(turn, player), recent, tuple(sorted(linked)), balance, ratings_of(turn, player))
