"""Ratings, for each player, server and game.

A rating follows from the history alone: each placing holds its player's skill after that game. When the history
changes, as it does with `disqualify`, `link` and `forgetme`, the games from the first one concerned are replayed.
"""

from __future__ import annotations

import asyncio
import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordhall.api import Message, PlayerId
from wordhall.engine.batch import Batch, SlowJob
from wordhall.engine.sanctions import Kind
from wordhall.engine.skill import Skill, after_game
from wordhall.ids import ResultId, ServerId
from wordhall.store import rated
from wordhall.store.schema import REPLAYS, MemoRow, PlacingRow, RatingRow

SLICE = 100
"""About how many placings one step replays, so that no room waits for a long history."""
_UNKNOWN = ResultId(2**62)
"""As a rating's latest result, it is later than any game, so the rating is taken for stale."""


class Change(NamedTuple):
    player: PlayerId
    before: Skill
    after: Skill


class _Replay(NamedTuple):
    """It is kept as a memo, so that it outlasts a restart."""

    queued: int
    """Replays take turns in this order. It changes at every write, so two processes cannot both commit one."""
    server: ServerId
    game: str
    start: int
    """The id of the result to go on from."""


def skill_of(row: RatingRow | PlacingRow) -> Skill:
    return Skill(row.mu or 0, row.sigma or 0, row.games or 0)


class Ratings:
    """Those of one game in one server."""

    def __init__(self, batch: Batch, server: ServerId, game: str) -> None:
        self._batch, self._tables = batch, batch.tables
        self._server, self._game = server, game
        self._key = f"{server} {game}"

    def rate(self, result: ResultId, placings: Sequence[PlacingRow]) -> list[Change]:
        """Take in a game that has just ended. During a replay it has to wait its turn, and nothing is returned."""
        self._tables.ratings.load(placing.player for placing in placings)
        rows = [self._row(placing.player, result) for placing in placings]
        if self.is_being_replayed():
            self.queue_replay(result)
        elif any(row.result > result for row in rows):  # another process has rated a later game first
            self.queue_replay(result)
            run_replays(self._batch)
        else:
            return self._apply(result, placings, self._left_out())
        return []

    def top(self, limit: int) -> list[RatingRow]:
        """Settled ratings come before provisional ones."""
        left_out = self._left_out()
        rows = rated.best(self._tables, self._server, self._game, limit + len(left_out))
        return [row for row in rows if row.player not in left_out][:limit]

    def is_being_replayed(self) -> bool:
        return self._tables.memos.get(REPLAYS, self._key) is not None

    def queue_replay(self, start: int) -> None:
        if earlier := self._tables.memos.get(REPLAYS, self._key):
            start = min(start, _replay_in(earlier).start)
        replay = _Replay(self._batch.ids.next(), self._server, self._game, start)
        self._tables.memos.put(MemoRow(REPLAYS, self._key, json.dumps(replay), None))

    def replay_slice(self, start: int) -> None:
        tables, left_out, done = self._tables, self._left_out(), 0
        tables.memos.delete(REPLAYS, self._key)
        for result in rated.results_from(tables, self._server, self._game, start, SLICE + 1):
            if done >= SLICE:
                self.queue_replay(result)
                return
            placings = tables.placings.where("result", result)
            tables.ratings.load(placing.player for placing in placings)
            self._apply(result, placings, left_out)
            done += len(placings) or 1

    def _apply(self, result: ResultId, placings: Sequence[PlacingRow], left_out: set[PlayerId]) -> list[Change]:
        rows = {placing.player: self._before(placing.player, result) for placing in placings}
        # Players who tie are put in a fixed order, so that a replay adds up the same numbers in the same order.
        counted = sorted(
            (each.place, skill_of(rows[each.player]), each.player) for each in placings if each.player not in left_out
        )
        skills: dict[PlayerId, Skill] = {}
        if len({place for place, _, _ in counted}) > 1:
            places, before, players = zip(*counted, strict=True)
            skills = dict(zip(players, after_game(before, places), strict=True))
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
        row = row or RatingRow(player, self._server, self._game, *new, False, ResultId(0), result, *new)
        self._tables.ratings.put(row := row._replace(since=min(row.since, result)))
        return row

    def _left_out(self) -> set[PlayerId]:
        return {row.player for row in self._tables.sanctions_of_kind(Kind.DISQUALIFIED, self._server)}


def recompute(batch: Batch, rows: Iterable[RatingRow], answers: Message | None = None) -> None:
    """Replay the games that these ratings were in. `answers` is a message whose outcome may wait for that."""
    if stale := list(rows):
        for row in stale:
            Ratings(batch, row.server, row.game).queue_replay(row.since)
        run_replays(batch, answers)


def run_replays(batch: Batch, answers: Message | None = None) -> None:
    """Work through the replays that are queued, a slice in each transaction."""

    def take_slice(later: Batch, _: None) -> None:
        if replay := min(map(_replay_in, later.tables.memos.group(REPLAYS)), default=None):
            Ratings(later, replay.server, replay.game).replay_slice(replay.start)
            run_replays(later)

    if batch.tables.memos.group(REPLAYS):
        batch.slow_jobs.append(SlowJob(lambda _: asyncio.sleep(0), take_slice, answers))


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


def _replay_in(memo: MemoRow) -> _Replay:
    return _Replay(*json.loads(memo.value))
