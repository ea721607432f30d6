"""The real engine, on the manual clock, behind the real IRC platform."""

import asyncio
from contextlib import asynccontextmanager

from tests.irc.bots import UNTHROTTLED, connection
from tests.irc.clients import PATIENCE, Client
from tests.kit import NOON
from wordhall.api import Allowance, ManualClock, Message, Offline, Post, Urgency, User, view
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.engine.codec import decode_note
from wordhall.platforms.irc.platform import IrcPlatform

CONNECTION = "irc.test"
MARKER = User("nick:marker", "marker", logged_in=False)
"""A client in no channel. A line from it, or to it, shows that all earlier lines have got through."""


class Evening:
    """Each action returns what the bot said because of it, as `target text` lines."""

    def __init__(self, engine, platform, marker, audience):
        self.engine = engine
        self._platform = platform
        self._marker = marker
        self._audience = audience
        self._marks = asyncio.Queue()
        submit = platform.hall.submit

        def unless_a_mark(event):
            is_mark = isinstance(event, Message) and event.author == MARKER
            return self._marks.put_nowait(event) if is_mark else submit(event)

        platform.hall.submit = unless_a_mark

    @classmethod
    @asynccontextmanager
    async def on(cls, server, channels, audience, database=":memory:", clock=None, **options):
        """The first of the audience is in every channel."""
        config = Config.model_validate(
            {
                "database": database,
                "irc": {"test": connection(server.port, channels=channels, **UNTHROTTLED, **options)},
            }
        )
        clock, marker = clock or ManualClock(NOON), await Client.connect(server.port, MARKER.name)
        async with open_engine(config, clock, seed=1) as engine:
            # The limit on lines goes by real time, in which the whole evening is one burst.
            engine._admission._lines = Allowance(config.spam.burst, config.spam.rate, clock.now)
            platform = engine.connect(CONNECTION, lambda hall: IrcPlatform(hall, config.irc["test"]))
            evening = cls(engine, platform, marker, audience)
            await engine.start()
            running = asyncio.create_task(platform.run())
            try:
                await audience[0].expect(f"^:wordhall!.* JOIN :?{channels[-1]}")
                await evening.said()
                yield evening
            finally:
                running.cancel()
                await asyncio.wait([running])
                platform.hall.submit(Offline())
                marker.send("QUIT")
                await marker.expect("^ERROR ")  # its nick is free again
                marker.close()

    async def say(self, client, *lines, to="#games"):
        return await self.do(client, *(f"PRIVMSG {to} :{line}" for line in lines))

    async def whisper(self, client, *lines):
        return await self.say(client, *lines, to="wordhall")

    async def do(self, client, *lines):
        await client.do(*lines)
        return await self.said()

    async def wait(self, seconds):
        await self.engine.fast_forward(seconds)
        return await self.said()

    async def heard(self):
        """Wait until the bot has dealt with all that the server has, though its answers may not be out."""
        self._marker.say("wordhall", "mark")
        await asyncio.wait_for(self._marks.get(), PATIENCE)
        await self.engine.settle()

    async def said(self):
        await self.heard()
        self._platform.deliver(Post(0, CONNECTION, None, MARKER, True, view=view("mark"), urgency=Urgency.REMINDER))
        await self._marker.hears(MARKER.name, "mark")
        await self.engine.settle()
        await asyncio.gather(*(client.do() for client in self._audience))
        return "\n".join(line for client in self._audience for line in self._news_of(client))

    def _news_of(self, client):
        lines, client.seen = client.seen, []
        for line in lines:
            source, command, target, text = [*line.split(" ", 3), "", ""][:4]
            first_hand = client is self._audience[0] or not target.startswith("#")
            if source.startswith(":wordhall!") and command == "PRIVMSG" and first_hand:
                yield f"{target} {text.removeprefix(':')}"

    async def match(self, kind):
        """The one match of a kind, for its secrets."""
        rows = await self.engine.enqueue("", lambda batch: batch.tables.matches_on(CONNECTION))
        (row,) = (row for row in rows if row.kind == kind)
        return decode_note(self.engine.rulebook.match_kinds[kind], row.version, row.state)
