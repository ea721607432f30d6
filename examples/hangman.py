"""Hangman, as a seventh game. To offer it, put `extra_games = ["examples/hangman.py"]` in the configuration."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import Field

from wordhall import api
from wordhall.api import Button, Line, Part, PlayerId, Refusal, Span, Style, Turn, Urgency, phrase, plural, text


class Rules(api.Options):
    lives: int = Field(default=6, ge=1, le=25, description=phrase("How many lives each player starts with."))
    idle: int = Field(default=600, ge=1, description=phrase("Seconds without a guess that end the game."))


@dataclass
class Guess(api.Move):
    kind = "guess"
    text: str


@dataclass
class Board(api.Screen):
    blanks: str
    wrong: str
    lives: int

    def view(self) -> Part:
        lives = plural("{count} life left.", "{count} lives left.", self.lives)
        wrong = phrase("Not in it: {letters}", letters=self.wrong) if self.wrong else None
        return lives, wrong, text(Span(self.blanks, Style.LETTERS)), Button(phrase("Guess"), game="hangman")


@dataclass
class Gallows(api.TypedMatch):
    kind = "hangman"
    word: str
    lives: int  # at the start. Each player has their own, so nobody can use up another's
    gained: Counter[PlayerId] = field(default_factory=Counter)  # lives won, less lives lost
    tried: str = ""

    def masked(self, word: str) -> str:
        return " ".join(letter if letter in self.tried else "-" for letter in word)

    def read(self, line: Line) -> Guess | None:
        fits = self.masked(line.word) == self.masked(self.word) and any(letter in self.tried for letter in line.word)
        return Guess(line.word) if (fits or len(line.word) == 1) and not line.aside else None

    def allowed(self, viewer: PlayerId | None) -> list[type[Guess]]:
        return [Guess] if viewer is None or self.lives + self.gained[viewer] > 0 else []

    def play(self, turn: Turn, move: Guess) -> None:
        if not self.allowed(turn.player):
            raise Refusal(phrase("You have no lives left."))
        if move.text in set(self.tried) or not turn.language.spells(move.text):
            raise Refusal(phrase("Guess a new letter, or the word."))
        new = set(move.text) - set(self.tried) if len(move.text) == 1 or move.text == self.word else set()
        self.gained[turn.player] += sum(letter in new for letter in self.word) or -1
        self.tried += "".join(sorted(new))
        self.wake_at = turn.now + turn.options(Rules).idle
        if "-" in self.masked(self.word) and any(map(self.allowed, self.gained)):
            turn.say(turn.name(turn.player), ": ", self.view(turn), urgency=Urgency.TIMED)
        else:
            self.wake(turn)

    def screen(self, turn: Turn, viewer: PlayerId | None) -> Board:
        wrong = " ".join(sorted(set(self.tried) - set(self.word)))
        return Board(self.masked(self.word), wrong, self.lives + (self.gained[viewer] if viewer else 0))

    def wake(self, turn: Turn) -> None:  # every ending comes here
        best = None if "-" in self.masked(self.word) else max(self.gained.values())
        winners = [player for player in self.gained if self.gained[player] == best]
        ratings = turn.records.result("hangman", self.gained, winners, points=self.gained)
        scores = api.joined(", ", ((turn.name(player), f" {gain:+}") for player, gain in self.gained.most_common()))
        turn.say(phrase("The word was {word}.", word=turn.lexicon.spelled(self.word).upper()), text(scores), ratings)
        turn.end(self)

    def quit(self, turn: Turn) -> bool:
        if set(self.gained) - {turn.player} and not turn.staff:
            raise Refusal(phrase("Only staff can end a game that others are in."))
        self.wake(turn)
        return True


def deal(turn: Turn, players: Sequence[PlayerId] = ()) -> float:
    if not (words := turn.lexicon.scramble_words):
        raise Refusal(phrase("The word list is too small for Hangman."))
    if turn.make_way(Gallows):
        rules, seated = turn.options(Rules), Counter(dict.fromkeys(players or [turn.player], 0))
        turn.begin(gallows := Gallows(turn.rng.choice(words), rules.lives, seated, wake_at=turn.now + rules.idle))
        turn.say(phrase("Hangman"), ": ", gallows.view(turn), urgency=Urgency.TIMED)
    return 120  # seconds, as a round of a tournament


START = api.Command("hangman", phrase("Start a game of Hangman"), deal)
SUMMARY = phrase("Guess a letter or the word. Each blank you fill wins a life, a miss costs one, and most lives wins.")
HANGMAN = api.Game("hangman", phrase("Hangman"), SUMMARY, (START,), (Gallows,), Rules, on_feeds=True, round=deal)
