"""Every table, for the length of one transaction."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, Table, bindparam, func, select, union_all

from wordhall.ids import PlayerId, RoomId, ServerId
from wordhall.store import schema
from wordhall.store.rows import Journal, R, Rows
from wordhall.store.schema import (
    AccountRow,
    MatchRow,
    MemoRow,
    OutboxRow,
    PlacingRow,
    PlayerRow,
    ScoreRow,
    SubscriptionRow,
)
from wordhall.store.statements import Driver

_match = schema.matches.c
_ON_CONNECTION = _match.connection == bindparam("connection")
_IN_PROGRESS = schema.matches.select().filter_by(last_in_room=None).order_by(_match.id)
_DUE = select(_match.id).where(_ON_CONNECTION, _match.wake_at <= bindparam("until"))
_NEXT_WAKE = select(func.min(_match.wake_at)).where(_ON_CONNECTION, _match.wake_at > bindparam("after"))
_account = schema.accounts.c
_HELD_BY_PLAYERS = union_all(
    *(
        select(_account.user_id, _match.id)
        .join_from(schema.matches, schema.accounts, player == _match.held_by_player)
        .where(_match.room.in_(bindparam("rooms")), _match.kind.in_(bindparam("kinds")))
        for player in (_account.player, _account.stands_in_for)
    )
)
_SANCTIONS = schema.sanctions.select().filter_by(kind=bindparam("kind"))
_SANCTIONS_IN_SERVER = _SANCTIONS.filter_by(server=bindparam("server"))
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


def _note_sanction(touched: set[PlayerId], old: schema.SanctionRow | None, new: schema.SanctionRow | None) -> None:
    touched.update(row.player for row in (old, new) if row)


def _note_link(touched: set[PlayerId], old: AccountRow | None, new: AccountRow | None) -> None:
    if old and new and new.player and old.player != new.player:
        touched.add(new.player)


def _note_pass(touched: set[tuple[RoomId, str]], old: schema.PassRow | None, new: schema.PassRow | None) -> None:
    if old and old.opened:
        touched.add((old.room, old.user_id))


class Tables:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._driver = Driver(connection)
        self._journal: Journal = []
        self._all: list[Rows[Any]] = []
        self.servers = self._open(schema.servers, schema.ServerRow)
        self.rooms = self._open(schema.rooms, schema.RoomRow, "server_id")
        self.players = self._open(schema.players, schema.PlayerRow)
        self.accounts = self._open(schema.accounts, schema.AccountRow, "player", "stands_in_for")
        self.members = self._open(schema.members, schema.MemberRow)
        self.matches = self._open(schema.matches, MatchRow, "room", "held_by_room", "held_by_player", "last_in_room")
        self.seats = self._open(schema.seats, schema.SeatRow, "match")
        self.puzzles = self._open(schema.puzzles, schema.PuzzleRow, "match")
        self.sanctions = self._open(schema.sanctions, schema.SanctionRow)
        self.former_selves = self._open(schema.former_selves, schema.FormerSelfRow, "player")
        self.paid_hosts = self._open(schema.paid_hosts, schema.PaidHostRow)
        self.passes = self._open(schema.passes, schema.PassRow, "player", "user_id")
        self.audit = self._open(schema.audit, schema.AuditRow)
        self.notes = self._open(schema.notes, schema.NoteRow)
        self.player_notes = self._open(schema.player_notes, schema.PlayerNoteRow)
        self.memos = self._open(schema.memos, schema.MemoRow)
        self.scores = self._open(schema.scores, schema.ScoreRow)
        self.tallies = self._open(schema.tallies, schema.TallyRow)
        self.scores.on_write = partial(_retally, self.tallies)
        self.results = self._open(schema.results, schema.ResultRow)
        self.placings = self._open(schema.placings, schema.PlacingRow, "result")
        self.ratings = self._open(schema.ratings, schema.RatingRow)
        self.stats = self._open(schema.stats, schema.StatsRow)
        self.streaks = self._open(schema.streaks, schema.StreakRow)
        self.attempts = self._open(schema.attempts, schema.AttemptRow)
        self.ledger = self._open(schema.ledger, schema.LedgerRow)
        self.subscriptions = self._open(schema.subscriptions, schema.SubscriptionRow)
        self.uptime = self._open(schema.uptime, schema.UptimeRow)
        self.inbox = self._open(schema.inbox, schema.InboxRow)
        self.outbox = self._open(schema.outbox, schema.OutboxRow)
        self.touched: set[PlayerId] = set()
        """Whose sanctions or accounts have changed, as far as they are written."""
        self.touched_passes: set[tuple[RoomId, str]] = set()
        """The room and user of each screen that has changed or ended."""
        self.sanctions.on_write = partial(_note_sanction, self.touched)
        self.accounts.on_write = partial(_note_link, self.touched)
        self.passes.on_write = partial(_note_pass, self.touched_passes)

    @property
    def by_player(self) -> Sequence[Rows[Any]]:
        """The tables whose key starts with a player."""
        return (
            self.players,
            self.members,
            self.scores,
            self.seats,
            self.sanctions,
            self.player_notes,
            self.placings,
            self.ratings,
            self.stats,
            self.streaks,
            self.attempts,
            self.ledger,
            self.subscriptions,
        )

    def _open(self, table: Table, row_type: type[R], *lookups: str) -> Rows[R]:
        rows = Rows(self._driver, self._journal, table, row_type, lookups)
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
        return self.matches.select(_IN_PROGRESS.where(_ON_CONNECTION), {"connection": connection})

    def matches_due(self, connection: str, until: float) -> list[MatchRow]:
        self.matches.flush()
        due = [match for (match,) in self._driver.query(_DUE, {"connection": connection, "until": until})]
        self.matches.load(due)
        return list(filter(None, map(self.matches.get, due)))

    def next_wake(self, connection: str, after: float) -> float | None:
        self.matches.flush()
        moment: float | None = self._driver.query(_NEXT_WAKE, {"connection": connection, "after": after})[0][0]
        return moment

    def last_seen(self, connection: str, shards: str, now: float) -> float:
        """What was seen under a clock that ran ahead is passed over."""
        rows = self.uptime.group(connection)
        return max((row.seen_at for row in rows if row.shards == shards and row.seen_at <= now), default=0)

    def held_by_players_in(self, rooms: Collection[RoomId], kinds: Collection[str]) -> list[tuple[str, MatchRow]]:
        """Players' own matches in some rooms, each once for every user id under which its holder can play."""
        self.matches.flush()
        self.accounts.flush()
        found = self._driver.query(_HELD_BY_PLAYERS, {"rooms": [*rooms], "kinds": [*kinds]})
        self.matches.load(match for _, match in found)
        return [(user, row) for user, match in found if (row := self.matches.get(match))]

    def latest_placings(self, player: PlayerId, limit: int) -> list[PlacingRow]:
        theirs = schema.placings.select().filter_by(player=player)
        latest = self.placings.select(theirs.order_by(schema.placings.c.result.desc()).limit(limit))
        self.results.load(placing.result for placing in latest)
        return latest

    def erase_placings(self, placings: Sequence[PlacingRow]) -> None:
        """A result goes with the last of its placings."""
        results = [placing.result for placing in placings]
        self.results.load(results)
        self.placings.load_where("result", results)
        self.placings.delete_all(placings)
        for result in results:
            if not self.placings.where("result", result):
                self.results.delete(result)

    def accounts_of(self, player: PlayerId) -> list[AccountRow]:
        return sorted(self.accounts.where("player", player))

    def memos_about(self, connection: str, user: str) -> list[MemoRow]:
        memo = schema.memos.c
        theirs = memo.key.endswith(f" {user}", autoescape=True) | (memo.value == user)
        return self.memos.select(schema.memos.select().where(memo.owner == connection, theirs))

    def memos_starting(self, owner: str, prefix: str, now: float, limit: int) -> list[MemoRow]:
        memo = schema.memos.c
        in_force = memo.expires_at.is_(None) | (memo.expires_at > now)
        query = schema.memos.select().where(memo.owner == owner, memo.key.startswith(prefix, autoescape=True), in_force)
        return self.memos.select(query.order_by(memo.key).limit(limit))

    def sanctions_of_kind(self, kind: str, server: ServerId | None) -> list[schema.SanctionRow]:
        if server is None:
            return self.sanctions.select(_SANCTIONS, {"kind": kind})
        return self.sanctions.select_often(_SANCTIONS_IN_SERVER, {"kind": kind, "server": server})

    def latest_actions(self, server: ServerId, limit: int) -> list[schema.AuditRow]:
        return self.audit.select(
            schema.audit.select().filter_by(server=server).order_by(schema.audit.c.id.desc()).limit(limit)
        )

    def players_named(self, folded_name: str) -> list[PlayerRow]:
        return self.players.select(schema.players.select().where(schema.players.c.folded_name == folded_name))

    def top_scores(self, board: str, scope: str, limit: int) -> list[ScoreRow]:
        rows = self.scores.select_often(_TOP_SCORES, {"board": board, "scope": scope, "limit": limit})
        return sorted(rows, key=lambda row: (-row.points, row.player))

    def scores_above(self, board: str, scope: str, points: int) -> int:
        self.scores.flush()
        self.tallies.flush()
        tally = schema.tallies.c
        query = select(func.sum(tally.players)).where(tally.board == board, tally.scope == scope, tally.points > points)
        return int(self.connection.scalar(query) or 0)

    def matches_of_kind(self, kind: str) -> list[MatchRow]:
        return self.matches.select(_IN_PROGRESS.filter_by(kind=kind))

    def subscribers(self, topic: str, server: ServerId) -> list[SubscriptionRow]:
        query = schema.subscriptions.select().filter_by(topic=topic, server=server)
        return self.subscriptions.select(query.order_by("player"))

    def unsent_posts(self, connections: Collection[str], *, unclaimed_only: bool = False) -> list[OutboxRow]:
        query = _UNCLAIMED if unclaimed_only else _UNSENT
        return self.outbox.select_often(query, {"connections": list(connections)})

    def forget_posts(self, ids: Sequence[int]) -> None:
        self.outbox.delete_unread((post_id,) for post_id in ids)
