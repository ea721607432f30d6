"""Who won, and tables of who is ahead."""

from collections.abc import Callable, Iterable, Mapping

from wordhall.api import Entry, Part, PlayerId, Scoreboard, Table, Text, Turn, listed, phrase, plural

MOST_ON_A_SCREEN = 40


def on_a_screen(players: Iterable[PlayerId], viewer: PlayerId | None) -> list[PlayerId]:
    """The first of them, and the viewer. Showing all to all would cost the square of a crowd."""
    return [player for place, player in enumerate(players) if place < MOST_ON_A_SCREEN or player == viewer]


def in_points(points: int) -> str:
    return plural("{count} point", "{count} points", points)


def winners_of(points: Mapping[PlayerId, int]) -> list[PlayerId]:
    """A tie is a win for all who share it, and nobody wins with nothing."""
    best = max(points.values(), default=0)
    return [player for player, score in points.items() if score == best > 0]


def best_first(points: Mapping[PlayerId, int]) -> list[PlayerId]:
    return sorted(points, key=lambda player: -points[player])


def verdict(turn: Turn, winners: list[PlayerId], otherwise: str = phrase("Nobody scored.")) -> Part:
    names = [turn.name(player) for player in winners]
    if len(names) > 1:
        return phrase("{players} tied.", players=listed(names))
    return phrase("{player} won!", player=names[0]) if names else otherwise


def scores(turn: Turn, points: Mapping[PlayerId, int], details: Mapping[PlayerId, Text] | None = None) -> Table:
    """The points of one game, best first."""
    names = turn.names(best_first(points))
    rows = (Entry(name, in_points(points[player]), (details or {}).get(player)) for player, name in names.items())
    return Table("", tuple(rows))


def leaders(turn: Turn, title: str, board: Scoreboard, limit: int, worded: Callable[[int], str] = str) -> Table:
    top = dict(turn.records.top(board, limit))
    return Table(title, tuple(Entry(name, worded(top[player])) for player, name in turn.names(top).items()))
