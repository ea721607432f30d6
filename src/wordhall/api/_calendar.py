"""Where the day turns. Days are numbered from 1970, as `day_of` numbers those of UTC."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

_FIRST_DAY = date(1970, 1, 1)


class Changeover(NamedTuple):
    """The operator chose another zone. The day that was running goes on until a later one begins in the new zone."""

    before: "Calendar"
    day: int
    """The one that was running."""
    until: float
    """When it ends."""


@dataclass(frozen=True)
class Calendar:
    """The bot's days, as `Turn.calendar`. They never run backwards, but a change of zone may leave a number out."""

    zone: tzinfo = UTC
    _changeover: Changeover | None = None

    def day_of(self, moment: float) -> int:
        """The number of the day in which a moment falls."""
        if (change := self._changeover) and moment < change.until:
            return min(change.before.day_of(moment), change.day)
        return _day_in(self.zone, moment)

    def end_of(self, day: int) -> float:
        """The moment at which the next day begins."""
        if (change := self._changeover) and day < _day_in(self.zone, change.until):
            return change.until if day >= change.day else change.before.end_of(day)
        return _midnight(self.zone, day + 1)

    def date_of(self, day: int) -> date:
        return _FIRST_DAY + timedelta(day)

    def _is_changeover(self, day: int) -> bool:
        return self._changeover is not None and day == self._changeover.day

    def _moved_to(self, zone: tzinfo, at: float) -> "Calendar":
        day = self.day_of(at)
        return Calendar(zone, Changeover(self, day, _midnight(zone, max(day, _day_in(zone, at)) + 1)))


def day_on(when: date) -> int:
    return (when - _FIRST_DAY).days


def _day_in(zone: tzinfo, moment: float) -> int:
    return int(moment // 86_400) if zone is UTC else day_on(datetime.fromtimestamp(moment, zone).date())


def _midnight(zone: tzinfo, day: int) -> float:
    return datetime.combine(_FIRST_DAY + timedelta(day), time(), zone).timestamp()
