"""What games keep beyond one match. It is all generic, so that a new game needs no migration."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias, TypeVar

from wordhall.api._game import Note
from wordhall.api._places import Room
from wordhall.api._views import Part
from wordhall.ids import MatchId, PlayerId

N = TypeVar("N", bound=Note)
Period: TypeAlias = Literal["week", "month", "all"]
"""What a leaderboard spans."""


@dataclass(frozen=True, slots=True)
class Scoreboard:
    name: str
    scope: str
    """The key of the room or the server that it belongs to."""
    expires_at: float | None = None
    """Some days after this, the points that were added may be deleted."""


@dataclass(frozen=True, slots=True)
class Streak:
    current: int
    """Zero once it has lapsed."""
    best: int


@dataclass(frozen=True, slots=True)
class Placing:
    """How one player did in a game."""

    player: PlayerId
    place: int
    """From 1. Equals share a place."""
    points: int
    won: bool


@dataclass(frozen=True, slots=True)
class Result:
    """How one game ended."""

    game: str
    mode: str
    """The game's own word for the way it was played, such as `practice`. It may be empty."""
    room: Room
    language: str
    ended_at: float
    placings: tuple[Placing, ...]
    """Best first."""
    match: MatchId | None = None
    """The match in whose turn it was written, if any."""


class Records(Protocol):
    """Changes are committed together with the match and its posts, or not at all.

    Each language has its own attempts and streaks. They are those of the turn's language, unless a code is given.
    """

    def load(self, kind: type[N], owner: PlayerId | str = "") -> N:
        """The note of a player, a room key or any other string. If none is stored, one with default fields."""

    def save(self, note: Note, owner: PlayerId | str = "") -> None: ...

    def result(
        self,
        game: str,
        players: Collection[PlayerId],
        winners: Collection[PlayerId],
        *,
        points: Mapping[PlayerId, int] | None = None,
        places: Mapping[PlayerId, int] | None = None,
        mode: str = "",
        in_stats: bool = True,
        day: int | None = None,
    ) -> Part:
        """Store how a game ended, and count it in `stats`, the leaderboards and the ratings.

        Whoever played and did not win has lost. Without `points`, a win is one point. Without `places`, winners come
        first, and then it goes by points. It belongs to the week and month of `day`, or else of today.
        Without `in_stats`, it stays out of the counts of `stats`.
        Returns a sentence that says how the ratings moved, if they did, to show with the result.
        """

    def leaderboard(
        self, game: str, period: Period = "all", *, day: int | None = None, in_room: bool = False, _wins: bool = False
    ) -> Scoreboard:
        """The server's board that a game's results add to, for the week or month of `day`, or else of today.

        `in_room` gives the board of the room, for a game whose `Ranking` has `by_room`.
        """

    def add_points(self, board: Scoreboard, player: PlayerId, points: int) -> int:
        """Returns the player's new total."""

    def points(self, board: Scoreboard, player: PlayerId) -> int: ...

    def top(self, board: Scoreboard, limit: int) -> Sequence[tuple[PlayerId, int]]:
        """The best players who have any points, less those whom this server has disqualified."""

    def rank(self, board: Scoreboard, points: int) -> int:
        """The place that so many points hold on a board that does not expire. Equals share one."""

    def has_attempted(self, game: str, player: PlayerId, day: int, language: str = "") -> bool: ...

    def nothing_missed_since(self, day: int) -> bool:
        """Whether the bot was down here on every day between that one and today."""

    def attempt(self, game: str, player: PlayerId, day: int) -> bool:
        """Use up a player's one attempt of the day, or return False. It holds their streak until it is settled."""

    def settle(self, game: str, player: PlayerId, *, won: bool) -> Streak:
        """Lengthen or break the streak that an attempt holds."""

    def streak(self, game: str, player: PlayerId, language: str = "") -> Streak: ...

    def top_streaks(self, game: str, limit: int, server: str | None = None) -> Sequence[tuple[PlayerId, Streak]]:
        """By current streak, then best, among everyone or those who have used the bot in one server."""

    def pay(self, player: PlayerId, amount: int, reason: str) -> str | None:
        """Pay a prize in this server, once for each reason. Returns it in words, or None if nothing was paid."""

    def subscribe(self, topic: str, player: PlayerId) -> None:
        """Subscribe in this server. A player has one subscription to a topic."""

    def unsubscribe(self, topic: str, player: PlayerId) -> bool: ...

    def is_subscribed(self, topic: str, player: PlayerId) -> bool: ...

    def subscribers(self, topic: str) -> Sequence[PlayerId]:
        """Those who subscribed in this server."""
