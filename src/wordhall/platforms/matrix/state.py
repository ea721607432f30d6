"""What is known of one Matrix room: who is in it, and what they may do.

nio has such a model too, but it misses a demotion that removes a user's level, and the rank of a room's creators.
"""

import math
from typing import Any

from wordhall.api import User
from wordhall.platforms.latest import keep_latest
from wordhall.platforms.matrix.events import ENCRYPTED, LEVELS, MEMBER, MESSAGE, Json, is_new_message, table_at, text_at
from wordhall.platforms.matrix.ids import localpart

_MODERATOR = 50
_WITH_ORDINARY_CREATORS = {str(version) for version in range(1, 12)}
_MESSAGES_IN_SIGHT, _MOST_BOARDS = 12, 100


class RoomState:
    def __init__(self, room_id: str) -> None:
        self.id = room_id
        self.members: dict[str, Json] = {}
        """Everybody who is in it, ever was, or was invited."""
        self._events: dict[str, Json] = {}
        self._below: dict[str, float] = {}
        """For each of the latest boards, how many messages have followed it."""

    def apply(self, event: Json) -> None:
        if event["type"] == MEMBER and "state_key" in event:
            self.members[event["state_key"]] = event["content"]
        elif event.get("state_key") == "":
            self._events[event["type"]] = event
        elif is_new_message(event):
            self._scroll(1)
        elif event["type"] == "m.room.redaction":
            self._scroll(-1)
            if (gone := text_at(event, "redacts") or text_at(event["content"], "redacts")) in self._below:
                self._below[gone] = math.inf

    def _content(self, kind: str) -> Json:
        return table_at(self._events.get(kind, {}), "content")

    @property
    def name(self) -> str:
        return text_at(self._content("m.room.canonical_alias"), "alias") or text_at(
            self._content("m.room.name"), "name"
        )

    @property
    def successor(self) -> tuple[str, str] | None:
        """The room that it was upgraded to, and a server that knows that room."""
        room_id = text_at(self._content("m.room.tombstone"), "replacement_room")
        return (room_id, self._events["m.room.tombstone"]["sender"].partition(":")[2]) if room_id else None

    def membership(self, user_id: str) -> str:
        return text_at(self.members.get(user_id, {}), "membership")

    def user(self, user_id: str) -> User:
        return User(user_id, text_at(self.members.get(user_id, {}), "displayname").strip() or localpart(user_id))

    def partner_of(self, me: str) -> str | None:
        """The other person, if this is a chat that no third has ever been let into, nor can read."""
        is_closed = self._content("m.room.join_rules").get("join_rule", "invite") == "invite"
        is_readable = self._content("m.room.history_visibility").get("history_visibility") == "world_readable"
        if len(self.members) != 2 or not is_closed or is_readable or self.successor:
            return None
        (partner,) = self.members.keys() - {me}
        return partner if self.membership(partner) in ("join", "invite") else None

    def is_staff(self, user_id: str) -> bool:
        return self.membership(user_id) == "join" and self._level(user_id) >= _MODERATOR

    def may_speak(self, user_id: str) -> bool:
        return self.may_send(user_id, ENCRYPTED if "m.room.encryption" in self._events else MESSAGE)

    def may_send(self, user_id: str, kind: str) -> bool:
        levels = self._content(LEVELS)
        needed: Any = table_at(levels, "events").get(kind, levels.get("events_default", 0))
        return self.membership(user_id) == "join" and self._level(user_id) >= int(needed)

    def may_redact(self, user_id: str) -> bool:
        needed = int(self._content(LEVELS).get("redact", _MODERATOR))
        return self.may_send(user_id, "m.room.redaction") and self._level(user_id) >= needed

    def _level(self, user_id: str) -> float:
        creation, levels = self._content("m.room.create"), self._content(LEVELS)
        creator = self._events.get("m.room.create", {}).get("sender")
        outranks_all = creation.get("room_version", "1") not in _WITH_ORDINARY_CREATORS
        if outranks_all and user_id in (creator, *creation.get("additional_creators", ())):
            return math.inf
        level: Any = table_at(levels, "users").get(user_id, levels.get("users_default", 0))
        return int(level)  # old rooms allow "50"

    def follow(self, board: str) -> None:
        keep_latest(self._below, board, self._below.get(board, 0), _MOST_BOARDS)

    def is_in_sight(self, board: str) -> bool:
        return self._below.get(board, 0) <= _MESSAGES_IN_SIGHT

    def _scroll(self, messages: int) -> None:
        self._below = {board: count + messages for board, count in self._below.items()}
