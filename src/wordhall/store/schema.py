"""The tables. Each has a tuple type for its rows, with the same fields in the same order and the key first.

Times are seconds since 1970 and days are counted from then, in the zone that the operator chose.
"""

from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, Table, Text, text

from wordhall.ids import MatchId, PlayerId, ResultId, RoomId, ServerId
from wordhall.store.columns import key, reference, required

metadata = MetaData()


def _table(name: str, *parts: Column[object] | Index, small_rows: bool = True) -> Table:
    """SQLite keeps small rows best in the order of their key, without a row number of its own."""
    return Table(name, metadata, *parts, sqlite_with_rowid=not small_rows)


# Places and people


class ServerRow(NamedTuple):
    id: ServerId
    connection: str
    server: str
    """The platform's own id for it."""


servers = _table("servers", key("id", BigInteger), required("connection", Text), required("server", Text))


class RoomRow(NamedTuple):
    """After the two ids come the fields of a `Room`, so that one row gives a whole one."""

    id: RoomId
    server_id: ServerId
    connection: str
    server: str
    room: str
    name: str
    server_name: str
    parent: str = ""


rooms = _table(
    "rooms",
    key("id", BigInteger),
    reference("server_id", "servers"),
    required("connection", Text),
    required("server", Text),
    required("room", Text),
    required("name", Text),
    required("server_name", Text),
    required("parent", Text),
    Index("rooms_by_server", "server_id"),
)


class PlayerRow(NamedTuple):
    id: PlayerId
    name: str
    folded_name: str
    connection: str
    user_id: str
    """With `connection`, the account that they last used. Private posts go there."""
    logged_in: bool
    room: RoomId | None
    """Where they last played."""
    alias: str | None = None
    """The nick that they took in mid-game. Their boards keep the name that they had."""


players = _table(
    "players",
    key("id", BigInteger),
    required("name", Text),
    required("folded_name", Text),
    required("connection", Text),
    required("user_id", Text),
    required("logged_in", Boolean),
    reference("room", "rooms", nullable=True),
    Column("alias", Text),
    Index("players_by_name", "folded_name"),
)


class AccountRow(NamedTuple):
    user_id: str
    connection: str
    player: PlayerId | None
    stands_in_for: PlayerId | None
    """The player who took this nick in mid-game, and plays under it until their games are over."""


accounts = _table(
    "accounts",
    key("user_id", Text),
    key("connection", Text),
    reference("player", "players", nullable=True),
    reference("stands_in_for", "players", nullable=True),
    Index("accounts_by_player", "player"),
    Index("accounts_by_stand_in", "stands_in_for"),
)


class MemberRow(NamedTuple):
    """A player has used the bot in a server."""

    player: PlayerId
    server: ServerId


members = _table(
    "members",
    reference("player", "players", in_key=True),
    reference("server", "servers", in_key=True),
    Index("members_by_server", "server", "player"),
)


# Games in progress


class MatchRow(NamedTuple):
    """Exactly one of `held_by_room`, `held_by_player` and `last_in_room` is set."""

    id: MatchId
    room: RoomId
    """Where it is played."""
    held_by_room: RoomId | None
    held_by_player: PlayerId | None
    last_in_room: RoomId | None
    """It is over, and is kept for its screen until the room finishes another of its kind."""
    slot: str
    kind: str
    version: int
    state: str
    language: str
    connection: str
    wake_at: float | None
    stepped_at: float
    failures: int
    """How many times running it has failed to wake."""


matches = _table(
    "matches",
    key("id", BigInteger),
    reference("room", "rooms"),
    reference("held_by_room", "rooms", nullable=True),
    reference("held_by_player", "players", nullable=True),
    reference("last_in_room", "rooms", nullable=True),
    required("slot", Text),
    required("kind", Text),
    required("version", Integer),
    required("state", Text),
    required("language", Text),
    required("connection", Text),
    Column("wake_at", Double),
    required("stepped_at", Double),
    required("failures", Integer),
    Index("matches_by_room", "room"),
    Index("matches_by_room_slot", "held_by_room", "slot", unique=True),
    Index("matches_by_player_slot", "held_by_player", "slot", unique=True),
    Index("matches_last_by_kind", "last_in_room", "kind", unique=True),
    Index("matches_by_wake", "connection", "wake_at"),
    small_rows=False,
)


class SeatRow(NamedTuple):
    """A match's state names a player."""

    player: PlayerId
    match: MatchId


seats = _table(
    "seats",
    reference("player", "players", in_key=True),
    reference("match", "matches", in_key=True),
    Index("seats_by_match", "match"),
)


class PuzzleRow(NamedTuple):
    """A recorded match in progress has this puzzle, so the bot must not help to solve it elsewhere."""

    puzzle: str
    match: MatchId


