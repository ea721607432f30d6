"""Who is talking, and where."""

from dataclasses import dataclass, field

from wordhall.api._line import tidy
from wordhall.api._phrases import phrase

LONGEST_NAME = 64
"""Characters. A user's name is cut to this."""
BARE_NICK = "nick:"
"""How a user's id begins if it is only a name, which a stranger can take. Such an account cannot be linked."""
RELAYED = f"{BARE_NICK}*"
"""How it begins if a relay bot speaks for them in a room. Nothing private can reach them."""


@dataclass(frozen=True, slots=True)
class Room:
    """A channel of one server. The ids are the platform's own, never change, and hold no spaces."""

    connection: str
    server: str
    id: str
    name: str = field(compare=False)
    server_name: str = field(compare=False)
    parent: str = field(default="", compare=False, kw_only=True)
    """For a thread, the id of its channel. Where staff choose the rooms to play in, a channel brings its threads."""

    @property
    def key(self) -> str:
        return f"{self.connection} {self.server} {self.id}"

    @property
    def server_key(self) -> str:
        return f"{self.connection} {self.server}"

    @property
    def full_name(self) -> str:
        if self.name == self.server_name:
            return self.name
        return phrase("{room} of {server}", room=self.name, server=self.server_name)


@dataclass(frozen=True, slots=True)
class User:
    """One account on one connection, as its platform knows it."""

    id: str
    name: str
    logged_in: bool = True
    """Whether the platform vouches for the account. A bare IRC nick is not logged in."""
    inherits: str | None = None
    """The id of an account whose record this one takes over if it has none of its own."""

    def __post_init__(self) -> None:
        if not (0 < len(self.name) <= LONGEST_NAME and self.name.isprintable()):
            object.__setattr__(self, "name", tidy(self.name)[:LONGEST_NAME] or "?")
