"""Hangman, as a seventh game. To offer it, put `extra_games = ["examples/hangman.py"]` in the configuration."""

from dataclasses import dataclass, field

from pydantic import Field

from wordhall.api import (
    Button,
    Game,
    Line,
    Match,
    Options,
    Part,
    PlayerId,
    Refusal,
    Span,
    Style,
    Turn,
    command,
    count,
    text,
)


class HangmanOptions(Options):
    lives: int = Field(default=6, ge=1, le=25, description="How many wrong letters end the game.")
    idle: int = Field(default=600, ge=1, description="Seconds without a guess that end the game.")


@dataclass
class Gallows(Match):
    kind = "hangman"

    word: str
    lives: int
    tried: str = ""
    guessers: list[PlayerId] = field(default_factory=list)

    def view(self, turn: Turn) -> Part:
        blanks = " ".join(letter if letter in self.tried else "-" for letter in self.word)
        misses = " ".join(sorted(set(self.tried) - set(self.word)))
        state = f"Hangman: {count(self.lives, 'life', 'lives')} left." + (f" Not in it: {misses}" if misses else "")
        return Span(blanks, Style.LETTERS), text(state), Button("Guess", game="hangman"), Button("Give up", "wordquit")

    def hear(self, turn: Turn, line: Line) -> bool:
        guess = line.word
        if len(guess) != 1 and guess != self.word:
            return False
        if guess in set(self.tried):
            raise Refusal(f"{guess.upper()} has been tried.")
        self.tried += guess
        self.guessers.append(turn.player)
        if guess not in self.word:
            self.lives -= 1
        if set(self.word) <= set(self.tried):
            self.finish(turn, [turn.name(turn.player), " got it!"], winners=[turn.player])
        elif self.lives == 0:
            self.finish(turn, "Out of lives!", winners=[])
        else:
            self.show(turn)
        return True

    def wake(self, turn: Turn) -> None:
        self.finish(turn, "Time is up.", winners=[])

    def quit(self, turn: Turn) -> bool:
        self.finish(turn, "Game over.", winners=[])
        return True

    def show(self, turn: Turn) -> None:
        self.wake_at = turn.now + turn.options(HangmanOptions).idle
        turn.say(self.view(turn))

    def finish(self, turn: Turn, news: Part, winners: list[PlayerId]) -> None:
        turn.say(news, f" The word was {self.word.upper()}.")
        turn.records.result("hangman", self.guessers, winners)
        turn.end(self)


@command("hangman", "Start a game of Hangman")
def start(turn: Turn) -> None:
    if not turn.lexicon.scramble_words:
        raise Refusal("The word list is too small for Hangman.")
    if turn.make_way(Gallows):
        gallows = Gallows(turn.rng.choice(turn.lexicon.scramble_words), turn.options(HangmanOptions).lives)
        turn.begin(gallows)
        gallows.show(turn)


HANGMAN = Game(
    "hangman",
    "Hangman",
    "Guess the word together, a letter at a time.",
    commands=(start,),
    matches=(Gallows,),
    options=HangmanOptions,
    on_feeds=True,
)
