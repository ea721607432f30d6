"""Botgle's seasons have two tables, where the other games have a champion."""

from datetime import date

from wordhall.api import Part, Turn, command, phrase, plural
from wordhall.api._calendar import day_on
from wordhall.games.standings import in_points, leaders

LEADERS = 5


def report(turn: Turn, month: date) -> Part:
    return phrase("The Botgle season of {month:MMMM y} is over!", month=month), _tables(turn, day_on(month))


def _tables(turn: Turn, day: int) -> Part:
    points, wins = (turn.records.leaderboard("botgle", "month", day=day, _wins=wins) for wins in (False, True))
    return (
        leaders(turn, phrase("Most points"), points, LEADERS, in_points),
        leaders(turn, phrase("Most wins"), wins, LEADERS, lambda wins: plural("{count} win", "{count} wins", wins)),
    )


@command("botgle season", phrase("This month's best"))
def season(turn: Turn) -> None:
    today = turn.calendar.day_of(turn.now)
    month, server = turn.calendar.date_of(today), turn.room.server_name
    if turn.records.top(turn.records.leaderboard("botgle", "month"), 1):
        title = phrase("The Botgle season of {month:MMMM y} in {server}, so far:", month=month, server=server)
        turn.reply(title, _tables(turn, today))
    else:
        turn.reply(
            phrase("The Botgle season of {month:MMMM y} in {server} has no scores yet.", month=month, server=server)
        )
