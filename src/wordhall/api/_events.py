"""What a platform tells the engine."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from wordhall.api._places import Room, User


class _Everywhere:
    def __contains__(self, server: object) -> bool:
        return True


EVERYWHERE: Container[str] = _Everywhere()
"""The servers in which a bot master is staff."""


@dataclass(frozen=True, slots=True)
class Message:
    """A line of chat, a slash command or a press of a button."""

    author: User
    text: str
    room: Room | None
    """None for a private message."""
    id: str | None = None
    """Unique on the connection. A message with an id takes effect once, however often it arrives."""
    addressed: bool = False
    """The author named, mentioned or replied to the bot. That part is not in `text`."""
    staff_in: Container[str] = ()
    """The ids of the servers in which the author is staff."""
    people: Mapping[str, User] = field(default_factory=dict)
    """Users whom words of the text stand for (mentions, the names of those present), by the word in lower case."""
    home: Room | None = None
    """Where a private message belongs if its author has not played in any room yet."""
    command: bool = False
    """The text is a command without its prefix, and never a move."""
    confidential: bool = False
    """Sent from a room, but seen by nobody else. It is answered in private."""
    game: str | None = None
    """The text is a move in this game, and nothing else."""
    sent_at: float | None = None
    """When the service received it, on platforms that catch up."""
    may_enter: Container[Room] | None = None
    """For a private message, the rooms that its author may be in now, if the platform can tell. See `Hall.rooms_of`."""
    aside: bool = False
    """It replies to or mentions another person, so it is talk and never a guess."""
    host: str = ""
    """The host or address that the author connects from, if known. Only a keyed hash of it is ever stored."""
    mask: str = ""
    """`nick!user@host`, where the platform has such a thing, for staff to ignore by."""
    beside_screen: bool = False
    """It was typed beside a screen that takes the author's moves, so it is no move in a game that has one."""


@dataclass(frozen=True, slots=True)
class Online:
    """The connection can be heard and answered. Its matches resume, and their clocks run."""


@dataclass(frozen=True, slots=True)
class Offline:
    """The connection is lost. Its matches wait."""


@dataclass(frozen=True, slots=True)
class PrivateMessages:
    """The connection has lost them, or has them back. Meanwhile the clocks stand still in matches that hear them."""

    work: bool


@dataclass(frozen=True, slots=True)
class CaughtUp:
    """Every message sent before `until` has been submitted, so deadlines up to then may pass."""

    until: float


@dataclass(frozen=True, slots=True)
class Autostart:
    """The bot is in a room that is configured to run a game by itself. Harmless to repeat."""

    room: Room
    game: str


@dataclass(frozen=True, slots=True)
class Rejoined:
    """The platform serves a room, or a whole server, again after not doing so. Its matches resume."""

    server: str
    room: str | None = None
    since: float | None = None


@dataclass(frozen=True, slots=True)
class Closed:
    """A room, or a whole server, is gone for good. Its games end unscored."""

    server: str
    room: str | None = None


@dataclass(frozen=True, slots=True)
class Renamed:
    """Somebody changed their name or logged in. If the id changed too, they stay in the games they are playing."""

    old: User
    new: User
    host: str = ""
    """As in a `Message`."""


@dataclass(frozen=True, slots=True)
class Barred:
    """Somebody was kicked, banned or lost a permission. Their games there are closed to them until they are back."""

    user: User
    server: str
    room: str | None = None


Event: TypeAlias = (
    Message | Online | Offline | PrivateMessages | CaughtUp | Autostart | Rejoined | Closed | Renamed | Barred
)
