"""The levels, and the `[games.worddle]` table."""

from typing import Literal

from pydantic import Field

from wordhall.api import Options, Seconds, phrase

Level = Literal["easy", "medium", "hard", "evil"]

LEVEL_NAMES = {"easy": phrase("easy"), "medium": phrase("medium"), "hard": phrase("hard"), "evil": phrase("evil")}
SHORTEST_WORD = {"easy": 3, "medium": 4, "hard": 5, "evil": 6}
FAMILIAR_WORDS = {"easy": 40, "medium": 25, "hard": 12, "evil": 6}


class WorddleOptions(Options):
    lobby: float = Field(
        15,
        ge=0,
        le=3600,
        json_schema_extra={"from_chat": [0, 300]},
        description="Seconds in which to join before the board is shown.",
    )
    duration: Seconds = Field(90, json_schema_extra={"from_chat": [15, 1800]}, description="Seconds of play.")
    warning: Seconds = Field(
        15, json_schema_extra={"from_chat": [1, 300]}, description="Players are warned when this many seconds are left."
    )
    difficulty: Level = Field("easy", description="The level if none is named.")
