"""The room shares one board, and each discovery scores."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from wordhall.api import Line, Miss, Move, Part, PlayerId, Turn, TypedMatch, Urgency, command, phrase, plural
from wordhall.games.moves import GiveUp, Guess
from wordhall.games.standings import best_first, scores
from wordhall.games.votes import agreed_to_end
from wordhall.games.wordle.board import Board, answer_attempt, guess_in, revealed
from wordhall.games.wordle.diary import is_colourblind
from wordhall.games.wordle.options import WordleOptions
from wordhall.games.wordle.screens import GUESS_OPENLY, CoopScreen, Helper
from wordhall.games.wordle.words import practice_word

LETTER_POINTS, PLACE_POINTS, WORD_POINTS = 1, 2, 3


@dataclass
class Coop(TypedMatch):
    kind = "wordle.coop"

    board: Board
    began_at: float
    points: dict[PlayerId, int] = field(default_factory=dict)
    starter: PlayerId | None = None
    votes: list[PlayerId] = field(default_factory=list)
    """To give up."""

    def read(self, line: Line) -> Move | None:
        is_talk = self.board.is_talk(line) or (not line.addressed and any(mark in line.text for mark in "?¿"))
        return Guess(word) if (word := guess_in(line)) and not is_talk else None

    def hear_stray(self, turn: Turn, line: Line) -> bool:
        return answer_attempt(self, turn, line)

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        return Guess, GiveUp

    def play(self, turn: Turn, move: Move) -> Miss | None:
        if not isinstance(move, Guess):
            if agreed_to_end(
                turn, self.votes, players=self.points or [self.starter or turn.player], movers=self.points
            ):
                self.finish(turn, phrase("Given up."))
            return None
        self.restart_clock(turn)
        if fault := self.board.fault(turn, move.word):
            return Miss(fault)
        before = _worth(self.board)
        self.board.guesses.append(move.word)
        earned = _worth(self.board) - before
        self.points[turn.player] = self.points.get(turn.player, 0) + earned
        player = turn.name(turn.player)
        news = plural("{player} earned {count} point.", "{player} earned {count} points.", earned, player=player)
        if self.board.over:
            self.finish(turn, (news, phrase("Solved!") if self.board.solved else phrase("Out of guesses.")))
        else:
            self.show(turn, news, self.screen(turn, None).progress(), quiet=turn.on_screen)
        return None

    def restart_clock(self, turn: Turn) -> None:
        self.wake_at = turn.now + turn.options(WordleOptions).idle

    def wake(self, turn: Turn) -> None:
        self.finish(turn, phrase("Out of time."))

    def finish(self, turn: Turn, ending: Part) -> None:
        solved = self.board.solved
        winners = self.points if solved else ()
        turn.records.result("wordle", self.points, winners, points=self.points, mode="coop", in_stats=False)
        turn.end(self)
        picture = self.screen(turn, None).picture((ending, None if solved else revealed(turn, self.board.answer)))
        turn.say(picture, scores(turn, self.points) if self.points else None)

    def give_way(self, turn: Turn) -> bool:
        if not turn.on_screen:
            self.began_at = turn.now
            self.show(turn, self.screen(turn, None).progress())
        return False

    def screen(self, turn: Turn, viewer: PlayerId | None) -> CoopScreen:
        names = turn.names(best_first(self.points))
        return CoopScreen(
            self.board.seen(turn.language, words=True, letters=True),
            tuple(Helper(name, player == viewer, self.points[player]) for player, name in names.items()),
            until=None if self.over else self.wake_at,
            over=self.over,
            solved=self.board.solved,
            answer=turn.lexicon.spelled(self.board.answer) if self.over else None,
        )

    def show(self, turn: Turn, *status: Part, quiet: bool = False) -> None:
        picture = self.screen(turn, None).picture(status)
        turn.say(picture, GUESS_OPENLY, slot=f"coop {self.began_at}", quiet=quiet, urgency=Urgency.REPLY)

    def view(self, turn: Turn) -> Part:
        return self.screen(turn, turn.viewer).view(colourblind=is_colourblind(turn, turn.viewer))


def _worth(board: Board) -> int:
    """Of all that the guesses have discovered: letters in the word, their places, and the word itself."""
    letters: Counter[str] = Counter()
    for guess in board.guesses:
        letters |= Counter(guess) & Counter(board.answer)
    places = sum(any(guess[place] == letter for guess in board.guesses) for place, letter in enumerate(board.answer))
    return letters.total() * LETTER_POINTS + places * PLACE_POINTS + board.solved * WORD_POINTS


@command("wordle coop", phrase("Share one board with the room"))
def coop(turn: Turn) -> None:
    if turn.make_way(Coop):
        game = Coop(Board(practice_word(turn)), turn.now, starter=turn.player)
        game.restart_clock(turn)
        turn.begin(game)
        game.show(turn, phrase("Anybody may type a five-letter word. Each discovery earns points."))
