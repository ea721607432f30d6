"""The contract between the engine and a chat system. It all runs on the event loop, unless it says otherwise."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, Protocol

from wordhall.api._clock import Clock
from wordhall.api._commands import Command
from wordhall.api._events import Event
from wordhall.api._game import Game
from wordhall.api._places import Room, User
from wordhall.api._posts import Post
from wordhall.api._screens import Action, Answer, Screen
from wordhall.api._views import View
from wordhall.ids import MatchId


class Outcome(Enum):
    HANDLED = auto()
    """Committed, and its posts have been passed to `Platform.deliver`."""
    IGNORED = auto()
    """Chat that nobody claimed, or a message seen before."""
    REFUSED = auto()
    """It could not be taken, and changed nothing. It may be submitted again."""


class Memory(Protocol):
    """A few strings that outlast a restart: cursors, tokens, the ids of sent messages."""

    async def recall(self, key: str) -> str | None: ...

    async def remember(self, key: str, value: str | None, *, keep: float | None = None) -> None:
        """Store a value, for `keep` seconds or for good, and return once it is committed. None forgets it."""


@dataclass(frozen=True, slots=True)
class Panel:
    """A match, as one person may see it."""

    game: str
    view: View
    """Empty for a finished match and for a game's own screen, which only a client that knows `screen` can draw."""
    match: MatchId | None = None
    """None for the screen of a game apart from any match."""
    screen: Screen | None = None
    moves: tuple[str, ...] = ()
    """The kinds of move that they can make now."""
    shared: bool = True
    """It is the room's, and not the viewer's own."""
    keyboard: tuple[str, ...] = ()
    """The rows of keys of its language."""


@dataclass(frozen=True, slots=True)
class Offer:
    """What a room's staff have chosen, as far as a menu needs it."""

    games: tuple[str, ...]
    """The names of those that are on."""
    language: str
    """Its code."""
    _page_words: Mapping[str, tuple[str, ...]]
    """The translations of what the web hall's scripts say: for each message, its forms."""


@dataclass(frozen=True, slots=True)
class Clearance:
    """What a platform knows of somebody who acts in one of its rooms from a screen."""

    may_enter: bool | None
    """None if it cannot tell just now. Then the engine goes by the last that it heard."""
    host: str = ""
    mask: str = ""
    """With `host`, as in a `Message`."""


class Hall(Memory, Protocol):
    """The engine, as one connection sees it."""

    @property
    def connection(self) -> str: ...

    @property
    def clock(self) -> Clock: ...

    @property
    def games(self) -> Sequence[Game]: ...

    @property
    def commands(self) -> Sequence[Command]:
        """The commands of every game, and those common to all."""

    @property
    def healthy(self) -> bool:
        """False while the database is failing, or one batch has held the engine for over five seconds."""

    def submit(self, event: Event) -> Awaitable[Outcome]:
        """Queue an event. Events take effect in order, whether or not the outcome is awaited."""

    def done(self, post: Post) -> None:
        """A post has gone out, or never will. Until then it stays stored, and is delivered again after a restart."""

    async def glance(self, room: Room, viewers: Sequence[User]) -> list[list[Panel]]:
        """For each viewer, the matches in progress that they can see from a room."""

    async def rooms_of(self, user: User) -> Sequence[Room]:
        """The rooms of this connection that a private message of the user could act in."""

    async def offer(self, room: Room) -> Offer:
        """The games that are on in a room, and its language."""

    async def screens(
        self, room: Room, viewers: Sequence[User], *, game: str | None = None, shared_only: bool = False
    ) -> list[list[Panel]]:
        """Like `glance`, with typed screens. It also has each game's own, and the room's last finished matches."""

    async def act(self, action: Action) -> Answer:
        """Take what somebody did on a screen, and answer once it is committed."""

    def translate(self, text: str, language: str = "") -> str:
        """A phrase of the platform's own in the language of a code, or else in the bot's default one."""

    def translations(self, texts: Sequence[str]) -> Mapping[str, Sequence[str]]:
        """Phrases in every language on offer, by ISO 639 code. It reads every catalogue, so call it in a thread."""

    async def ask(self, room: Room, command: str) -> View:
        """What a command would answer a stranger in a room. Nothing is stored."""


class PlatformError(Exception):
    """A connection cannot go on until its operator acts. The text is one line that says what to do."""


class Platform(ABC):
    """One connection to a chat system."""

    catches_up: ClassVar[bool] = False
    """Whether it can read what was said while it was away. If so, it reports its progress with `CaughtUp`."""

    limits_spam: ClassVar[bool] = True
    """Whether the engine should turn away a user who sends too much."""

    exclusive: ClassVar[bool] = True
    """Whether it would be a mistake for two processes to run the connection, or the same one of its `shards`."""

    has_screens: ClassVar[bool] = False
    """Whether it draws `Hall.screens`, and so wants to be told of `match_changed`."""
    shards: Sequence[int] = ()
    """The parts of the connection that this process runs, if not all."""

    ranked: bool = True
    """Whether its players appear on leaderboards that span all servers."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall

    @abstractmethod
    async def run(self) -> None:
        """Connect, submit `Online`, and keep going until cancelled."""

    @abstractmethod
    def deliver(self, post: Post) -> None:
        """Take a committed post without blocking, even before `run` or while offline, and call `hall.done` for it."""

    def serves(self, room: Room) -> bool:
        """Whether this process runs the room's clocks. Called on the engine's thread."""
        return True

    def match_changed(self, game: str, room: Room, user_id: str | None) -> None:
        """Its screens are out of date: a room's, or with an id, that user's own. Only called if `has_screens`."""
        return

    async def clearance(self, user: User, room: Room) -> Clearance:
        """Whether the user may be in a room that it serves. It is asked before each move on that room's screen."""
        return Clearance(None)

    def is_master(self, user: User) -> bool:
        """Whether the configuration names them as a bot master, as far as is known. Called on the engine's thread."""
        return False
