"""Every game's leaderboards. They are scoreboards that each result adds to, so reading one never reads the history."""

from collections.abc import Iterator, Mapping
from datetime import date

from wordhall.api import DAY, Calendar, Game, Period, Placing, PlayerId, Ranking, Room, Scoreboard

PERIODS: tuple[Period, ...] = ("week", "month", "all")
LEADERS = 10
"""How many players a leaderboard shows."""
_KEPT_FOR = 32 * DAY
_RELEASED_NAMES = {"botgle": "botgle points"}
"""Release 1.0.0 stored and exported that game's seasons under this name."""


def board_of(
    calendar: Calendar, room: Room, game: str, period: Period, day: int, *, in_room: bool = False, wins: bool = False
) -> Scoreboard:
    """A server's months are its seasons, and are kept. Weeks, and a room's months, are deleted once they are over."""
    name = game if in_room else f"{game} wins" if wins else _RELEASED_NAMES.get(game, f"{game} leaderboard")
    scope = room.key if in_room else room.server_key
    if period == "all":
        return Scoreboard(name, scope)
    is_passing = in_room or period == "week"
    expires_at = calendar.end_of(day) + _KEPT_FOR if is_passing else None
    return Scoreboard(f"{name} {label_of(period, calendar.date_of(day))}", scope, expires_at)


def label_of(period: Period, day: date) -> str:
    return day.strftime("%G-W%V" if period == "week" else "%Y-%m")


def earnings(
    calendar: Calendar, room: Room, game: Game, day: int, placing: Placing
) -> Iterator[tuple[Scoreboard, int]]:
    """What a placing adds, and to which boards."""
    ranking = game.ranking
    if earned := _measured(ranking, placing):
        for period in PERIODS:
            for in_room in {False, ranking.by_room}:
                yield board_of(calendar, room, game.name, period, day, in_room=in_room), earned
    if ranking._season_wins and placing.won:
        yield board_of(calendar, room, game.name, "month", day, wins=True), 1


def _measured(ranking: Ranking, placing: Placing) -> int:
    return int(placing.won) if ranking.by_wins else max(placing.points, 0)


def places_of(best_first: Mapping[PlayerId, object]) -> dict[PlayerId, int]:
    """Equals share a place, and the next one is skipped: 1, 1, 3."""
    first_at: dict[object, int] = {}
    return {player: first_at.setdefault(value, place) for place, (player, value) in enumerate(best_first.items(), 1)}
