"""`Records`, kept in the database."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, TypeVar

from wordhall.api import Note, Part, Period, Placing, PlayerId, Scoreboard, Streak, phrase
from wordhall.engine.bank import Bank
from wordhall.engine.boards import board_of, places_of
from wordhall.engine.codec import decode_note, encode
from wordhall.engine.places import server_id, store_room
from wordhall.engine.results import store_result
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.ids import ServerId
from wordhall.store.ids import id_of
from wordhall.store.schema import (
    AttemptRow,
    NoteRow,
    PlayerNoteRow,
    ScoreRow,
    StreakRow,
    SubscriptionRow,
)

if TYPE_CHECKING:
    from wordhall.engine.turn import GameTurn

N = TypeVar("N", bound=Note)

_FURTHEST_STEP_BACK = 7
"""Days. An attempt that lies further ahead was made under a wrong clock, and must not keep a streak alive."""


class StoredRecords:
    """A game can outlast a player who asked to be forgotten, so nothing is written for one who is gone."""

    def __init__(self, turn: GameTurn) -> None:
        self._turn = turn
        self._batch = turn.batch
        self._tables = turn.batch.tables
        self._room = turn.room

    def load(self, kind: type[N], owner: PlayerId | str = "") -> N:
        notes = self._tables.notes if isinstance(owner, str) else self._tables.player_notes
        row = notes.get(owner, kind.kind)
        return decode_note(kind, row.version, row.state) if row else kind()

    def save(self, note: Note, owner: PlayerId | str = "") -> None:
        if isinstance(owner, str):
            self._tables.notes.put(NoteRow(owner, note.kind, note.version, encode(note)))
        elif self._exists(owner):
            self._tables.player_notes.put(PlayerNoteRow(owner, note.kind, note.version, encode(note)))

    def result(
        self,
        game: str,
        players: Collection[PlayerId],
        winners: Collection[PlayerId],
        *,
        points: Mapping[PlayerId, int] | None = None,
        places: Mapping[PlayerId, int] | None = None,
        mode: str = "",
        in_stats: bool = True,
        day: int | None = None,
    ) -> Part:
        self._tables.players.load(players)
        scored = {player: int(player in winners) if points is None else points.get(player, 0) for player in players}
        standings = {player: (player in winners, score) for player, score in scored.items()}
        places = places or places_of(dict(sorted(standings.items(), key=itemgetter(1), reverse=True)))
        placings = [Placing(p, places[p], score, p in winners) for p, score in scored.items() if self._exists(p)]
        placings.sort(key=lambda placing: placing.place)
        day = self._batch.today if day is None else day
        return store_result(self._turn, game, mode, placings, day, in_stats=in_stats) if placings else None

    def leaderboard(
        self, game: str, period: Period = "all", *, day: int | None = None, in_room: bool = False, _wins: bool = False
    ) -> Scoreboard:
        day = self._batch.today if day is None else day
        return board_of(self._turn.calendar, self._room, game, period, day, in_room=in_room, wins=_wins)

    def record(self, game: str, player: PlayerId) -> tuple[int, int]:
        """Rounds played and won."""
        row = self._tables.stats.get(player, game)
        return (row.played, row.won) if row else (0, 0)

    def add_points(self, board: Scoreboard, player: PlayerId, points: int) -> int:
        total = self.points(board, player) + points
        if self._exists(player):
            self._tables.scores.put(ScoreRow(player, board.name, board.scope, total, board.expires_at))
        return total

    def points(self, board: Scoreboard, player: PlayerId) -> int:
        self._tables.scores.load([player])  # a win usually touches several of their boards
        row = self._tables.scores.get(player, board.name, board.scope)
        return row.points if row else 0

    def top(self, board: Scoreboard, limit: int) -> Sequence[tuple[PlayerId, int]]:
        left_out = self._disqualified(everywhere=False)
        rows = self._tables.top_scores(board.name, board.scope, limit + len(left_out))
        return [(row.player, row.points) for row in rows if row.player not in left_out][:limit]

    def rank(self, board: Scoreboard, points: int) -> int:
        left_out = self._disqualified(everywhere=False)
        self._tables.scores.load(left_out)
        ahead = self._tables.scores_above(board.name, board.scope, points)
        return ahead - sum(self.points(board, player) > points for player in left_out) + 1

    def _disqualified(self, *, everywhere: bool) -> set[PlayerId]:
        sanctions = Sanctions(self._tables, self._batch.now)
        rows = (
            sanctions.listed(Kind.OFF_GLOBAL_BOARDS, None)
            if everywhere
            else sanctions.listed(Kind.DISQUALIFIED, self._room)
        )
        return {row.player for row in rows}

    def _daily(self, game: str, language: str = "") -> str:
        """What a game's attempts and streaks are stored under. English keeps the name that it had alone."""
        language = language or self._turn.language.code
        return game if language == "en" else f"{game} {language}"

    def has_attempted(self, game: str, player: PlayerId, day: int, language: str = "") -> bool:
        selves = player, *self._former_selves(player)
        return any(self._tables.attempts.get(each, self._daily(game, language), day) for each in selves)

    def _former_selves(self, player: PlayerId) -> Sequence[PlayerId]:
        access = self._turn.speaker.access
        return access.former_selves if access and access.former_selves and player == self._turn.viewer else []

    def nothing_missed_since(self, day: int) -> bool:
        return self._batch.streaks.stands(self._room.connection, day)

    def attempt(self, game: str, player: PlayerId, day: int) -> bool:
        if self.has_attempted(game, player, day) or not self._exists(player):
            return False
        streak, daily = self.streak(game, player), self._daily(game)
        self._tables.attempts.put(AttemptRow(player, daily, day))
        # A clock that has stepped back over midnight must not make the streak older than it is.
        last = self._tables.streaks.get(player, daily)
        latest = last.day if last and day < last.day <= day + _FURTHEST_STEP_BACK else day
        self._tables.streaks.put(StreakRow(player, daily, self._room.connection, latest, streak.current, streak.best))
        return True

    def settle(self, game: str, player: PlayerId, *, won: bool) -> Streak:
        row = self._tables.streaks.get(player, self._daily(game))
        if row is None:
            raise ValueError("there is no attempt to settle")
        length = row.length + 1 if won else 0
        self._tables.streaks.put(row._replace(length=length, best=max(row.best, length)))
        return Streak(length, max(row.best, length))

    def streak(self, game: str, player: PlayerId, language: str = "") -> Streak:
        row = self._tables.streaks.get(player, self._daily(game, language))
        return Streak(self._batch.streaks.current(row), row.best) if row else Streak(0, 0)

    def top_streaks(self, game: str, limit: int, server: str | None = None) -> Sequence[tuple[PlayerId, Streak]]:
        streaks = self._batch.streaks
        # Games name a server by `Room.server_key`.
        among = None if server is None else ServerId(id_of(*server.split(" ", 1)))
        left_out = self._disqualified(everywhere=server is None)
        best = streaks.top(self._daily(game), limit + len(left_out), among)
        rows = [row for row in best if row.player not in left_out]
        return [(row.player, Streak(streaks.current(row), row.best)) for row in rows[:limit]]

    def pay(self, player: PlayerId, amount: int, reason: str) -> str | None:
        turn, bank = self._turn, Bank(self._batch, self._room)
        if not (self._exists(player) and bank.owes_prize(player, reason, self._former_selves(player))):
            return None
        if turn.message and player == turn.viewer and not bank.claim_host(player, turn.message.host):
            why = phrase(
                "Somebody at your address has had today's prize here, and you aren't logged in, "
                "so this win pays nothing."
            )
            if not turn.can_tell(player):
                why = phrase("Somebody behind your relay has had today's prize here, so this win pays nothing.")
            if turn.private:
                turn.tell(player, why)
            else:
                turn.reply(turn.you, why)
            return None
        return bank.pay_prize(player, amount, reason)

    def subscribe(self, topic: str, player: PlayerId) -> None:
        if self._exists(player):
            store_room(self._tables, self._room)
            self._tables.subscriptions.put(SubscriptionRow(player, topic, server_id(self._room)))

    def is_subscribed(self, topic: str, player: PlayerId) -> bool:
        return self._tables.subscriptions.get(player, topic) is not None

    def unsubscribe(self, topic: str, player: PlayerId) -> bool:
        subscribed = self.is_subscribed(topic, player)
        self._tables.subscriptions.delete(player, topic)
        return subscribed

    def subscribers(self, topic: str) -> Sequence[PlayerId]:
        players = [row.player for row in self._tables.subscribers(topic, server_id(self._room))]
        self._tables.players.load(players)
        return players

    def _exists(self, player: PlayerId) -> bool:
        return self._tables.players.get(player) is not None
