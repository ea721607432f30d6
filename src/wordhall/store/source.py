"""Reading a whole database as it is, without creating or upgrading it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, Table, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from wordhall.store.errors import StoreError
from wordhall.store.formats import revision_of
from wordhall.store.location import name_of
from wordhall.store.postgres import Postgres
from wordhall.store.sqlite import check_whole

_BATCH = 5_000


class Unused(StoreError):
    """There is nothing to read yet."""


@contextmanager
def blaming(name: object) -> Iterator[None]:
    """With two databases open, an error has to say which of them failed."""
    try:
        yield
    except DBAPIError as error:
        raise StoreError(f"{name}: {' '.join(str(error.orig).split())}") from error
    except OSError as error:
        raise StoreError(f"{name}: {error.strerror or error}") from error


@dataclass(frozen=True)
class Source:
    """A connection on which the rows hold still."""

    connection: Connection
    name: str
    revision: str

    @property
    def is_sqlite(self) -> bool:
        return self.connection.dialect.name == "sqlite"

    def batches(self, table: Table) -> Iterator[list[dict[str, Any]]]:
        with blaming(self.name), self.connection.execute(table.select().execution_options(yield_per=_BATCH)) as rows:
            for batch in rows.mappings().partitions():
                yield [dict(row) for row in batch]

    def copy(self, table: Table, target: Connection) -> int:
        """Fill an empty table, and return the number of rows, which is checked on both sides."""
        for batch in self.batches(table):
            target.execute(table.insert(), batch)
        with blaming(self.name):
            expected = count_rows(self.connection, table)
        if (found := count_rows(target, table)) != expected:
            raise StoreError(f"{self.name}: {table.name} has {expected:,} rows but its copy {found:,}; nothing is kept")
        return found


def count_rows(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def sqlite_file(path: Path) -> Engine:
    """For a file that exists. Unlike `Database`, it leaves the journal mode alone, so a backup stays one file."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    return create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(uri, uri=True), poolclass=NullPool, hide_parameters=True
    )


@contextmanager
def reading(url: URL) -> Iterator[Source]:
    """One moment of a database in any format up to today's. It blocks nobody."""
    name = name_of(url)
    if url.get_backend_name() == "sqlite":
        with blaming(name):
            if not Path(name).exists():
                raise Unused(f"{name}: no such file")
        engine, begin = sqlite_file(Path(name)), "BEGIN"
    else:
        engine, begin = Postgres(url).engine, "SET TRANSACTION READ ONLY"
    with ExitStack() as stack:
        stack.callback(engine.dispose)
        with blaming(name):
            connection = stack.enter_context(engine.connect())
            connection.exec_driver_sql(begin)
            revision = revision_of(connection, name)
            if connection.dialect.name == "sqlite":
                check_whole(connection, Path(name))
        if revision is None:
            raise Unused(f"{name}: this database is empty; Wordhall has never used it")
        yield Source(connection, name, revision)
