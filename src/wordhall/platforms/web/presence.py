"""The list of people in a room, and telling its tabs when the list changes."""

import asyncio
from collections.abc import Sequence

from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.visitor import Role, Visitor

CROWD = 50
GATHER_SECONDS = 0.5
"""Every change goes to every tab, so a crowd is told of several changes at a time. A smaller room is told at once."""

Entry = tuple[str, str, Role]
"""An id, a name and a role. Keys would add a quarter to the bytes that a crowd is sent."""


class Presence:
    def __init__(self, tabs: Sequence[Visitor]) -> None:
        self._tabs = tabs
        """Those that are open in the room. The caller keeps this current."""
        self._entries: dict[str, Entry] = {}
        self._untold: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    def update(self, who: str, their_tabs: Sequence[Visitor], newcomer: Visitor | None = None) -> None:
        """A person has one entry, however many tabs and devices they have. The latest name and highest role stand."""
        before = self._entries.get(who)
        if not their_tabs:
            self._entries.pop(who, None)
        else:
            role = max((tab.caller.role for tab in their_tabs), key=list(Role).index)
            self._entries[who] = (who, their_tabs[-1].user.name, role)
        if self._entries.get(who) != before:
            self._untold.add(who)
            if len(self._tabs) <= CROWD:
                self._tell(skipping=newcomer)
            elif self._timer is None:
                self._timer = asyncio.get_running_loop().call_later(GATHER_SECONDS, self._tell)
        if newcomer:
            newcomer.send(frame("people", people=list(self._entries.values())))

    def _tell(self, skipping: Visitor | None = None) -> None:
        if self._timer:
            self._timer.cancel()
        came = [entry for who, entry in self._entries.items() if who in self._untold]
        news = frame("moved", came=came, left=sorted(self._untold - self._entries.keys()))
        self._untold, self._timer = set(), None
        for tab in self._tabs:
            if tab is not skipping:
                tab.send(news)
