"""A run of text in one style."""

from dataclasses import dataclass
from enum import StrEnum


class Style(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    STRUCK = "struck"
    NAME = "name"
    """A player's name."""
    COMMAND = "command"
    """Something to type, with the server's prefix."""
    LETTERS = "letters"
    """Letters that may be drawn as tiles. A dash is a blank one and spaces are only padding."""
    CLOCK = "clock"
    """The `duration` until its post expires. A platform that sends the post late may bring it up to date."""


class Name(str):
    """Somebody's name. Wherever it stands, it is starred by the rule for names, which lets Dick and Nancy through."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


_STRUCK = Style.STRUCK  # reading a member from its enum is slow


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    style: Style = Style.PLAIN

    def plain(self) -> str:
        return f"~{self.text}~" if self.style is _STRUCK else self.text
