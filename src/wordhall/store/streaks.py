"""Which streaks still stand, and their rankings.

Nothing is rewritten at midnight. A streak stands if its latest attempt was made today, or on the last earlier day
on which its connection could be reached. So downtime breaks none, and a lapsed one reads as zero by itself.
"""

from functools import cached_property
from typing import Any

from sqlalchemy import Select, bindparam, case, exists, func, select, tuple_

from wordhall.ids import PlayerId, ServerId
from wordhall.store import schema
from wordhall.store.schema import StreakRow
from wordhall.store.tables import Tables

LONGEST_ABSENCE = 14
"""After this many days on which only other connections were up, a connection counts as retired, not down."""

_SMALL_SERVER = 8000
_streak = schema.streaks.c
_uptime = schema.uptime.c
_MEMBERS = select(schema.members.c.player).filter_by(server=bindparam("server"))
_MEMBER_TOO_MANY = _MEMBERS.offset(_SMALL_SERVER).limit(1)
_LATEST_DAYS = select(_uptime.connection, func.max(_uptime.day)).group_by(_uptime.connection)
_UNRANKED = select(_uptime.connection).where(tuple_(_uptime.connection, _uptime.day).in_(_LATEST_DAYS), ~_uptime.ranked)
_BEFORE_TODAY = _uptime.day < bindparam("today")
_LAST_BINDING_DAYS = _LATEST_DAYS.where(_BEFORE_TODAY, _uptime.binding)
_RETIRED_BEFORE = (
    select(_uptime.day).distinct().where(_BEFORE_TODAY).order_by(_uptime.day.desc()).offset(LONGEST_ABSENCE).limit(1)
)


class Streaks:
    def __init__(self, tables: Tables, today: int) -> None:
        self._tables = tables
        self.today = today

    def current(self, row: StreakRow) -> int:
        return row.length if self.stands(row.connection, row.day) else 0

    def stands(self, connection: str, day: int) -> bool:
        return day >= self._oldest_standing_day(connection)

    def top(self, game: str, limit: int, server: ServerId | None) -> list[StreakRow]:
        """By current streak, then best. Each query walks an index for `limit` rows, however many players there are."""
        if server is not None and self._is_small(server):
            return self._top_of_members(game, limit, server)
        among = self._among(game, server).limit(limit)
        by_length = among.order_by(_streak.length.desc(), _streak.best.desc(), _streak.player.desc())
        found = {
            row
            for connection, day in self._standing_days()
            if server or connection not in self._unranked
            for row in self._tables.streaks.select(by_length.filter_by(connection=connection, day=day))
            if row.length
        }
        if len(found) < limit:
            found.update(self._tables.streaks.select(among.order_by(_streak.best.desc(), _streak.player.desc())))
        return sorted(found, key=lambda row: (-self.current(row), -row.best, row.player))[:limit]

    def at_least(self, least: int, server: ServerId, connection: str) -> list[tuple[int, PlayerId, str]]:
        """Members' standing streaks at any game, each as its length, its player and an account of theirs."""
        for table in (self._tables.members, self._tables.streaks, self._tables.accounts):
            table.flush()
        account = schema.accounts.c
        query = (
            select(_streak.length, _streak.player, account.user_id, _streak.connection, _streak.day)
            .join_from(schema.streaks, schema.accounts, account.player == _streak.player)
            .where(_streak.player.in_(_MEMBERS), _streak.length >= least, account.connection == connection)
        )
        rows = self._tables.connection.execute(query, {"server": server})
        return [(length, player, user) for length, player, user, played_on, day in rows if self.stands(played_on, day)]

    def _is_small(self, server: ServerId) -> bool:
        self._tables.members.flush()
        return self._tables.connection.scalar(_MEMBER_TOO_MANY, {"server": server}) is None

    def _top_of_members(self, game: str, limit: int, server: ServerId) -> list[StreakRow]:
        """A few members are quicker to look up one by one than to find along the index of everybody."""
        oldest = case(
            *((_streak.connection == name, self._oldest_standing_day(name)) for name in ["", *self._last_days]),
            else_=self._retired_before,
        )
        current = case((_streak.day >= oldest, _streak.length), else_=0)
        # The concatenation keeps SQLite off the indexes that begin with the game.
        query = schema.streaks.select().where(_streak.player.in_(_MEMBERS), _streak.game + "" == game, _streak.best > 0)
        return self._tables.streaks.select(
            query.order_by(current.desc(), _streak.best.desc(), _streak.player).limit(limit), {"server": server}
        )

    def _among(self, game: str, server: ServerId | None) -> Select[Any]:
        query = schema.streaks.select().where(_streak.game == game, _streak.best > 0)
        if server is None:
            return query.where(_streak.connection.not_in(self._unranked))
        member = schema.members.c
        return query.where(exists().where(member.player == _streak.player, member.server == server))

    def _standing_days(self) -> list[tuple[str, int]]:
        self._tables.uptime.flush()
        days = select(_uptime.connection, _uptime.day).distinct().where(_uptime.day >= self._retired_before)
        return [
            (name, day) for name, day in self._tables.connection.execute(days) if day >= self._oldest_standing_day(name)
        ]

    def _oldest_standing_day(self, connection: str) -> int:
        return max(self._last_days.get(connection, 0), self._retired_before)

    @cached_property
    def _unranked(self) -> list[str]:
        """Going by each connection's latest day."""
        self._tables.uptime.flush()
        return list(self._tables.connection.scalars(_UNRANKED))

    @cached_property
    def _last_days(self) -> dict[str, int]:
        self._tables.uptime.flush()
        return dict(self._tables.connection.execute(_LAST_BINDING_DAYS, {"today": self.today}).all())

    @cached_property
    def _retired_before(self) -> int:
        self._tables.uptime.flush()
        return self._tables.connection.scalar(_RETIRED_BEFORE, {"today": self.today}) or 0
