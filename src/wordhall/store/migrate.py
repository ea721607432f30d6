"""Brings a database to the current schema."""

import structlog
from sqlalchemy import Connection

from wordhall.store.backup import back_up_before
from wordhall.store.formats import create, revision_of, revisions, upgrade
from wordhall.store.source import Source, blaming

log = structlog.get_logger()


def migrate(connection: Connection, name: str) -> None:
    """Call it inside a transaction that no other process shares. A database that is in use is backed up first."""
    revision, latest = revision_of(connection, name), revisions()[-1]
    if revision is None:
        create(connection)
    elif revision != latest:
        backup = back_up_before(Source(connection, name, revision), "upgrade")
        try:
            with blaming(name):
                upgrade(connection)
        except Exception:
            # The upgrade is rolled back, and a service that keeps restarting must not fill the disk with backups.
            backup.unlink()
            raise
        log.warning("Upgrading the database", database=name, old=revision, new=latest, backup=str(backup))
