"""Stores how a game ended, and all that follows from it: counters, leaderboards, the season and ratings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordhall.api import Part, Placing, Result, Span, phrase
from wordhall.engine.boards import earnings
from wordhall.engine.places import server_id, store_room
from wordhall.engine.ratings import Change, Ratings
from wordhall.engine.seasons import count_in_season
from wordhall.engine.skill import Skill
from wordhall.ids import ResultId
from wordhall.store.schema import PlacingRow, ResultRow, StatsRow

if TYPE_CHECKING:
    from wordhall.engine.turn import GameTurn

MOST_CHANGES_NAMED = 4


def store_result(
    turn: GameTurn, name: str, mode: str, placings: Sequence[Placing], day: int, *, in_stats: bool
) -> Part:
    """Returns how the ratings moved, in words."""
    batch, tables, room = turn.batch, turn.batch.tables, turn.room
    game, number, language = batch.rulebook.game(name), ResultId(batch.ids.next()), turn.language.code
    is_rated = game is not None and len(placings) > 1 and mode not in game.ranking.unrated_modes
    rated_in = server_id(room) if is_rated else None
    tables.results.add(ResultRow(number, name, mode, store_room(tables, room), language, batch.now, rated_in))
    rows = [PlacingRow(each.player, number, each.place, each.points, each.won) for each in placings]
    for row in rows:
        tables.placings.add(row)
    tables.placings.assume_empty(number, "result")
    if in_stats:
        _count(turn, name, placings)
    if game and (game.ranking.modes is None or mode in game.ranking.modes):
        earned = [(each.player, *gain) for each in placings for gain in earnings(turn.calendar, room, game, day, each)]
        tables.scores.load(player for player, _, _ in earned)
        for player, board, points in earned:
            turn.records.add_points(board, player, points)
        count_in_season(turn, name, day)
    batch.results.append(Result(name, mode, room, language, batch.now, tuple(placings), turn.match_id))
    return _in_words(turn, Ratings(batch, rated_in, name).rate(number, rows)) if rated_in else None


def _count(turn: GameTurn, game: str, placings: Sequence[Placing]) -> None:
    stats = turn.batch.tables.stats
    stats.load(each.player for each in placings)
    for each in placings:
        played, won = turn.records.record(game, each.player)
        stats.put(StatsRow(each.player, game, played + 1, won + each.won))


def shown(skill: Skill) -> str:
    return f"{skill.rating}{'?' * skill.provisional}"


def _in_words(turn: GameTurn, changes: Sequence[Change]) -> Part:
    moved = [change for change in changes if change.after.rating != change.before.rating]
    parts: list[Span | str] = []
    for player, before, after in moved[:MOST_CHANGES_NAMED]:
        parts += ", ", turn.name(player), f" {shown(after)} ({after.rating - before.rating:+})"
    if len(moved) > MOST_CHANGES_NAMED:
        return phrase("Ratings: {changes}.", changes=phrase("{players} and others", players=parts[1:]))
    return phrase("Ratings: {changes}.", changes=parts[1:]) if moved else None
