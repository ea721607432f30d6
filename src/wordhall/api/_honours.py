"""Who has earned what in a server, for a platform that hands out badges of its own. None of it is public."""

from collections.abc import Collection, Mapping
from typing import Protocol, cast

from wordhall.api._platform import Hall


class Honours(Protocol):
    """People are the ids of their accounts on the connection. Whoever is disqualified in the server is left out."""

    async def streaks(self, server: str, least: int) -> Mapping[str, int]:
        """The server's players whose streak stands and is that long. Of several, the longest counts."""

    async def champions(self, server: str) -> Mapping[str, Collection[str]]:
        """By game, those of the season that ended last."""


class _HasHonours(Protocol):
    honours: Honours


def honours_of(hall: Hall) -> Honours:
    return cast(_HasHonours, hall).honours
