"""The databases that seeds run on, and their rows as plain SQL reads them."""

import json
import shutil
import sqlite3
from collections import namedtuple
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from tests.postgres import Postgres
from wordhall.store import schema, transfer
from wordhall.store.database import Database
from wordhall.store.location import parse_location
from wordhall.store.source import reading, sqlite_file

_MEMORY = Path("/dev/shm")

parsed = lru_cache(maxsize=4096)(json.loads)


class Stores(ExitStack):
    """Hands out empty databases. PostgreSQL is started when it is first wanted."""

    def __init__(self):
        super().__init__()
        self.folder = Path(self.enter_context(TemporaryDirectory(dir=_MEMORY if _MEMORY.is_dir() else None)))
        self.empty = self.folder / "empty.db"
        Database(str(self.empty)).close()
        self.row_types, self.queries, self.references = {}, {}, []
        with closing(sqlite3.connect(self.empty)) as sql:
            for (table,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                columns = [row[1] for row in sql.execute(f"PRAGMA table_info({table})")]
                self.row_types[table] = namedtuple(table, columns)
                self.queries[table] = f"""SELECT "{'", "'.join(columns)}" FROM {table} ORDER BY 1"""
                self.references += [(table, row[3], row[2]) for row in sql.execute(f"PRAGMA foreign_key_list({table})")]

    @cached_property
    def _postgres(self):
        server = self.enter_context(Postgres())
        Database(template := self.enter_context(server.fresh_database())).close()
        return server, template.rpartition("/")[2]

    @contextmanager
    def fresh(self, kind):
        if kind == "postgres":
            server, template = self._postgres
            with server.fresh_database(template) as url, psycopg.connect(url, autocommit=True) as sql:
                yield Store(self, url, sql)
        else:
            with TemporaryDirectory(dir=self.folder) as folder:
                path = str(shutil.copy(self.empty, folder))
                with closing(sqlite3.connect(path)) as sql:
                    yield Store(self, path, sql)


class Store:
    """One database, with a connection that the bot knows nothing of."""

    def __init__(self, stores, location, sql):
        self.location, self.references = location, stores.references
        self._stores, self._sql = stores, sql
        self._is_sqlite = isinstance(sql, sqlite3.Connection)
        self._backup = stores.folder / "backup.db"
        self._written = set(stores.queries)
        self.rows = Rows({}, set())

    def watch(self, database):
        """Have SQLite say which tables the bot writes to, so that the others need not be read again."""
        if self._is_sqlite:
            with database.transaction() as tables:
                sql = tables.connection.connection.driver_connection
                sql.create_function("written", 1, self._written.add)
                for table in self._stores.queries:
                    for verb in ("INSERT", "UPDATE", "DELETE"):
                        trigger = f"{verb}_{table} AFTER {verb} ON {table} BEGIN SELECT written('{table}'); END"
                        sql.execute(f"CREATE TEMP TRIGGER {trigger}")

    def read(self):
        stores, tables = self._stores, self.rows.tables
        if self._is_sqlite:
            found = {table: self._sql.execute(stores.queries[table]).fetchall() for table in self._written}
        else:
            cursor = self._sql.execute("; ".join(stores.queries.values()))
            found = {table: (cursor.fetchall(), cursor.nextset())[0] for table in stores.queries}
        self._written.clear()
        changed = {
            table: list(map(stores.row_types[table]._make, rows))
            for table, rows in found.items()
            if rows != tables.get(table)
        }
        self.rows = Rows(tables | changed, set(changed))
        return self.rows

    def back_up(self):
        shutil.copy(self._stores.empty, self._backup)
        with reading(parse_location(self.location)) as source, sqlite_file(self._backup).begin() as target:
            for table in schema.metadata.sorted_tables:
                source.copy(table, target)

    def restore(self):
        with reading(parse_location(str(self._backup))) as backup, closing(Database(self.location)) as database:
            transfer.restore(backup, database)
        self._written.update(self._stores.queries)


class Rows:
    """Every table after one commit. Each is an attribute."""

    def __init__(self, tables, changed):
        self.tables, self.changed = tables, changed
        vars(self).update(tables)

    def touch(self, *tables):
        return not self.changed.isdisjoint(tables)

    @cached_property
    def player_of(self):
        """By connection and user id."""
        return {(row.connection, row.user_id): row.player for row in self.accounts if row.player}

    def players_behind(self, connection, user_id):
        """An account's own player, and one who has it on loan."""
        rows = [row for row in self.accounts if row.user_id == user_id and row.connection == connection]
        return {player for row in rows for player in (row.player, row.stands_in_for) if player}

    @cached_property
    def room_of(self):
        return {row.id: row for row in self.rooms}

    @cached_property
    def live(self):
        """The matches in progress, with their states."""
        return [(row, parsed(row.state)) for row in self.matches if row.last_in_room is None]

    def settings(self, connection, server):
        owner = f"{connection} {server}"
        return next((parsed(row.state) for row in self.notes if row.kind == "settings" and row.owner == owner), {})
