"""One jumbled word, with its clue and its hints."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wordhall.api import Definition, Part, PlayerId, Turn, phrase, strong
from wordhall.games.deck import Deck, per_language
from wordhall.games.scramble.screen import Jumble
from wordhall.words import Lexicon, ListTooSmall, jumble, mask
from wordhall.words._spelling import LETTERS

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
    accented: str = ""
    held_since: float | None = None
    """Its clock stands still from when the bot says something of it until that line has gone out."""

    @property
    def written(self) -> str:
        return self.accented or self.word

    def shown(self) -> Jumble:
        return Jumble(tuple(self.jumbled), None if self.clue_due else self.clue, tuple(self.word[: self.revealed]))

    def answer(self) -> Part:
        return phrase("The word was {word}.", word=strong(self.written.upper()))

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
        clean = [sense for sense in senses if _is_fit(lexicon, sense.text)]
        clues = [(mask(self.word, sense.text, lexicon.language), sense.source) for sense in clean]
        telling = [(clue, source) for clue, source in clues if _says_enough(clue)]
        if usable := telling if telling or self.clue else clues:
            clue, source = usable[0]
            self.clue = f"{clue} ({source})"


def _is_fit(lexicon: Lexicon, clue: str) -> bool:
    return lexicon.censor(clue) == clue and all(
        map(lexicon.may_volunteer, LETTERS.findall(lexicon.language.fold(clue)))
    )


def _says_enough(clue: str) -> bool:
    return "***" not in clue or len(clue.split()) >= 4 * clue.count("***")


def takes_definitions(turn: Turn) -> bool:
    """The dictionaries explain in English, so another language's own clues are better."""
    return turn.has_dictionary and turn.language.locale.startswith("en")


def draw(turn: Turn) -> Round:
    lexicon, owner = turn.lexicon, per_language(turn, turn.room.key)
    # A pack has a deck of its own, or using it up would bring back the room's other words.
    if turn.pack and (round := _draw_from(turn, turn.pack, f"{owner} pack")):
        return round
    if round := _draw_from(turn, lexicon.base_forms if takes_definitions(turn) else lexicon.scramble_words, owner):
        return round
    raise ListTooSmall("no word can be jumbled")


def _draw_from(turn: Turn, pool: Sequence[str], owner: str) -> Round | None:
    lexicon, deck = turn.lexicon, turn.records.load(Deck, owner)
    for _ in range(MOST_DRAWS):
        word = deck.draw(pool, turn.rng)
        if jumbled := jumble(lexicon, word, turn.rng):
            turn.records.save(deck, owner)
            clue, written = lexicon.clue(word), lexicon.spelled(word)
            masked = clue and mask(word, clue, lexicon.language)
            return Round(word, jumbled, turn.now, masked, accented="" if written == word else written)
    return None
