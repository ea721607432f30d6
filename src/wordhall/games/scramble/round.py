"""One jumbled word, with its clue and its hints."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wordhall.api import Definition, Part, PlayerId, Turn, phrase, strong
from wordhall.games.deck import Deck, per_language
from wordhall.games.scramble.screen import Jumble
from wordhall.words import Lexicon, ListTooSmall, jumble, mask

MOST_DRAWS = 20


@dataclass
class Round:
    word: str
    jumbled: str
    dealt_at: float
    clue: str | None
    clue_due: bool = True
    revealed: int = 0
    triers: list[PlayerId] = field(default_factory=list)
    skippers: list[PlayerId] = field(default_factory=list)

    def shown(self) -> Jumble:
        return Jumble(tuple(self.jumbled), None if self.clue_due else self.clue, tuple(self.word[: self.revealed]))

    def answer(self) -> Part:
        return phrase("The word was {word}.", word=strong(self.word.upper()))

    def is_near(self, guess: str) -> bool:
        """Whether a wrong word is a real attempt rather than chat: it has all the letters but one."""
        if len(guess) != len(self.word):
            return False
        unused = self.word
        for letter in guess:
            unused = unused.replace(letter, "", 1)
        return len(unused) <= 1

    def choose_clue(self, lexicon: Lexicon, senses: Sequence[Definition]) -> None:
        """A definition that is mostly stars is still better than none, but not better than the bundled clue."""
        clean = [sense for sense in senses if lexicon.censor(sense.text) == sense.text]
        clues = [(mask(self.word, sense.text, lexicon.language), sense.source) for sense in clean]
        telling = [(clue, source) for clue, source in clues if _says_enough(clue)]
        if usable := telling if telling or self.clue else clues:
            clue, source = usable[0]
            self.clue = f"{clue} ({source})"


def _says_enough(clue: str) -> bool:
    return "***" not in clue or len(clue.split()) >= 4 * clue.count("***")


def draw(turn: Turn) -> Round:
    pool = turn.lexicon.base_forms if turn.has_dictionary else turn.lexicon.scramble_words
    deck = turn.records.load(Deck, owner := per_language(turn, turn.room.key))
    for _ in range(MOST_DRAWS):
        word = deck.draw(pool, turn.rng)
        if jumbled := jumble(turn.lexicon, word, turn.rng):
            turn.records.save(deck, owner)
            return Round(word, jumbled, turn.now, turn.lexicon.clue(word))
    raise ListTooSmall("no word can be jumbled")
