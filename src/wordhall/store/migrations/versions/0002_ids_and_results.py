"""Gives servers, rooms and matches ids of their own, adds foreign keys, and tables for results and moderation.

Format 0001 packed ids into strings, so each of its tables is set aside, made anew and filled again. Rows of a player
who no longer exists, which a race between two processes could leave behind, are dropped.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_REBUILT = "accounts attempts inbox ledger matches members memos notes players results scores streaks subscriptions"
_OF_A_PLAYER = "player IN (SELECT id FROM players)"

Row = tuple[Any, ...]


def upgrade() -> None:
    for name in _REBUILT.split():
        op.execute(f"CREATE TABLE old_{name} AS SELECT * FROM {name}")
        op.drop_table(name)
    _create_tables()
    _Mover().move_all()
    for name in _REBUILT.split():
        op.drop_table(f"old_{name}")
    if op.get_bind().dialect.name == "postgresql":
        # PostgreSQL would not let a later migration alter a table whose foreign keys are still to be checked.
        op.execute("SET CONSTRAINTS ALL IMMEDIATE")
        op.execute("SET CONSTRAINTS ALL DEFERRED")


def _key(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _reference(name: str, table: str, *, in_key: bool = False, nullable: bool = False) -> sa.Column[Any]:
    target = sa.ForeignKey(f"{table}.id", deferrable=True, initially="DEFERRED")
    return sa.Column(name, sa.BigInteger, target, primary_key=in_key, autoincrement=False, nullable=nullable)


def _create(name: str, *columns: sa.Column[Any], rowid: bool = False, **indexes: str) -> None:
    op.create_table(name, *columns, sqlite_with_rowid=rowid)
    for index, indexed in indexes.items():
        op.create_index(f"{name}_{index}", name, indexed.split())


def _create_tables() -> None:
    def player() -> sa.Column[Any]:
        return _reference("player", "players", in_key=True)

    def note() -> list[sa.Column[Any]]:
        return [_key("kind", sa.Text), *_required(sa.Integer, "version"), *_required(sa.Text, "state")]

    _create("servers", _key("id", sa.BigInteger), *_required(sa.Text, "connection", "server"))
    _create(
        "rooms",
        _key("id", sa.BigInteger),
        _reference("server_id", "servers"),
        *_required(sa.Text, "connection", "server", "room", "name", "server_name", "parent"),
        by_server="server_id",
    )
    _create(
        "players",
        _key("id", sa.BigInteger),
        *_required(sa.Text, "name", "folded_name", "connection", "user_id"),
        *_required(sa.Boolean, "logged_in"),
        _reference("room", "rooms", nullable=True),
        sa.Column("alias", sa.Text),
        by_name="folded_name",
    )
    _create(
        "accounts",
        _key("user_id", sa.Text),
        _key("connection", sa.Text),
        _reference("player", "players", nullable=True),
        _reference("stands_in_for", "players", nullable=True),
        by_player="player",
        by_stand_in="stands_in_for",
    )
    _create("members", player(), _reference("server", "servers", in_key=True), by_server="server player")
    _create(
        "matches",
        _key("id", sa.BigInteger),
        _reference("room", "rooms"),
        _reference("held_by_room", "rooms", nullable=True),
        _reference("held_by_player", "players", nullable=True),
        _reference("last_in_room", "rooms", nullable=True),
        *_required(sa.Text, "slot", "kind"),
        *_required(sa.Integer, "version"),
        *_required(sa.Text, "state", "language", "connection"),
        sa.Column("wake_at", sa.Double),
        *_required(sa.Double, "stepped_at"),
        *_required(sa.Integer, "failures"),
        rowid=True,
        by_room="room",
        by_wake="connection wake_at",
    )
    op.create_index("matches_by_room_slot", "matches", ["held_by_room", "slot"], unique=True)
    op.create_index("matches_by_player_slot", "matches", ["held_by_player", "slot"], unique=True)
    op.create_index("matches_last_by_kind", "matches", ["last_in_room", "kind"], unique=True)
    _create("seats", player(), _reference("match", "matches", in_key=True), by_match="match")
    _create("puzzles", _key("puzzle", sa.Text), _reference("match", "matches", in_key=True), by_match="match")
    _create(
        "sanctions",
        player(),
        _reference("server", "servers", in_key=True),
        _key("kind", sa.Text),
        _key("room", sa.Text),
        sa.Column("until", sa.Double),
        by_kind="kind server",
    )
    _create(
        "former_selves",
        _key("user_id", sa.Text),
        _key("connection", sa.Text),
        player(),
        *_required(sa.Text, "host"),
        *_required(sa.Double, "expires_at"),
        by_player="player",
    )
    _create(
        "passes",
        _key("key", sa.Text),
        _reference("player", "players"),
        _reference("room", "rooms"),
        *_required(sa.Text, "user_id", "name"),
        *_required(sa.Boolean, "logged_in"),
        *_required(sa.Text, "host"),
        *_required(sa.Boolean, "opened"),
        *_required(sa.Double, "expires_at"),
        by_player="player",
        by_user="user_id",
    )
    _create("paid_hosts", _key("host", sa.Text), *_required(sa.Double, "expires_at"))
    _create(
        "audit",
        _reference("server", "servers", in_key=True),
        _key("id", sa.BigInteger),
        _reference("room", "rooms"),
        *_required(sa.Double, "at"),
        *_required(sa.Text, "actor", "action"),
    )
    _create("notes", _key("owner", sa.Text), *note(), rowid=True)
    _create("player_notes", player(), *note(), rowid=True)
    _create(
        "results",
        _key("id", sa.BigInteger),
        *_required(sa.Text, "game", "mode"),
        _reference("room", "rooms"),
        *_required(sa.Text, "language"),
        *_required(sa.Double, "ended_at"),
        _reference("rated_in", "servers", nullable=True),
    )
    rated = sa.text("rated_in IS NOT NULL")
    op.create_index("results_rated", "results", ["rated_in", "game", "id"], sqlite_where=rated, postgresql_where=rated)
    _create(
        "placings",
        player(),
        _reference("result", "results", in_key=True),
        *_required(sa.Integer, "place"),
        *_required(sa.BigInteger, "points"),
        *_required(sa.Boolean, "won"),
        *(sa.Column(name, sa.Double) for name in ("mu", "sigma")),
        sa.Column("games", sa.Integer),
        by_result="result",
    )
    _create(
        "ratings",
        player(),
        _reference("server", "servers", in_key=True),
        _key("game", sa.Text),
        *_required(sa.Double, "mu", "sigma"),
        *_required(sa.Integer, "games"),
        *_required(sa.Boolean, "settled"),
        *_required(sa.BigInteger, "result", "since"),
        *_required(sa.Double, "base_mu", "base_sigma"),
        *_required(sa.Integer, "base_games"),
        by_skill="server game settled mu player",
    )
    _create("stats", player(), _key("game", sa.Text), *_required(sa.Integer, "played", "won"))
    _create(
        "scores",
        player(),
        _key("board", sa.Text),
        _key("scope", sa.Text),
        *_required(sa.BigInteger, "points"),
        sa.Column("expires_at", sa.Double),
        by_expiry="expires_at",
        by_points="board scope points player",
    )
    _create(
        "streaks",
        player(),
        _key("game", sa.Text),
        *_required(sa.Text, "connection"),
        *_required(sa.Integer, "day", "length", "best"),
        by_length="game connection day length best player",
        by_best="game best player",
    )
    _create("attempts", player(), _key("game", sa.Text), _key("day", sa.Integer), by_day="day")
    _create(
        "ledger",
        player(),
        _key("reason", sa.Text),
        _reference("server", "servers"),
        *_required(sa.BigInteger, "amount"),
        *_required(sa.Double, "at"),
    )
    _create("subscriptions", player(), _key("topic", sa.Text), _reference("server", "servers"), by_topic="topic server")
    _create(
        "memos",
        _key("owner", sa.Text),
        _key("key", sa.Text),
        *_required(sa.Text, "value"),
        sa.Column("expires_at", sa.Double),
        rowid=True,
        by_expiry="expires_at",
    )
    _create("inbox", _key("message", sa.Text), _key("connection", sa.Text), *_required(sa.Double, "at"), by_age="at")


def _id_of(*names: str) -> int:
    """A copy of `wordhall.store.ids.id_of`, since a migration must not change when that code does."""
    return int.from_bytes(blake2b("\0".join(names).encode(errors="replace"), digest_size=8).digest()) >> 1


def _player_in(place: str) -> int | None:
    """Format 0001 wrote `player 123` for what a player holds."""
    found = re.fullmatch(r"player ([0-9]{1,19})", place)
    return int(found[1]) if found else None


class _Mover:
    def __init__(self) -> None:
        self._connection = op.get_bind()
        self._servers: dict[int, Row] = {}
        self._rooms: dict[int, Row] = {}
        self._players: set[int] = set()
        self._matches: dict[tuple[str, str], int] = {}
        self._seats: list[Row] = []

    def move_all(self) -> None:
        self._move("players", "id, name, folded_name, connection, user_id, logged_in, room", "players", self._player)
        self._move("accounts", "key, player, stands_in_for", "accounts", self._account)
        columns = "place, slot, kind, version, state, connection, room, wake_at, stepped_at, failures"
        self._move("matches", columns, "matches", self._match)
        self._move("notes", "owner, kind, version, state", "notes", self._note)
        self._move("notes", "owner, kind, version, state", "player_notes", self._player_note)
        self._move("members", "player, server", "members", self._in_server(1))
        self._move("ledger", "player, reason, server, amount, at", "ledger", self._in_server(2))
        self._move("subscriptions", "player, topic, server", "subscriptions", self._in_server(2))
        self._move("memos", "key, value, expires_at", "memos", self._memo)
        self._move("inbox", "key, at", "inbox", lambda key, at: (*key.split(" ", 1)[::-1], at))
        for old, new in ("results", "stats"), ("scores",) * 2, ("streaks",) * 2, ("attempts",) * 2:
            op.execute(f"INSERT INTO {new} SELECT * FROM old_{old} WHERE {_OF_A_PLAYER}")
        self._insert("servers", self._servers.values())
        self._insert("rooms", self._rooms.values())
        self._insert("seats", self._seats)
        self._readdress_receipts()
        self._give_nicks_back()
        self._sum_up_boards()
        op.execute("DELETE FROM tallies")
        op.execute(
            "INSERT INTO tallies SELECT board, scope, points, count(*) FROM scores WHERE expires_at IS NULL "
            "GROUP BY board, scope, points"
        )

    def _move(self, old: str, columns: str, new: str, convert: Callable[..., Row | None]) -> None:
        for batch in self._batches(f"SELECT {columns} FROM old_{old}"):
            self._insert(new, filter(None, (convert(*row) for row in batch)))

    def _batches(self, query: str) -> Iterator[Iterable[Any]]:
        with self._connection.execute(sa.text(query).execution_options(yield_per=5000)) as rows:
            yield from rows.partitions(5000)

    def _insert(self, table: str, rows: Iterable[Row]) -> None:
        if values := list(rows):
            blank = "?" if self._connection.dialect.paramstyle == "qmark" else "%s"
            blanks = ", ".join([blank] * len(values[0]))
            self._connection.exec_driver_sql(f"INSERT INTO {table} VALUES ({blanks})", values)

    def _server(self, connection: str, server: str) -> int:
        number = _id_of(connection, server)
        self._servers[number] = (number, connection, server)
        return number

    def _room(self, stored: str) -> int:
        room = json.loads(stored)
        ids = room["connection"], room["server"], room["id"]
        number = _id_of(*ids)
        self._rooms[number] = (number, self._server(*ids[:2]), *ids, room["name"], room["server_name"], "")
        return number

    def _player(self, player: int, *rest: Any) -> Row:
        *names, logged_in, room = rest
        self._players.add(player)
        return player, *names, bool(logged_in), self._room(room) if room else None, None

    def _account(self, key: str, *players: int | None) -> Row | None:
        connection, _, user = key.partition(" ")
        known = [player if player in self._players else None for player in players]
        return (user, connection, *known) if any(known) else None

    def _match(self, place: str, slot: str, kind: str, version: int, state: str, *rest: Any) -> Row | None:
        connection, stored_room, *timing = rest
        holder = _player_in(place)
        if holder is not None and holder not in self._players:
            return None
        number = self._matches[place, slot] = len(self._matches) + 1
        # The games' classes are not at hand here. A seat too many is harmless, since the match has the last word.
        named = {int(digits) for digits in re.findall("[0-9]+", state) if len(digits) < 20} & self._players
        self._seats += [(player, number) for player in named]
        room = self._room(stored_room)
        if kind == "botgle.season":
            slot = kind = "wordhall.season"
            old = json.loads(state)
            month = datetime.fromtimestamp(old["began_at"], UTC).strftime("%Y-%m")
            state = json.dumps({"wake_at": old["wake_at"], "month": month, "games": ["botgle"]})
        holders = (room, None) if holder is None else (None, holder)
        return number, room, *holders, None, slot, kind, version, state, "en", connection, *timing

    def _note(self, owner: str, *rest: Any) -> Row | None:
        return (owner, *rest) if _player_in(owner) is None else None

    def _player_note(self, owner: str, *rest: Any) -> Row | None:
        return (player, *rest) if (player := _player_in(owner)) in self._players else None

    def _in_server(self, place: int) -> Callable[..., Row | None]:
        def convert(*row: Any) -> Row | None:
            connection, _, server = row[place].partition(" ")
            if row[0] not in self._players:
                return None
            return *row[:place], self._server(connection, server), *row[place + 1 :]

        return convert

    def _memo(self, key: str, *rest: Any) -> Row:
        first, _, own_key = key.partition(" ")
        if first in ("link", "forgotten", "greeted"):
            return "", key, *rest
        return "commits" if first == "commit" else first, own_key, *rest

    def _sum_up_boards(self) -> None:
        """Scramble had boards only for rooms, and Botgle only for months. A server's boards start from their sums."""
        query = "SELECT DISTINCT board, scope FROM scores WHERE board LIKE 'scramble%' OR board LIKE 'botgle points %'"
        months: dict[str, set[str]] = {}
        last_up = self._connection.scalar(sa.text("SELECT max(seen_at) FROM uptime")) or 0
        last_month = datetime.fromtimestamp(last_up, UTC).strftime("scramble %Y-%m")
        for board, scope in self._connection.execute(sa.text(query)).all():
            found = re.fullmatch(r"(scramble|botgle points)( [0-9]{4}-W?[0-9]{2})?", board)
            # Scramble's earlier months have lost rows to expiry, so they might name the wrong champion.
            if found is None or (re.fullmatch("scramble [-0-9]+", board) and board < last_month):
                continue
            server, label = " ".join(scope.split(" ")[:2]), found[2] or ""
            total = "botgle points" if found[1] != "scramble" else f"scramble leaderboard{label}"
            if label and "W" not in label:
                months.setdefault(server, set()).add(label.strip())
            expires_at = "expires_at" if "W" in label else "NULL"
            self._connection.execute(
                sa.text(
                    f"INSERT INTO scores SELECT player, :total, :server, points, {expires_at} "
                    "FROM scores WHERE board = :board AND scope = :scope "
                    "ON CONFLICT (player, board, scope) DO UPDATE SET points = scores.points + excluded.points"
                ),
                {"total": total, "server": server, "board": board, "scope": scope},
            )
        notes = (
            (server, "wordhall.seasons", 1, json.dumps({"months": sorted(each)})) for server, each in months.items()
        )
        self._insert("notes", notes)

    def _give_nicks_back(self) -> None:
        """A player who changed nick in mid-game was left with the new one, so a board could show that name twice."""
        misnamed = sa.text(
            "SELECT id, name, min(own.user_id) FROM players JOIN accounts own ON own.player = id GROUP BY id, name "
            "HAVING count(*) = 1 AND min(own.user_id) LIKE 'nick:%' AND min(own.user_id) <> min(players.user_id)"
        )
        update = sa.text("UPDATE players SET name = :name, folded_name = :name, alias = :alias WHERE id = :id")
        for player, alias, account in self._connection.execute(misnamed).all():
            self._connection.execute(update, {"id": player, "name": account.removeprefix("nick:"), "alias": alias})

    def _readdress_receipts(self) -> None:
        """An unsent post named its match by place and slot. Now it gives the slot and the id."""
        update = sa.text("UPDATE outbox SET post = :post WHERE id = :id")
        for number, stored in self._connection.execute(sa.text("SELECT id, post FROM outbox")).all():
            try:
                post = json.loads(stored)
            except ValueError:
                continue  # the engine drops it, and says so
            if receipt := post.get("receipt"):
                match = self._matches.get(tuple(receipt))
                post["receipt"] = [receipt[1], str(match)] if match else None
                self._connection.execute(update, {"id": number, "post": json.dumps(post)})
