"""The kinds of id. Each is its own type, so that the type checker catches one given for another."""

from typing import NewType

PlayerId = NewType("PlayerId", int)
"""How games know a player. It outlasts changes of name."""
MatchId = NewType("MatchId", int)
"""How a screen names the match that a move is for."""
ResultId = NewType("ResultId", int)
RoomId = NewType("RoomId", int)
ServerId = NewType("ServerId", int)
