"""What the web hall and Discord's setup need of the engine, beyond what every platform gets. None of it is public."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, cast

from wordhall.api._calendar import Calendar
from wordhall.api._game import Game
from wordhall.api._places import Room, User
from wordhall.api._platform import Hall
from wordhall.api._records import Period
from wordhall.api._screens import Action, Answer


class Penalty(StrEnum):
    """The sanctions that only a hall can carry out, since its chat and its door are its own."""

    MUTED = "muted"
    BANNED = "banned"


@dataclass(frozen=True, slots=True)
class Standing:
    accounts: tuple[str, ...] = ()
    """The ids of all of this player's accounts on the connection."""
    penalties: Mapping[str, float | None] | None = None
    """Those that hold in the room, each with its end."""

    def has(self, penalty: Penalty, now: float) -> bool:
        until = (self.penalties or {}).get(penalty, now)
        return until is None or until > now


class WordFilter(Protocol):
    """A room's hidden and blocked words, as they were when it was asked for."""

    def censor(self, text: str) -> str: ...

    def censor_name(self, name: str) -> str: ...


@dataclass(frozen=True, slots=True)
class GameRecord:
    game: str
    played: int
    won: int
    streak: int
    best_streak: int


@dataclass(frozen=True, slots=True)
class PastGame:
    game: str
    mode: str
    room: str
    ended_at: float
    place: int
    players: int
    points: int
    won: bool


@dataclass(frozen=True, slots=True)
class Rating:
    game: str
    rating: int
    provisional: bool
    history: tuple[tuple[float, int], ...]
    """When it moved in the latest games and what it became, earliest first."""


@dataclass(frozen=True, slots=True)
class Profile:
    records: tuple[GameRecord, ...] = ()
    recent: tuple[PastGame, ...] = ()
    linked: tuple[str, ...] = ()
    """The other connections on which the player has an account."""
    balance: str = ""
    """In words. Empty without an economy."""
    ratings: tuple[Rating, ...] = ()


@dataclass(frozen=True, slots=True)
class Leader:
    name: str
    you: bool
    place: int | None
    """None for a viewer who is below the top, on a board where those ahead would have to be counted."""
    value: int
    wins: int = 0
    best: int = 0
    """Beside a streak, the longest."""
    provisional: bool = False


Leaders = tuple[Leader, ...]


@dataclass(frozen=True, slots=True)
class Leaderboards:
    """Those of one game in one server. The period concerns `scores` and `rooms` alone."""

    by_wins: bool
    scores: Leaders
    rooms: Mapping[str, Leaders]
    """By the room's name, for a game that ranks each room too."""
    recomputing: bool
    ratings: Leaders
    streaks: Leaders
    streaks_everywhere: Leaders
    champions: Mapping[str, Leaders]
    """By season, such as 2027-03, latest first."""
    balances: Leaders | None
    """None without an economy."""
    currency: str


@dataclass(frozen=True, slots=True)
class Member:
    user: User
    sanctions: Mapping[str, float | None]
    """Each with its end. A ban from one room is called `kicked`."""
    balance: int


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    about: str
    value: str
    chosen: bool
    """By staff, and not by the operator."""


@dataclass(frozen=True, slots=True)
class GameSetUp:
    game: str
    on: bool
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class SetUp:
    """A server's settings, as seen from one of its rooms."""

    prefix: str
    language: str
    room_language: str
    languages: Mapping[str, str]
    """Their names, by code."""
    silent: bool
    games: tuple[GameSetUp, ...]
    blocked: tuple[str, ...]
    economy: bool
    currency: str
    pays_households: bool
    rooms: tuple[str, ...]
    only_rooms: tuple[str, ...]
    """Empty if the bot plays in every room."""
    added: Mapping[str, str]
    """The clue of each word that staff have added in the room's language."""
    familiar_only: bool
    packs: tuple[str, ...]
    pack: str
    running: tuple[str, ...]
    """The kinds of the room's matches. Some, such as the daily recap, stand for a setting."""


@dataclass(frozen=True, slots=True)
class StaffAction:
    at: float
    actor: str
    room: str
    action: str


class Screen(Protocol):
    """Somebody's screen for a room of another connection."""

    @property
    def user(self) -> User: ...

    @property
    def room(self) -> Room: ...

    @property
    def expires_at(self) -> float: ...

    @property
    def hall(self) -> Hall:
        """That of the room's connection, to draw from."""

    async def refusal(self) -> str | None:
        """Why they may not use it just now, if they may not."""

    async def act(self, action: Action, line: tuple[str, str] | None = None) -> Answer:
        """`line` is the name of a game that has no typed moves, and what was typed for it."""


class Watcher(Protocol):
    """Is told of what any process has committed."""

    def match_changed_elsewhere(self, connection: str, game: str, room: Room, user_id: str | None) -> None:
        """As `Platform.match_changed`, for the other connections."""

    def account_changed(self, connection: str, user_id: str, erased: bool) -> None:
        """Its sanctions, its screens or the player behind it."""

    def may_have_missed_changes(self) -> None: ...


class Console(Protocol):
    """Where an `Action` stands for the actor, only its author, room and `staff_in` are read."""

    @property
    def calendar(self) -> Calendar: ...

    def watch(self, watcher: Watcher) -> None: ...

    async def recall_all(self, prefix: str, limit: int) -> Mapping[str, str]:
        """What the connection remembers under keys that begin with the prefix, by the rest of each key."""

    async def standing(self, user_id: str, room: Room) -> Standing: ...

    async def word_filter(self, room: Room) -> WordFilter: ...

    async def profile(self, user: User, room: Room) -> Profile: ...

    async def leaderboards(self, user: User | None, rooms: Sequence[Room], game: Game, period: Period) -> Leaderboards:
        """As seen from the first of the rooms."""

    # Staff

    async def members(self, room: Room, users: Collection[User]) -> tuple[Member, ...]:
        """These, and all who are under a sanction in the server."""

    async def set_up(self, room: Room) -> SetUp: ...

    async def audit(self, room: Room, limit: int) -> tuple[StaffAction, ...]: ...

    async def run(self, action: Action, arguments: Mapping[str, str | User]) -> Answer:
        """Run the command that the action names, with arguments that need no parsing."""

    async def impose(self, actor: Action, user: User, penalty: Penalty, seconds: float | None, here: bool) -> Answer:
        """In the whole server, or `here` in the room alone."""

    async def lift(self, actor: Action, user: User, penalty: Penalty) -> Answer: ...

    async def note(self, actor: Action, what: str) -> None:
        """Add to the audit log something that the hall did by itself."""

    # Screens for the rooms of other connections

    async def offer_screens(self, url: str | None) -> None:
        """Tell every process where screens are served, or with None that they are not."""

    async def language_of_link(self, tag: str, link_secret: str) -> str | None:
        """That of its room, or None if the link does not work. It is not spent."""

    async def open_screen(self, tag: str, link_secret: str) -> str | None:
        """Spend a link, and return the secret of the screen that it opens. `tag` is the room's part of the link."""

    async def screen(self, tag: str, secret: str) -> Screen | None: ...


class _HasConsole(Protocol):
    console: Console


def console_of(hall: Hall) -> Console:
    return cast(_HasConsole, hall).console
