"""The `[games.wordle]` table."""

from pydantic import Field

from wordhall.api import Options, Seconds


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
        description="How long before midnight UTC a streak's reminder comes.",
    )
    warning: Seconds = Field(
        30,
        json_schema_extra={"from_chat": [5, 600]},
        description="The player is warned when this many seconds are left.",
    )
