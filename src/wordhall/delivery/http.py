"""Reading an HTTP answer from a server that may be broken."""

import re
from collections.abc import Mapping
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING

from wordhall.delivery.errors import Later

if TYPE_CHECKING:
    from aiohttp import ClientResponse


async def read_body(response: "ClientResponse", largest: int) -> bytes:
    """Raises `Later` as soon as the body, once unpacked, has more than `largest` bytes."""
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > largest:
            raise Later("the reply is too large")
    return bytes(body)


def retry_at(headers: Mapping[str, str], now: float) -> float | None:
    """The time that a Retry-After header names, in seconds from now or as a date. None if it is missing or nonsense."""
    written = headers.get("Retry-After", "")
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", written):
        return now + float(written)
    try:
        moment = parsedate_to_datetime(written)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
