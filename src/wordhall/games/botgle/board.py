"""One game of Botgle: the first to play a word owns it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from wordhall.api import (
    Countdown,
    LetterGrid,
    Line,
    Miss,
    Move,
    Note,
    Part,
    PlayerId,
    Turn,
    TypedMatch,
    Urgency,
    clock_time,
    duration,
    phrase,
    plural,
    strong,
)
from wordhall.games.boards import TOO_MANY, puzzles_of, too_many
from wordhall.games.botgle.options import BotgleOptions
from wordhall.games.botgle.screen import PLAY, BotgleScreen
from wordhall.games.grids import Fault, Finder, FoundWord, fault_of, left_on, missed, refusals
from wordhall.games.moves import GiveUp, Overheard, PlayWords
from wordhall.games.standings import best_first, on_a_screen, scores, verdict, winners_of
from wordhall.games.votes import agreed_to_end
from wordhall.words import Grid, deal_grid, points

ACCEPTED_WORDS = 65
SHORTEST_WORD = 3
SHORT_GAP = 600
"""Seconds of downtime after which a game is scored as it stood, instead of resumed."""
REPLY_LIFE = 3600
MOST_OWNERS_NAMED = 5
EMOJI = "🎉🎈🌈🍀🌻🎲✨🐝🍉🦋🚀🎺"

TITLE = phrase("Botgle")
HEADING = strong(TITLE), ": "


@dataclass
class Fixtures(Note):
    """A room's games so far, and its next."""

    kind = "botgle.fixtures"

    dealt: int = 0
    scheduled: bool = False


