"""The room itself: who is speaking, where, and the lines that change that."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from typing import Protocol

from wordhall.api import (
    DAY,
    EVERYWHERE,
    LONGEST_NAME,
    Act,
    Hall,
    Message,
    Offline,
    Online,
    Outcome,
    Platform,
    Post,
    Room,
    User,
    phrase,
    tidy,
    view,
    without_mention,
)
from wordhall.platforms.terminal.ids import HOME, TerminalIds

BOT_NAME = "wordhall"
LONGEST_WAIT = 3_660 * DAY
USAGE = {
    "/as": "/as NAME [staff]",
    "/join": "/join #ROOM",
    "/server": "/server NAME",
    "/dm": "/dm TEXT",
    "/wait": "/wait SECONDS",
}


class Screen(Protocol):
    holds_back: bool
    """Whether what it is shown appears only once the line is `answered`."""

    async def read(self, terminal: "Terminal") -> str | None:
        """The next line, or None at the end of input."""

    def show(self, post: Post, terminal: "Terminal") -> None: ...

    def answered(self) -> None:
        """All that the last line brought about has been shown."""


class Terminal(Platform):
    limits_spam = False
    exclusive = False

    def __init__(
        self,
        hall: Hall,
        screen: Screen,
        settle: Callable[[], Awaitable[None]],
        wait: Callable[[float], Awaitable[None]],
    ) -> None:
        super().__init__(hall)
        self._screen = screen
        self._settle = settle
        self._wait = wait
        self._held: list[Post] = []
        self.user = User("you", "you")
        self.staff = True
        self.room = self._room(HOME, "#hall")
        self._masters: frozenset[str] = frozenset()
        self.people = {self.user.id: self.user}

    async def run(self) -> None:
        self.hall.submit(Online())
        try:
            await self._settle()
            while (line := await self._screen.read(self)) is not None:
                await self.type(line)
                self._screen.answered()
                await self._release_held()
        finally:
            self.hall.submit(Offline())

    def deliver(self, post: Post) -> None:
        if post.act is Act.SAY:
            self._screen.show(post, self)
        # A post with a receipt is reported as done at once, because its game's clock starts only then.
        if self._screen.holds_back and not post.receipt:
            self._held.append(post)
        else:
            self.hall.done(post)

    def is_master(self, user: User) -> bool:
        """Whether they were staff when they last spoke."""
        return user.id in self._masters

    async def _release_held(self) -> None:
        held, self._held = self._held, []
        for post in held:
            self.hall.done(post)
        if held:
            await self._settle()

    async def type(self, line: str) -> None:
        """Take one line, and return once it is committed and delivered."""
        match tidy(line).split(" "):
            case ["/as", name, *rest] if rest in ([], ["staff"]) and len(name) <= LONGEST_NAME:
                self.user = self.people[name.lower()] = User(name.lower(), name)
                self.staff = bool(rest)
            case ["/join", name] if name.lstrip("#") and len(name) <= LONGEST_NAME:
                self.room = self._room(self.room.server_name, name)
            case ["/server", name] if len(name) <= LONGEST_NAME:
                self.room = self._room(name, self.room.name)
            case ["/dm", first, *rest]:
                await self._say(" ".join([first, *rest]), room=None)
            case ["/wait", seconds] if 0 <= _number(seconds) <= LONGEST_WAIT:
                await self._wait(_number(seconds))
            case [verb, *_] if verb in USAGE:
                self._note(phrase("Try {usage}", usage=USAGE[verb]))
            case _:
                await self._say(line, self.room)

    async def _say(self, line: str, room: Room | None) -> None:
        text, addressed = without_mention(tidy(line), BOT_NAME)
        staff_in = EVERYWHERE if self.staff else ()
        self._masters = self._masters | {self.user.id} if self.staff else self._masters - {self.user.id}
        message = Message(
            self.user, text, room, addressed=addressed, staff_in=staff_in, people=self.people, home=self.room
        )
        # The engine tells of only some refusals, and a program must never take silence for success.
        outcome = asyncio.ensure_future(self.hall.submit(message))
        await self._settle()  # in the same batch, which saves one
        if not outcome.done():  # its answer takes slow work
            await outcome
            await self._settle()
        if outcome.result() is Outcome.REFUSED:
            self._note(phrase("That line was refused."))

    def _note(self, news: str) -> None:
        shown = view(self.hall.translate(news))
        self._screen.show(Post(0, self.hall.connection, None, self.user, private=True, view=shown), self)

    def _room(self, server: str, name: str) -> Room:
        return TerminalIds(self.hall.connection).room(server, name)


def target_of(post: Post) -> str:
    """`#room`, or `@name` for a private message."""
    if post.private and post.user:
        return f"@{post.user.name}"
    return post.room.name if post.room else ""


def _number(written: str) -> float:
    try:
        return float(written)
    except ValueError:
        return math.nan
