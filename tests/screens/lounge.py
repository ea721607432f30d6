"""A chat platform in memory, such as anybody might add, and a bot that runs it."""

import json
from contextlib import AsyncExitStack

from tests.kit import BOARD
from wordhall.api import Clearance, Message, Offline, Online, Platform, Room, User, plain
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine

GAMES, DEN = (Room("lounge", "club", name, name, "the club") for name in ("#games", "#den"))


class Lounge(Platform):
    def __init__(self, hall):
        super().__init__(hall)
        self.said = []
        self.absent = set()

    async def run(self):
        raise NotImplementedError

    def deliver(self, post):
        if post.view and not post.quiet:
            self.said.append(f"{post.user.name if post.private else post.room.name} {plain(post.view)}")
        self.hall.done(post)

    async def clearance(self, user, room):
        return Clearance(user.id not in self.absent)


class Bot:
    """One process, with the lounge, a site or both. Each action returns the chat lines since the last one."""

    def __init__(self, clock, config, site=None, *, chat=True):
        self.clock, self.config, self.site, self._chat = clock, config, site, chat

    async def start(self):
        self._stack = stack = AsyncExitStack()
        self.engine = await stack.enter_async_context(open_engine(Config.model_validate(self.config), self.clock, 1))
        if self._chat:
            self.lounge = self.engine.connect("lounge", Lounge)
            self.lounge.hall.submit(Online())
            stack.callback(self.lounge.hall.submit, Offline())
        await self.engine.start()
        if self.site:
            await stack.enter_async_context(self.site.served_by(self.engine))

    async def stop(self):
        await self._stack.aclose()

    async def restart(self, after=0):
        await self.stop()
        self.clock.time += after
        await self.start()

    async def said(self):
        await self.engine.settle()
        said, self.lounge.said = self.lounge.said, []
        return "\n".join(said)

    async def submit(self, event):
        await self.lounge.hall.submit(event)
        return await self.said()

    async def say(self, name, text, room=GAMES):
        """`op` is staff."""
        return await self.submit(Message(User(name, name), text, room, staff_in={"club"} if name == "op" else ()))

    async def wait(self, seconds):
        await self.engine.fast_forward(seconds)
        return await self.said()

    async def state(self, kind):
        return await state_of(self.engine, "lounge", kind)

    async def rig(self, kind, **fields):
        await rig(self.engine, "lounge", kind, **fields)

    async def worddle(self, name, room=GAMES):
        """Start one on the known board. Its lobby is still open."""
        said = await self.say(name, "!worddle", room)
        await self.rig("worddle", letters=BOARD)
        return said


async def state_of(engine, connection, kind):
    rows = await engine.enqueue("", lambda batch: batch.tables.matches_on(connection))
    return next(json.loads(row.state) for row in rows if row.kind == kind)


async def rig(engine, connection, kind, **fields):
    """Swap the puzzle of every match of a kind for a known one. A dict updates a nested one."""

    def rig(batch):
        for row in batch.tables.matches_on(connection):
            if row.kind == kind:
                state = json.loads(row.state)
                state |= {name: state[name] | new if isinstance(new, dict) else new for name, new in fields.items()}
                batch.tables.matches.put(row._replace(state=json.dumps(state)))

    await engine.enqueue("", rig)
