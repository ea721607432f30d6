"""SQLite: one writer at a time, and every commit on the disk."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import StaticPool

from wordhall.store.errors import StoreError

BUSY_SECONDS = 2.0
_CACHE_KIB = 16_000
"""The most that is kept. The default would not hold the matches of a busy bot."""


class Sqlite:
    def __init__(self, url: URL) -> None:
        self._file = None if url.database in (None, "", ":memory:") else Path(str(url.database)).resolve()
        if self._file and not self._file.exists():
            with suppress(OSError):  # SQLite will say why
                self._file.touch(0o600)  # it will hold tokens
        self._claims: list[sqlite3.Connection] = []
        arguments = {"check_same_thread": False, "timeout": BUSY_SECONDS}
        self.engine = create_engine(url, poolclass=StaticPool, connect_args=arguments, hide_parameters=True)
        event.listen(self.engine, "connect", _configure)

    def begin(self, connection: Connection, *, alone: bool) -> None:
        # A deferred transaction that has already read cannot wait for the write lock: it fails at once.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def begin_migrating(self, connection: Connection) -> None:
        self.begin(connection, alone=True)
        if self._file:
            check_whole(connection, self._file)

    def kind_of(self, error: DBAPIError) -> type[StoreError] | None:
        return StoreError if type(error.orig) in (sqlite3.OperationalError, sqlite3.DatabaseError) else None

    def claim(self, name: str, *, shared: bool) -> bool:
        """An open transaction on an empty database beside this one is a lock that works on every system."""
        if self._file is None:
            return True
        try:
            (folder := Path(f"{self._file}-locks")).mkdir(exist_ok=True)
            lock = sqlite3.connect(folder / quote(name), timeout=0, isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"{self._file}: cannot make a lock file beside it ({error})") from None
        self._claims.append(lock)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError:
            return False
        return True

    def close(self) -> None:
        self.engine.dispose()
        for lock in self._claims:
            lock.close()


def check_whole(connection: Connection, file: Path) -> None:
    """SQLite reads a last page that was cut short as if zeros followed, and its integrity check may pass.

    A database with a log beside it is left alone, since the log mends it.
    """
    log = Path(f"{file}-wal")
    has_log = log.exists() and log.stat().st_size > 0
    if not has_log and file.stat().st_size % connection.exec_driver_sql("PRAGMA page_size").scalar_one():
        raise StoreError(f"{file}: this file is damaged (it ends in the middle of a page); was it copied whole?")


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
