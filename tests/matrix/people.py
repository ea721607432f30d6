"""A player with an encrypting client, and the real bot on the manual clock."""

import asyncio
from contextlib import AsyncExitStack, suppress
from uuid import uuid4

import nio
from nio.store import SqliteStore

from tests.kit import NOON
from tests.matrix.synapse import NAME, PASSWORD
from tests.platforms.driving import PATIENCE, matches, rig, until
from wordhall.api import ManualClock, Offline
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.platforms.matrix.platform import MatrixPlatform

CONNECTION = "matrix.main"
ENCRYPTION = {"type": "m.room.encryption", "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


class Person:
    def __init__(self, synapse, name, folder, bot_id, *, encrypts=True):
        self._account = synapse.register(f"{name}{uuid4().hex[:6]}", shown=name)
        self.id, self.name = self._account["user_id"], name
        self._url, self._folder, self._bot_id, self._encrypts = synapse.url, folder, bot_id, encrypts
        self.events = []
        """All that the bot has sent them, decrypted."""
        self._read = 0

    async def start(self):
        config = nio.AsyncClientConfig(store=SqliteStore, store_sync_tokens=True, encryption_enabled=self._encrypts)
        self.client = nio.AsyncClient(self._url, self.id, store_path=str(self._folder), config=config)
        self.client.restore_login(self.id, self._account["device_id"], self._account["access_token"])
        self.client.add_event_callback(self._note, nio.Event)
        await self.sync(full_state=True)
        return self

    async def _note(self, room, event):
        if event.sender == self._bot_id and "state_key" not in event.source:
            self.events.append(event.source | {"room_id": room.room_id, "decrypted": event.decrypted})

    async def sync(self, timeout=0, **more):
        await self.client.sync(timeout, {"room": {"timeline": {"limit": 50}}}, **more)
        if self.client.should_upload_keys:
            await self.client.keys_upload()
        if self.client.should_query_keys:
            await self.client.keys_query()

    async def until(self, condition):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (found := condition()):
                    await self.sync(200)
                return found
        raise AssertionError([event["content"].get("body", event["type"]) for event in self.events])

    async def hears(self, words, room=None):
        """The next message of the bot's with these words."""

        def find():
            for at, event in enumerate(self.events[self._read :], self._read):
                if words in event["content"].get("body", "") and room in (None, event["room_id"]):
                    self._read = at + 1
                    return event
            return None

        return await self.until(find)

    def heard(self, room=None):
        return "\n".join(each["content"].get("body", "") for each in self.events if room in (None, each["room_id"]))

    async def say(self, room, body, extra=()):
        content = {"msgtype": "m.text", "body": body} | dict(extra)
        return (await self.client.room_send(room, "m.room.message", content, ignore_unverified_devices=True)).event_id

    async def ask(self, room, body, answer, extra=()):
        await self.say(room, body, extra)
        return await self.hears(answer, room)

    async def create(self, *, encrypted=True, **how):
        room = (await self.client.room_create(initial_state=[ENCRYPTION] * encrypted, **how)).room_id
        await self.until(lambda: room in self.client.rooms)
        return room

    async def join(self, room):
        assert isinstance(await self.client.join(room), nio.JoinResponse)
        await self.until(lambda: room in self.client.rooms)
        return room

    async def meets(self, user_id, room):
        await self.until(lambda: (user := self.client.rooms[room].users.get(user_id)) and not user.invited)

    async def open_chat(self):
        chat = await self.create(is_direct=True, invite=[self._bot_id])
        await self.meets(self._bot_id, chat)
        return chat

    async def accept(self):
        return await self.join(await self.until(lambda: next(iter(self.client.invited_rooms), None)))

    async def set_levels(self, room, users):
        levels = (await self.client.room_get_state_event(room, "m.room.power_levels")).content
        assert (await self.client.room_put_state(room, "m.room.power_levels", levels | {"users": users})).event_id


class Bot:
    def __init__(self, synapse, database, folder):
        name = f"wordhall{uuid4().hex[:6]}"
        self.id, self.alias = synapse.register(name, shown="Wordhall")["user_id"], f"#{name}:{NAME}"
        self.options = {"url": synapse.url, "user": self.id, "password": PASSWORD, "rooms": [self.alias]}
        self.database, self.folder = database, folder
        self.clock = ManualClock(NOON)
        self._stack = AsyncExitStack()

    async def start(self, **options):
        table = self.options | {"key_folder": self.folder / "matrix-keys"} | options
        config = Config.model_validate({"database": self.database, "matrix": {"main": table}, "spam": {"burst": 500}})
        self.engine = await self._stack.enter_async_context(open_engine(config, self.clock, seed=1))
        self.platform = self.engine.connect(CONNECTION, lambda hall: MatrixPlatform(hall, config.matrix["main"]))
        await self.engine.start()
        self.running = asyncio.create_task(self.platform.run())
        self._stack.push_async_callback(self._hang_up)
        await until(lambda: self.running.done() or self.platform._served)
        if self.running.done():
            self.running.result()

    async def stop(self):
        await self._stack.aclose()

    async def _hang_up(self):
        self.running.cancel()
        await asyncio.wait([self.running])
        self.platform.hall.submit(Offline())

    async def call(self, work):
        return await self.engine.enqueue(CONNECTION, work)

    async def settle(self):
        """Until every post has gone out."""
        async with asyncio.timeout(PATIENCE):
            while await self.call(lambda batch: batch.tables.unsent_posts([CONNECTION])):
                await asyncio.sleep(0.01)

    async def wait(self, seconds):
        await self.settle()
        await self.engine.fast_forward(seconds)

    async def match(self, kind):
        (match,) = await matches(self.engine, CONNECTION, kind)
        return match

    async def set_board(self, letters):
        (row,) = await self.call(lambda batch: batch.tables.matches_on(CONNECTION))
        await rig(self.engine, CONNECTION, row.kind, letters=letters)
