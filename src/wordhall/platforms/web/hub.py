"""Passes what browsers send to the engine, and shows chat and the engine's posts in the right order."""

import asyncio
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from wordhall.api import (
    Act,
    Autostart,
    Hall,
    Message,
    Outcome,
    Post,
    Rejoined,
    Renamed,
    Room,
    User,
    phrase,
    tidy,
    without_mention,
)
from wordhall.platforms.web.frames import frame
from wordhall.platforms.web.guards import address_of
from wordhall.platforms.web.menu import menu
from wordhall.platforms.web.names import BOT_NAME
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.panels import Panels
from wordhall.platforms.web.rooms import Rooms
from wordhall.platforms.web.visitor import Visitor

LONGEST_LINE = 500


class Typed(BaseModel, extra="forbid", strict=True):
    """What a browser sends: chat, a command from a button, or a move in one game."""

    # Measured once it is tidy, since that can turn one character into eighteen.
    text: Annotated[str, AfterValidator(tidy), Field(max_length=LONGEST_LINE)]
    private: bool = False
    command: bool = False
    game: str | None = Field(default=None, max_length=40)


@dataclass(slots=True)
class _PendingLine:
    """Submitted to the engine, and not yet shown in the room."""

    visitor: Visitor
    typed: Typed
    marked: bool = False


class Hub:
    """A line of chat is held until the engine has dealt with it, since a game may want it hidden from the others."""

    def __init__(self, hall: Hall, options: WebOptions) -> None:
        self._hall = hall
        self._options = options
        self.homes: Mapping[str, tuple[str, ...]] = options.autostart
        """The rooms where each game starts by itself."""
        self.rooms = Rooms(hall.clock)
        self._panels = Panels(hall)
        self._games = menu(hall)
        self._pending: dict[str, _PendingLine] = {}
        self._arrived: list[Post] = []
        self._resuming: set[Room] = set()

    def enter(self, visitor: Visitor) -> None:
        room = visitor.room
        if (paused_at := self.rooms.paused_at(room)) is not None:
            self._resume(room, paused_at)
        you = {"name": visitor.user.name, "staff": visitor.staff}
        homes, now = self.homes, self._hall.clock.now()
        visitor.send(frame("hello", you=you, hall=room.server_name, games=self._games, homes=homes, now=now))
        self.rooms.enter(visitor)
        visitor.send(frame("ready"))
        for game, rooms in homes.items():
            if room.id in rooms:
                self._hall.submit(Autostart(room, game))
        self._panels.refresh([visitor])

    def runs_clocks_in(self, room: Room) -> bool:
        # The engine's thread calls this. `enter` marks a room as resuming before it unpauses it, so ask in reverse.
        return self.rooms.paused_at(room) is None and room not in self._resuming

    def _resume(self, room: Room, paused_at: float) -> None:
        """Keep the room's clocks stopped until its games have moved their deadlines, or the old ones would fire."""
        self._resuming.add(room)
        resumed = asyncio.ensure_future(self._hall.submit(Rejoined(room.server, room.id, paused_at)))
        resumed.add_done_callback(lambda _: self._resuming.discard(room))

    def rename(self, user: User) -> None:
        """Their open tabs reconnect, and come back under the new name."""
        self._hall.submit(Renamed(user, user))
        for visitor in self.rooms.tabs_of(user.id):
            visitor.cut_off()

    def hear(self, visitor: Visitor, typed: Typed) -> None:
        if not typed.text:
            return
        text, addressed = without_mention(typed.text, BOT_NAME)
        from_a_control = typed.command or typed.game is not None
        message = Message(
            visitor.user,
            text,
            None if typed.private and not from_a_control else visitor.room,
            id=(key := secrets.token_hex(12)),
            addressed=addressed or from_a_control,
            staff_in={visitor.room.server} if visitor.staff else (),
            people={each.user.name.lower(): each.user for each in self.rooms.in_room(visitor.room)},
            home=visitor.room,
            command=typed.command,
            confidential=typed.private and from_a_control,
            game=typed.game,
            host=address_of(visitor.request, self._options),
        )
        self._pending[key] = _PendingLine(visitor, typed)
        asyncio.ensure_future(self._hall.submit(message)).add_done_callback(partial(self._decided, key, visitor, typed))

    def deliver(self, post: Post) -> None:
        """The posts of one commit arrive together, and are shown together a moment later."""
        if not self._arrived:
            asyncio.get_running_loop().call_soon(self._show_arrived)
        self._arrived.append(post)

    def _show_arrived(self) -> None:
        posts, self._arrived = self._arrived, []
        for post in posts:
            if post.act is Act.CONCEAL and post.cause in self._pending:
                del self._pending[post.cause]
            elif post.act is Act.MARK and post.cause in self._pending:
                self._pending[post.cause].marked = True
        for post in posts:
            if post.cause in self._pending:
                self._echo(post.cause)
            if post.act is Act.SAY and (post.expires_at is None or post.expires_at > self._hall.clock.now()):
                self.rooms.post(post)
            self._refresh_after(post)
            self._hall.done(post)

    def _refresh_after(self, post: Post) -> None:
        if post.user and (post.private or post.own):
            self._panels.refresh(self.rooms.tabs_of(post.user.id))
        elif post.room:
            self._panels.refresh(self.rooms.in_room(post.room))

    def _decided(self, key: str, visitor: Visitor, typed: Typed, outcome: asyncio.Future[Outcome]) -> None:
        if outcome.cancelled() or outcome.result() is Outcome.REFUSED:
            self._pending.pop(key, None)
            refusal = phrase("The hall can't take that just now, and it didn't count. Please try again.")
            visitor.send(frame("notice", text=self._hall.translate(refusal)))
            return
        self._echo(key)
        if typed.game and outcome.result() is Outcome.IGNORED:
            visitor.send(frame("miss", game=typed.game))

    def _echo(self, key: str) -> None:
        """Show a held line, and first all that came before it. The engine works in order, so it is past those too."""
        while key in self._pending:
            line = self._pending.pop(next(iter(self._pending)))
            if not line.typed.command and not (line.typed.game and line.typed.private):
                self.rooms.chat(line.visitor, line.typed.text, private=line.typed.private, marked=line.marked)
