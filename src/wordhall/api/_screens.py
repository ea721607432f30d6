"""Games as data: what a person may see of a match, and what they can do in it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from wordhall.api._game import Match
from wordhall.api._line import Line
from wordhall.api._places import Room, User
from wordhall.api._views import Part, View
from wordhall.ids import MatchId, PlayerId

if TYPE_CHECKING:
    from wordhall.api._turn import Turn


class Move:
    """A dataclass that says what a player does. Its strings arrive folded, as the words of a line do."""

    kind: ClassVar[str]
    """Its name in an `Action`, unique within its game."""


class Screen:
    """A dataclass of all that one viewer may know. The engine translates its phrases and stars its hidden words."""

    kind: ClassVar[str] = ""
    """Its name, for a client that has its own way to draw it. Any other client draws `view`."""

    def view(self) -> Part:
        """The same in blocks, which every platform can draw. It is not shown once the match is over."""
        return None


@dataclass(frozen=True, slots=True)
class Miss:
    """A move that came to nothing. Unlike a `Refusal`, it keeps what the move did, such as restarting a clock."""

    why: Part
    may_be_chat: bool = False
    """If it was typed in chat, nobody is answered, and the line is left to the other games."""
    expires_at: float | None = None
    """After this the answer is not worth sending."""


@dataclass
class TypedMatch(Match, ABC):
    """A match that takes moves and gives screens. Chat and the web hall both play it through those."""

    over: bool = field(default=False, kw_only=True)
    """Set by `turn.end`. A room keeps its last finished match of each kind, for its screen."""

    @abstractmethod
    def read(self, line: Line) -> Move | None:
        """The move that a line of chat would be, if any. It changes nothing."""

    @abstractmethod
    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        """The kinds of move that somebody can make from a screen. None stands for anybody who has not taken part."""

    @abstractmethod
    def play(self, turn: Turn, move: Any) -> Miss | None:
        """Apply a move of a kind that `read` or `allowed` gave. One from a screen has not been through `read`."""

    @abstractmethod
    def screen(self, turn: Turn, viewer: PlayerId | None) -> Screen:
        """The one place where secrets are left out. None stands for anybody who has not taken part."""

    def puzzles(self) -> Collection[str]:
        """Keys of its puzzle for `turn.is_live`, while it is a room's recorded game that is still to be solved."""
        return ()

    def hear(self, turn: Turn, line: Line) -> bool:
        if (move := self.read(line)) is None:
            if not line.private:
                self.overhear(turn)
            return False
        miss = self.play(turn, move)
        if miss and not miss.may_be_chat:
            turn.turn_down(miss.why, expires_at=miss.expires_at)
        return not (miss and miss.may_be_chat)

    def minds(self, line: Line) -> bool:
        return self.read(line) is not None

    def view(self, turn: Turn) -> Part:
        return self.screen(turn, turn.viewer).view()


@dataclass(frozen=True, slots=True)
class Action:
    """Something done on a screen: a move in one match, or else a command."""

    author: User
    room: Room
    id: str | None = None
    """Unique on the connection. An action that was accepted counts once, however often it is sent."""
    match: MatchId | None = None
    move: Mapping[str, object] = field(default_factory=dict)
    """The move's `kind` and its fields, as in `{"kind": "guess", "word": "crane"}`."""
    command: str = ""
    """Without a prefix."""
    staff_in: Container[str] = ()
    host: str = ""


@dataclass(frozen=True, slots=True)
class Answer:
    """What came of an `Action`."""

    accepted: bool
    view: View
    """What the bot says to the author, such as why not. It is not posted."""
