"""What somebody sees of a Worddle."""

from dataclasses import dataclass

from wordhall.api import Button, Countdown, LetterGrid, Part, Screen, Span, Style, joined, phrase, plural, strong, text
from wordhall.games.grids import Finder
from wordhall.games.worddle.options import LEVEL_NAMES, Level

GUESS = Button(phrase("Guess"), game="worddle", private=True)
JOIN = Button(phrase("Join"), "worddle")


@dataclass(frozen=True)
class WorddleScreen(Screen):
    kind = "worddle"

    level: Level
    shortest: int
    grid: tuple[tuple[str, ...], ...]
    """Empty during the lobby."""
    until: float | None
    """When the lobby or the game ends."""
    players: tuple[Finder, ...]
    """Until the end, only the viewer's own words and points."""
    over: bool
    scored: bool
    missed: tuple[str, ...]

    def view(self) -> Part:
        if self.over:
            return None
        me = next((player for player in self.players if player.you), None)
        names = joined(", ", (Span(player.name, Style.NAME) for player in self.players))
        playing, clock = text(phrase("Playing: {players}", players=names)), Countdown(self.until or 0)
        if not self.grid:
            soon = phrase("Starting soon, at {level}.", level=LEVEL_NAMES[self.level])
            return soon, clock, playing, None if me else JOIN
        rule = plural("Words of {count} letter or more.", "Words of {count} letters or more.", self.shortest)
        if me is None:
            return rule, LetterGrid(self.grid), clock, playing, JOIN
        tally = strong(plural("{count} word", "{count} words", len(me.words)))
        mine = text(tally, ": " * bool(me.words), ", ".join(found.word for found in reversed(me.words)))
        return rule, LetterGrid(self.grid), clock, playing, mine, GUESS, Button(phrase("Stop the game"), "worddle stop")
