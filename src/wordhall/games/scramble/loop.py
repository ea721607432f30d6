"""One round after another, on the clock."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil

from wordhall.api import Definition, Line, Miss, Move, Part, PlayerId, Turn, TypedMatch, Urgency, phrase, plural, strong
from wordhall.api._decoration import SIGILS
from wordhall.games.moves import Guess
from wordhall.games.scramble.celebrations import CELEBRATIONS
from wordhall.games.scramble.options import ScrambleOptions
from wordhall.games.scramble.round import Round, draw, takes_definitions
from wordhall.games.scramble.scores import all_time, break_run, count_win
from wordhall.games.scramble.screen import Scorer, ScrambleScreen
from wordhall.words import ListTooSmall, jumble

SHUFFLE_LIFE = 10
LONGEST_WAIT = {Urgency.SPARE: 600, Urgency.BACKGROUND: 60, Urgency.REPLY: 60, Urgency.TIMED: 60}
"""Seconds after which a line that has not gone out is dropped."""
GRACE = 15
"""Further seconds for a platform to say that it has dropped one."""
RECENT_SECONDS = 600

WRONG = Miss(phrase("That's not it."), may_be_chat=True)


@dataclass(frozen=True)
class Shuffle(Move):
    kind = "shuffle"


@dataclass(frozen=True)
class Skip(Move):
    kind = "skip"


@dataclass(frozen=True)
class Wake(Move):
    kind = "wake"


@dataclass
class Loop(TypedMatch):
    kind = "scramble"

    round: Round | None = None
    guessed_at: dict[PlayerId, float] = field(default_factory=dict)
    """The recent players."""
    silent_rounds: int = 0
    """Counted only where the loop may doze, and with the current round."""
    last_word: str | None = None
    last_winner: PlayerId | None = None
    attended_at: float = 0
    """When somebody last started it or tried to play."""
    dropped_at: float = 0
    """When the line that the round is waiting for expires."""

    def urgency(self, turn: Turn, if_watched: Urgency, otherwise: Urgency = Urgency.BACKGROUND) -> Urgency:
        return if_watched if turn.now - self.attended_at < RECENT_SECONDS else otherwise

    # Rounds

    def deal(self, turn: Turn) -> None:
        if turn.in_tournament:
            self.wake_at = turn.now + turn.options(ScrambleOptions).pause
            return
        turn = turn.renew(self)
        try:
            self.put_up(turn, draw(turn))
        except ListTooSmall:
            turn.say(phrase("The word list is too small for Scramble."))
            turn.end(self)

    def put_up(self, turn: Turn, round: Round) -> None:
        options, self.round = turn.options(ScrambleOptions), round
        if options.doze:
            self.silent_rounds += 1
        self.last_word = self.last_winner = None
        self.say_and_wait(turn, round, round.shown().puzzle(), self.urgency(turn, Urgency.TIMED, Urgency.SPARE))
        # A clue that staff or a pack gave is meant for this sense of the word.
        is_own = turn.lexicon.clue(round.word) != turn.language.lexicon.clue(round.word)
        if turn.has_dictionary and (round.clue is None or (takes_definitions(turn) and not is_own)):
            turn.look_up(round.word, partial(_take_definition, type(self), round.word))

    def say_and_wait(self, turn: Turn, round: Round, line: Part, urgency: Urgency) -> None:
        """The round stands still until the line has gone out, so a slow platform costs no hint and gets no backlog."""
        round.held_since, self.dropped_at = turn.now, turn.now + LONGEST_WAIT[urgency]
        self.wake_at = self.dropped_at + GRACE
        turn.say(line, urgency=urgency, expires_at=self.dropped_at, receipt=self)

    def delivered(self, turn: Turn) -> None:
        if (round := self.round) is None or round.held_since is None:
            return
        if round.held_since == round.dealt_at and turn.now >= self.dropped_at:  # nobody has seen the word
            self.round, self.wake_at = None, turn.now
        else:
            round.dealt_at, round.held_since = round.dealt_at + turn.now - round.held_since, None
            self.wait_for_cue(turn, round)

    def wait_for_cue(self, turn: Turn, round: Round) -> None:
        options = turn.options(ScrambleOptions)
        cues = [round.dealt_at + offset for offset in (options.clue, *options.hints)]
        self.wake_at = min([round.dealt_at + options.duration, *(cue for cue in cues if cue > turn.now)])

    def wake(self, turn: Turn) -> None:
        options = turn.options(ScrambleOptions)
        if self.round is None and 0 < options.doze <= self.silent_rounds:
            turn.say(phrase("It's quiet in here. I'll wait until somebody speaks."), urgency=Urgency.BACKGROUND)
        elif self.round is None:
            self.deal(turn)
        elif self.round.held_since is not None:
            self.delivered(turn)
        elif turn.now >= self.round.dealt_at + options.duration:
            turn.say(phrase("Time's up!"), self.round.answer(), urgency=self.urgency(turn, Urgency.RESULT))
            self.end_round(turn, self.round, winners=[])
        else:
            self.help_out(turn, self.round, options)

    def help_out(self, turn: Turn, round: Round, options: ScrambleOptions) -> None:
        """Give whatever is due by now, so that a lagging bot skips hints instead of repeating them."""
        due = []
        if round.clue_due and turn.now >= round.dealt_at + options.clue:
            round.clue_due = False
            due.append(round.shown().clue_line())
        letters = min(sum(turn.now >= round.dealt_at + offset for offset in options.hints), len(round.word) // 2)
        if letters > round.revealed:
            round.revealed = letters
            due.append(round.shown().hint())
        if any(due):
            self.say_and_wait(turn, round, due, self.urgency(turn, Urgency.REPLY))
        else:
            self.wait_for_cue(turn, round)

    def end_round(self, turn: Turn, round: Round, winners: list[PlayerId]) -> Part:
        """Returns how the ratings moved."""
        ratings = turn.records.result("scramble", [*round.triers, *winners], winners)
        if not winners:
            break_run(turn)
        self.guessed_at = {player: self.guessed_at[player] for player in self.recent_players(turn)}
        self.round, self.last_word, self.last_winner = None, round.written, next(iter(winners), None)
        self.wake_at = turn.now + turn.options(ScrambleOptions).pause
        return ratings

    def recent_players(self, turn: Turn) -> set[PlayerId]:
        return {player for player, moment in self.guessed_at.items() if turn.now - moment < RECENT_SECONDS}

    def overhear(self, turn: Turn) -> None:
        self.silent_rounds = 0
        if self.wake_at is None:
            self.wake_at = turn.now

    def resume(self, turn: Turn, since: float) -> None:
        if self.round:
            lost = phrase("I lost track of that round, so it doesn't count.")
            turn.say(lost, self.round.answer(), urgency=self.urgency(turn, Urgency.RESULT))
            self.last_word, self.round = self.round.written, None
        if self.wake_at is not None:
            self.wake_at = turn.now

    # Moves

    def read(self, line: Line) -> Move | None:
        # A wrong guess costs nothing here, so `.kneel` need not be left to other bots.
        word = line.words[0].lstrip(SIGILS) if len(line.words) == 1 else ""
        return Guess(word) if self.round and self.round.is_near(word) and line.language.spells(word) else None

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        return (Guess, Shuffle, Skip) if self.round else (Wake,) if self.wake_at is None else ()

    def play(self, turn: Turn, move: Move) -> Miss | None:
        self.overhear(turn)
        self.attended_at = turn.now
        match move, self.round:
            case Guess(word), Round() as round:
                return self.judge(turn, round, word)
            case Shuffle(), Round() as round:
                orders = (jumble(turn.lexicon, round.word, turn.rng) for _ in range(10))
                round.jumbled = next((order for order in orders if order and order != round.jumbled), round.jumbled)
                if not turn.on_screen:
                    turn.say(round.shown().puzzle(), urgency=Urgency.REPLY, expires_at=turn.now + SHUFFLE_LIFE)
            case Skip(), Round() as round:
                self.vote_to_skip(turn, round)
        return None

    def judge(self, turn: Turn, round: Round, guess: str) -> Miss | None:
        if not round.is_near(guess):
            return WRONG
        self.guessed_at[turn.player] = turn.now
        if guess == round.word or (sorted(guess) == sorted(round.word) and guess in turn.lexicon):
            self.reward(turn, round, guess)
            return None
        if turn.player not in round.triers:
            round.triers.append(turn.player)
        return WRONG

    def reward(self, turn: Turn, round: Round, guess: str) -> None:
        ratings = self.end_round(turn, round, winners=[turn.player])
        earned = count_win(turn, turn.now - round.dealt_at)
        player, word = turn.name(turn.player), strong(turn.lexicon.spelled(guess).upper())
        if guess == round.word:
            news = phrase("{player} got {word}.", player=player, word=word)
        else:
            news = phrase("{player} got {word} (I had {mine}).", player=player, word=word, mine=round.written.upper())
        turn.say(turn.rng.choice(CELEBRATIONS), news, earned, ratings)

    def vote_to_skip(self, turn: Turn, round: Round) -> None:
        if turn.player not in round.skippers:
            round.skippers.append(turn.player)
        votes, needed = len(set(round.skippers)), ceil(len(self.recent_players(turn) | set(round.skippers)) / 2)
        if votes < needed:
            standing = plural(
                "That's {votes} of the {count} vote needed to skip.",
                "That's {votes} of the {count} votes needed to skip.",
                needed,
                votes=votes,
            )
            turn.reply(turn.you, standing)
        else:
            turn.say(phrase("Skipped!"), round.answer())
            self.end_round(turn, round, winners=[])

    def screen(self, turn: Turn, viewer: PlayerId | None) -> ScrambleScreen:
        best = dict(turn.records.top(all_time(turn), 10))
        top = tuple(Scorer(name, best[player]) for player, name in turn.names(best).items())
        if self.round and not self.over:
            held_for = turn.now - (self.round.held_since or turn.now)
            ends_at = self.round.dealt_at + held_for + turn.options(ScrambleOptions).duration
            return ScrambleScreen(self.round.shown(), ends_at, None, None, over=False, top=top)
        winner = turn.name(self.last_winner).text if self.last_winner else None
        return ScrambleScreen(None, None if self.over else self.wake_at, self.last_word, winner, self.over, top)


def _take_definition(kind: type[Loop], word: str, turn: Turn, senses: Sequence[Definition]) -> None:
    loop = turn.find(kind)
    if loop and loop.round and loop.round.word == word and loop.round.clue_due:
        loop.round.choose_clue(turn.lexicon, senses)
