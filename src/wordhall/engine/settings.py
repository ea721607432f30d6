"""What a server's staff have chosen."""

import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from wordhall.api import Note, Room
from wordhall.engine.codec import decode_note
from wordhall.store.tables import Tables

DEFAULT_CURRENCY = "coins"
LONGEST_PREFIX = 5
PREFIX_RULE = "one to five characters that end in a symbol, such as ! or ^ or w!"


def plain_room_name(name: str) -> str:
    """The same for `#Games`, `games` and a mention such as `<#games>`."""
    return name.strip("<>").lstrip("#").casefold()


def is_prefix(text: str) -> bool:
    """A prefix that ended in a letter would swallow the guesses that begin with it."""
    return (
        0 < len(text) <= LONGEST_PREFIX
        and text.isprintable()
        and " " not in text
        and unicodedata.category(text[-1])[0] in "PS"
    )


@dataclass(frozen=True)
class Looks:
    grid: str = ""
    """As `LetterGrid.layout`."""
    highlight: bool = True
    """Whether a name in a table is written so that its owner's client notices it."""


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
    has_added_words: bool = False
    familiar_only: bool = False
    """Whether only familiar words score in the grid games."""
    room_packs: dict[str, str] = field(default_factory=dict)
    """By the id of each room that has a pack, its name."""
    pays_households: bool = False
    """Whether several players on one host are all paid, though they are not logged in."""
    ignored_masks: dict[str, float | None] = field(default_factory=dict)
    """Each with the time at which it ends."""
    silent_rooms: tuple[str, ...] = ()
    only_rooms: tuple[str, ...] | None = None
    """Ids, or the `plain_room_name` of the name of a room that the bot has not met."""
    looks: Looks = Looks()

    def masks_in_force(self, now: float) -> dict[str, float | None]:
        return {mask: until for mask, until in self.ignored_masks.items() if until is None or until > now}

    def is_silent(self, room: Room) -> bool:
        if self.only_rooms is not None and room.id:
            known_as = {room.id, room.parent, plain_room_name(room.id), plain_room_name(room.name)}
            if known_as.isdisjoint(self.only_rooms):
                return True
        return room.id in self.silent_rooms


_DEFAULTS = Settings()


def settings_of(tables: Tables, server: str) -> Settings:
    row = tables.notes.get(server, Settings.kind)
    return _decoded(row.version, row.state) if row else _DEFAULTS


@lru_cache(maxsize=1024)
def _decoded(version: int, state: str) -> Settings:
    return decode_note(Settings, version, state)
