"""The `[games.botgle]` table."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from wordhall.api import DAY, Options, Seconds, day_of, phrase


def _time_of_day(written: str) -> str:
    if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", written):
        raise ValueError(phrase('should be a time of day such as "08:00"'))
    return written


class BotgleOptions(Options):
    times: tuple[Annotated[str, AfterValidator(_time_of_day)], ...] = Field(
        ("02:00", "08:00", "14:00", "20:00"),
        min_length=1,
        json_schema_extra={"from_chat": [1, 24]},
        description="When scheduled games are dealt, in UTC.",
    )
    duration: Seconds = Field(
        480, json_schema_extra={"from_chat": [60, 3600]}, description="Seconds of play, from the first valid word."
    )
    warning: Seconds = Field(
        180,
        json_schema_extra={"from_chat": [10, 1800]},
        description="The board is shown again when this many seconds are left.",
    )

    def next_game(self, after: float) -> float:
        offsets = [int(time[:-3]) * 3600 + int(time[-2:]) * 60 for time in self.times]
        starts = ((day_of(after) + days) * DAY + offset for days in (0, 1) for offset in offsets)
        return min(start for start in starts if start > after)
