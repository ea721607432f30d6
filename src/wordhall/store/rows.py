"""One table's rows during one transaction: read in bulk, changed in memory, written in bulk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import compress
from operator import itemgetter, ne
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import Select, Table

from wordhall.store.statements import Driver, statements_for

R = TypeVar("R", bound=NamedTuple)
Key = tuple[Any, ...]
Journal = list[tuple["Rows[Any]", Key, Any]]
"""What each change replaced, so that the changes of one event can be undone."""

_MOST_PARAMETERS = 5_000


class _Lookup:
    """Finds rows by a column that is not the first. A key is never removed: its row is checked when it is read."""

    def __init__(self, place: int) -> None:
        self.place = place
        self.keys: dict[Any, dict[Key, None]] = defaultdict(dict)
        self.loaded: set[Any] = set()


@cache
def _shape_of(row_type: Any, lookups: tuple[str, ...]) -> tuple[Any, list[int], Callable[[Any], Any]]:
    """Every batch opens every table, so this is worked out once: a quick `_make`, and where the lookups stand."""
    places = [row_type._fields.index(column) for column in lookups]
    return partial(tuple.__new__, row_type), places, itemgetter(0, *places)


class Rows(Generic[R]):
    """A group is all the rows that share the first column of the key, such as a player's scores."""

    def __init__(
        self, driver: Driver, journal: Journal, table: Table, row_type: type[R], lookups: tuple[str, ...] = ()
    ) -> None:
        self._driver = driver
        self._journal = journal
        self._make_row: Callable[[Sequence[Any]], R]
        self._make_row, places, self._looked_up = _shape_of(row_type, lookups)
        self._sql = statements_for(table, driver.connection.dialect)
        self._key_length = self._sql.key_length
        self._groups: dict[Any, dict[Key, R | None]] = defaultdict(dict)
        self._whole_groups: set[Any] = set()
        self._lookups = dict(zip(lookups, map(_Lookup, places), strict=True)) if lookups else {}
        self._unwritten: dict[Key, R | None] = {}
        """For each changed row, what the database holds."""
        self.on_write: Callable[[R | None, R | None], None] | None = None

    def load(self, groups: Iterable[Any]) -> None:
        """Read whole groups ahead of need, in as few queries as possible."""
        self._load(0, groups, self._whole_groups)

    def load_where(self, column: str, values: Iterable[Any]) -> None:
        """The same, for `where`."""
        lookup = self._lookups[column]
        self._load(lookup.place, values, lookup.loaded)

    def group(self, first: Any) -> list[R]:
        if first not in self._whole_groups:
            self.load([first])
        known = self._groups.get(first)
        return list(filter(None, known.values())) if known else []

    def part_of_group(self, first: Any, most: int) -> list[R]:
        """Any rows of a group that may be too large to read whole."""
        self.flush()
        return self._read(self._sql.select_some, (first, most))

    def count_of_group(self, first: Any) -> int:
        self.flush()
        return int(self._driver.read(self._sql.count, (first,))[0][0])

    def where(self, column: str, value: Any) -> list[R]:
        """The rows with a value in one of the columns that were named as lookups."""
        lookup = self._lookups[column]
        if value not in lookup.loaded:
            self.load_where(column, [value])
        groups, place, keys = self._groups, lookup.place, lookup.keys.get(value)
        if not keys:
            return []
        return [row for key in keys if (row := groups[key[0]][key]) and row[place] == value]

    def get(self, *key: Any) -> R | None:
        known = self._groups.get(key[0])
        if known and key in known:
            return known[key]
        if key[0] in self._whole_groups:
            return None
        self._read(self._sql.select_one, key)
        return self._groups[key[0]].setdefault(key, None)

    def select(self, query: Select[Any], parameters: dict[str, Any] | None = None) -> list[R]:
        """Run a query for whole rows of this table. It sees the changes made so far."""
        self.flush()
        return self._remember(self._driver.connection.execute(query, parameters).all())

    def select_often(self, query: Select[Any], parameters: dict[str, Any]) -> list[R]:
        """The same but quicker, for a query that is made once and kept."""
        self.flush()
        return self._remember(self._sql.typed(self._driver.query(query, parameters)))

    def put(self, row: R) -> None:
        key = row[: self._key_length]
        self._change(key, self.get(*key), row)

    def add(self, row: R) -> None:
        """Like `put`, without looking first. If the key turns out to be taken, the transaction fails."""
        self._change(row[: self._key_length], None, row)

    def assume_empty(self, value: Any, column: str | None = None) -> None:
        """Spare the look-ups of an id that was only just made."""
        (self._lookups[column].loaded if column else self._whole_groups).add(value)

    def delete(self, *key: Any) -> None:
        self._change(key, self.get(*key), None)

    def delete_all(self, rows: Iterable[R]) -> None:
        for row in rows:
            self.delete(*row[: self._key_length])

    def set_unjournalled(self, key: Key, row: R | None) -> None:
        known = self._groups[key[0]]
        old, known[key] = known.get(key), row
        self._unwritten.setdefault(key, old)
        if row is not None and self._lookups and (old is None or self._looked_up(old) != self._looked_up(row)):
            self._index(key, row)

    def flush(self) -> None:
        """Write the changes, in key order so that two processes seldom deadlock."""
        if not self._unwritten:
            return
        inserts, deletes = [], []
        # Only the columns that changed are set, or the database would check every foreign key and index again.
        updates: dict[tuple[bool, ...], list[Key]] = defaultdict(list)
        for key in sorted(self._unwritten):
            old, new = self._unwritten[key], self._groups[key[0]][key]
            if new == old:
                continue
            if self.on_write:
                self.on_write(old, new)
            if new is None:
                deletes.append(key)
            elif old is None:
                inserts.append(tuple(new))
            else:
                changed = tuple(map(ne, old, new))
                updates[changed].append((*compress(new, changed), *key))
        self._unwritten.clear()
        self._write(self._sql.delete, deletes)
        for changed, rows in updates.items():
            self._write(self._sql.update(changed), rows)
        self._write(self._sql.insert, inserts)

    def delete_unread(self, keys: Iterable[Key]) -> None:
        """Delete at once and for good, without looking first."""
        self._write(self._sql.delete, sorted(keys))

    def _load(self, place: int, values: Iterable[Any], loaded: set[Any]) -> None:
        missing = list(set(values) - loaded)
        for start in range(0, len(missing), _MOST_PARAMETERS):
            some = tuple(missing[start : start + _MOST_PARAMETERS])
            # Padded to one of a few lengths, so that the driver can reuse the statement that it has compiled.
            step = 2 ** max(0, len(some).bit_length() - 3)
            some += some[-1:] * (-len(some) % step)
            self._read(self._sql.select_any_of(place, len(some)), some)
        loaded.update(missing)

    def _write(self, statement: str, rows: list[Key]) -> None:
        if rows:
            self._driver.write(statement, rows)

    def _change(self, key: Key, old: R | None, new: R | None) -> None:
        if new != old:
            self._journal.append((self, key, old))
            self.set_unjournalled(key, new)

    def _read(self, statement: str, values: Key) -> list[R]:
        return self._remember(self._sql.typed(self._driver.read(statement, values)))

    def _remember(self, found: Sequence[Sequence[Any]]) -> list[R]:
        rows, groups, key_length = list(map(self._make_row, found)), self._groups, self._key_length
        for row in rows:
            key = row[:key_length]
            if groups[row[0]].setdefault(key, row) is row and self._lookups:
                self._index(key, row)
        return rows

    def _index(self, key: Key, row: R) -> None:
        for lookup in self._lookups.values():
            if (value := row[lookup.place]) is not None:
                lookup.keys[value][key] = None
