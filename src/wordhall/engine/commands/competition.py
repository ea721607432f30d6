"""`leaderboard`, `rating`, `ratings` and `champions`."""

from itertools import islice

from wordhall.api import (
    MEMBER,
    Entry,
    Game,
    Param,
    Period,
    PlayerId,
    Refusal,
    Table,
    Takes,
    command,
    phrase,
    text,
)
from wordhall.engine.boards import LEADERS, PERIODS
from wordhall.engine.places import server_id
from wordhall.engine.ratings import Ratings, skill_of
from wordhall.engine.results import shown
from wordhall.engine.seasons import first_day, past_seasons, table_of_champions
from wordhall.engine.skill import SETTLED_AFTER
from wordhall.engine.turn import GameTurn

SEASONS_OF_ALL_GAMES = 3
SEASONS_OF_ONE_GAME = 12

_GAME = Param("game", phrase("The name of the game"), Takes.GAME)
_PROVISIONAL = phrase("A rating with ? is provisional, for about its first {games} games.", games=SETTLED_AFTER)
_RECOMPUTING = phrase("I'm working the ratings out again, so they may still change.")


@command(
    "leaderboard",
    phrase("This server's best at a game"),
    _GAME,
    Param("period", phrase("Left out, all time"), choices=PERIODS, optional=True),
)
def leaderboard(turn: GameTurn, game: Game, period: Period = "all") -> None:
    turn.game = game.name
    top = dict(turn.records.top(turn.records.leaderboard(game.name, period), LEADERS))
    title, nobody = _headings(game.title, turn.room.server_name, period)
    rows = tuple(Entry(name, str(top[player])) for player, name in turn.names(top).items())
    turn.reply(Table(title, rows) if rows else nobody)


def _headings(game: str, server: str, period: Period) -> tuple[str, str]:
    """A board's title, and what to say while it is empty."""
    if period == "week":
        title = phrase("The best at {game} in {server} this week", game=game, server=server)
        return title, phrase("Nobody has scored at {game} in {server} this week yet.", game=game, server=server)
    if period == "month":
        title = phrase("The best at {game} in {server} this month", game=game, server=server)
        return title, phrase("Nobody has scored at {game} in {server} this month yet.", game=game, server=server)
    title = phrase("The best at {game} in {server}", game=game, server=server)
    return title, phrase("Nobody has scored at {game} in {server} yet.", game=game, server=server)


@command("rating", phrase("Somebody's skill at each game in this server"), MEMBER)
def rating(turn: GameTurn, member: PlayerId | None = None) -> None:
    player, server, table = member or turn.player, server_id(turn.room), turn.batch.tables.ratings
    own = {row.game: skill_of(row) for row in table.group(player) if row.server == server and row.games}
    in_flux = any(Ratings(turn.batch, server, game).is_being_replayed() for game in own)
    skills = {game.title: own[game.name] for game in turn.games if game.name in own}
    name, place = turn.name(player), turn.room.server_name
    if not skills:
        none = phrase("{player} has no rating in {server} yet.", player=name, server=place)
        turn.reply(none, phrase("Games with two or more players are rated."))
        return
    rows = tuple(Entry(title, shown(skill)) for title, skill in skills.items())
    turn.reply(
        Table(phrase("Ratings of {player} in {server}", player=name, server=place), rows, ranked=False),
        _footnote(any(skill.provisional for skill in skills.values()), in_flux),
    )


@command("ratings", phrase("This server's highest ratings at a game"), _GAME)
def ratings(turn: GameTurn, game: Game) -> None:
    turn.game, place = game.name, turn.room.server_name
    table = Ratings(turn.batch, server_id(turn.room), game.name)
    if not (skills := {row.player: skill_of(row) for row in table.top(LEADERS)}):
        none = phrase("Nobody has a rating at {game} in {server} yet.", game=game.title, server=place)
        turn.reply(none, phrase("Games with two or more players are rated."))
        return
    rows = tuple(Entry(name, shown(skills[player])) for player, name in turn.names(skills).items())
    turn.reply(
        Table(phrase("Ratings at {game} in {server}", game=game.title, server=place), rows),
        _footnote(any(skill.provisional for skill in skills.values()), table.is_being_replayed()),
    )


def _footnote(provisional: bool, in_flux: bool) -> str | None:
    return _RECOMPUTING if in_flux else _PROVISIONAL if provisional else None


@command(
    "champions",
    phrase("The winners of past seasons"),
    Param("game", phrase("For more seasons of one game"), Takes.GAME, optional=True),
)
def champions(turn: GameTurn, game: Game | None = None) -> None:
    tables = _past_champions(turn, game)
    if not tables:
        why = phrase("A season is a calendar month, and its end names each game's champion.")
        server = turn.room.server_name
        if game:
            raise Refusal(phrase("{server} has no champions at {game} yet.", server=server, game=game.title), why)
        raise Refusal(phrase("{server} has no champions yet.", server=server), why)
    if game is None:
        turn.reply(tables)
        return
    rows = tuple(Entry(table.title, table.rows[0].value, table.rows[0].detail) for table in tables)
    turn.reply(text(phrase("Champions at {game}", game=game.title)), Table("", rows, ranked=False))


def _past_champions(turn: GameTurn, game: Game | None = None) -> list[Table]:
    """A table for each of the latest seasons that are over and had a champion."""
    games = [game] if game else turn.games
    tables = (
        table_of_champions(turn, month, games, phrase("{month:MMMM y}", month=first_day(month)))
        for month in past_seasons(turn)
    )
    most = SEASONS_OF_ONE_GAME if game else SEASONS_OF_ALL_GAMES
    return list(islice((table for table in tables if table.rows), most))


COMMANDS = (leaderboard, rating, ratings, champions)
