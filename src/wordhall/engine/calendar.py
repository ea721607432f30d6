"""Remembers the zone in which the day turns, so that a change of it is noticed."""

import json
from datetime import UTC, tzinfo

from wordhall.api import Calendar
from wordhall.api._calendar import Changeover
from wordhall.api._zones import zone_named
from wordhall.store import schema
from wordhall.store.schema import ENGINE, MemoRow
from wordhall.store.tables import Tables

_KEY = "zones"


def stored_calendar(tables: Tables) -> Calendar:
    memo = tables.memos.get(ENGINE, _KEY)
    return _calendar_of(json.loads(memo.value)) if memo else Calendar()


def calendar_in(tables: Tables, zone: tzinfo, now: float) -> Calendar:
    """The stored calendar, moved to this zone if it was in another."""
    if str(stored_calendar(tables).zone) != str(zone):
        memo = tables.memos.get(ENGINE, _KEY)
        changes = json.loads(memo.value) if memo else [[str(UTC), 0]]
        has_run = tables.connection.execute(schema.uptime.select().limit(1)).first() is not None
        changes = [*changes, [str(zone), now]] if has_run else [[str(zone), 0]]
        tables.memos.put(MemoRow(ENGINE, _KEY, json.dumps(changes[-10:]), None))
    return stored_calendar(tables)


def _calendar_of(changes: list[tuple[str, float]]) -> Calendar:
    """Each change is a zone, and when it was chosen."""
    *earlier, (name, at) = changes
    return Calendar(zone_named(name) or UTC, Changeover(_calendar_of(earlier), at) if earlier else None)
