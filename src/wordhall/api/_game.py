"""What a game is: a declaration, and matches that are synchronous state machines."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, ClassVar, Self

from wordhall.api._commands import Command
from wordhall.api._line import Line
from wordhall.api._options import Options
from wordhall.api._phrases import phrase
from wordhall.api._views import Button, Part
from wordhall.ids import PlayerId

if TYPE_CHECKING:
    from wordhall.api._records import Result
    from wordhall.api._screens import Screen
    from wordhall.api._turn import Turn


class Note:
    """A dataclass that is stored as versioned JSON.

    A new field with a default needs nothing more. For any other change, raise `version` and write `upgrade`.
    """

    kind: ClassVar[str]
    """Its name in the database, unique among all games."""
    version: ClassVar[int] = 1

    @classmethod
    def upgrade(cls, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn what an earlier version stored into today's fields."""
        return stored

    def absorb(self, other: Self) -> None:
        """Two players who each had this note have become one. By default the other's is dropped."""


WORD_GAME = "wordgame"
"""The slot that Worddle and the ladders share, since a room runs one of them at a time."""


@dataclass
class Match(Note):
    """One game in progress. Its methods change its fields and act through the turn; the engine stores the rest."""

    slot: ClassVar[str | None] = None
    """A room holds one match for each slot. By default every kind has its own."""
    personal: ClassVar[bool] = False
    """It belongs to a player instead, who holds one across all rooms."""

    wake_at: float | None = field(default=None, kw_only=True)
    """When to call `wake`. This is the only timer there is."""

    def players(self) -> Collection[PlayerId]:
        """Whose private messages it hears, and who stays in it through a change of name."""
        return ()

    def hear(self, turn: Turn, line: Line) -> bool:
        """Consider a line of chat, and say whether it was a move. A line that is claimed feeds no other game."""
        return False

    def hear_stray(self, turn: Turn, line: Line) -> bool:
        """Consider a private line that no game or command took, such as a guess of the wrong length."""
        return False

    @classmethod
    def could_be_move(cls, line: Line) -> bool:
        """False if no match of this kind would do anything about such a line in a room."""
        return cls.hear is not Match.hear

    def minds(self, line: Line) -> bool:
        """The same, for this match as it stands. Such lines are dropped early. A `TypedMatch` needs neither."""
        return self.could_be_move(line)

    def overhear(self, turn: Turn) -> None:
        """Somebody spoke in the room, but a command or another game had the line."""

    def wake(self, turn: Turn) -> None:
        """The time has come. `wake_at` has been cleared."""

    def resume(self, turn: Turn, since: float) -> None:
        """Nobody could play from `since` until now. By default that time is given back."""
        if self.wake_at is not None:
            self.wake_at += turn.now - since

    def delivered(self, turn: Turn) -> None:
        """A post sent with `receipt=self` has gone out."""

    def quit(self, turn: Turn) -> bool:
        """Somebody said `wordquit`. Say whether that was meant for this match."""
        return False

    def give_way(self, turn: Turn) -> bool:
        """A new match wants this slot. Agree, or tell the player why not."""
        turn.reply(turn.you, phrase("A game is already on."), self.view(turn))
        return False

    def view(self, turn: Turn) -> Part:
        """The match as `turn.viewer` may see it now, for platforms that keep it on screen."""
        return None


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """What a game's results count for."""

    by_wins: bool = False
    """Its leaderboards count wins, and not points."""
    modes: tuple[str, ...] | None = None
    """The modes that count on the leaderboards, if not all do."""
    unrated_modes: tuple[str, ...] = ()
    """The modes that move no rating."""
    by_room: bool = False
    """Each room has leaderboards too."""
    _season_wins: bool = False
    """A season has a board of wins beside that of points."""


@dataclass(frozen=True)
class Game:
    name: str
    """In lower case. The command of this name starts it."""
    title: str
    summary: str
    """One sentence that lets a newcomer play."""
    commands: tuple[Command, ...]
    matches: tuple[type[Match], ...]
    options: type[Options] | None = None
    """Its `[games.NAME]` table."""
    notes: tuple[type[Note], ...] = ()
    """The notes about players that know how to `absorb` another."""
    leaderboards: tuple[str, ...] = ()
    """The commands that show rankings of its own. The hall draws them beside those that its results give."""
    shortcuts: tuple[Button, ...] = ()
    """Offered beside the button that starts it, on platforms that have a menu."""
    hear: Callable[[Turn, Line], bool] | None = None
    """Considers private or addressed lines that no match claimed."""
    autostart: Callable[[Turn], None] | None = None
    """Starts it in a room that is configured for it."""
    on_feeds: bool = False
    """It is also played by mention on social networks, where every post is slow and spends a budget."""
    _: KW_ONLY
    screen: Callable[[Turn, PlayerId | None], Screen] | None = None
    """What a viewer sees of it apart from any match, such as their streak."""
    on_result: Callable[[Turn, Result], None] | None = None
    """Is told of the result of every game, in the transaction that wrote it."""
    daily_prize: bool = False
    """It pays for daily wins with `Records.pay`, so the `economy` command names it."""
    ranking: Ranking = Ranking()
    """How its results count. By default its boards add up points, and every game of two or more is rated."""
    _season_report: Callable[[Turn, date], Part] | None = None
    """Tells a room that played it how the month went, given its first day, if that takes more than a champion."""
    round: Callable[[Turn, Sequence[PlayerId]], float] | None = None
    """Begins a match for these players as a round of a tournament, and returns the seconds that it lasts.

    Nobody spoke in that turn. The match's result gives the places. If it outlasts its time, it is woken and ended.
    """
