"""Deletes working rows that are no longer needed.

Age is counted in days on which the bot was up, so neither downtime nor a wrong clock makes anything look old.
"""

from sqlalchemy import select, tuple_

from wordhall.store import schema
from wordhall.store.tables import Tables

_DAY = 86_400
_MOST_ROWS = 2000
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


def prune(tables: Tables, today: int) -> bool:
    """Do a bounded amount, before anything else is read. Returns whether that was all."""
    day = schema.uptime.c.day
    up_days = tables.connection.scalars(select(day).distinct().where(day < today).order_by(day.desc()).limit(180)).all()
    finished = True
    # Hashes of hosts go as soon as their day is over.
    for table in (schema.paid_hosts, schema.former_selves, schema.passes):
        tables.connection.execute(table.delete().where(table.c.expires_at <= today * _DAY))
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
    return finished
