"""Deletes working rows that are no longer needed.

Age is counted in days on which the bot was up, so neither downtime nor a wrong clock makes anything look old.
"""

from itertools import takewhile

from sqlalchemy import select, tuple_

from wordhall.store import schema
from wordhall.store.tables import Tables

_DAY = 86_400
_MOST_ROWS = 2000
_MOST_RESULTS = 200
_AGES = (
    # The column, its units in a day, and the days for which a row is kept.
    (schema.memos.c.expires_at, _DAY, 1),
    (schema.scores.c.expires_at, _DAY, 1),
    (schema.inbox.c.at, _DAY, 7),
    (schema.outbox.c.at, _DAY, 7),
    (schema.attempts.c.day, 1, 7),
    (schema.matches.c.stepped_at, _DAY, 180),
    (schema.audit.c.at, _DAY, 180),
    (schema.sanctions.c.until, _DAY, 1),
)


def prune(tables: Tables, today: int, began_at: float, history_days: int | None) -> bool:
    """Do a bounded amount, before anything else is read. Returns whether that was all."""
    day = schema.uptime.c.day
    up_days = tables.connection.scalars(select(day).distinct().where(day < today).order_by(day.desc()).limit(180)).all()
    finished = True
    # Hashes of hosts go as soon as their day is over.
    for table in (schema.paid_hosts, schema.former_selves, schema.passes):
        tables.connection.execute(table.delete().where(table.c.expires_at <= began_at))
    for column, units, kept in _AGES:
        if len(up_days) >= kept:
            key = column.table.primary_key
            old = select(*key).where(column < up_days[kept - 1] * units).limit(_MOST_ROWS)
            if column.table is schema.matches:
                old = select(*key).where(schema.matches.c.id.in_(tables.connection.scalars(old).all()))
                for table in (schema.seats, schema.puzzles):
                    tables.connection.execute(table.delete().where(table.c.match.in_(old)))
            deleted = tables.connection.execute(column.table.delete().where(tuple_(*key).in_(old)))
            finished &= deleted.rowcount < _MOST_ROWS
    # Games that a replay of the ratings has yet to reach must stay, so then the history waits for another day.
    if history_days is not None and up_days and not tables.memos.group(schema.REPLAYS):
        finished &= _prune_history(tables, min(began_at, (up_days[0] + 1) * _DAY) - history_days * _DAY)
    return finished


def _prune_history(tables: Tables, before: float) -> bool:
    """Leaderboards and counters keep what the results added, and a rating keeps the skill that they led to."""
    oldest = tables.results.select(schema.results.select().order_by("id").limit(_MOST_RESULTS))
    old = list(takewhile(lambda result: result.ended_at < before, oldest))
    tables.placings.load_where("result", [result.id for result in old])
    for result in old:
        for placing in (placings := tables.placings.where("result", result.id)):
            mu, sigma, games = placing.mu, placing.sigma or 0, placing.games or 0
            if mu is not None and (rating := tables.ratings.get(placing.player, result.rated_in, result.game)):
                tables.ratings.put(rating._replace(base_mu=mu, base_sigma=sigma, base_games=games))
        tables.placings.delete_all(placings)
        tables.results.delete(result.id)
    return len(old) < _MOST_RESULTS
