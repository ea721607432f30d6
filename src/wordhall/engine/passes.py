"""The links and cookies that let a player use a room's screen. Only hashes of their secrets are stored."""

import json
import secrets
from hashlib import sha256

from wordhall.api import PlayerId, Renamed, Room, User, day_of
from wordhall.engine.hosts import hashed
from wordhall.engine.places import room_at, room_id, store_room
from wordhall.store.schema import ENGINE, MemoRow, PassRow
from wordhall.store.tables import Tables

LINK_SECONDS = 600
SCREEN_SECONDS = 12 * 3600
MOST_OF_A_KIND = 5
"""A player's unopened links, and their open screens. A new one ends the oldest."""
_URL = "screens url"
_SERVER_GONE = 600
"""Seconds without a heartbeat after which the process that served screens is taken to have been retired."""


def tag_of(room: Room) -> str:
    """Stands for the room in an address. It only keeps one browser's screens apart, so it can be short."""
    return f"{room_id(room):016x}"[-8:]


def _key(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class Passes:
    def __init__(self, tables: Tables, now: float) -> None:
        self._tables = tables
        self._now = now

    def offer_at(self, connection: str, url: str | None) -> None:
        if url:
            self._tables.memos.put(MemoRow(ENGINE, _URL, json.dumps([connection, url]), None))
        else:
            self._tables.memos.delete(ENGINE, _URL)

    def _url(self) -> str | None:
        if (memo := self._tables.memos.get(ENGINE, _URL)) is None:
            return None
        connection, url = json.loads(memo.value)
        # In any zone, today is within a day of UTC's, or two while the zone is changing.
        beats = (self._tables.uptime.get(connection, day_of(self._now) + offset, "") for offset in (0, -1, 1, -2))
        return str(url) if any(beat and self._now - beat.seen_at < _SERVER_GONE for beat in beats) else None

    def issue(self, player: PlayerId, user: User, room: Room, host: str) -> str | None:
        """A new link, or None if no screens are served."""
        if (url := self._url()) is None:
            return None
        secret, place = secrets.token_hex(16), store_room(self._tables, room)
        wearer = "" if user.logged_in else hashed(self._tables, host, place)
        account = user.id, user.name, user.logged_in
        self._add(PassRow(_key(secret), player, place, *account, wearer, False, self._now + LINK_SECONDS))
        return f"{url}/s/{tag_of(room)}/{secret}"

    def open(self, tag: str, link_secret: str) -> str | None:
        if (link := self.find(tag, link_secret, opened=False)) is None:
            return None
        self._tables.passes.delete(link.key)
        secret = secrets.token_hex(16)
        self._add(link._replace(key=_key(secret), opened=True, expires_at=self._now + SCREEN_SECONDS))
        return secret

    def find(self, tag: str, secret: str, *, opened: bool) -> PassRow | None:
        row = self.current(_key(secret))
        return row if row and row.opened == opened and tag_of(room_at(self._tables, row.room)) == tag else None

    def current(self, key: str) -> PassRow | None:
        row = self._tables.passes.get(key)
        return row if row and row.expires_at > self._now else None

    def is_worn_by(self, row: PassRow, host: str) -> bool:
        """Somebody else may have taken the nick, and their being in the room says nothing of the screen's owner."""
        return not (row.host and host) or row.host == hashed(self._tables, host, row.room)

    def revoke(self, user: User, place: Room) -> None:
        """In a room, or if it has no id, in its whole server."""
        for row in self._of(place.connection, user.id):
            room = room_at(self._tables, row.room)
            if room.server == place.server and place.id in ("", room.id):
                self._tables.passes.delete(row.key)

    def erase(self, connection: str, user_id: str) -> None:
        """Also those that came along from an earlier nick, and so are filed under another player."""
        self._tables.passes.delete_all(self._of(connection, user_id))

    def follow(self, connection: str, change: Renamed) -> None:
        """A screen goes with its owner to a new nick. One who logs out of an account loses it."""
        new = change.new
        for row in self._of(connection, change.old.id):
            if row.logged_in and new.id != row.user_id:
                self._tables.passes.delete(row.key)
            elif self.is_worn_by(row, change.host):
                wearer = "" if new.logged_in else row.host
                self._tables.passes.put(
                    row._replace(user_id=new.id, name=new.name, logged_in=new.logged_in, host=wearer)
                )

    def _of(self, connection: str, user_id: str) -> list[PassRow]:
        rows = self._tables.passes.where("user_id", user_id)
        return [row for row in rows if room_at(self._tables, row.room).connection == connection]

    def _add(self, row: PassRow) -> None:
        others = [each for each in self._tables.passes.where("player", row.player) if each.opened == row.opened]
        others.sort(key=lambda each: -each.expires_at)
        self._tables.passes.delete_all(others[MOST_OF_A_KIND - 1 :])
        self._tables.passes.add(row)
