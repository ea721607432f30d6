"""What a server's staff have chosen."""

import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from wordhall.api import Note
from wordhall.engine.codec import decode_note
from wordhall.store.tables import Tables

DEFAULT_CURRENCY = "coins"
LONGEST_PREFIX = 5
PREFIX_RULE = "one to five characters that end in a symbol, such as ! or ^ or w!"


def is_prefix(text: str) -> bool:
    """A prefix that ended in a letter would swallow the guesses that begin with it."""
    return (
        0 < len(text) <= LONGEST_PREFIX
        and text.isprintable()
        and " " not in text
        and unicodedata.category(text[-1])[0] in "PS"
    )


@dataclass(frozen=True)
class Settings(Note):
    kind = "settings"

    prefix: str | None = None
    economy: bool = False
    currency: str = DEFAULT_CURRENCY
    pays_logged_in_only: bool = False
    off: tuple[tuple[str, str], ...] = ()
    """Rooms, and the games that are turned off there."""
    options: dict[str, dict[str, str | list[str]]] = field(default_factory=dict)
    """By game, as staff typed them."""
    blocked: tuple[str, ...] = ()
    language: str | None = None
    room_languages: dict[str, str] = field(default_factory=dict)
    """By the id of each room that has a language of its own."""


_DEFAULTS = Settings()


def settings_of(tables: Tables, server: str) -> Settings:
    row = tables.notes.get(server, Settings.kind)
    return _decoded(row.version, row.state) if row else _DEFAULTS


@lru_cache(maxsize=1024)
def _decoded(version: int, state: str) -> Settings:
    return decode_note(Settings, version, state)