puzzles = _table(
    "puzzles", key("puzzle", Text), reference("match", "matches", in_key=True), Index("puzzles_by_match", "match")
)


class NoteRow(NamedTuple):
    owner: str
    """Whatever the game chose, such as the key of a room."""
    kind: str
    version: int
    state: str


notes = _table(
    "notes",
    key("owner", Text),
    key("kind", Text),
    required("version", Integer),
    required("state", Text),
    small_rows=False,
)


class PlayerNoteRow(NamedTuple):
    player: PlayerId
    kind: str
    version: int
    state: str


player_notes = _table(
    "player_notes",
    reference("player", "players", in_key=True),
    key("kind", Text),
    required("version", Integer),
    required("state", Text),
    small_rows=False,
)


# What games leave behind


class ResultRow(NamedTuple):
    id: ResultId
    game: str
    mode: str
    room: RoomId
    language: str
    ended_at: float
    rated_in: ServerId | None = None
    """Its server, if it may count for ratings."""


results = _table(
    "results",
    key("id", BigInteger),
    required("game", Text),
    required("mode", Text),
    reference("room", "rooms"),
    required("language", Text),
    required("ended_at", Double),
    reference("rated_in", "servers", nullable=True),
    Index("results_rated", "rated_in", "game", "id", info={"where": text("rated_in IS NOT NULL")}),
)


class PlacingRow(NamedTuple):
    player: PlayerId
    result: ResultId
    place: int
    points: int
    won: bool
    mu: float | None = None
    sigma: float | None = None
    games: int | None = None
    """These three are the player's skill after the game, if it was rated."""


placings = _table(
    "placings",
    reference("player", "players", in_key=True),
    reference("result", "results", in_key=True),
    required("place", Integer),
    required("points", BigInteger),
    required("won", Boolean),
    Column("mu", Double),
    Column("sigma", Double),
    Column("games", Integer),
    Index("placings_by_result", "result"),
)


class RatingRow(NamedTuple):
    player: PlayerId
    server: ServerId
    game: str
    mu: float
    sigma: float
    games: int
    settled: bool
    result: ResultId
    """The latest game that moved it, or 0."""
    since: ResultId
    """The first game that could have."""
    base_mu: float
    base_sigma: float
    base_games: int
    """With the two before it, the skill that is left of the history which has been deleted."""


ratings = _table(
    "ratings",
    reference("player", "players", in_key=True),
    reference("server", "servers", in_key=True),
    key("game", Text),
    required("mu", Double),
    required("sigma", Double),
    required("games", Integer),
    required("settled", Boolean),
    required("result", BigInteger),
    required("since", BigInteger),
    required("base_mu", Double),
    required("base_sigma", Double),
    required("base_games", Integer),
    Index("ratings_by_skill", "server", "game", "settled", "mu", "player"),
)


class StatsRow(NamedTuple):
    """The counters of `stats`. They reach back further than the results do."""

    player: PlayerId
    game: str
    played: int
    won: int


stats = _table(
    "stats",
    reference("player", "players", in_key=True),
    key("game", Text),
    required("played", Integer),
    required("won", Integer),
)


class ScoreRow(NamedTuple):
    player: PlayerId
    board: str
    scope: str
    """With `board`, a game's own name for a scoreboard."""
    points: int
    expires_at: float | None = None


scores = _table(
    "scores",
    reference("player", "players", in_key=True),
    key("board", Text),
    key("scope", Text),
    required("points", BigInteger),
    Column("expires_at", Double),
    Index("scores_by_expiry", "expires_at"),
    Index("scores_by_points", "board", "scope", "points", "player"),
)


class TallyRow(NamedTuple):
    """How many players hold a number of points on a lasting board. A rank is a sum over these."""

    board: str
    scope: str
    points: int
    players: int


tallies = _table(
    "tallies", key("board", Text), key("scope", Text), key("points", BigInteger), required("players", Integer)
)


class StreakRow(NamedTuple):
    player: PlayerId
    game: str
    connection: str
    day: int
    """With `connection`, when and where the latest attempt began. It decides whether `length` still stands."""
    length: int
    best: int


streaks = _table(
    "streaks",
    reference("player", "players", in_key=True),
    key("game", Text),
    required("connection", Text),
    required("day", Integer),
    required("length", Integer),
    required("best", Integer),
    Index("streaks_by_length", "game", "connection", "day", "length", "best", "player"),
    Index("streaks_by_best", "game", "best", "player"),
)


class AttemptRow(NamedTuple):
    player: PlayerId
    game: str
    day: int


attempts = _table(
    "attempts",
    reference("player", "players", in_key=True),
    key("game", Text),
    key("day", Integer),
    Index("attempts_by_day", "day"),
)


