"""The real engine, on the manual clock, behind the real client library."""

import asyncio
from contextlib import AsyncExitStack, suppress

from tests.platforms.driving import matches, rig, until
from tests.telegram.standin import TOKEN
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.platforms.telegram.platform import TelegramPlatform


class Bot:
    """Each action returns once the bot has done all that it may do about it for now."""

    def __init__(self, world, database):
        self.world, self.database, self.clock = world, database, world.clock
        self._stack = AsyncExitStack()

    async def launch(self, config=None, **options):
        options = {"token": TOKEN, "api_url": self.world.url, **options}
        config = Config.model_validate({"database": self.database, "telegram": options, **(config or {})})
        self.engine = await self._stack.enter_async_context(open_engine(config, self.clock, seed=1))
        self.platform = self.engine.connect("telegram", lambda hall: TelegramPlatform(hall, config.telegram))
        await self.engine.start()
        self.running = asyncio.create_task(self.platform.run())
        self._stack.push_async_callback(self._hang_up)

    async def start(self, config=None, **options):
        await self.launch(config, **options)
        await self.settle()
        return self

    async def stop(self):
        await self._stack.aclose()
        self.world.is_polled = False

    async def _hang_up(self):
        if self.running.cancel():
            with suppress(asyncio.CancelledError):
                await self.running

    async def settle(self):
        while True:
            await until(self._is_idle)
            calls = len(self.world.calls)
            await self.engine.settle()
            if self._is_idle() and calls == len(self.world.calls):
                return

    def _is_idle(self):
        if self.running.done():
            self.running.result()
        sender = self.platform._outbox.sender
        heads = [lane[0] for lane in sender._backlog._lanes.values()]
        ready = any(sender._may_go(post) and not sender._backlog._comes_too_soon(post) for post in heads)
        return self.world.is_polled and not sender._sending and not ready

    async def after(self, action):
        await self.settle()
        return action

    async def say(self, user, chat, text, **extras):
        return await self.after(self.world.say(user, chat, text, **extras))

    async def ask(self, user, chat, text, **extras):
        """Returns the text of the bot's new messages in the chat."""
        before = chat.said
        await self.say(user, chat, text, **extras)
        return "\n".join(message.text for message in chat.said if message not in before)

    async def press(self, user, said, label):
        return await self.after(self.world.press(user, said, label))

    async def wait(self, seconds):
        await self.engine.fast_forward(seconds)
        await self.settle()

    async def matches(self, kind):
        return await matches(self.engine, "telegram", kind)

    async def rig(self, kind, **fields):
        await rig(self.engine, "telegram", kind, **fields)

    async def wordle(self, user, chat, **extras):
        """Start the daily game with THOSE as its answer, and return its board."""
        await self.say(user, chat, "/wordle", **extras)
        await self.rig("wordle", board={"answer": "those"})
        return next(said for said in reversed(chat.said) if said.buttons)

    async def guesses(self):
        return [list(game.board.guesses) for game in await self.matches("wordle")]
