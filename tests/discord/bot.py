"""The real engine, on the manual clock, behind the real discord.py client."""

import asyncio
from contextlib import AsyncExitStack, suppress

from tests.kit import NOON
from tests.platforms.driving import PATIENCE, matches, rig, until
from wordhall.api import ManualClock, Offline
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.platforms.discord.platform import DiscordPlatform


def said(channel):
    """The bot's messages that everyone in the channel can see."""
    return [message for message in channel.messages if message.author.bot and not message.only_for]


def shown(channel):
    return "\n".join(message.text for message in said(channel))


class Bot:
    """Each action returns once the bot has done all that it is going to do about it."""

    def __init__(self, world, database):
        self.world, self.database = world, database
        self.clock = ManualClock(NOON)
        self._stack = AsyncExitStack()

    async def launch(self, **options):
        world = self.world
        options = {"token": world.token, "api_url": world.api_url, "gateway_url": world.gateway_url, **options}
        config = Config.model_validate({"database": self.database, "discord": options})
        opening = open_engine(config, self.clock, seed=1)
        self.engine = await self._stack.enter_async_context(opening)
        self.platform = self.engine.connect("discord", lambda hall: DiscordPlatform(hall, config.discord))
        await self.engine.start()
        self.running = asyncio.create_task(self.platform.run())
        self._stack.push_async_callback(self._hang_up)

    async def start(self, **options):
        await self.launch(**options)
        await until(lambda: self.running.done() or (self.platform.client and self.platform.client.is_ready()))
        if self.running.done():
            self.running.result()
        await self.settle()
        return self

    async def stop(self):
        await self._stack.aclose()

    async def _hang_up(self):
        if self.running.cancel():
            with suppress(asyncio.CancelledError):
                await self.running
        self.platform.hall.submit(Offline())

    async def settle(self):
        async with asyncio.timeout(PATIENCE):
            while True:
                await until(self._is_idle)
                await self.engine.settle()
                if not await self.call(lambda batch: batch.tables.unsent_posts(["discord"])) and self._is_idle():
                    return

    def _is_idle(self):
        sessions = self.world.gateway.sessions
        caught_up = all(
            number in sessions and sessions[number].line and shard._parent.ws.sequence == len(sessions[number].events)
            for number, shard in self.platform.client.shards.items()
        )
        caught_up &= not self.platform.client.rewards.due()
        return caught_up and not any(task.get_name().startswith("discord.py: on_") for task in asyncio.all_tasks())

    async def after(self, action):
        await self.settle()
        return action

    async def say(self, user, channel, content, **extras):
        return await self.after(self.world.say(user, channel, content, **extras))

    async def ask(self, user, channel, content, **extras):
        """Returns the text of the bot's new messages in the channel."""
        before = said(channel)
        await self.say(user, channel, content, **extras)
        return "\n".join(message.text for message in said(channel) if message not in before)

    async def slash(self, user, channel, name, /, **options):
        return await self.after(self.world.slash(user, channel, name, **options))

    async def press(self, user, message, label):
        return await self.after(self.world.press(user, message, label))

    async def pick(self, user, message, placeholder, *picked):
        return await self.after(self.world.pick(user, message, placeholder, *picked))

    async def setup(self, user, channel):
        """Returns the page, which each control changes in place."""
        (page,) = (await self.slash(user, channel, "setup")).answers
        return page

    async def guess_by_modal(self, user, message, words):
        return await self.after(self.world.fill_in(await self.press(user, message, "Guess"), words))

    async def wait(self, seconds):
        await self.engine.fast_forward(seconds)
        await self.settle()

    async def call(self, work):
        return await self.engine.enqueue("discord", work)

    async def matches(self, kind):
        return await matches(self.engine, "discord", kind)

    async def rig(self, kind, **fields):
        await rig(self.engine, "discord", kind, **fields)

    async def wordle(self, user, channel):
        """Start the daily game with THOSE as its answer, and return its board."""
        await self.slash(user, channel, "wordle play")
        await self.rig("wordle", board={"answer": "those"})
        return said(channel)[-1]
