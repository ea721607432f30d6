"""Tournaments: rounds of the other games, scored from their results."""

from wordhall.api import Game, Param, Ranking, Refusal, Result, Turn, command, phrase
from wordhall.games.tournament.options import TournamentOptions
from wordhall.games.tournament.tournament import MOST_ROUNDS, TITLE, USUAL_ROUNDS, Tournament
from wordhall.games.tournament.weekly import Weekly, weekly, weekly_off


@command(
    "tournament",
    phrase("Open a tournament, join one, or see its standings"),
    Param("rounds", phrase("How many rounds, if not five"), optional=True),
)
def start(turn: Turn, rounds: str = str(USUAL_ROUNDS)) -> None:
    if current := turn.find(Tournament):
        if turn.player in current.present:
            turn.reply(current.view(turn.at(current)))
        else:
            current.join(turn.at(current))
        return
    if rounds not in map(str, range(1, MOST_ROUNDS + 1)):
        raise Refusal(phrase("A tournament has 1 to {most} rounds.", most=MOST_ROUNDS))
    tournament = Tournament(int(rounds))
    tournament.enter(turn)
    turn.begin(tournament)
    news = phrase("{player} started one.", player=turn.name(turn.player))
    tournament.open_lobby(turn, turn.options(TournamentOptions).lobby, news)


@command("tournament leave", phrase("Leave the tournament, which goes on"))
def leave(turn: Turn) -> None:
    if (current := turn.seated(Tournament)) is None:
        raise Refusal(phrase("You're not in a tournament."))
    current.leave(turn.at(current))


@command("tournament stop", phrase("Stop the tournament, unscored, or vote to"), gives_up=True)
def stop(turn: Turn) -> None:
    turn.quit("tournament")


def _on_result(turn: Turn, result: Result) -> None:
    current = turn.find(Tournament) if turn.has_room else None
    if current and result.match and current.round_match == result.match:
        current.take_result(turn.at(current), result)


TOURNAMENT = Game(
    "tournament",
    TITLE,
    phrase("Play a round of each game in turn. The first three earn 5, 3 and 2 points, and anybody else who scores 1."),
    commands=(start, leave, stop, weekly, weekly_off),
    matches=(Tournament, Weekly),
    options=TournamentOptions,
    on_result=_on_result,
    ranking=Ranking(by_wins=True),
)
