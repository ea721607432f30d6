"""Notes, matches and posts as the JSON that is stored."""

import json
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from wordhall.api import Note

T = TypeVar("T")
N = TypeVar("N", bound=Note)


class Unreadable(Exception):
    """Stored state that this version cannot understand."""


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def prepare(kind: Any) -> None:
    """Build now what the first `encode` or `decode` of a kind would."""
    _adapter(kind)


def encode(value: Any) -> str:
    kind: Any = type(value)
    return _adapter(kind).serializer.to_json(value).decode()


def decode(kind: type[T], stored: str) -> T:
    cache_key: Any = kind
    try:
        value: T = _adapter(cache_key).validator.validate_json(stored)
    except ValueError:
        # The validation error quotes the state, which may hold a secret word.
        raise Unreadable(f"not a valid {kind.__name__}") from None
    return value


def decode_note(kind: type[N], version: int, stored: str) -> N:
    if version > kind.version:
        raise Unreadable(f"{kind.kind} is at version {version}, newer than this Wordhall")
    if version < kind.version:
        try:
            stored = json.dumps(kind.upgrade(json.loads(stored), version))
        except Exception as error:
            raise Unreadable(f"{kind.__name__}.upgrade raised {type(error).__name__}") from None
    return decode(kind, stored)
