"""What somebody sees of a ladder. Nobody has a secret, but the solution is kept back until it is over."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordhall.api import Button, Countdown, Part, Screen, Span, Style, joined, phrase, plural, strong, text

MOST_COUNTED = 1000


def chain_of(words: Sequence[str]) -> Part:
    return joined(" > ", (Span(word, Style.LETTERS) for word in words))


@dataclass(frozen=True)
class LadderScreen(Screen):
    kind = "ladder"

    game: str
    title: str
    rule: str
    rungs: tuple[str, ...]
    """With both ends. While it is open, a dash stands for each letter that is missing."""
    solutions: int
    over: bool
    solved_by: str | None
    given_up_by: str | None
    until: float | None = None
    """The end of its clock, in a tournament."""

    def view(self) -> Part:
        if self.over:
            return None
        if self.solutions >= MOST_COUNTED:
            solutions = phrase("({most}+ possible solutions)", most=str(MOST_COUNTED))
        else:
            solutions = plural("({count} possible solution)", "({count} possible solutions)", self.solutions)
        return (
            text(strong(self.title), ": ", chain_of(self.rungs)),
            text(solutions),
            Button(phrase("Answer"), game=self.game),
            Button(phrase("Hint"), "hint"),
            Countdown(self.until) if self.until else Button(phrase("Give up"), f"wordquit {self.game}"),
        )
