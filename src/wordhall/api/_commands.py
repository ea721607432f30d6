"""Commands are declared once. Parsing, help, completion and slash commands all read the declaration."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from wordhall.api._phrases import phrase
from wordhall.api._views import Part


class Takes(StrEnum):
    """What a parameter takes, and so what its handler is given."""

    WORD = "word"
    """One word, folded as the words of a line are."""
    MEMBER = "member"
    """A name or a mention, as a `PlayerId`."""
    GAME = "game"
    """The name of a game, as its `Game`."""
    AMOUNT = "amount"
    """A positive whole number."""
    TEXT = "text"
    """The rest of the line, as typed."""


@dataclass(frozen=True, slots=True)
class Param:
    name: str
    help: str
    takes: Takes = Takes.WORD
    choices: tuple[str, ...] = ()
    optional: bool = False

    @property
    def usage(self) -> str:
        shown = "|".join(self.choices) or self.name
        return f"[{shown}]" if self.optional else f"<{shown}>"


MEMBER = Param("member", phrase("Whose to show, if not yours"), Takes.MEMBER, optional=True)
SWITCH = Param("switch", phrase("On or off"), choices=("on", "off"))

Handler: TypeAlias = Callable[..., object]


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    """One word or several, such as `wordle stats`. The longest name that fits a line wins."""
    help: str
    run: Handler
    """Called with the turn, and by name with each argument that was given. What it returns is not used."""
    params: tuple[Param, ...] = ()
    staff: bool = False
    private: bool = False
    """Its answer is for the player alone."""
    gives_up: bool = False
    """It can end a game for good. A screen asks first, and a chat box beside a screen does not take it."""

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(param.usage for param in self.params)])


def command(
    name: str, help: str, *params: Param, staff: bool = False, private: bool = False, gives_up: bool = False
) -> Callable[[Handler], Command]:
    """Declare the decorated function as a command."""
    return lambda run: Command(name, help, run, params, staff, private, gives_up)


class Refusal(Exception):
    """Raise it to turn a player down. They are told why, and whatever the turn did so far is undone."""

    def __init__(self, *parts: Part) -> None:
        super().__init__()
        self.parts = parts