class LedgerRow(NamedTuple):
    player: PlayerId
    reason: str
    server: ServerId
    amount: int
    at: float


ledger = _table(
    "ledger",
    reference("player", "players", in_key=True),
    key("reason", Text),
    reference("server", "servers"),
    required("amount", BigInteger),
    required("at", Double),
)


class SubscriptionRow(NamedTuple):
    player: PlayerId
    topic: str
    server: ServerId


subscriptions = _table(
    "subscriptions",
    reference("player", "players", in_key=True),
    key("topic", Text),
    reference("server", "servers"),
    Index("subscriptions_by_topic", "topic", "server"),
)


# Moderation


class SanctionRow(NamedTuple):
    player: PlayerId
    server: ServerId
    kind: str
    room: str
    """The platform's id of the one room that it is for, or empty for the whole server."""
    until: float | None


sanctions = _table(
    "sanctions",
    reference("player", "players", in_key=True),
    reference("server", "servers", in_key=True),
    key("kind", Text),
    key("room", Text),
    Column("until", Double),
    Index("sanctions_by_kind", "kind", "server"),
)


class FormerSelfRow(NamedTuple):
    """Whoever now has this account, on this host, was that player before a change of nick."""

    user_id: str
    connection: str
    player: PlayerId
    host: str
    """A keyed hash, or empty."""
    expires_at: float


former_selves = _table(
    "former_selves",
    key("user_id", Text),
    key("connection", Text),
    reference("player", "players", in_key=True),
    required("host", Text),
    required("expires_at", Double),
    Index("former_selves_by_player", "player"),
)


class PaidHostRow(NamedTuple):
    """Somebody who was not logged in has had a prize today."""

    host: str
    """A keyed hash of the host, the server and the day."""
    expires_at: float


paid_hosts = _table("paid_hosts", key("host", Text), required("expires_at", Double))


class PassRow(NamedTuple):
    """A link to a room's screen, or once it is opened, the screen."""

    key: str
    """A hash of its secret."""
    player: PlayerId
    room: RoomId
    user_id: str
    name: str
    logged_in: bool
    """With the two before it, the account on the room's connection that the screen plays as."""
    host: str
    """For an account that anybody could take, a keyed hash of the host of the one who had it."""
    opened: bool
    expires_at: float


passes = _table(
    "passes",
    key("key", Text),
    reference("player", "players"),
    reference("room", "rooms"),
    required("user_id", Text),
    required("name", Text),
    required("logged_in", Boolean),
    required("host", Text),
    required("opened", Boolean),
    required("expires_at", Double),
    Index("passes_by_player", "player"),
    Index("passes_by_user", "user_id"),
)


class AuditRow(NamedTuple):
    server: ServerId
    id: int
    room: RoomId
    at: float
    actor: str
    action: str
    """The command, as it would be typed."""


audit = _table(
    "audit",
    reference("server", "servers", in_key=True),
    key("id", BigInteger),
    reference("room", "rooms"),
    required("at", Double),
    required("actor", Text),
    required("action", Text),
)


# The bot's own bookkeeping

ENGINE = ""
REPLAYS = "replays"
COMMITS = "commits"
"""The owners of the memos that no connection owns. A running bot notices a restore by the loss of its commit count."""


class MemoRow(NamedTuple):
    owner: str
    key: str
    value: str
    expires_at: float | None


memos = _table(
    "memos",
    key("owner", Text),
    key("key", Text),
    required("value", Text),
    Column("expires_at", Double),
    Index("memos_by_expiry", "expires_at"),
    small_rows=False,
)


class UptimeRow(NamedTuple):
    connection: str
    day: int
    shards: str
    """Those of the connection that one process runs, or empty for all."""
    seen_at: float
    binding: bool
    """False if the day was cut short by a jump of the clock or a lost database. Missing it breaks no streak."""
    ranked: bool
    """Whether the connection's players are on the global leaderboards."""


uptime = _table(
    "uptime",
    key("connection", Text),
    key("day", Integer),
    key("shards", Text),
    required("seen_at", Double),
    required("binding", Boolean),
    required("ranked", Boolean),
)


class InboxRow(NamedTuple):
    """A message that has taken effect."""

    message: str
    connection: str
    at: float


inbox = _table(
    "inbox", key("message", Text), key("connection", Text), required("at", Double), Index("inbox_by_age", "at")
)


class OutboxRow(NamedTuple):
    id: int
    connection: str
    post: str
    at: float
    claimed: bool
    """Whether a process that runs its connection has it in hand."""


outbox = _table(
    "outbox",
    key("id", BigInteger),
    required("connection", Text),
    required("post", Text),
    required("at", Double),
    required("claimed", Boolean),
    small_rows=False,
)
