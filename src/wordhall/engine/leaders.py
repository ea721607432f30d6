"""One game's leaderboards, for the hall's screen. Each is read from the top of an index, however many play."""

from collections.abc import Mapping, Sequence

from wordhall.api import Game, Period, PlayerId, Room, Scoreboard, Streak
from wordhall.api._console import Leader, Leaderboards, Leaders
from wordhall.engine.bank import Bank, currency_of
from wordhall.engine.boards import LEADERS, board_of, places_of
from wordhall.engine.places import server_id
from wordhall.engine.ratings import Ratings, skill_of
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.seasons import MOST_JOINT_CHAMPIONS, champions_in, past_seasons
from wordhall.engine.turn import GameTurn

SEASONS = 12


def leaderboards_of(turn: GameTurn, game: Game, period: Period, rooms: Sequence[Room]) -> Leaderboards:
    reader, economy, today = _Reader(turn, game.name), turn.settings.economy, turn.batch.today
    wins = turn.records.leaderboard(game.name, period, _wins=True)
    has_wins = game.ranking._season_wins and period == "month"
    return Leaderboards(
        by_wins=game.ranking.by_wins,
        scores=reader.scores(turn.records.leaderboard(game.name, period), wins if has_wins else None),
        rooms={
            room.name: reader.scores(board_of(turn.calendar, room, game.name, period, today, in_room=True))
            for room in (rooms if game.ranking.by_room else ())
        },
        recomputing=reader.rated.is_being_replayed(),
        ratings=reader.ratings(),
        streaks=reader.streaks(),
        streaks_everywhere=reader.streaks_everywhere(),
        champions=reader.champions(),
        balances=reader.scores(Bank(turn.batch, turn.room).board) if economy else None,
        currency=turn.wording.text(currency_of(turn.settings)) if economy else "",
    )


class _Reader:
    """A viewer who is not among a board's leaders follows them, with a place only where that takes no counting."""

    def __init__(self, turn: GameTurn, game: str) -> None:
        self._turn, self._records, self._game = turn, turn.records, game
        self.rated = Ratings(turn.batch, server_id(turn.room), game)
        viewer, sanctions = turn.viewer, Sanctions(turn.batch.tables, turn.now)
        self._you = viewer if viewer and Kind.DISQUALIFIED not in sanctions.kinds_in(turn.room, viewer) else None

    def scores(self, board: Scoreboard, wins: Scoreboard | None = None) -> Leaders:
        points = dict(self._records.top(board, LEADERS))
        places = places_of(points)
        if (you := self._you) and you not in points and (own := self._records.points(board, you)) > 0:
            points[you] = own
            if board.expires_at is None:  # one that expires keeps no tally to rank by
                places[you] = self._records.rank(board, own)
        won = {each: self._records.points(wins, each) for each in points} if wins else {}
        return tuple(
            Leader(name, each == you, places.get(each), points[each], wins=won.get(each, 0))
            for each, name in self._names(points).items()
        )

    def ratings(self) -> Leaders:
        skills = {row.player: skill_of(row) for row in self.rated.top(LEADERS)}
        places = places_of({player: (skill.provisional, skill.rating) for player, skill in skills.items()})
        own = self._you and self._turn.batch.tables.ratings.get(self._you, server_id(self._turn.room), self._game)
        if own and own.games:
            skills[own.player] = skill_of(own)
        return tuple(
            Leader(name, each == self._you, places.get(each), skills[each].rating, provisional=skills[each].provisional)
            for each, name in self._names(skills).items()
        )

    def streaks(self) -> Leaders:
        top = dict(self._records.top_streaks(self._game, LEADERS, self._turn.room.server_key))
        if self._you and (own := self._records.streak(self._game, self._you)).current:
            return self._with_streaks(top, {self._you: own})
        return self._with_streaks(top, {})

    def streaks_everywhere(self) -> Leaders:
        return self._with_streaks(dict(self._records.top_streaks(self._game, LEADERS)), {})

    def _with_streaks(self, top: dict[PlayerId, Streak], own: dict[PlayerId, Streak]) -> Leaders:
        places, streaks = places_of({player: streak.current for player, streak in top.items()}), top | own
        return tuple(
            Leader(name, each == self._you, places.get(each), streaks[each].current, best=streaks[each].best)
            for each, name in self._names(streaks).items()
            if streaks[each].best
        )

    def champions(self) -> dict[str, Leaders]:
        return {month: best for month in past_seasons(self._turn)[:SEASONS] if (best := self._champions_in(month))}

    def _champions_in(self, month: str) -> Leaders:
        best = champions_in(self._turn, month, self._game, MOST_JOINT_CHAMPIONS)
        return tuple(Leader(name, each == self._you, 1, best[each]) for each, name in self._names(best).items())

    def _names(self, players: Mapping[PlayerId, object]) -> dict[PlayerId, str]:
        return {player: self._turn.wording.text(name) for player, name in self._turn.names(players).items()}
