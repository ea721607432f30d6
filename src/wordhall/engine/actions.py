"""An action on a screen goes through the engine as a message. Its answers come back instead of being posted."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wordhall.api import Action, Message, View
from wordhall.ids import MatchId


@dataclass(frozen=True, slots=True, eq=False)
class ScreenMessage(Message):
    match: MatchId | None = None
    move: Mapping[str, object] = field(default_factory=dict)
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


@dataclass(frozen=True, slots=True)
class ScreenAnswer:
    to: ScreenMessage
    view: View
    turned_down: bool = False
