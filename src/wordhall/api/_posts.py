"""What the engine asks a platform to do. A post states intent, and each platform does what it can."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from wordhall.api._places import Room, User
from wordhall.api._views import View


class Act(StrEnum):
    SAY = "say"
    MARK = "mark"
    """Favourite the `cause`, or react to it."""
    CONCEAL = "conceal"
    """Delete the `cause`."""
    REPORT = "report"
    """Pass `data` to another program."""


class Urgency(IntEnum):
    """What goes first when a platform cannot send everything at once."""

    TIMED = 0
    """Boards and warnings: a clock is running."""
    RESULT = 1
    REPLY = 2
    REMINDER = 3
    BACKGROUND = 4
    """The lines of a round that nobody seems to be watching."""
    SPARE = 5
    """The start of such a round. It can wait until there is room for the whole of it."""


@dataclass(frozen=True, slots=True)
class Post:
    id: int
    """Unique and stable across restarts, so it serves as an idempotency key."""
    connection: str
    room: Room | None
    """Where it goes. For a private post, the room that it is about, if any."""
    user: User | None = None
    """Whom it is for: the recipient of a private post, or the player whom a post in a room answers or belongs to."""
    private: bool = False
    act: Act = Act.SAY
    view: View = ()
    own: View | None = None
    """A fuller view for `user` alone, where a platform can show each reader their own."""
    game: str | None = None
    """The game that it is about."""
    cause: str | None = None
    """The id of the message that led to it."""
    is_reply: bool = False
    urgency: Urgency = Urgency.RESULT
    expires_at: float | None = None
    """After this it is better not sent."""
    slot: str | None = None
    """Posts to one target with the same slot are revisions of one message."""
    quiet: bool = False
    """Worth an edit of its slot, but not a new message."""
    receipt: tuple[str, str] | None = None
    """The match that wants to know when this has gone out."""
    data: str = ""
    """JSON, for a report."""
    language: str = "en"
    """The code of the language that it is in."""

    @property
    def target(self) -> str:
        """The same for all posts to one room, or to one person in private."""
        if self.private and self.user:
            return f"user {self.user.id}"
        return f"room {self.room.key}" if self.room else ""
