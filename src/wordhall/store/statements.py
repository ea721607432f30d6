"""Reading and writing a table's rows by key, in the driver's own SQL.

Every move runs these, and SQLAlchemy's work on a statement takes longer than the database's.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

from sqlalchemy import Boolean, Connection, Dialect, SelectBase, Table
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler


class Driver:
    """Runs statements on the driver's own cursor, in the connection's transaction, with SQLAlchemy's errors."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._failure: type[Exception] = connection.dialect.loaded_dbapi.Error
        self._cursor: Any = None

    def read(self, statement: str, values: Sequence[Any] | Mapping[str, Any]) -> Sequence[Sequence[Any]]:
        try:
            rows: Sequence[Sequence[Any]] = self._open_cursor().execute(statement, values).fetchall()
        except self._failure as error:
            raise self._translated(statement, error) from error
        return rows

    def query(self, query: SelectBase, parameters: dict[str, Any]) -> Sequence[Sequence[Any]]:
        """For a query that is made once and run in most batches. Its values come as the driver gives them."""
        compiled = _compiled(query, self.connection.dialect)
        if not compiled.post_compile_params:  # it has no list to spell out, which takes longer than the query
            values = compiled.construct_params(parameters)
            return self.read(
                compiled.string, [values[name] for name in compiled.positiontup] if compiled.positiontup else values
            )
        ready = compiled.construct_expanded_state(parameters)
        return self.read(ready.statement, ready.positional_parameters if compiled.positional else ready.parameters)

    def write(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        try:
            self._open_cursor().executemany(statement, rows)
        except self._failure as error:
            raise self._translated(statement, error) from error

    def _open_cursor(self) -> Any:
        if self._cursor is None:
            self._cursor = self.connection.connection.cursor()
        return self._cursor

    def _translated(self, statement: str, error: Exception) -> Exception:
        dialect = self.connection.dialect
        if dialect.is_disconnect(error, self.connection.connection, None):  # type: ignore[arg-type]
            self.connection.invalidate(error)
        return DBAPIError.instance(statement, None, error, self._failure, dialect=dialect)


@lru_cache(maxsize=32)
def _compiled(query: SelectBase, dialect: Dialect) -> SQLCompiler:
    return query.compile(dialect=dialect)


class Statements:
    def __init__(self, table: Table, dialect: Dialect) -> None:
        self.key_length = len(table.primary_key)
        self._blank = "?" if dialect.paramstyle == "qmark" else "%s"
        self._flags = [place for place, column in enumerate(table.columns) if isinstance(column.type, Boolean)]
        quote = dialect.identifier_preparer.quote
        name, columns = quote(table.name), [quote(column.name) for column in table.columns]
        self._name, self._columns = name, columns
        self._by_key = " AND ".join(self._equal(columns[: self.key_length]))
        self._select = f"SELECT {', '.join(columns)} FROM {name} WHERE"
        self._updates: dict[tuple[bool, ...], str] = {}
        self.select_one = f"{self._select} {self._by_key}"
        self.select_some = f"{self._select} {columns[0]} = {self._blank} LIMIT {self._blank}"
        self.count = f"SELECT count(*) FROM {name} WHERE {columns[0]} = {self._blank}"
        self.insert = f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({self._blanks(len(columns))})"
        self.delete = f"DELETE FROM {name} WHERE {self._by_key}"

    def select_any_of(self, column: int, count: int) -> str:
        return f"{self._select} {self._columns[column]} IN ({self._blanks(count)})"

    def update(self, changed: tuple[bool, ...]) -> str:
        """Takes the changed columns, and then the key."""
        if changed not in self._updates:
            settings = ", ".join(self._equal(compress(self._columns, changed)))
            self._updates[changed] = f"UPDATE {self._name} SET {settings} WHERE {self._by_key}"
        return self._updates[changed]

    def typed(self, rows: Sequence[Sequence[Any]]) -> Sequence[Sequence[Any]]:
        """SQLite gives a flag as 0 or 1."""
        if not self._flags:
            return rows
        lists = list(map(list, rows))
        for row in lists:
            for place in self._flags:
                row[place] = bool(row[place])
        return lists

    def _equal(self, columns: Iterable[str]) -> list[str]:
        return [f"{column} = {self._blank}" for column in columns]

    def _blanks(self, count: int) -> str:
        return ", ".join([self._blank] * count)


statements_for = lru_cache(maxsize=64)(Statements)
