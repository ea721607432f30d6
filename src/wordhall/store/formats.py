"""The formats that a database can be in: one for each Alembic revision."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from wordhall.store.errors import StoreError
from wordhall.store.schema import metadata

MIGRATIONS = Path(__file__).with_name("migrations")
VERSION_TABLE = "alembic_version"


def revisions() -> list[str]:
    """Oldest first. They are read from the file names, which spares an ordinary start the import of Alembic."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def revision_of(connection: Connection, name: str) -> str | None:
    """None for an empty database. One that this Wordhall cannot use raises StoreError."""
    tables = set(inspect(connection).get_table_names())
    revision: str | None = None
    if VERSION_TABLE in tables:
        revision = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if revision in revisions() or (revision is None and tables <= {VERSION_TABLE}):
        return revision
    if revision is not None and revision.isdecimal() and len(revision) == len(revisions()[-1]):
        raise StoreError(
            f"{name}: written by a newer Wordhall (format {revision}; this one reads up to {revisions()[-1]}). "
            "Upgrade Wordhall, or go back to the backup that was made before that upgrade"
        )
    raise StoreError(f"{name}: this database belongs to another program; give Wordhall one of its own")


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def create(connection: Connection) -> None:
    """Fill an empty database with what the migrations would build. Alembic would stay in memory for the whole run."""
    for index in (index for table in metadata.tables.values() for index in table.indexes if index.info):
        # Declared for both kinds of database, a partial index would load the code for both.
        index.dialect_options[connection.dialect.name]["where"] = index.info["where"]
    metadata.create_all(connection, checkfirst=False)
    key = f"CONSTRAINT {VERSION_TABLE}_pkc PRIMARY KEY (version_num)"
    connection.exec_driver_sql(f"CREATE TABLE IF NOT EXISTS {VERSION_TABLE} (version_num VARCHAR(32) NOT NULL, {key})")
    connection.execute(text(f"INSERT INTO {VERSION_TABLE} VALUES (:revision)"), {"revision": revisions()[-1]})
