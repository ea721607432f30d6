"""Telegram's ids. Anybody can take any name there, so an operator has to write numbers."""

import re

from wordhall.api import LONGEST_NAME, Room, User
from wordhall.platforms.ids import Ids

GENERAL = "1"
"""The id of a forum's General topic, and of the only room of a group that has no topics."""

_GROUP, _NUMBER = re.compile(r"-[1-9][0-9]{0,15}"), re.compile(r"[1-9][0-9]{0,15}")


class TelegramIds(Ids):
    def has_room(self, options: object, server: str, room: str) -> bool:
        return bool(_GROUP.fullmatch(server) and _NUMBER.fullmatch(room))

    def room(self, server: str, room: str) -> Room:
        if not self.has_room(None, server, room):
            raise ValueError("on Telegram, --server and --room are ids: /id in the group shows both")
        return Room(self.connection, server, room, f"#{room}", server)

    def accounts(self, name: str) -> list[User]:
        if not _NUMBER.fullmatch(name):
            raise ValueError(
                f"anyone on Telegram can take the name {name[:LONGEST_NAME]!r}; write the user's id instead"
            )
        return [User(name, name)]
