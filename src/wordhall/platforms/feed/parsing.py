"""Reading a network's JSON, any part of which may be garbled."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from wordhall.delivery.errors import Later

Shape = TypeVar("Shape", bound=BaseModel)


def maybe(shape: type[Shape], body: object) -> Shape | None:
    with suppress(ValidationError):
        return shape.model_validate(body)
    return None


def parse(shape: type[Shape], body: object) -> Shape:
    """Pydantic's own error is dropped: it quotes the input, which may hold a token."""
    if (found := maybe(shape, body)) is None:
        raise Later("a garbled answer")
    return found


def well_formed(shape: type[Shape], items: Iterable[object]) -> list[Shape]:
    return [found for item in items if (found := maybe(shape, item))]
