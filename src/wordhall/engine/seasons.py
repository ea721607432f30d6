"""A season is a calendar month in one server. Its champions are read from its boards, which are kept."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from wordhall.api import Entry, Game, Match, Note, Part, PlayerId, Table, Turn, joined, listed, phrase, plural, text
from wordhall.api._calendar import day_on
from wordhall.engine.boards import label_of

MOST_JOINT_CHAMPIONS = 5


@dataclass
class Seasons(Note):
    """Those in which anybody scored in a server."""

    kind = "wordhall.seasons"

    months: list[str] = field(default_factory=list)
    """Such as 2027-03, in order."""


@dataclass
class Announced(Note):
    """The latest season whose end a room was told of. A game that began before midnight may still end in it."""

    kind = "wordhall.announced"

    month: str = ""


@dataclass
class Season(Match):
    """Waits in each room that saw a game, to announce the season's end there."""

    kind = "wordhall.season"

    month: str
    games: list[str] = field(default_factory=list)
    """Those that were played in this room."""

    def wake(self, turn: Turn) -> None:
        turn, first = turn.renew(self), first_day(self.month)
        if turn.now < (ends_at := _end_of(turn, first)):  # the zone has changed
            self.wake_at = ends_at
            return
        reports = [
            game._season_report(turn, first) for game in turn.games if game._season_report and game.name in self.games
        ]
        table = table_of_champions(turn, self.month, turn.games)
        # A room that plays one game, which tells of its own season, needs nothing more.
        if table.rows and len(reports) < len(self.games):
            turn.say(phrase("The season of {month:MMMM y} is over! Its champions:", month=first), table)
        for report in filter(None, reports):
            turn.say(report)
        turn.records.save(Announced(self.month), turn.room.key)
        turn.end(self)

    def resume(self, turn: Turn, since: float) -> None:
        """The calendar does not wait. A season that began under a clock that ran ahead is dropped."""
        if day_on(first_day(self.month)) > turn.calendar.day_of(turn.now):
            turn.end(self)
        else:
            self.wake_at = _end_of(turn, first_day(self.month))


HOUSE = Game("wordhall", "Wordhall", "", commands=(), matches=(Season,))
"""The owner of the matches that belong to no game. It is offered nowhere."""


def count_in_season(turn: Turn, game: str, day: int) -> None:
    month = label_of("month", turn.calendar.date_of(day))
    season = turn.find(Season) if turn.has_room else None
    if season and season.month == month:
        if game not in season.games:
            season.games.append(game)
        return
    months = turn.records.load(Seasons, turn.room.server_key).months
    if month not in months:
        turn.records.save(Seasons(sorted([*months, month])), turn.room.server_key)
    if turn.has_room and season is None and turn.records.load(Announced, turn.room.key).month != month:
        turn.begin(Season(month, [game], wake_at=_end_of(turn, first_day(month))))


def past_seasons(turn: Turn) -> list[str]:
    """The months in which anybody scored in the server and that are over, latest first."""
    this_month = label_of("month", turn.calendar.date_of(turn.calendar.day_of(turn.now)))
    return [month for month in reversed(turn.records.load(Seasons, turn.room.server_key).months) if month < this_month]


def champions_in(turn: Turn, month: str, game: str, most: int) -> dict[PlayerId, int]:
    """Up to `most` of those who share the lead of a month's board, with what they scored."""
    top = turn.records.top(turn.records.leaderboard(game, "month", day=day_on(first_day(month))), most)
    return {player: points for player, points in top if points == top[0][1]}


def table_of_champions(turn: Turn, month: str, games: Sequence[Game], title: str = "") -> Table:
    rows = []
    for game in games:
        if champions := champions_in(turn, month, game.name, MOST_JOINT_CHAMPIONS + 1):
            names, best = list(turn.names(champions).values()), max(champions.values())
            rows.append(Entry(game.title, _in_words(names), text(_in_its_measure(game, best))))
    return Table(title, tuple(rows), ranked=False)


def _in_words(names: Sequence[str]) -> str:
    if len(names) > MOST_JOINT_CHAMPIONS:
        return phrase("{players} and others", players=joined(", ", names[:MOST_JOINT_CHAMPIONS]))
    return listed(names)


def _in_its_measure(game: Game, amount: int) -> Part:
    if game.ranking.by_wins:
        return plural("{count} win", "{count} wins", amount)
    return plural("{count} point", "{count} points", amount)


def first_day(month: str) -> date:
    return date.fromisoformat(f"{month}-01")


def _end_of(turn: Turn, first: date) -> float:
    return turn.calendar.end_of(day_on((first + timedelta(31)).replace(day=1)) - 1)
