"""A season is a calendar month on one server."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from wordhall.api import Match, Part, PlayerId, Scoreboard, Turn, command, phrase, plural
from wordhall.games.standings import in_points, leaders, winners_of


@dataclass
class Season(Match):
    """Waits in each room that saw a game, to announce the season's end there."""

    kind = "botgle.season"

    began_at: float

    def wake(self, turn: Turn) -> None:
        news = phrase("The Botgle season of {month:MMMM y} is over!", month=_month(self.began_at).date())
        turn.renew(self).say(news, _tables(turn, self.began_at))
        turn.end(self)

    def resume(self, turn: Turn, since: float) -> None:
        """The calendar does not wait. A season that began under a clock that ran ahead is dropped."""
        if _month(self.began_at) > _month(turn.now):
            turn.end(self)


def count_game(turn: Turn, points: Mapping[PlayerId, int], ended_at: float) -> None:
    for player, score in points.items():
        turn.records.add_points(_board(turn, "points", ended_at), player, score)
    for player in winners_of(points):
        turn.records.add_points(_board(turn, "wins", ended_at), player, 1)
    if turn.find(Season) is None:
        next_month = (_month(ended_at) + timedelta(days=31)).replace(day=1)
        turn.begin(Season(ended_at, wake_at=next_month.timestamp()))


def _month(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def _board(turn: Turn, measure: str, moment: float) -> Scoreboard:
    return Scoreboard(f"botgle {measure} {_month(moment):%Y-%m}", turn.room.server_key)


def _tables(turn: Turn, moment: float) -> Part:
    return (
        leaders(turn, phrase("Most points"), _board(turn, "points", moment), 5, in_points),
        leaders(
            turn,
            phrase("Most wins"),
            _board(turn, "wins", moment),
            5,
            lambda wins: plural("{count} win", "{count} wins", wins),
        ),
    )


@command("botgle season", phrase("This month's best"))
def season(turn: Turn) -> None:
    month, server = _month(turn.now).date(), turn.room.server_name
    if turn.records.top(_board(turn, "points", turn.now), 1):
        title = phrase("The Botgle season of {month:MMMM y} in {server}, so far:", month=month, server=server)
        turn.reply(title, _tables(turn, turn.now))
    else:
        turn.reply(
            phrase("The Botgle season of {month:MMMM y} in {server} has no scores yet.", month=month, server=server)
        )
