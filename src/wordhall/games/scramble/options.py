"""The `[games.scramble]` table."""

from pydantic import Field

from wordhall.api import Options, Seconds


class ScrambleOptions(Options):
    clue: Seconds = Field(
        20, json_schema_extra={"from_chat": [5, 600]}, description="Seconds into a round at which the clue is given."
    )
    hints: tuple[Seconds, ...] = Field(
        (30, 40, 50),
        max_length=9,
        json_schema_extra={"from_chat": [5, 600]},
        description="When each further letter is revealed.",
    )
    duration: Seconds = Field(
        60, json_schema_extra={"from_chat": [20, 600]}, description="Seconds until the answer is given."
    )
    pause: Seconds = Field(15, json_schema_extra={"from_chat": [5, 3600]}, description="Seconds between rounds.")
    doze: int = Field(
        0,
        ge=0,
        json_schema_extra={"from_chat": [0, 1000]},
        description="After this many rounds in a silent room, wait for somebody to speak. 0 is never.",
    )
