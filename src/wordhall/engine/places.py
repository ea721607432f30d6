"""Servers and rooms, as rows that other rows can refer to."""

from functools import lru_cache

from wordhall.api import Room
from wordhall.ids import RoomId, ServerId
from wordhall.store.ids import id_of
from wordhall.store.schema import RoomRow, ServerRow
from wordhall.store.tables import Tables


def nowhere(connection: str) -> Room:
    """Stands for the room of somebody who has only ever written in private."""
    return Room(connection, "", "", "private", "private")


def room_id(room: Room) -> RoomId:
    return RoomId(id_of(room.connection, room.server, room.id))


def server_id(room: Room) -> ServerId:
    return ServerId(id_of(room.connection, room.server))


def store_room(tables: Tables, room: Room) -> RoomId:
    """Call it before writing a row that refers to the room or its server. It also keeps their names current."""
    stored = tables.rooms.get(number := room_id(room))
    if stored is None:
        tables.servers.put(ServerRow(server_id(room), room.connection, room.server))
    about = room.name, room.server_name, room.parent or (stored.parent if stored else "")
    if stored is None or (stored.name, stored.server_name, stored.parent) != about:
        tables.rooms.put(RoomRow(number, server_id(room), room.connection, room.server, room.id, *about))
    return number


def room_at(tables: Tables, room: RoomId) -> Room:
    row = tables.rooms.get(room)
    if row is None:
        raise KeyError(room)
    return _room_of(row)


@lru_cache(maxsize=16_384)
def _room_of(row: RoomRow) -> Room:
    return Room(row.connection, row.server, row.room, row.name, row.server_name, parent=row.parent)
