"""In the terminal, an id is a name in lower case."""

from wordhall.api import LONGEST_NAME, Room, User
from wordhall.platforms.ids import Ids

HOME = "home"
"""The server in which play begins."""


class TerminalIds(Ids):
    def room(self, server: str, room: str) -> Room:
        name = room if room.startswith("#") else f"#{room}"
        return Room(self.connection, server.lower(), name.lower(), name, server)

    def accounts(self, name: str) -> list[User]:
        if not name or " " in name or len(name) > LONGEST_NAME:
            raise ValueError(
                f"{name[:LONGEST_NAME]!r} cannot be a player: a name is one word of up to {LONGEST_NAME} characters"
            )
        return [User(name.lower(), name)]
