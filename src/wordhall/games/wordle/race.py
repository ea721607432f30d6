"""One word, private guesses: the fewest win, and then the quickest."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from wordhall.api import (
    Entry,
    Line,
    Miss,
    Move,
    Part,
    PlayerId,
    Refusal,
    Table,
    Turn,
    TypedMatch,
    Urgency,
    command,
    duration,
    phrase,
    text,
)
from wordhall.games.moves import GiveUp, Guess, Join
from wordhall.games.standings import on_a_screen, verdict
from wordhall.games.votes import agreed_to_end
from wordhall.games.wordle.board import GIVING_UP, GUESSES, NO_COST, Board, answer_attempt, guess_in, revealed
from wordhall.games.wordle.diary import is_colourblind
from wordhall.games.wordle.options import WordleOptions
from wordhall.games.wordle.screens import GUESS, JOIN_RACE, RACE, Racer, RaceScreen
from wordhall.games.wordle.solo import Solo
from wordhall.games.wordle.words import practice_word

HOW = phrase("Send me five-letter words in private.")
LONGEST_ROUND = 180
"""Seconds in a tournament, where everybody waits for a racer who has walked away."""


@dataclass
class Lane:
    board: Board
    seconds: float | None = None
    """How long it took, once the racer is done."""
    on_screen: bool = False
    """They joined on a screen, which shows the start."""

    @property
    def standing(self) -> tuple[int, float]:
        """Lower is better."""
        return (len(self.board.guesses), self.seconds or 0) if self.board.solved else (GUESSES + 1, 0)


@dataclass
class Race(TypedMatch):
    kind = "wordle.race"

    answer: str
    lanes: dict[PlayerId, Lane] = field(default_factory=dict)
    started_at: float | None = None
    """None during the lobby."""
    stopped: bool = False
    votes: list[PlayerId] = field(default_factory=list)
    """To stop it."""
    in_tournament: bool = False

    def players(self) -> Collection[PlayerId]:
        return [player for player, lane in self.lanes.items() if lane.seconds is None]

    # Moves

    def read(self, line: Line) -> Move | None:
        if not line.private or self.started_at is None:
            return None
        if line.words in GIVING_UP:
            return GiveUp()
        return Guess(word) if (word := guess_in(line)) else None

    def hear_stray(self, turn: Turn, line: Line) -> bool:
        return line.private and self.started_at is not None and answer_attempt(self, turn, line)

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        if viewer not in self.players():
            return () if viewer in self.lanes else (Join,)
        return (GiveUp,) if self.started_at is None else (Guess, GiveUp)

    def play(self, turn: Turn, move: Move) -> Miss | None:
        match move:
            case Guess(word):
                return self.guess(turn, word)
            case Join():
                _check_free_to_race(turn, self)
                self.lanes[turn.player] = Lane(Board(self.answer), on_screen=turn.on_screen)
                news = phrase("{player} joined the race.", player=turn.name(turn.player))
                if not turn.on_screen:
                    turn.say(news, None if self.started_at is None else HOW, urgency=Urgency.REPLY)
            case GiveUp() if turn.player not in self.players():
                self.stop(turn)
            case GiveUp() if self.started_at is None:
                self.leave_lobby(turn)
            case GiveUp():
                if turn.private:
                    turn.reply(phrase("You're out of the race."))
                self.retire(turn)
        return None

    def guess(self, turn: Turn, word: str) -> Miss | None:
        board = self.lanes[turn.player].board
        if fault := board.fault(turn, word):
            return Miss((fault, NO_COST))
        board.guesses.append(word)
        turn.tell(turn.player, self.own_picture(turn), slot=f"race {self.started_at}", urgency=Urgency.REPLY)
        if board.over:
            self.retire(turn)
        return None

    def retire(self, turn: Turn) -> None:
        lane, player = self.lanes[turn.player], turn.name(turn.player)
        lane.seconds = turn.now - (self.started_at or turn.now)
        if not self.players():
            self.finish(turn)
            return
        if lane.board.solved:
            news = phrase("{player} solved it in {guesses}.", player=player, guesses=len(lane.board.guesses))
        elif lane.board.over:
            news = phrase("{player} is out of guesses.", player=player)
        else:
            news = phrase("{player} dropped out.", player=player)
        turn.say(RACE, news, urgency=Urgency.REPLY)

    def leave_lobby(self, turn: Turn) -> None:
        del self.lanes[turn.player]
        left = phrase("{player} dropped out.", player=turn.name(turn.player))
        if not (turn.on_screen and self.lanes):
            turn.say(RACE, left, None if self.lanes else phrase("The race is off."), urgency=Urgency.REPLY)
        if not self.lanes:
            self.stopped = True
            turn.end(self)

    def stop(self, turn: Turn) -> None:
        if self.in_tournament:
            raise Refusal(phrase("A round of a tournament runs to its end."))
        movers = [player for player, lane in self.lanes.items() if lane.board.guesses]
        if agreed_to_end(turn, self.votes, players=self.lanes, movers=movers):
            turn.say(RACE, phrase("stopped by {player}. It does not count.", player=turn.name(turn.player)))
            self.stopped = True
            turn.end(self)

    # The clock

    def wake(self, turn: Turn) -> None:
        if self.started_at is None:
            self.start(turn, turn.options(WordleOptions).race)
        else:
            self.finish(turn)

    def start(self, turn: Turn, allowed: float) -> None:
        self.started_at, self.wake_at = turn.now, turn.now + allowed
        go = RACE, phrase("Go!"), HOW, phrase("You have {time}.", time=duration(allowed)), GUESS
        turn.say(go, JOIN_RACE, urgency=Urgency.TIMED)
        for player in self.players():
            if not self.lanes[player].on_screen:
                turn.tell(player, go, urgency=Urgency.TIMED)

    def resume(self, turn: Turn, since: float) -> None:
        super().resume(turn, since)
        if self.started_at is not None:
            self.started_at += turn.now - since

    # The end

    def places(self) -> dict[PlayerId, int]:
        """Best first."""
        order = sorted(self.lanes, key=lambda player: self.lanes[player].standing)
        standings = [self.lanes[player].standing for player in order]
        return {player: bisect_left(standings, self.lanes[player].standing) + 1 for player in order}

    def winners(self) -> list[PlayerId]:
        return [player for player, place in self.places().items() if place == 1 and self.lanes[player].board.solved]

    def finish(self, turn: Turn) -> None:
        places, winners, ratings = self.places(), self.winners(), None
        if self.started_at is not None:
            points = {player: lane.board.points for player, lane in self.lanes.items()}
            ratings = turn.records.result(
                "wordle", places, winners, points=points, places=places, mode="race", in_stats=False
            )
        rows = tuple(_entry(name, self.lanes[player]) for player, name in turn.names(places).items())
        turn.say(
            RACE,
            verdict(turn, winners, phrase("Nobody solved it.")),
            revealed(turn, self.answer),
            Table("", rows),
            ratings,
        )
        turn.end(self)

    # What is shown

    def screen(self, turn: Turn, viewer: PlayerId | None) -> RaceScreen:
        winners, racers = self.winners() if self.over and not self.stopped else [], []
        for player, name in turn.names(on_a_screen(self.places() if self.over else self.lanes, viewer)).items():
            lane, own = self.lanes[player], player == viewer
            board = lane.board.seen(turn.language, words=own or self.over, letters=own)
            done = self.over or lane.seconds is not None
            racers.append(Racer(name, own, board, done, lane.board.solved, lane.seconds, player in winners))
        until, answer = (None, turn.lexicon.spelled(self.answer)) if self.over else (self.wake_at, None)
        return RaceScreen(self.started_at is not None, until, tuple(racers), self.over, answer)

    def own_picture(self, turn: Turn) -> Part:
        own = self.screen(turn, turn.player).own
        return own.picture(colourblind=is_colourblind(turn, turn.player)) if own else None

    def view(self, turn: Turn) -> Part:
        viewer = turn.viewer
        if viewer is not None and turn.find(Solo):
            return None
        return self.screen(turn, viewer).view(colourblind=is_colourblind(turn, viewer))


def _entry(name: str, lane: Lane) -> Entry:
    return Entry(name, lane.board.score, text(duration(lane.seconds or 0)) if lane.board.solved else None)


def _check_free_to_race(turn: Turn, game: Race | None) -> None:
    if turn.seated(Race) or (game and turn.player in game.lanes):
        raise Refusal(phrase("You're already in a race."))
    if turn.find(Solo):
        raise Refusal(phrase("Finish your own Wordle first."))


@command("wordle race", phrase("Race to one word, or join the race that is on"))
def race(turn: Turn) -> None:
    turn.need_private()
    if game := turn.find(Race):
        game.play(turn.at(game), Join())
        return
    _check_free_to_race(turn, None)
    lobby, word = turn.options(WordleOptions).lobby, practice_word(turn)
    turn.begin(Race(word, {turn.player: Lane(Board(word), on_screen=turn.on_screen)}, wake_at=turn.now + lobby))
    turn.say(
        RACE,
        phrase("{player} started one.", player=turn.name(turn.player)),
        phrase("Say {command} to join.", command=turn.typed("wordle race")),
        phrase("It begins in {time}.", time=duration(lobby)),
        JOIN_RACE,
        urgency=Urgency.TIMED,
    )


def tournament_round(turn: Turn, players: Sequence[PlayerId]) -> float:
    seconds = min(turn.options(WordleOptions).race, LONGEST_ROUND)
    players = list(filter(turn.can_tell, players))
    if players and turn.make_way(Race):
        word = practice_word(turn)
        turn.begin(game := Race(word, {player: Lane(Board(word)) for player in players}, in_tournament=True))
        game.start(turn, seconds)
    return seconds
