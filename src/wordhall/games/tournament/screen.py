"""What somebody sees of a tournament. Each round is on the screen of its own game."""

from dataclasses import dataclass

from wordhall.api import Button, Countdown, Entry, Part, Screen, Table, phrase, text

JOIN = Button(phrase("Join"), "tournament")


@dataclass(frozen=True)
class Entrant:
    name: str
    you: bool
    points: int
    earned: int
    """In the last round."""
    present: bool
    playing: bool
    """In the round that is on, or else in the next."""
    won: bool


@dataclass(frozen=True)
class TournamentScreen(Screen):
    kind = "tournament"

    stage: str
    """In words, such as `WordShrink, round 2 of 5`."""
    game: str
    """That of the round that is on or next. Empty in the lobby."""
    round: str | None
    """The id of the match that is on."""
    until: float | None
    players: tuple[Entrant, ...]
    """Best first."""
    over: bool
    scored: bool

    def standings(self) -> Table:
        rows = (
            Entry(each.name, str(each.points), text(f"+{each.earned}") if each.earned else None)
            for each in self.players
        )
        return Table("", tuple(rows))

    def view(self) -> Part:
        return None if self.over else (text(self.stage), self.standings(), Countdown(self.until or 0), JOIN)
