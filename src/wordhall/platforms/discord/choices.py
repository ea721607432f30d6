"""What each server has chosen in `/setup` that only Discord has a use for, and so who its staff are."""

import json
from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import discord

from wordhall.api import EVERYWHERE, Hall
from wordhall.api._console import console_of

_KEY = "choices "
_MOST_SERVERS = 10_000_000


@dataclass(frozen=True, slots=True)
class Chosen:
    staff_role: int | None = None
    pictures: bool = True
    """Whether boards of coloured tiles are images, and not emoji."""
    rewards: Mapping[str, int] = field(default_factory=dict)
    """The role for each of `streak 7`, `champion GAME` and the like. A bare `champion` is that of any game."""
    notices_to: int | None = None
    """The channel in which a reward was last chosen."""


_NOTHING = Chosen()


class Choices:
    """Only the process with a server's shard changes its choices, so they are read once."""

    def __init__(self, hall: Hall, masters: Collection[int]) -> None:
        self._hall = hall
        self._masters = masters
        self._chosen: dict[int, Chosen] = {}

    def __getitem__(self, server: int) -> Chosen:
        return self._chosen.get(server, _NOTHING)

    def __iter__(self) -> Iterator[int]:
        return iter(self._chosen)

    async def load(self) -> None:
        stored = await console_of(self._hall).recall_all(_KEY, _MOST_SERVERS)
        self._chosen = {int(server): Chosen(**json.loads(chosen)) for server, chosen in stored.items()}

    async def change(self, server: int, **changes: Any) -> None:
        chosen = self._chosen[server] = replace(self[server], **changes)
        await self._hall.remember(f"{_KEY}{server}", json.dumps(asdict(chosen)))

    def staff_in(self, user: discord.User | discord.Member, may: discord.Permissions) -> Container[str]:
        """If the staff role has been deleted, nobody holds it. Manage Messages does not come back in its place."""
        if user.id in self._masters:
            return EVERYWHERE
        if not isinstance(user, discord.Member):
            return ()
        role = self[user.guild.id].staff_role
        is_staff = manages_server(may) or (user.get_role(role) is not None if role else may.manage_messages)
        return {str(user.guild.id)} if is_staff else ()


def manages_server(may: discord.Permissions) -> bool:
    return may.administrator or may.manage_guild
