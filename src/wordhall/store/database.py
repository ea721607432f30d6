"""Opening the database, and its transactions."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from wordhall.store.backend import Backend
from wordhall.store.errors import StoreError
from wordhall.store.location import name_of, parse_location
from wordhall.store.migrate import migrate
from wordhall.store.postgres import Postgres
from wordhall.store.sqlite import Sqlite
from wordhall.store.tables import Tables

if TYPE_CHECKING:
    from wordhall.store.notices import Notices


class Database:
    """Used by one thread at a time. Opening it brings its schema up to date."""

    def __init__(self, location: str) -> None:
        url = check_location(location)
        self.name = name_of(url)
        self.is_sqlite = url.drivername == "sqlite"
        self._backend: Backend = Sqlite(url) if self.is_sqlite else Postgres(url)
        try:
            with self._connected() as connection:
                self._backend.begin_migrating(connection)
                migrate(connection, self.name)
        except StoreError:
            self.close()
            raise

    @contextmanager
    def transaction(self, *, alone: bool = False) -> Iterator[Tables]:
        """Commits on leaving, unless something was raised. One that runs alone cannot lose a race."""
        with self._connected() as connection:
            self._backend.begin(connection, alone=alone)
            with closing(Tables(connection)) as tables:
                yield tables
                tables.flush()

    def claim(self, name: str, *, shared: bool = False) -> None:
        """Make sure that no other process runs something, for as long as this one lives."""
        with self._translated_errors():
            if not self._backend.claim(name, shared=shared):
                raise StoreError(f"{self.name}: another process is already running {name}; stop that one first")

    def notices(self) -> "Notices | None":
        """A way to reach the other processes, where the database has one."""
        return self._backend.notices() if isinstance(self._backend, Postgres) else None

    def close(self) -> None:
        self._backend.close()

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        with self._translated_errors(), self._backend.engine.begin() as connection:
            yield connection

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            if kind := self._backend.kind_of(error):
                raise kind(f"{self.name}: {str(error.orig).strip().splitlines()[0]}") from error
            raise


def check_location(location: str) -> URL:
    try:
        url = parse_location(location)
    except ValueError as error:
        raise StoreError(f"the database {error}") from None
    if url.drivername == "sqlite" and not (folder := Path(url.database or "").parent).is_dir():
        raise StoreError(f"{url.database}: the folder {folder} does not exist")
    return url
