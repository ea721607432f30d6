"""Everything that a game may know and do while it handles one event."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Protocol, TypedDict, TypeVar, Unpack

from wordhall.api._calendar import Calendar
from wordhall.api._dictionary import Definition
from wordhall.api._game import Game, Match
from wordhall.api._options import Options
from wordhall.api._places import Room
from wordhall.api._posts import Urgency
from wordhall.api._records import Records
from wordhall.api._spans import Span
from wordhall.api._views import Part
from wordhall.ids import PlayerId

if TYPE_CHECKING:
    from wordhall.words import Language, Lexicon

T = TypeVar("T")
M = TypeVar("M", bound=Match)
OptionsT = TypeVar("OptionsT", bound=Options)


class Manner(TypedDict, total=False):
    """How a post is to be delivered. `Post` explains the fields."""

    urgency: Urgency
    expires_at: float
    slot: str
    quiet: bool
    receipt: Match
    owner: PlayerId
    own: Part


class Turn(Protocol):
    """Nothing done through a turn is seen by anyone until it is committed. If the game raises, none of it happened."""

    @property
    def now(self) -> float: ...

    @property
    def calendar(self) -> Calendar:
        """The bot's days, which turn at midnight in the operator's zone. Attempts and streaks go by them."""

    @property
    def games(self) -> Sequence[Game]:
        """All that the bot has, whether or not they are on in the room."""

    @property
    def rng(self) -> Random: ...

    @property
    def language(self) -> "Language":
        """That of the match, which keeps the one that it began in, or else that of the room."""

    @property
    def lexicon(self) -> "Lexicon":
        """The language's words, with the server's own and the room's pack, and those that it has blocked hidden."""

    @property
    def pack(self) -> Sequence[str]:
        """The words of the pack that staff have chosen for the room, in order. None without one."""

    @property
    def familiar_only(self) -> bool:
        """Whether staff let only familiar words score."""

    @property
    def records(self) -> Records: ...

    def options(self, table: type[OptionsT]) -> OptionsT: ...

    # Who and where

    @property
    def room(self) -> Room:
        """The room of the match or the command. For a private command, where its author last played."""

    @property
    def has_room(self) -> bool:
        """False for a private command of somebody who has never been seen in a room."""

    @property
    def in_tournament(self) -> bool:
        """Whether a tournament has the room. A game that deals by itself should wait until it is over."""

    @property
    def player(self) -> PlayerId:
        """Who spoke. A turn that the clock brought about has nobody."""

    @property
    def viewer(self) -> PlayerId | None:
        """Who spoke or is looking, if they have ever played."""

    @property
    def staff(self) -> bool: ...

    @property
    def private(self) -> bool:
        """Whether the line was seen by its author alone."""

    @property
    def on_screen(self) -> bool:
        """Whether it was done on a screen, which shows the player their answer. It is also `private`."""

    # Talking

    def say(self, *parts: Part, **manner: Unpack[Manner]) -> None:
        """Post in the room."""

    def tell(self, player: PlayerId, *parts: Part, **manner: Unpack[Manner]) -> None:
        """Post in private."""

    def can_tell(self, player: PlayerId) -> bool:
        """False for somebody behind a relay, who sees only the room. What they are told is dropped."""

    def need_private(self) -> None:
        """Refuse a player whom it cannot `tell`, saying why."""

    def reply(self, *parts: Part, **manner: Unpack[Manner]) -> None:
        """Answer the line where it was said."""

    def turn_down(self, why: Part, *, expires_at: float | None = None) -> None:
        """Reply that the line did not count. Somebody who floods a room with such lines is not answered."""

    def mark(self) -> None:
        """Favourite the line, or react to it."""

    def conceal(self) -> None:
        """Delete the line, where the bot may."""

    @property
    def you(self) -> Part:
        """`alice: ` to open a reply in a room, and nothing in private."""

    def name(self, player: PlayerId) -> Span: ...

    def names(self, players: Iterable[PlayerId]) -> dict[PlayerId, str]: ...

    def typed(self, command: str) -> Span:
        """A command as it is typed in this server."""

    def _screen_link(self) -> Part:
        """A new link to the room's screen, to `tell` the player alone. None if they cannot have one, or are on one."""

    # Matches

    def find(self, kind: type[M]) -> M | None:
        """The room's match of this kind, or the player's if the kind is personal."""

    def seated(self, kind: type[M]) -> M | None:
        """The match of this kind that the player is in, in whichever room."""

    def everywhere(self, kind: type[M]) -> Sequence[M]:
        """Copies of all matches of a kind, in every server. It reads them all, so use it seldom."""

    def make_way(self, kind: type[Match]) -> bool:
        """Free the slot for a new match. If its holder will not go, the player has been told."""

    def begin(self, match: Match) -> None: ...

    def end(self, match: Match) -> None: ...

    def quit(self, game: str | None = None) -> None:
        """Do what `wordquit` does, to the game of that name alone if one is given."""

    def is_live(self, puzzles: Iterable[str]) -> bool:
        """Whether a match in any server has one of these among its `puzzles`, which a solution would spoil."""

    def at(self, match: Match) -> "Turn":
        """This turn, in the room of another match."""

    def renew(self, match: Match) -> "Turn":
        """For a match that goes on for good: this turn in its room, and from now on in the room's present language."""

    # Slow work

    @property
    def has_dictionary(self) -> bool:
        """For the language. Its definitions are in English, whatever the language of the word."""

    def look_up(
        self, word: str, then: Callable[["Turn", Sequence[Definition]], None], *, awaited: bool = False
    ) -> None:
        """Fetch definitions in the background, for a later turn like this one. A restart forgets the request.

        It is `awaited` if a player is waiting for that turn as the answer to their line.
        """

    def work_out(self, work: Callable[[], T], then: Callable[["Turn", T], None]) -> None:
        """Run a slow pure function off the engine's thread, and answer the player in a later turn like this one.

        That turn may raise a `Refusal`, as a command may.
        """
