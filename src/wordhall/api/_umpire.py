"""What a tournament needs of the engine, beyond what every game gets. None of it is public."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, cast

from wordhall.api._game import Game
from wordhall.api._screens import TypedMatch
from wordhall.api._turn import Turn
from wordhall.api._views import Part
from wordhall.ids import MatchId, PlayerId


@dataclass
class Umpire(TypedMatch):
    """A match that runs others as its rounds. The engine keeps outsiders from those, so that no game has to."""

    slot = "wordhall.umpire"

    round_match: MatchId | None = field(default=None, kw_only=True)

    @abstractmethod
    def has_the_room(self) -> bool:
        """Whether games that could be rounds have to wait until it is over."""

    @abstractmethod
    def admit(self, turn: Turn) -> None:
        """The speaker has made a move in the round. Raise a `Refusal` to undo it."""

    @abstractmethod
    def objection(self, turn: Turn) -> Part:
        """Why the speaker cannot end the round, or begin a game beside it."""


class Rounds(Protocol):
    def games(self) -> Sequence[Game]:
        """Those that can be a round, and are on in the room."""

    def welcome(self, players: Iterable[PlayerId]) -> list[PlayerId]:
        """Those of them who still exist, and may be in the room."""

    def begin(self, game: Game, players: Iterable[PlayerId]) -> tuple[MatchId, float] | None:
        """The new match and its seconds, or None while the room or all of the players are busy with other games."""

    def is_on(self, match: MatchId) -> bool: ...

    def next_wake(self, match: MatchId) -> float | None: ...

    def call_off(self, match: MatchId) -> None:
        """End it unscored."""

    def call_time(self, match: MatchId) -> None:
        """Wake it, and end it if that did not."""


class _HasRounds(Protocol):
    rounds: Rounds


def rounds_of(turn: Turn) -> Rounds:
    return cast(_HasRounds, turn).rounds
