"""Time zones and times of day, as people write them."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from importlib.resources import files

_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]([0-9]{2})|h)? ?([ap]m)?", re.IGNORECASE)
_HOUR_AND_ZONE = re.compile(r"(?:at )?(\S+(?: [ap]m)?)(?: (.+))?", re.IGNORECASE)


def zone_named(name: str) -> tzinfo | None:
    """A name such as `Europe/Paris`, in any letter case."""
    if name.upper() == "UTC":
        return UTC
    from zoneinfo import ZoneInfo  # most bots stay on UTC

    return ZoneInfo(key) if (key := _zone_keys().get(name.lower())) else None


@cache
def _zone_keys() -> dict[str, str]:
    """From tzdata's own list. `available_timezones` opens hundreds of files, which would hold up the engine."""
    keys = files("tzdata").joinpath("zones").read_text(encoding="ascii").split()
    return {key.lower(): key for key in keys if key != "Factory"}


def read_time(typed: str) -> time | None:
    """`19`, `19:30`, `19h30` or `7pm`."""
    if (found := _TIME.fullmatch(typed)) is None:
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), (found[3] or "").lower()
    if minute > 59 or not (1 <= hour <= 12 if half else hour <= 23):
        return None
    return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)


def next_time(after: float, at: time, zone: tzinfo, weekday: int | None = None) -> float:
    """When the clocks of a zone next show a time, on any day or on one of the week. Monday is 0."""
    today = datetime.fromtimestamp(after, zone).date()
    days = (today + timedelta(ahead) for ahead in range(9))
    moments = (datetime.combine(day, at, zone).timestamp() for day in days if weekday in (None, day.weekday()))
    return next(moment for moment in moments if moment > after)


def read_time_and_zone(typed: str) -> tuple[str, str] | None:
    """`7pm europe/paris` gives `19:00` and `Europe/Paris`. The zone is empty if none is named."""
    found = _HOUR_AND_ZONE.fullmatch(typed[:100].rstrip(".!"))
    at = read_time(found[1]) if found else None
    zone = zone_named(found[2].replace(" ", "_")) if found and found[2] else ""
    return None if at is None or zone is None else (f"{at:%H:%M}", str(zone))
