"""`Records`, kept in the database."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from wordhall.api import Note, PlayerId, Room, Scoreboard, Streak
from wordhall.engine.bank import Bank
from wordhall.engine.batch import Batch
from wordhall.engine.codec import decode_note, encode, place_of
from wordhall.store.schema import AttemptRow, NoteRow, ResultRow, ScoreRow, StreakRow, SubscriptionRow

N = TypeVar("N", bound=Note)


class StoredRecords:
    def __init__(self, batch: Batch, room: Room) -> None:
        self._batch = batch
        self._tables = batch.tables
        self._room = room

    def load(self, kind: type[N], owner: PlayerId | str = "") -> N:
        row = self._tables.notes.get(place_of(owner), kind.kind)
        return decode_note(kind, row.version, row.state) if row else kind()

    def save(self, note: Note, owner: PlayerId | str = "") -> None:
        self._tables.notes.put(NoteRow(place_of(owner), note.kind, note.version, encode(note)))

    def result(self, game: str, players: Collection[PlayerId], winners: Collection[PlayerId]) -> None:
        self._tables.results.load(players)
        self._tables.players.load(players)
        for player in filter(self._tables.players.get, set(players)):
            played, won = self.record(game, player)
            self._tables.results.put(ResultRow(player, game, played + 1, won + (player in winners)))

    def record(self, game: str, player: PlayerId) -> tuple[int, int]:
        """Rounds played and won."""
        row = self._tables.results.get(player, game)
        return (row.played, row.won) if row else (0, 0)

    def add_points(self, board: Scoreboard, player: PlayerId, points: int) -> int:
        total = self.points(board, player) + points
        if self._tables.players.get(player):  # a game can outlast a player who asked to be forgotten
            self._tables.scores.put(ScoreRow(player, board.name, board.scope, total, board.expires_at))
        return total

    def points(self, board: Scoreboard, player: PlayerId) -> int:
        self._tables.scores.load([player])  # a win usually touches several of their boards
        row = self._tables.scores.get(player, board.name, board.scope)
        return row.points if row else 0

    def top(self, board: Scoreboard, limit: int) -> Sequence[tuple[PlayerId, int]]:
        return [(PlayerId(row.player), row.points) for row in self._tables.top_scores(board.name, board.scope, limit)]

    def rank(self, board: Scoreboard, points: int) -> int:
        return self._tables.scores_above(board.name, board.scope, points) + 1

    def has_attempted(self, game: str, player: PlayerId, day: int) -> bool:
        return self._tables.attempts.get(player, game, day) is not None

    def nothing_missed_since(self, day: int) -> bool:
        return self._batch.streaks.stands(self._room.connection, day)

    def attempt(self, game: str, player: PlayerId, day: int) -> bool:
        if self.has_attempted(game, player, day):
            return False
        self._tables.attempts.put(AttemptRow(player, game, day))
        streak = self.streak(game, player)
        self._tables.streaks.put(StreakRow(player, game, self._room.connection, day, streak.current, streak.best))
        return True

    def settle(self, game: str, player: PlayerId, *, won: bool) -> Streak:
        row = self._tables.streaks.get(player, game)
        if row is None:
            raise ValueError("there is no attempt to settle")
        length = row.length + 1 if won else 0
        self._tables.streaks.put(row._replace(length=length, best=max(row.best, length)))
        return Streak(length, max(row.best, length))

    def streak(self, game: str, player: PlayerId) -> Streak:
        row = self._tables.streaks.get(player, game)
        return Streak(self._batch.streaks.current(row), row.best) if row else Streak(0, 0)

    def top_streaks(self, game: str, limit: int, server: str | None = None) -> Sequence[tuple[PlayerId, Streak]]:
        streaks = self._batch.streaks
        return [
            (PlayerId(row.player), Streak(streaks.current(row), row.best)) for row in streaks.top(game, limit, server)
        ]

    def pay(self, player: PlayerId, amount: int, reason: str) -> str | None:
        return Bank(self._batch, self._room).pay_prize(player, amount, reason)

    def subscribe(self, topic: str, player: PlayerId) -> None:
        self._tables.subscriptions.put(SubscriptionRow(player, topic, self._room.server_key))

    def unsubscribe(self, topic: str, player: PlayerId) -> bool:
        subscribed = self._tables.subscriptions.get(player, topic) is not None
        self._tables.subscriptions.delete(player, topic)
        return subscribed

    def subscribers(self, topic: str) -> Sequence[PlayerId]:
        players = [PlayerId(row.player) for row in self._tables.subscribers(topic, self._room.server_key)]
        self._tables.players.load(players)
        return players
