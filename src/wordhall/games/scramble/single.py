"""One word as a round of a tournament. The room's own loop waits meanwhile."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wordhall.api import Move, Part, PlayerId, Refusal, Turn, phrase
from wordhall.games.moves import Guess
from wordhall.games.scramble.loop import Loop, Shuffle
from wordhall.games.scramble.options import ScrambleOptions
from wordhall.games.scramble.round import Round, draw


@dataclass
class Single(Loop):
    kind = "wordhall.scramble"

    def wake(self, turn: Turn) -> None:
        if self.round is None:  # a restart lost the word
            self.put_up(turn, draw(turn))
        else:
            super().wake(turn)

    def end_round(self, turn: Turn, round: Round, winners: list[PlayerId]) -> Part:
        ratings = super().end_round(turn, round, winners)
        turn.end(self)
        return ratings

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        return (Guess, Shuffle) if self.round else ()

    def vote_to_skip(self, turn: Turn, round: Round) -> None:
        raise Refusal(phrase("A round of a tournament runs to its end."))


def tournament_round(turn: Turn, players: Sequence[PlayerId]) -> float:
    loop = turn.find(Loop)
    if not (loop and loop.round) and turn.make_way(Single):
        round = draw(turn)
        turn.begin(single := Single(attended_at=turn.now))
        single.put_up(turn, round)
    return turn.options(ScrambleOptions).duration
