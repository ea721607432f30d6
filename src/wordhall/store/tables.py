"""Every table, for the length of one transaction."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, Table, bindparam, func, select

from wordhall.store import schema
from wordhall.store.rows import Journal, R, Rows
from wordhall.store.schema import AccountRow, MatchRow, MemoRow, OutboxRow, PlayerRow, ScoreRow, SubscriptionRow

_match = schema.matches.c
_ON_CONNECTION = _match.connection == bindparam("connection")
_DUE = schema.matches.select().where(_ON_CONNECTION, _match.wake_at <= bindparam("until"))
_NEXT_WAKE = select(func.min(_match.wake_at)).where(_ON_CONNECTION, _match.wake_at > bindparam("after"))
_post = schema.outbox.c
_UNSENT = schema.outbox.select().where(_post.connection.in_(bindparam("connections"))).order_by(_post.id)
_UNCLAIMED = _UNSENT.filter_by(claimed=False)
_score = schema.scores.c
_TOP_SCORES = (
    schema.scores.select()
    .where(_score.board == bindparam("board"), _score.scope == bindparam("scope"), _score.points > 0)
    .order_by(_score.points.desc(), _score.player.desc())
    .limit(bindparam("limit"))
)


def _retally(tallies: Rows[schema.TallyRow], old: ScoreRow | None, new: ScoreRow | None) -> None:
    """Tallies follow what is written, so they stay out of the journal: an undone score is written again."""
    for score, change in ((old, -1), (new, 1)):
        if score and score.expires_at is None:
            key = score.board, score.scope, score.points
            players = change + (tally.players if (tally := tallies.get(*key)) else 0)
            tallies.set_unjournalled(key, schema.TallyRow(*key, players) if players else None)


class Tables:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._journal: Journal = []
        self._all: list[Rows[Any]] = []
        self.players = self._open(schema.players, schema.PlayerRow)
        self.accounts = self._open(schema.accounts, schema.AccountRow)
        self.members = self._open(schema.members, schema.MemberRow)
        self.matches = self._open(schema.matches, schema.MatchRow)
        self.notes = self._open(schema.notes, schema.NoteRow)
        self.memos = self._open(schema.memos, schema.MemoRow)
        self.scores = self._open(schema.scores, schema.ScoreRow)
        self.tallies = self._open(schema.tallies, schema.TallyRow)
        self.scores.on_write = partial(_retally, self.tallies)
        self.results = self._open(schema.results, schema.ResultRow)
        self.streaks = self._open(schema.streaks, schema.StreakRow)
        self.attempts = self._open(schema.attempts, schema.AttemptRow)
        self.ledger = self._open(schema.ledger, schema.LedgerRow)
        self.subscriptions = self._open(schema.subscriptions, schema.SubscriptionRow)
        self.uptime = self._open(schema.uptime, schema.UptimeRow)
        self.inbox = self._open(schema.inbox, schema.InboxRow)
        self.outbox = self._open(schema.outbox, schema.OutboxRow)

    @property
    def by_player(self) -> Sequence[Rows[Any]]:
        """The tables whose key starts with a player."""
        return (
            self.players,
            self.members,
            self.scores,
            self.results,
            self.streaks,
            self.attempts,
            self.ledger,
            self.subscriptions,
        )

    def _open(self, table: Table, row_type: type[R]) -> Rows[R]:
        rows = Rows(self.connection, self._journal, table, row_type)
        self._all.append(rows)
        return rows

    def mark(self) -> int:
        """A point that `undo` can go back to."""
        return len(self._journal)

    def undo(self, mark: int) -> None:
        while len(self._journal) > mark:
            rows, key, old = self._journal.pop()
            rows.set_unjournalled(key, old)

    def flush(self) -> None:
        for rows in self._all:
            rows.flush()

    def close(self) -> None:
        """The journal and the tables refer to each other. Left to the cycle collector, they would pause the engine."""
        self._journal.clear()

    def matches_on(self, connection: str) -> list[MatchRow]:
        return self.matches.select(schema.matches.select().where(_ON_CONNECTION), {"connection": connection})

    def matches_due(self, connection: str, until: float) -> list[MatchRow]:
        return self.matches.select(_DUE, {"connection": connection, "until": until})

    def next_wake(self, connection: str, after: float) -> float | None:
        self.matches.flush()
        moment: float | None = self.connection.scalar(_NEXT_WAKE, {"connection": connection, "after": after})
        return moment

    def last_seen(self, connection: str, shards: str, now: float) -> float:
        """What was seen under a clock that ran ahead is passed over."""
        rows = self.uptime.group(connection)
        return max((row.seen_at for row in rows if row.shards == shards and row.seen_at <= now), default=0)

    def accounts_of(self, player: int) -> list[AccountRow]:
        return self.accounts.select(schema.accounts.select().filter_by(player=player).order_by("key"))

    def memos_about(self, connection: str, user: str) -> list[MemoRow]:
        memo = schema.memos.c
        theirs = memo.key.endswith(f" {user}", autoescape=True) | (memo.value == user)
        return self.memos.select(
            schema.memos.select().where(memo.key.startswith(f"{connection} ", autoescape=True), theirs)
        )

    def players_named(self, folded_name: str) -> list[PlayerRow]:
        return self.players.select(schema.players.select().where(schema.players.c.folded_name == folded_name))

    def top_scores(self, board: str, scope: str, limit: int) -> list[ScoreRow]:
        rows = self.scores.select(_TOP_SCORES, {"board": board, "scope": scope, "limit": limit})
        return sorted(rows, key=lambda row: (-row.points, row.player))

    def scores_above(self, board: str, scope: str, points: int) -> int:
        self.scores.flush()
        self.tallies.flush()
        tally = schema.tallies.c
        query = select(func.sum(tally.players)).where(tally.board == board, tally.scope == scope, tally.points > points)
        return int(self.connection.scalar(query) or 0)

    def matches_of_kind(self, kind: str) -> list[MatchRow]:
        return self.matches.select(schema.matches.select().filter_by(kind=kind))

    def subscribers(self, topic: str, server: str) -> list[SubscriptionRow]:
        query = schema.subscriptions.select().filter_by(topic=topic, server=server)
        return self.subscriptions.select(query.order_by("player"))

    def unsent_posts(self, connections: Collection[str], *, unclaimed_only: bool = False) -> list[OutboxRow]:
        return self.outbox.select(_UNCLAIMED if unclaimed_only else _UNSENT, {"connections": list(connections)})

    def forget_posts(self, ids: Sequence[int]) -> None:
        self.outbox.delete_unread((post_id,) for post_id in ids)
