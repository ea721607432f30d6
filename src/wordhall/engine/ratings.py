"""Ratings, for each player, server and game.

A rating follows from the history alone: each placing holds its player's skill after that game. When the history
changes, as it does with `disqualify`, `link` and `forgetme`, the games from the first one concerned are replayed.
"""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from wordhall.api import Message, Note, PlayerId
from wordhall.engine.batch import Batch, SlowJob
from wordhall.engine.codec import decode_note, encode
from wordhall.engine.sanctions import Kind
from wordhall.engine.skill import Skill, after_game
from wordhall.ids import ResultId, ServerId
from wordhall.store import rated
from wordhall.store.schema import NoteRow, PlacingRow, RatingRow

SLICE = 50
"""Games that one step replays, so that no room waits for a long history."""
_UNKNOWN = ResultId(2**62)
"""As a rating's latest result, it is later than any game, so the rating is taken for stale."""


class Change(NamedTuple):
    player: PlayerId
    before: Skill
    after: Skill


@dataclass
class Replay(Note):
    kind = "wordhall.replay"

    start: int
    """The id of the result to go on from."""
    worker: int = 0
    """The latest job that was started for it. Earlier ones stop."""


def skill_of(row: RatingRow | PlacingRow) -> Skill:
    return Skill(row.mu or 0, row.sigma or 0, row.games or 0, row.run or 0)


class Ratings:
    """Those of one game in one server."""

    def __init__(self, batch: Batch, server: ServerId, game: str) -> None:
        self._batch, self._tables = batch, batch.tables
        self._server, self._game = server, game

    def rate(self, result: ResultId, placings: Sequence[PlacingRow]) -> list[Change]:
        """Take in a game that has just ended. During a replay it has to wait its turn, and nothing is returned."""
        self._tables.ratings.load(placing.player for placing in placings)
        rows = [self._row(placing.player, result) for placing in placings]
        # Another process may have rated a later game first.
        if self._replay() or any(row.result > result for row in rows):
            self.replay_from(result)
            return []
        return self._apply(result, placings, self._left_out())

    def top(self, limit: int) -> list[RatingRow]:
        """Settled ratings come before provisional ones."""
        left_out = self._left_out()
        rows = rated.best(self._tables, self._server, self._game, limit + len(left_out))
        return [row for row in rows if row.player not in left_out][:limit]

    def is_being_replayed(self) -> bool:
        """Asking also takes up a replay that a restart cut short."""
        if replay := self._replay():
            self.replay_from(replay.start)
        return self._replay() is not None

    def replay_from(self, start: int, answers: Message | None = None) -> None:
        earlier = self._replay()
        self._go_on(Replay(min(start, earlier.start) if earlier else start, self._batch.ids.next()), answers)

    def _go_on(self, replay: Replay, answers: Message | None = None) -> None:
        tables, left_out = self._tables, self._left_out()
        results = rated.results_from(tables, self._server, self._game, replay.start, SLICE)
        tables.placings.load_where("result", results)
        games = {result: tables.placings.where("result", result) for result in results}
        tables.ratings.load(placing.player for placings in games.values() for placing in placings)
        for result, placings in games.items():
            self._apply(result, placings, left_out)
        if len(results) < SLICE:
            tables.notes.delete(self._owner, Replay.kind)
            return
        rest = Replay(results[-1] + 1, replay.worker)
        tables.notes.put(NoteRow(self._owner, rest.kind, rest.version, encode(rest)))
        next_slice = partial(_next_slice, self._server, self._game, replay.worker)
        self._batch.slow_jobs.append(SlowJob(lambda _: asyncio.sleep(0), next_slice, answers))

    def _apply(self, result: ResultId, placings: Sequence[PlacingRow], left_out: set[PlayerId]) -> list[Change]:
        rows = {placing.player: self._before(placing.player, result) for placing in placings}
        counted = sorted((each for each in placings if each.player not in left_out), key=lambda each: each.place)
        skills: dict[PlayerId, Skill] = {}
        if len(counted) > 1 and counted[0].place < counted[-1].place:
            before, first = [skill_of(rows[each.player]) for each in counted], rows[counted[0].player]
            rematch = first.run > 0 and self._rated_in(first.result) == {each.player for each in counted}
            after = after_game(before, [each.place for each in counted], rematch=rematch)
            skills = {each.player: skill for each, skill in zip(counted, after, strict=True)}
        for placing in placings:
            skill, row = skills.get(placing.player), rows[placing.player]
            self._tables.placings.put(placing._replace(**skill._asdict() if skill else dict.fromkeys(Skill._fields)))
            self._tables.ratings.put(_with_skill(row, skill, result) if skill else row)
        return [Change(player, skill_of(rows[player]), skill) for player, skill in skills.items()]

    def _before(self, player: PlayerId, result: ResultId) -> RatingRow:
        """A rating that has met this game or a later one is stale, and is taken back to the game before."""
        row = self._row(player, result)
        if row.result < result:
            return row
        if earlier := rated.last_before(self._tables, row, result):
            return _with_skill(row, skill_of(earlier), earlier.result)
        return _with_skill(row, Skill(row.base_mu, row.base_sigma, row.base_games), ResultId(0))

    def _row(self, player: PlayerId, result: ResultId) -> RatingRow:
        new = Skill()
        row = self._tables.ratings.get(player, self._server, self._game)
        row = row or RatingRow(player, self._server, self._game, *new, False, ResultId(0), result, *new[:3])
        self._tables.ratings.put(row := row._replace(since=min(row.since, result)))
        return row

    def _rated_in(self, result: ResultId) -> set[PlayerId]:
        return {each.player for each in self._tables.placings.where("result", result) if each.mu is not None}

    def _left_out(self) -> set[PlayerId]:
        return {row.player for row in self._tables.sanctions_of_kind(Kind.DISQUALIFIED, self._server)}

    def _replay(self) -> Replay | None:
        row = self._tables.notes.get(self._owner, Replay.kind)
        return decode_note(Replay, row.version, row.state) if row else None

    @property
    def _owner(self) -> str:
        return f"{self._server} {self._game}"


def recompute(batch: Batch, rows: Iterable[RatingRow], answers: Message | None = None) -> None:
    """Replay the games that these ratings were in. `answers` is a message whose outcome may wait for that."""
    for row in rows:
        Ratings(batch, row.server, row.game).replay_from(row.since, answers)


def join_ratings(batch: Batch, keep: PlayerId, absorb: PlayerId) -> list[RatingRow]:
    """Give one player the ratings of another. Returns those to `recompute` once the placings have moved too."""
    ratings, doubtful = batch.tables.ratings, []
    for theirs in ratings.group(absorb):
        if own := ratings.get(keep, theirs.server, theirs.game):
            longer = max(own, theirs, key=lambda row: row.base_games)
            doubtful.append(joined := longer._replace(player=keep, since=min(own.since, theirs.since), result=_UNKNOWN))
        ratings.put(joined if own else theirs._replace(player=keep))
    barred = {row.server for row in batch.tables.sanctions.group(keep) if row.kind == Kind.DISQUALIFIED}
    return [row for row in ratings.group(keep) if row in doubtful or row.server in barred]


def _with_skill(row: RatingRow, skill: Skill, result: ResultId) -> RatingRow:
    return row._replace(**skill._asdict(), settled=not skill.provisional, result=result)


def _next_slice(server: ServerId, game: str, worker: int, batch: Batch, _: None) -> None:
    ratings = Ratings(batch, server, game)
    if (replay := ratings._replay()) and replay.worker == worker:
        ratings._go_on(replay)
