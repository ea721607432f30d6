"""What somebody sees of a Wordle of each kind. Chat's boards are drawn from these too."""

from dataclasses import dataclass

from wordhall.api import Button, Countdown, Part, Screen, Span, Style, joined, phrase, plural, strong, text
from wordhall.games.wordle.board import SeenBoard

GUESS = Button(phrase("Guess"), game="wordle", private=True)
GUESS_OPENLY = Button(phrase("Guess"), game="wordle")
GIVE_UP = Button(phrase("Give up"), "wordle stop")
JOIN_RACE = Button(phrase("Join the race"), "wordle race")
PLAY_ALONE = Button(phrase("Play today's word"), "wordle")
"""Offered beside a room's game, which takes the place of the button that starts one's own."""

FIRST_GUESS = phrase("Type a five-letter word.")
COOP = strong(phrase("Co-op Wordle")), ": "
RACE = strong(phrase("Wordle race")), ": "


@dataclass(frozen=True)
class SoloScreen(Screen):
    kind = "wordle"

    title: str
    player: str
    daily: bool
    hard: bool
    board: SeenBoard
    until: float | None
    """When it is lost for want of a guess."""
    over: bool
    solved: bool
    answer: str | None
    colourblind: bool
    timed_out: bool = False

    def picture(self, status: Part, *, spoiler: bool = False) -> Part:
        title, player = strong(self.title), Span(self.player, Style.NAME)
        if self.hard:
            heading = phrase("{title} (hard) for {player}:", title=title, player=player)
        else:
            heading = phrase("{title} for {player}:", title=title, player=player)
        keys = self.board.keys(spoiler=spoiler, colourblind=self.colourblind)
        no_keys = self.over or (spoiler and not (keys.placed or keys.present or keys.absent))
        tiles = self.board.tiles(colourblind=self.colourblind)
        return text(heading, status), tiles, None if no_keys else keys, None if self.over else GUESS

    def view(self) -> Part:
        status = self.board.progress() if self.board.rows else FIRST_GUESS
        return None if self.over else (self.picture(status), Countdown(self.until or 0), GIVE_UP)


@dataclass(frozen=True)
class Helper:
    name: str
    you: bool
    points: int


@dataclass(frozen=True)
class CoopScreen(Screen):
    kind = "wordle.coop"

    board: SeenBoard
    players: tuple[Helper, ...]
    until: float | None
    over: bool
    solved: bool
    answer: str | None

    def progress(self) -> str:
        return plural("{count} guess left, for anybody.", "{count} guesses left, for anybody.", self.board.guesses_left)

    def picture(self, status: Part, *, colourblind: bool = False) -> Part:
        keys = None if self.over else self.board.keys(colourblind=colourblind)
        return text(COOP, status), self.board.tiles(colourblind=colourblind), keys

    def view(self, *, colourblind: bool = False) -> Part:
        if self.over:
            return None
        board = self.picture(self.progress(), colourblind=colourblind)
        return board, Countdown(self.until or 0), GUESS_OPENLY, GIVE_UP, PLAY_ALONE


@dataclass(frozen=True)
class Racer:
    name: str
    you: bool
    board: SeenBoard
    """A rival's has tiles only, until the race is over."""
    done: bool
    solved: bool
    seconds: float | None
    won: bool

    def picture(self, *, colourblind: bool) -> Part:
        out = not self.board.guesses_left
        status = phrase("Solved!") if self.solved else phrase("Out of guesses.") if out else self.board.progress()
        more = None if self.solved or out else (self.board.keys(colourblind=colourblind), GUESS)
        return text(RACE, status), self.board.tiles(colourblind=colourblind), more


@dataclass(frozen=True)
class RaceScreen(Screen):
    kind = "wordle.race"

    started: bool
    until: float | None
    """When the lobby or the race ends."""
    racers: tuple[Racer, ...]
    over: bool
    answer: str | None

    @property
    def own(self) -> Racer | None:
        return next((racer for racer in self.racers if racer.you), None)

    def view(self, *, colourblind: bool = False) -> Part:
        if self.over:
            return None
        own, clock = self.own, Countdown(self.until or 0)
        if own and self.started and not own.done:
            return own.picture(colourblind=colourblind), clock, GIVE_UP
        names = joined(", ", (Span(racer.name, Style.NAME) for racer in self.racers))
        return text(RACE, names), clock, None if own else (JOIN_RACE, PLAY_ALONE)
