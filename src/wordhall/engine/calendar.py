"""Remembers the zone in which the day turns, so that a change of it is noticed."""

import json
from datetime import UTC, tzinfo

from wordhall.api import Calendar
from wordhall.api._zones import zone_named
from wordhall.store import schema
from wordhall.store.schema import ENGINE, MemoRow
from wordhall.store.tables import Tables

_KEY = "zones"


def stored_calendar(tables: Tables) -> Calendar:
    (first, _), *later = _choices(tables)
    calendar = Calendar(zone_named(first) or UTC)
    for name, at in later:
        calendar = calendar._moved_to(zone_named(name) or UTC, at)
    return calendar


def calendar_in(tables: Tables, zone: tzinfo, now: float) -> Calendar:
    """The stored calendar, moved to this zone if it was in another."""
    if str(stored_calendar(tables).zone) != str(zone):
        has_run = tables.connection.execute(schema.uptime.select().limit(1)).first() is not None
        choices = [*(_choices(tables) if has_run else ()), (str(zone), now)]
        tables.memos.put(MemoRow(ENGINE, _KEY, json.dumps(choices), None))
    return stored_calendar(tables)


def _choices(tables: Tables) -> list[tuple[str, float]]:
    """Each zone that the bot has had, and when it was chosen."""
    memo = tables.memos.get(ENGINE, _KEY)
    return json.loads(memo.value) if memo else [(str(UTC), 0)]
