"""A ladder that is on show, and the answers to it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar

from wordhall.api import (
    WORD_GAME,
    Line,
    Miss,
    Move,
    Part,
    PlayerId,
    Refusal,
    Turn,
    TypedMatch,
    Urgency,
    phrase,
    strong,
    text,
)
from wordhall.games.ladders.arrows import between_arrows
from wordhall.games.ladders.screen import LadderScreen, chain_of
from wordhall.games.moves import GiveUp, Overheard, PlayWords
from wordhall.words import SHRINK, TWIST, Ladder, Language

ABANDONED_AFTER = 600


@dataclass(frozen=True)
class Hint(Move):
    kind = "hint"


@dataclass(frozen=True)
class Check(Move):
    """Asks whether one word fits between its neighbours, which may be blank. It does not count as a try."""

    kind = "check"

    before: str
    word: str
    after: str


@dataclass
class Puzzle(TypedMatch):
    """It has a clock only as a round of a tournament."""

    slot = WORD_GAME
    title: ClassVar[str]
    ladder: ClassVar[Ladder]
    step_rule: ClassVar[str]

    solution: list[str]
    """One chain, with both ends."""
    solutions: int
    tried_at: float
    recorded: bool = True
    revealed: int = 0
    """Letters of the solution, taken from the front of each middle word in turn."""
    triers: list[PlayerId] = field(default_factory=list)
    given: list[list[str]] = field(default_factory=list)
    """The right answers so far. The puzzle is open while there is none."""
    solved_by: PlayerId | None = None
    given_up_by: PlayerId | None = None

    @classmethod
    def lengths(cls, level: str) -> list[int | None]:
        """The lengths to try for a puzzle that a player sets. None is the shortest."""
        return [None]

    def wrong_step(self, earlier: str, word: str) -> Part:
        raise NotImplementedError

    @classmethod
    def key(cls, first: str, last: str) -> str:
        """A chain read backwards solves the puzzle too, so the order of the ends makes no difference."""
        return " ".join([cls.kind, *sorted([first, last])])

    def puzzles(self) -> Collection[str]:
        return [self.key(self.solution[0], self.solution[-1])] if self.recorded and not self.given else []

    # Moves

    def read(self, line: Line) -> Move | None:
        if not 0 < len(line.words) <= len(self.solution):
            return None
        words = between_arrows(line, len(self.solution))
        move = PlayWords(words) if words else Overheard(line.words)
        return move if self.completed(move.words, line.language) else None

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        if self.given:
            return ()
        moves: list[type[Move]] = [PlayWords, Check]
        if self.wake_at is None:
            moves.append(GiveUp)
        if self.has_hint():
            moves.append(Hint)
        return moves

    def has_hint(self) -> bool:
        return self.revealed < sum(map(len, self.solution[1:-1])) // 2

    def play(self, turn: Turn, move: Move) -> Miss | None:
        match move:
            case PlayWords(words):
                return self.judge(turn, words, overheard=isinstance(move, Overheard))
            case Check():
                return self.check(turn, move)
            case Hint():
                self.give_hint(turn)
            case GiveUp():
                self.quit(turn)
        return None

    def check(self, turn: Turn, rung: Check) -> Miss | None:
        if rung.word not in turn.lexicon and rung.word not in self.solution:
            return Miss(phrase("That is not a word I know."))
        steps = [step for step in ((rung.before, rung.word), (rung.word, rung.after)) if all(step)]
        return None if all(self.ladder.is_step(*step) for step in steps) else Miss(self.step_rule)

    def judge(self, turn: Turn, words: Sequence[str], *, overheard: bool) -> Miss | None:
        chain = self.completed(words, turn.language)
        if chain is None:
            return Miss(phrase("Fill in every word of the chain."), may_be_chat=True)
        fault = self.fault(turn, chain)
        if fault is None:
            self.accept(turn, chain)
            return None
        if overheard or self.given:
            return Miss(fault, may_be_chat=True)
        self.note_try(turn)
        return Miss(fault)

    def completed(self, words: Sequence[str], language: Language) -> list[str] | None:
        """The whole chain that an answer stands for, if it has the right number of words."""
        if not (0 < len(words) <= len(self.solution) and all(map(language.spells, words))):
            return None
        first, *middle, last = self.solution
        without_ends = words[1 if words[0] == first else 0 : -1 if words[-1] == last else None]
        for inner in (without_ends, words):
            if len(inner) == len(middle):
                return [first, *inner, last]
        return None

    def fault(self, turn: Turn, chain: list[str]) -> Part:
        """It repeats only real words, so that nobody can put anything else in the bot's mouth."""
        for number, (earlier, word) in enumerate(pairwise(chain), 1):
            if word not in turn.lexicon and word not in self.solution:
                return phrase("Step {step} fails: the word after {word} is not one I know.", step=number, word=earlier)
            if chain.count(word) > 1:
                return phrase("{earlier} > {word} fails: {word} comes twice.", earlier=earlier, word=word)
            if not self.ladder.is_step(earlier, word):
                return self.wrong_step(earlier, word)
        return None

    def note_try(self, turn: Turn) -> None:
        self.tried_at = turn.now
        if turn.player not in self.triers:
            self.triers.append(turn.player)

    def accept(self, turn: Turn, chain: list[str]) -> None:
        if chain in self.given:
            turn.reply(turn.you, phrase("That solution was already given."))
            return
        if self.given:
            turn.reply(turn.you, phrase("Your solution is also valid."))
        else:
            self.note_try(turn)
            self.solved_by, self.wake_at = turn.player, None
            ratings = self.record(turn, winners=[turn.player])
            news = phrase("{player} got it!", player=turn.name(turn.player))
            turn.say(text(strong(self.title), ": ", news), text(self.as_written(turn, chain)), ratings)
        self.given.append(chain)

    def give_hint(self, turn: Turn) -> None:
        if not self.has_hint():
            raise Refusal(
                phrase("That's half of it already! {command} shows the rest.", command=turn.typed("wordquit"))
            )
        self.revealed += 1
        self.tried_at = turn.now
        if not turn.on_screen:
            turn.say(self.view(turn), urgency=Urgency.REPLY)

    # The end

    def record(self, turn: Turn, winners: list[PlayerId]) -> Part:
        return turn.records.result(self.kind, self.triers, winners) if self.recorded else None

    def quit(self, turn: Turn) -> bool:
        if self.given:
            return False
        self.given_up_by = turn.player
        self.end_unsolved(turn)
        return True

    def wake(self, turn: Turn) -> None:
        if not self.given:
            self.end_unsolved(turn)

    def end_unsolved(self, turn: Turn) -> None:
        self.record(turn, winners=[])
        turn.say(
            strong(self.title), ": ", phrase("one solution was {chain}", chain=self.as_written(turn, self.solution))
        )
        turn.end(self)

    def give_way(self, turn: Turn) -> bool:
        if self.given or (self.wake_at is None and abs(turn.now - self.tried_at) >= ABANDONED_AFTER):
            self.quit(turn)
            return True
        still_open = phrase("This one is still open. {command} ends it.", command=turn.typed("wordquit"))
        turn.reply(self.view(turn), None if self.wake_at else text(still_open))
        return False

    # What is shown

    def screen(self, turn: Turn, viewer: PlayerId | None) -> LadderScreen:
        over = self.over or bool(self.given)
        rungs = self.given[0] if self.given else self.solution if over else self.with_blanks()
        solver, quitter = (turn.name(each).text if each else None for each in (self.solved_by, self.given_up_by))
        return LadderScreen(
            self.kind, self.title, self.step_rule, tuple(rungs), self.solutions, over, solver, quitter, self.wake_at
        )

    def as_written(self, turn: Turn, chain: Sequence[str]) -> Part:
        return chain_of([turn.lexicon.spelled(word) for word in chain])

    def with_blanks(self) -> list[str]:
        first, *middle, last = self.solution
        known = (len(range(index, self.revealed, len(middle))) for index in range(len(middle)))
        blanked = (word[:letters].ljust(len(word), "-") for word, letters in zip(middle, known, strict=True))
        return [first, *blanked, last]


@dataclass
class Shrink(Puzzle):
    kind = "wordshrink"
    title = phrase("WordShrink")
    ladder = SHRINK
    step_rule = phrase("A step drops one letter and may rearrange the rest.")

    def wrong_step(self, earlier: str, word: str) -> Part:
        return phrase(
            "{earlier} > {word} fails: a step drops one letter and may rearrange the rest.", earlier=earlier, word=word
        )


@dataclass
class Twist(Puzzle):
    kind = "wordtwist"
    title = phrase("WordTwist")
    ladder = TWIST
    step_rule = phrase("A step changes exactly one letter in place.")

    @classmethod
    def lengths(cls, level: str) -> list[int | None]:
        return [TWIST.lengths[level]] if level else [TWIST.lengths["easy"], None]

    def wrong_step(self, earlier: str, word: str) -> Part:
        return phrase(
            "{earlier} > {word} fails: a step changes exactly one letter in place.", earlier=earlier, word=word
        )
