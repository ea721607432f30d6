"""The `[games.wordle]` table."""

from datetime import UTC, tzinfo
from typing import Annotated

from pydantic import AfterValidator, Field

from wordhall.api import Options, Seconds
from wordhall.api._zones import zone_named


def _zone(name: str) -> str:
    if (zone := zone_named(name)) is None:
        raise ValueError("should be UTC or the name of a time zone, such as Europe/Berlin")
    return str(zone)


class WordleOptions(Options):
    idle: Seconds = Field(
        180,
        json_schema_extra={"from_chat": [30, 3600]},
        description="Seconds without a guess after which the game is lost.",
    )
    lobby: Seconds = Field(
        15, json_schema_extra={"from_chat": [5, 300]}, description="Seconds in which to join a race."
    )
    race: Seconds = Field(
        300, json_schema_extra={"from_chat": [30, 1800]}, description="Seconds that a race lasts at most."
    )
    reminder: Seconds = Field(
        14_400,
        json_schema_extra={"from_chat": [600, 43200]},
        description="How long before the day ends a streak's reminder comes, unless its player chose an hour.",
    )
    warning: Seconds = Field(
        30,
        json_schema_extra={"from_chat": [5, 600]},
        description="The player is warned when this many seconds are left.",
    )
    timezone: Annotated[str, AfterValidator(_zone)] = Field(
        "UTC",
        json_schema_extra={"from_chat": False},
        description="Where [the day turns](competition.md#the-day), for the whole bot, such as `America/New_York`.",
    )

    @property
    def zone(self) -> tzinfo:
        return zone_named(self.timezone) or UTC
