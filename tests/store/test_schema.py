import json
import sqlite3
from contextlib import closing
from functools import partial
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect
from sqlalchemy.exc import IntegrityError

from tests.kit import player_row
from wordhall.store import formats
from wordhall.store.database import Database
from wordhall.store.errors import Conflict, StoreError
from wordhall.store.schema import ScoreRow, UptimeRow, metadata


@pytest.fixture
def store(database):
    with closing(Database(database)) as opened:
        with opened.transaction() as tables:
            for number in range(16):
                tables.players.add(player_row(number))
        yield opened


def described(connection):
    tables, kinds = inspect(connection), ("columns", "pk_constraint", "foreign_keys", "indexes", "table_options")
    found = {
        (table, kind): getattr(tables, f"get_{kind}")(table) for table in tables.get_table_names() for kind in kinds
    }
    as_text = partial(json.dumps, default=str, sort_keys=True)
    return {key: sorted(map(as_text, it)) if key[1] == "foreign_keys" else as_text(it) for key, it in found.items()}


def test_the_migrations_build_what_a_new_database_has(database):
    with closing(Database(database)) as store, store.transaction() as tables:
        connection = tables.connection
        new = described(connection)
        metadata.drop_all(connection)
        connection.exec_driver_sql(f"DROP TABLE {formats.VERSION_TABLE}")
        formats.upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert described(connection) == new and "rated_in IS NOT NULL" in new["results", "indexes"]


def test_each_row_type_mirrors_its_table(store):
    with store.transaction() as tables:
        for name, table in metadata.tables.items():
            assert getattr(tables, name)._make_row(())._fields == tuple(table.columns.keys())


def test_undo_reaches_past_a_flush(store):
    with store.transaction() as tables:
        tables.scores.put(ScoreRow(1, "b", "s", 1))
        mark = tables.mark()
        tables.scores.put(ScoreRow(1, "b", "s", 2))
        tables.scores.put(ScoreRow(2, "b", "s", 3))
        assert [row.points for row in tables.top_scores("b", "s", 5)] == [3, 2]
        tables.undo(mark)
    with store.transaction() as tables:
        assert tables.top_scores("b", "s", 5) == [ScoreRow(1, "b", "s", 1)]


def test_a_transaction_that_raises_writes_nothing(store):
    with pytest.raises(KeyError), store.transaction() as tables:
        tables.scores.put(ScoreRow(1, "b", "s", 1))
        tables.flush()
        raise KeyError
    with store.transaction() as tables:
        assert tables.scores.group(1) == []


def test_a_row_of_nobody_is_refused_and_the_database_goes_on(store):
    with pytest.raises((IntegrityError, Conflict)), store.transaction() as tables:
        tables.scores.put(ScoreRow(99, "b", "s", 1))
    with store.transaction() as tables:
        assert tables.scores.group(99) == []


def test_sqlite_is_durable(tmp_path):
    with closing(Database(str(tmp_path / "a.db"))) as store, store.transaction() as tables:
        pragmas = [
            tables.connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    assert pragmas == ["wal", 2]
    assert (tmp_path / "a.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("CREATE TABLE photos (id)", "another program"),
        ("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')", "newer Wordhall"),
    ],
)
def test_a_database_that_is_not_ours_is_refused(tmp_path, script, why):
    with closing(sqlite3.connect(tmp_path / "a.db")) as other:
        other.executescript(script)
    with pytest.raises(StoreError, match=why):
        Database(str(tmp_path / "a.db"))


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "a.db").write_text("my notes " * 100)
    with pytest.raises(StoreError, match=r"a\.db: file is not a database"):
        Database(str(tmp_path / "a.db"))
    assert (tmp_path / "a.db").read_text() == "my notes " * 100


def test_ranks_follow_every_change_and_every_undo(store):
    rng = Random(1)
    for _ in range(10):
        with store.transaction() as tables:
            for _ in range(20):
                mark, player = tables.mark(), rng.randrange(8)
                tables.scores.put(ScoreRow(player, "b", "s", rng.randrange(5)))
                tables.scores.delete(rng.randrange(16), "b", "s")
                assert tables.scores_above("b", "s", 2) == sum(row.points > 2 for row in tables.top_scores("b", "s", 9))
                if rng.random() < 0.3:
                    tables.undo(mark)


def test_a_flag_is_read_back_as_a_flag(store):
    with store.transaction() as tables:
        tables.uptime.put(UptimeRow("irc", 1, "", 1.0, True, False))
    with store.transaction() as tables:
        row = tables.uptime.get("irc", 1, "")
    assert row.binding is True
    assert row.ranked is False
