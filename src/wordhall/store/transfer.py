"""Putting the rows of one database into another."""

from pathlib import Path

from sqlalchemy import Connection, select

from wordhall.store import schema
from wordhall.store.backup import back_up_before
from wordhall.store.database import Database
from wordhall.store.errors import StoreError
from wordhall.store.source import Source, blaming, count_rows


def check_integrity(backup: Source) -> None:
    with blaming(backup.name):
        verdict = backup.connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    if verdict != "ok":
        raise StoreError(f"{backup.name}: this file is damaged ({' '.join(verdict.split())})")


def restore(backup: Source, database: Database) -> Path | None:
    """Replace the rows by those of a backup in today's format. Returns where the old ones are, if there were any."""
    with database.transaction(alone=True) as tables:
        live = tables.connection
        # Under the same lock, so that nothing can be acknowledged between the two and end up in neither.
        present = Source(live, database.name, backup.revision)
        saved = None if _is_empty(live) else back_up_before(present, "restore")
        # The backup's unsent posts have long been sent.
        replaced = [table for table in schema.metadata.sorted_tables if table not in (schema.outbox, schema.memos)]
        for table in reversed(replaced):
            live.execute(table.delete())
        for table in replaced:
            backup.copy(table, live)
        _merge_memos(backup, live)
    return saved


def copy(source: Source, database: Database) -> dict[str, int]:
    """Fill an empty database from one in today's format. Returns the number of rows in each table."""
    with database.transaction(alone=True) as tables:
        if not _is_empty(tables.connection):
            raise StoreError(f"{database.name}: already holds data; copy into an empty database")
        return {table.name: source.copy(table, tables.connection) for table in schema.metadata.sorted_tables}


def _is_empty(connection: Connection) -> bool:
    return not any(count_rows(connection, table) for table in schema.metadata.sorted_tables)


def _merge_memos(backup: Source, live: Connection) -> None:
    """The live ones win: tokens rotate, and an old one would lock the bot out."""
    memos = schema.memos
    kept = set(map(tuple, live.execute(select(memos.c.owner, memos.c.key))))
    for batch in backup.batches(memos):
        if missing := [row for row in batch if (row["owner"], row["key"]) not in kept]:
            live.execute(memos.insert(), missing)
    live.execute(memos.delete().filter_by(owner=schema.COMMITS))
