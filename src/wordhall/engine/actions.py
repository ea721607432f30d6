"""An action on a screen goes through the engine as a message. Its answers come back instead of being posted."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wordhall.api import Action, Answer, Message, Outcome, User, View
from wordhall.ids import MatchId


@dataclass(frozen=True, slots=True, eq=False)
class ScreenMessage(Message):
    match: MatchId | None = None
    move: Mapping[str, object] = field(default_factory=dict)
    arguments: Mapping[str, str | User] | None = None
    """Those of its command, if they come from a form and not from the text."""
    pass_key: str | None = None
    """It comes from a screen for a room of another connection, which is for that room's games alone."""
    answers: list["ScreenAnswer"] = field(default_factory=list)
    """Filled once they are committed."""

    @classmethod
    def of(cls, action: Action) -> "ScreenMessage":
        return cls(
            action.author,
            action.command,
            action.room,
            action.id,
            addressed=True,
            staff_in=action.staff_in,
            command=action.match is None,
            confidential=True,
            host=action.host,
            match=action.match,
            move=action.move,
        )

    def answer(self, outcome: Outcome) -> Answer:
        accepted = outcome is not Outcome.REFUSED and not any(answer.turned_down for answer in self.answers)
        return Answer(accepted, tuple(block for answer in self.answers for block in answer.view))


@dataclass(frozen=True, slots=True)
class ScreenAnswer:
    to: ScreenMessage
    view: View
    turned_down: bool = False
