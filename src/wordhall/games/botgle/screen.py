"""What somebody sees of a Botgle. It is played in the open, so everybody sees the same."""

from dataclasses import dataclass

from wordhall.api import Button, Countdown, Entry, LetterGrid, Part, Screen, Table, phrase, text
from wordhall.games.grids import Finder
from wordhall.games.standings import in_points

PLAY = Button(phrase("Play words"), game="botgle")


@dataclass(frozen=True)
class BotgleScreen(Screen):
    kind = "botgle"

    number: int
    grid: tuple[tuple[str, ...], ...]
    until: float | None
    """None until the first word starts the clock."""
    players: tuple[Finder, ...]
    over: bool
    scored: bool
    missed: tuple[str, ...]

    def view(self) -> Part:
        grid = LetterGrid(self.grid, full_width=True)
        if self.over:
            return None
        if self.until is None:
            return phrase("The first word starts the clock."), grid, PLAY
        return grid, Countdown(self.until), Table("", tuple(map(_entry, self.players))), PLAY


def _entry(player: Finder) -> Entry:
    latest_first = ", ".join(found.word for found in reversed(player.words))
    return Entry(player.name, in_points(player.points or 0), text(latest_first) if latest_first else None)
