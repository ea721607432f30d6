"""WordShrink and WordTwist: fill in the chain between two words."""

from collections.abc import Sequence
from functools import partial

from wordhall.api import Command, Game, Param, PlayerId, Ranking, Refusal, Turn, Urgency, command, phrase
from wordhall.games.ladders.dealing import Chains, check_ends, deal, one_to_show, own_chains
from wordhall.games.ladders.puzzle import Hint, Puzzle, Shrink, Twist
from wordhall.words import LadderPuzzle
from wordhall.words._warming import is_quick_to_deal

ROUND_SECONDS = 120


def _start(kind: type[Puzzle], turn: Turn, level: str = "", first: str = "", last: str = "") -> None:
    if first and not last:
        levels = ", ".join(kind.ladder.lengths)
        raise Refusal(phrase("Name a level ({levels}), or two words for a puzzle of your own.", levels=levels))
    if first:
        check_ends(turn, first, last)
        turn.work_out(partial(own_chains, kind, turn.lexicon, level, first, last), partial(_set_own, kind, first, last))
    elif turn.make_way(kind):
        dealing = partial(deal, kind, turn.lexicon, turn.rng.getrandbits(64), level or "easy")
        if is_quick_to_deal(kind.ladder, turn.lexicon, level or "easy"):
            _set_dealt(kind, turn, dealing())
        else:
            turn.work_out(dealing, partial(_set_dealt, kind))


def _set_dealt(kind: type[Puzzle], turn: Turn, dealt: LadderPuzzle | Refusal, wake_at: float | None = None) -> None:
    if isinstance(dealt, Refusal):
        raise dealt
    if turn.make_way(kind):
        _begin(turn, kind(list(dealt.solution), dealt.count, tried_at=turn.now, wake_at=wake_at))


def _tournament_round(kind: type[Puzzle], turn: Turn, players: Sequence[PlayerId]) -> float:
    if turn.make_way(kind):
        _set_dealt(kind, turn, deal(kind, turn.lexicon, turn.rng.getrandbits(64), "easy"), turn.now + ROUND_SECONDS)
    return ROUND_SECONDS


def _set_own(kind: type[Puzzle], first: str, last: str, turn: Turn, chains: Chains | Refusal) -> None:
    if turn.make_way(kind):
        if turn.is_live([kind.key(first, last)]):
            raise Refusal(phrase("That puzzle is being played for a win. Try again when it is over."))
        if isinstance(chains, Refusal):
            raise chains
        _begin(turn, kind(list(one_to_show(turn, chains)), len(chains), tried_at=turn.now, recorded=False))


def _begin(turn: Turn, puzzle: Puzzle) -> None:
    turn.begin(puzzle)
    turn.say(puzzle.view(turn), urgency=Urgency.TIMED)


@command("hint", phrase("Reveal one letter of the ladder"))
def hint(turn: Turn) -> None:
    puzzle = turn.find(Puzzle)
    if puzzle is None or puzzle.given:
        raise Refusal(phrase("There is no ladder to give a hint for."))
    puzzle.play(turn.at(puzzle), Hint())


def _game(kind: type[Puzzle], summary: str) -> Game:
    params = (
        Param("level", phrase("Sets the length of the chain"), choices=tuple(kind.ladder.lengths), optional=True),
        Param("first", phrase("The first word of a puzzle of your own"), optional=True),
        Param("last", phrase("Its last word"), optional=True),
    )
    start = Command(kind.kind, phrase("Deal a {game}, or set your own", game=kind.title), partial(_start, kind), params)
    return Game(
        kind.kind,
        kind.title,
        summary,
        commands=(start, hint),
        matches=(kind,),
        ranking=Ranking(by_wins=True),
        round=partial(_tournament_round, kind),
    )


WORDSHRINK = _game(
    Shrink,
    phrase(
        "Type the missing words of a chain in which each step drops one letter and may rearrange the rest, "
        "as in lights > sight > hits > sit."
    ),
)
WORDTWIST = _game(
    Twist,
    phrase(
        "Type the missing words of a chain in which each step changes exactly one letter in place, "
        "as in cat > cot > dot > dog."
    ),
)
