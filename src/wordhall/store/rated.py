"""The queries of ratings. Each walks an index for the few rows that it wants."""

from sqlalchemy import bindparam, select

from wordhall.ids import ResultId, ServerId
from wordhall.store import schema
from wordhall.store.schema import PlacingRow, RatingRow
from wordhall.store.tables import Tables

_rating, _result, _placing = schema.ratings.c, schema.results.c, schema.placings.c
_BEST = (
    schema.ratings.select()
    .where(_rating.server == bindparam("server"), _rating.game == bindparam("game"), _rating.games > 0)
    .order_by(_rating.settled.desc(), _rating.mu.desc(), _rating.player.desc())
    .limit(bindparam("limit"))
)
_FROM = (
    select(_result.id)
    .where(_result.rated_in == bindparam("server"), _result.game == bindparam("game"), _result.id >= bindparam("start"))
    .order_by(_result.id)
    .limit(bindparam("limit"))
)
# A subquery, and not a join, so that the database starts from the player and not from the server's games.
_IS_THIS_GAME = (
    select((_result.rated_in == bindparam("server")) & (_result.game == bindparam("game")))
    .where(_result.id == _placing.result)
    .scalar_subquery()
)
_LATEST = (
    schema.placings.select()
    .where(_placing.player == bindparam("player"), _placing.result.between(bindparam("since"), bindparam("until")))
    .where(_placing.mu.is_not(None), _IS_THIS_GAME)
    .order_by(_placing.result.desc())
    .limit(bindparam("limit"))
)


def best(tables: Tables, server: ServerId, game: str, limit: int) -> list[RatingRow]:
    return tables.ratings.select_often(_BEST, {"server": server, "game": game, "limit": limit})


def results_from(tables: Tables, server: ServerId, game: str, start: int, limit: int) -> list[ResultId]:
    tables.results.flush()
    return list(tables.connection.scalars(_FROM, {"server": server, "game": game, "start": start, "limit": limit}))


def last_before(tables: Tables, rating: RatingRow, result: ResultId) -> PlacingRow | None:
    return next(iter(latest(tables, rating, 1, until=result - 1)), None)


def latest(tables: Tables, rating: RatingRow, limit: int, until: int | None = None) -> list[PlacingRow]:
    """The placings that moved a rating, latest first."""
    tables.results.flush()
    whose = {"player": rating.player, "server": rating.server, "game": rating.game}
    which = {"since": rating.since, "until": rating.result if until is None else until, "limit": limit}
    return tables.placings.select_often(_LATEST, whose | which)
