"""The rooms that the bot is in: those that it plays in, through their upgrades, and its private chats."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import structlog

from wordhall.api import LONGEST_NAME, Hall, Room, tidy
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.matrix.client import Client
from wordhall.platforms.matrix.events import MEMBER, Json, events_in, table_at
from wordhall.platforms.matrix.state import RoomState

log = structlog.get_logger()

_RETRY_SECONDS = 60


@dataclass
class Venue:
    """A room of the configuration. An upgrade gives it another id, but not another key."""

    name: str
    key: str
    """What its scores and settings are stored under: the name that the configuration first gave it."""
    id: str = ""
    via: list[str] = field(default_factory=list)
    """Servers to join through."""
    looked_up: bool = False
    try_at: float = 0


class Rooms:
    def __init__(self, hall: Hall, client: Client, names: tuple[str, ...]) -> None:
        self._hall = hall
        self._client = client
        self.venues = [Venue(name, name.lower()) for name in dict.fromkeys(names)]
        self.joined: dict[str, RoomState] = {}
        self._invitations: dict[str, bool] = {}
        """For each, whether it is to a private chat."""

    def venue_at(self, room_id: str) -> Venue | None:
        return next((venue for venue in self.venues if venue.id == room_id), None)

    def state_of(self, room: Room) -> RoomState | None:
        return next((state for venue, state in self.open() if venue.key == room.server), None)

    def open(self) -> Iterator[tuple[Venue, RoomState]]:
        """Where it can play now."""
        for venue in self.venues:
            if (state := self.joined.get(venue.id)) and state.may_speak(self._client.me) and not state.successor:
                yield venue, state

    def room(self, venue: Venue, thread: str = "") -> Room:
        name = tidy(self.joined[venue.id].name)[:LONGEST_NAME] or venue.name
        return Room(self._hall.connection, venue.key, thread or venue.key, name, name, parent=thread and venue.key)

    def partner_in(self, state: RoomState) -> str | None:
        return None if self.venue_at(state.id) else state.partner_of(self._client.me)

    def take(self, rooms: Json) -> None:
        """The `rooms` of a sync."""
        for room_id in table_at(rooms, "leave"):
            self._invitations.pop(room_id, None)
            if self.joined.pop(room_id, None) and (venue := self.venue_at(room_id)):
                venue.try_at = math.inf
                self._warn("The bot was removed from a room. Its games there wait until it is invited back", venue)
        for room_id, room in table_at(rooms, "join").items():
            state = self.joined.setdefault(room_id, RoomState(room_id))
            for event in events_in(room, "state", "timeline"):
                state.apply(event)
        for room_id, room in table_at(rooms, "invite").items():
            self._invitations[room_id] = _is_private(events_in(room, "invite_state"), self._client.me)

    async def enter(self) -> None:
        """Join whatever the bot should be in and is not."""
        for venue in self.venues:
            if (state := self.joined.get(venue.id)) and (successor := state.successor):
                venue.via, venue.try_at = [successor[1]], 0
                await self._move(venue, successor[0])
            invited = self._invitations.pop(venue.id, None) is not None
            if invited or time.monotonic() >= venue.try_at:
                await self._enter(venue)
        for room_id in [room_id for room_id, private in self._invitations.items() if private]:
            try:
                await self._client.request("POST", "join", room_id)
            except Rejected as why:
                log.info("An invitation could not be accepted", connection=self._hall.connection, why=str(why))
            except Later:
                continue
            del self._invitations[room_id]

    async def _enter(self, venue: Venue) -> None:
        try:
            if not venue.looked_up:
                await self._look_up(venue)
            if venue.id not in self.joined:
                await self._client.request("POST", "join", venue.id, via=venue.via, server_name=venue.via)
        except (Later, Rejected) as why:
            venue.try_at = time.monotonic() + _RETRY_SECONDS
            self._warn("The bot cannot join a room: invite it, or correct rooms", venue, why=str(why))

    async def _look_up(self, venue: Venue) -> None:
        """If the address cannot be looked up just now, the bot plays on where it led last time."""
        if last := await self._hall.recall(f"id {venue.name}"):
            await self._move(venue, last)
        if venue.name.startswith("#"):
            found = await self._client.request("GET", "directory", "room", venue.name)
            venue.via = found["servers"][:3]
            state = self.joined.get(found["room_id"])
            if not (last and state and state.successor):  # an upgrade can leave an address behind
                await self._move(venue, found["room_id"])
        elif not last:
            await self._move(venue, venue.name)
        venue.looked_up = True

    async def _move(self, venue: Venue, room_id: str) -> None:
        venue.id, venue.key = room_id, await self._hall.recall(f"key {room_id}") or venue.key
        await self._hall.remember(f"key {room_id}", venue.key)
        await self._hall.remember(f"id {venue.name}", room_id)

    def _warn(self, what: str, venue: Venue, **more: str) -> None:
        log.warning(what, connection=self._hall.connection, room=venue.name, **more)


def _is_private(preview: list[Json], me: str) -> bool:
    """Not every client marks an invitation as direct, so a room with no name is taken for a private chat too."""
    mine = [event["content"] for event in preview if event["type"] == MEMBER and event.get("state_key") == me]
    is_named = any(event["type"] in ("m.room.name", "m.room.canonical_alias") for event in preview)
    return any(content.get("is_direct") for content in mine) or not is_named