@dataclass
class Board(TypedMatch):
    kind = "botgle"

    number: int
    letters: str
    by_hand: bool
    found: dict[PlayerId, list[str]] = field(default_factory=dict)
    ends_at: float | None = None
    """None until the first valid word."""
    warned: bool = False
    scored: bool = False
    dealer: PlayerId | None = None
    votes: list[PlayerId] = field(default_factory=list)
    """To stop it."""

    @classmethod
    def deal(cls, turn: Turn, *, by_hand: bool, withdraw_at: float) -> None:
        fixtures = turn.records.load(Fixtures, turn.room.key)
        fixtures.dealt += 1
        turn.records.save(fixtures, turn.room.key)
        grid = deal_grid(turn.lexicon, turn.rng, at_least=ACCEPTED_WORDS, familiar=turn.familiar_only)
        board = cls(fixtures.dealt, grid.letters, by_hand, dealer=turn.player if by_hand else None, wake_at=withdraw_at)
        turn.begin(board)
        turn.say(
            strong(phrase("TIME FOR BOGGLE:")),
            board.picture(turn),
            " ".join(turn.rng.sample(EMOJI, 3)) + " ",
            phrase("Game {number}. Mention me with a word to start the clock.", number=str(board.number)),
            PLAY,
            urgency=Urgency.TIMED,
            expires_at=withdraw_at,
        )

    def totals(self) -> dict[PlayerId, int]:
        return {player: sum(map(points, words)) for player, words in self.found.items()}

    def owners(self) -> dict[str, PlayerId]:
        return {word: player for player, words in self.found.items() for word in words}

    def players(self) -> Collection[PlayerId]:
        return self.found

    def puzzles(self) -> Collection[str]:
        return puzzles_of(self.letters)

    # Moves

    def read(self, line: Line) -> Move | None:
        if line.private or (self.ends_at is None and not line.addressed):
            return None
        if not (too_many(line.words) or any(map(Grid(self.letters, line.language).traces, line.words))):
            return None
        return PlayWords(line.words) if line.addressed else Overheard(line.words)

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        return (PlayWords, GiveUp) if self.by_hand else (PlayWords,)

    def play(self, turn: Turn, move: Move) -> Miss | None:
        if not isinstance(move, PlayWords):
            self.quit(turn)
            return None
        if too_many(move.words):
            return TOO_MANY
        # On a feed a game outlives its clock, until the plays that were sent in time have been read.
        if turn.on_screen and self.ends_at is not None and turn.now >= self.ends_at:
            return Miss(phrase("Time's up!"))
        grid, owners = Grid(self.letters, turn.language), self.owners()
        words: dict[Fault | None, list[str]] = defaultdict(list)
        for word in dict.fromkeys(move.words):
            words[fault_of(turn, grid, word, SHORTEST_WORD, ())].append(word)
        new = [word for word in words[None] if word not in owners]
        # Plain chat that happens to hold a word which is gone is not an attempt.
        if not new and (isinstance(move, Overheard) or not words[None]):
            faults = {fault: refused for fault, refused in words.items() if fault}
            return Miss(refusals(turn, faults) if turn.private else None, may_be_chat=True)
        self.found.setdefault(turn.player, []).extend(new)
        if new and turn.on_screen:
            turn.reply(phrase("Accepted: {words}.", words=", ".join(new)))
        elif new:
            self.announce(turn, new)
        if self.ends_at is None:
            self.run_clock(turn, phrase("The clock is running!"), turn.options(BotgleOptions).duration)
        if new or not turn.private:
            return None
        return Miss([_who_has(turn, word, owners[word]) for word in words[None][:MOST_OWNERS_NAMED]])

    def announce(self, turn: Turn, new: list[str]) -> None:
        turn.mark()
        news = plural(
            "{player} took {words} for {count} point.",
            "{player} took {words} for {count} points.",
            sum(map(points, new)),
            player=turn.name(turn.player),
            words=", ".join(new),
        )
        # Everybody needs to know which words are gone, also if the play came through a private button.
        (turn.say if turn.private else turn.reply)(news, urgency=Urgency.REPLY, expires_at=turn.now + REPLY_LIFE)

    def quit(self, turn: Turn) -> bool:
        movers = [player for player, words in self.found.items() if words]
        if self.by_hand and agreed_to_end(
            turn, self.votes, players=movers or [self.dealer or turn.player], movers=movers
        ):
            news = phrase("stopped by {player}. It does not count.", player=turn.name(turn.player))
            turn.say(HEADING, news, scores(turn, self.totals()) if self.found else None)
            turn.end(self)
        return self.by_hand

    def give_way(self, turn: Turn) -> bool:
        number = str(self.number)
        if self.ends_at:
            state = phrase("Botgle game {number} is on, {time} left.", number=number, time=self.time_left(turn))
        else:
            state = phrase("Botgle game {number} is on, waiting for its first word.", number=number)
        turn.reply(state, self.picture(turn), PLAY)
        return False

    # The clock

    def time_left(self, turn: Turn) -> str:
        return duration((self.ends_at or 0) - turn.now)

    def run_clock(self, turn: Turn, opening: Part, seconds: float) -> None:
        self.ends_at = turn.now + seconds
        warn_at = self.ends_at - turn.options(BotgleOptions).warning
        self.warned = warn_at <= turn.now
        self.wake_at = self.ends_at if self.warned else warn_at
        self.show_again(turn, opening, self.ends_at)

    def show_again(self, turn: Turn, opening: Part, ends_at: float) -> None:
        left = phrase("{time} left in Botgle game {number}.", time=self.time_left(turn), number=str(self.number))
        turn.say(opening, left, self.picture(turn), Countdown(ends_at), PLAY, urgency=Urgency.TIMED, expires_at=ends_at)

    def wake(self, turn: Turn) -> None:
        if self.ends_at is None:
            turn.end(self)
        elif self.warned:
            self.finish(turn, self.ends_at)
        else:
            self.warned, self.wake_at = True, self.ends_at
            if turn.now < self.ends_at:
                self.show_again(turn, phrase("Hurry!"), self.ends_at)

    def resume(self, turn: Turn, since: float) -> None:
        if self.ends_at is None:
            if since > turn.now:  # the clock went back, which must not keep an unplayed board up for longer
                super().resume(turn, since)
        elif turn.now - since <= SHORT_GAP and self.ends_at > since:
            self.run_clock(turn, phrase("I'm back!"), self.ends_at - since)
        else:
            self.finish(turn, since)

    def finish(self, turn: Turn, ended_at: float) -> None:
        totals, self.scored = self.totals(), True
        day = turn.calendar.day_of(ended_at)
        ratings = turn.records.result("botgle", totals, winners_of(totals), points=totals, day=day)
        turn.say(
            (HEADING, phrase("game {number} is over.", number=str(self.number)), verdict(turn, winners_of(totals))),
            scores(turn, totals),
            ratings,
            missed(turn, Grid(self.letters, turn.language), self.owners()),
            next_game(turn),
        )
        turn.end(self)

    # What is shown

    def picture(self, turn: Turn) -> LetterGrid:
        return LetterGrid(Grid(self.letters, turn.language).rows, full_width=True)

    def screen(self, turn: Turn, viewer: PlayerId | None) -> BotgleScreen:
        grid, totals = Grid(self.letters, turn.language), self.totals()
        winners = winners_of(totals) if self.scored else []
        players = tuple(
            Finder(
                name,
                player == viewer,
                totals[player],
                tuple(FoundWord(word, points(word)) for word in self.found[player]),
                player in winners,
            )
            for player, name in turn.names(on_a_screen(best_first(totals), viewer)).items()
        )
        left = left_on(turn, grid, self.owners()) if self.scored else ()
        until = None if self.over else self.ends_at
        return BotgleScreen(self.number, grid.rows, until, players, self.over, self.scored, left)


def _who_has(turn: Turn, word: str, owner: PlayerId) -> Part:
    if owner == turn.player:
        return phrase("Already yours: {words}.", words=word)
    return phrase("{player} has {word}.", player=turn.name(owner), word=word)


def next_game(turn: Turn) -> Part:
    if not turn.records.load(Fixtures, turn.room.key).scheduled:
        return phrase("The next game is whenever you say {command}.", command=turn.typed("botgle"))
    start = turn.options(BotgleOptions).next_game(turn.now)
    return phrase("The next game is in {time}, at {clock}.", time=duration(start - turn.now), clock=clock_time(start))
