"""Tables that chat fills, and that must not grow without end."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def keep_latest(table: dict[K, V], key: K, value: V, most: int) -> None:
    """Put an entry last, and drop the first if there are now too many."""
    table.pop(key, None)
    table[key] = value
    if len(table) > most:
        del table[next(iter(table))]
