"""Guesses at one word."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from wordhall.api import Keys, Line, Part, TileRow, Tiles, Turn, TypedMatch, phrase, plural, strong
from wordhall.games.moves import Guess
from wordhall.words import Language, tiles

LETTERS = 5
GUESSES = 6
GIVING_UP = (("stop",), ("quit",), ("give", "up"))

NO_COST = phrase("It cost you nothing.")


def guess_in(line: Line) -> str:
    return word if len(word := line.word) == LETTERS else ""


def answer_attempt(match: TypedMatch, turn: Turn, line: Line) -> bool:
    """One word of the wrong length is played like any other, so that the player is told what is wrong with it."""
    if not line.word or guess_in(line):
        return False
    if miss := match.play(turn, Guess(line.word)):
        turn.turn_down(miss.why)
    return True


def revealed(turn: Turn, answer: str) -> Part:
    if turn.lexicon.is_hidden(answer):
        return phrase("Staff have blocked the word here, so I won't print it.")
    return phrase("The word was {word}.", word=strong(turn.lexicon.spelled(answer).upper()))


@dataclass(frozen=True)
class SeenBoard:
    """A board as one viewer may see it."""

    rows: tuple[TileRow, ...]
    placed: tuple[str, ...] = ()
    present: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()

    @property
    def guesses_left(self) -> int:
        return GUESSES - len(self.rows)

    def progress(self) -> str:
        return plural("{count} guess left.", "{count} guesses left.", self.guesses_left)

    def tiles(self, *, colourblind: bool = False) -> Tiles:
        return Tiles(self.rows, LETTERS, GUESSES, colourblind)

    def keys(self, *, spoiler: bool = False, colourblind: bool = False) -> Keys:
        return Keys("".join(self.placed), "".join(self.present), "".join(self.absent), spoiler, colourblind)


@dataclass
class Board:
    answer: str
    guesses: list[str] = field(default_factory=list)
    hard: bool = False
    """What has been revealed must be used."""

    @property
    def solved(self) -> bool:
        return self.answer in self.guesses

    @property
    def over(self) -> bool:
        return self.solved or len(self.guesses) >= GUESSES

    @property
    def score(self) -> str:
        return f"{len(self.guesses) if self.solved else 'X'}/{GUESSES}"

    @property
    def points(self) -> int:
        """Six for a first guess that is right, down to one for a sixth."""
        return GUESSES + 1 - len(self.guesses) if self.solved else 0

    def is_talk(self, line: Line) -> bool:
        """The bare answer always counts, or anybody could block it by taking it as their name."""
        return line.aside and line.language.fold(line.text) != self.answer

    def fault(self, turn: Turn, word: str) -> Part:
        """Why a word cannot be guessed. It never repeats the word, which may be secret."""
        if len(word) != LETTERS:
            return phrase("A guess has five letters.")
        if word != self.answer and word not in turn.lexicon:
            return phrase("That is not a word I know.")
        if word in self.guesses:
            return phrase("You already tried that word.")
        return None

    def unused_hint(self, word: str) -> Part:
        """Why hard mode refuses a word. It names a letter of the answer."""
        for guess in self.guesses:
            for place, (letter, right) in enumerate(zip(guess, self.answer, strict=True)):
                if letter == right != word[place]:
                    return phrase("Hard mode: letter {place} must be {letter}.", place=place + 1, letter=letter.upper())
        for guess in self.guesses:
            for letter, times in (Counter(guess) & Counter(self.answer)).items():
                if word.count(letter) < times:
                    return _must_have(letter.upper(), times)
        return None

    def seen(self, language: Language, *, words: bool, letters: bool = False) -> SeenBoard:
        """The tiles, with the words on them or without, and with the summary of the letters tried or without."""
        rows = tuple([_row(self.answer, word, words) for word in self.guesses])
        # Œ would be one tile too few.
        if words and self.solved and len(written := language.lexicon.spelled(self.answer).upper()) == LETTERS:
            rows = (*rows[:-1], TileRow(rows[-1].colours, written))
        if not letters:
            return SeenBoard(rows)
        return SeenBoard(rows, *_letters_tried(self.answer, "".join(self.guesses), language.alphabet))


@lru_cache(maxsize=64)  # the player's screen and the room's are drawn one after the other
def _letters_tried(answer: str, guessed: str, alphabet: str) -> tuple[tuple[str, ...], ...]:
    """Those that were in the right place, those only elsewhere in the word, and those not in it."""
    tried, held = set(guessed), set(answer)
    placed = {right for place, right in enumerate(answer) if right in guessed[place :: len(answer)]}
    groups = placed, (tried & held) - placed, tried - held
    return tuple([tuple(map(str.upper, sorted(group, key=alphabet.find))) for group in groups])


@lru_cache(maxsize=4096)  # each guess draws the whole board again, for the player and for the room
def _row(answer: str, guess: str, with_word: bool) -> TileRow:
    return TileRow("".join(tiles(answer, guess)), guess.upper() if with_word else "")


def _must_have(letter: str, times: int) -> Part:
    if times == 1:
        return phrase("Hard mode: the word must have {letter}.", letter=letter)
    if times == 2:
        return phrase("Hard mode: the word must have {letter} twice.", letter=letter)
    return phrase("Hard mode: the word must have {letter} {times} times.", letter=letter, times=times)
