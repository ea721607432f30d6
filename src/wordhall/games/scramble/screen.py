"""What somebody sees of Scramble. Everybody sees the same."""

from dataclasses import dataclass

from wordhall.api import Button, Countdown, Part, Screen, Span, Style, phrase, text


@dataclass(frozen=True)
class Jumble:
    """A round as its players know it. Letters are kept apart, so that no run of them can read as a word."""

    letters: tuple[str, ...]
    clue: str | None
    revealed: tuple[str, ...]
    """The first letters of the word."""

    def puzzle(self) -> Part:
        return text(phrase("Unscramble ---> {letters}", letters=Span(" ".join(self.letters), Style.LETTERS)))

    def clue_line(self) -> Part:
        return text(phrase("Clue: {clue}", clue=self.clue)) if self.clue else None

    def hint(self) -> Part:
        letters = " ".join("".join(self.revealed).ljust(len(self.letters), "-"))
        return text(phrase("Hint: {letters}", letters=Span(letters, Style.LETTERS))) if self.revealed else None


@dataclass(frozen=True)
class Scorer:
    name: str
    points: int


@dataclass(frozen=True)
class ScrambleScreen(Screen):
    kind = "scramble"

    round: Jumble | None
    until: float | None
    """When the round ends, or the next begins. None while the loop dozes."""
    last_word: str | None
    last_winner: str | None
    """Both only between rounds."""
    over: bool
    top: tuple[Scorer, ...] = ()

    def view(self) -> Part:
        if self.over:
            return None
        if self.until is None:
            return phrase("Say something to wake me.")
        if self.round is None:
            return phrase("The next word is on its way."), Countdown(self.until)
        return (
            (self.round.puzzle(), self.round.clue_line(), self.round.hint(), Countdown(self.until)),
            Button(phrase("Answer"), game="scramble"),
            Button(phrase("Shuffle"), "shuffle"),
            Button(phrase("Skip"), "skip"),
        )
