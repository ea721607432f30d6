"""The `[games.tournament]` table."""

from pydantic import Field

from wordhall.api import Options, Seconds


class TournamentOptions(Options):
    lobby: Seconds = Field(
        60, json_schema_extra={"from_chat": [10, 900]}, description="Seconds in which to join before the first round."
    )
    pause: Seconds = Field(10, json_schema_extra={"from_chat": [3, 120]}, description="Seconds between rounds.")
