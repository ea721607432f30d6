"""A database as it would be in today's format, for the commands that must neither create nor upgrade it."""

from collections.abc import Iterator
from contextlib import contextmanager

from wordhall.store.backup import in_todays_format
from wordhall.store.database import check_location
from wordhall.store.source import Source, blaming, reading
from wordhall.store.tables import Tables


@contextmanager
def current_source(location: str) -> Iterator[Source]:
    with reading(check_location(location)) as stored, in_todays_format(stored) as source:
        yield source


@contextmanager
def tables_to_read(location: str) -> Iterator[Tables]:
    with current_source(location) as source, blaming(source.name):
        yield Tables(source.connection)
