"""On Discord, anybody can take any name, so an operator has to write ids."""

import re

from wordhall.api import LONGEST_NAME, Room, User
from wordhall.platforms.ids import Ids

_ID = re.compile(r"[0-9]{15,20}")


class DiscordIds(Ids):
    def has_room(self, options: object, server: str, room: str) -> bool:
        return _are_ids(server, room)

    def room(self, server: str, room: str) -> Room:
        if not _are_ids(server, room):
            raise ValueError("on Discord, --server and --room are ids: use Copy ID in developer mode")
        channel = room.removeprefix("#")
        return Room(self.connection, server, channel, f"#{channel}", server)

    def accounts(self, name: str) -> list[User]:
        user_id = name.strip("<@!>")
        if not _ID.fullmatch(user_id):
            raise ValueError(
                f"anyone on Discord can take the name {name[:LONGEST_NAME]!r}; write the user's id instead"
            )
        return [User(user_id, user_id)]


def _are_ids(server: str, room: str) -> bool:
    return bool(_ID.fullmatch(server) and _ID.fullmatch(room.removeprefix("#")))
