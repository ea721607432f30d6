"""The moves that more than one game takes."""

from dataclasses import dataclass

from wordhall.api import Move


@dataclass(frozen=True)
class Guess(Move):
    kind = "guess"

    word: str


@dataclass(frozen=True)
class PlayWords(Move):
    kind = "words"

    words: tuple[str, ...]


@dataclass(frozen=True)
class Overheard(PlayWords):
    """Words that may not have been meant as a move. Unless they are right, they are just chat."""


@dataclass(frozen=True)
class Join(Move):
    kind = "join"


@dataclass(frozen=True)
class Leave(Move):
    """Others stay, and the game goes on."""

    kind = "leave"


@dataclass(frozen=True)
class GiveUp(Move):
    """Ends a player's own game, or asks to end a shared one."""

    kind = "give_up"
