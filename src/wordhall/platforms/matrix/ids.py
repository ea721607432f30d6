"""On Matrix, a room is stored under the name that the configuration first gave it, and a player under their id."""

from wordhall.api import LONGEST_NAME, Room, User
from wordhall.platforms.ids import Ids
from wordhall.platforms.matrix.options import ROOM_NAME, USER_ID, MatrixOptions


def localpart(user_id: str) -> str:
    return user_id[1:].partition(":")[0]


class MatrixIds(Ids):
    def has_room(self, options: MatrixOptions, server: str, room: str) -> bool:
        return room.lower() in map(str.lower, options.rooms)

    def room(self, server: str, room: str) -> Room:
        if not ROOM_NAME.fullmatch(room):
            raise ValueError("on Matrix, name the room as the configuration does, such as '#games:example.org'")
        return Room(self.connection, room.lower(), room.lower(), room, room)

    def accounts(self, name: str) -> list[User]:
        if not USER_ID.fullmatch(name):
            raise ValueError(
                f"anyone on Matrix can take the name {name[:LONGEST_NAME]!r}; write an id such as @alice:example.org"
            )
        return [User(name, localpart(name))]
