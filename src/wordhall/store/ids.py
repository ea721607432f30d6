"""Ids that need no trip to the database."""

import secrets
import time
from functools import lru_cache
from hashlib import blake2b

_EPOCH_MS = 1_767_225_600_000  # the start of 2026
_RANDOM_BITS = 22


@lru_cache(maxsize=65_536)
def id_of(*names: str) -> int:
    """The id of a server or a room, worked out from its platform's ids so that every process gets the same."""
    return int.from_bytes(blake2b("\0".join(names).encode(errors="replace"), digest_size=8).digest()) >> 1


class Ids:
    """Rising 63-bit numbers: milliseconds, then random bits that keep processes apart."""

    def __init__(self) -> None:
        self._last = 0
        self._salt = secrets.randbits(_RANDOM_BITS)

    def next(self) -> int:
        milliseconds = max(0, time.time_ns() // 1_000_000 - _EPOCH_MS)
        self._last = max(self._last + 1, milliseconds << _RANDOM_BITS | self._salt)
        return self._last
