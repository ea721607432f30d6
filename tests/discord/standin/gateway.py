"""The gateway: sessions, intents, shards, and resuming with a replay."""

import asyncio
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.discord.standin.things import snowflake

GUILDS, MEMBERS, PRESENCES, GUILD_MESSAGES, DIRECT_MESSAGES, CONTENT = (1 << bit for bit in (0, 1, 8, 9, 12, 15))
MODERATION = 1 << 2
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 9, 10, 11


class Hangup(Exception):
    """Its argument is the close code."""


@dataclass(eq=False)
class Session:
    intents: int
    shard: int
    shards: int
    line: asyncio.Queue | None
    """Frames on their way to the client. None while it is away."""
    id: str = field(default_factory=snowflake)
    events: list = field(default_factory=list)

    def covers(self, guild):
        return self.shard == ((int(guild.id) >> 22) % self.shards if guild else 0)

    def dispatch(self, name, data):
        self.events.append({"op": DISPATCH, "t": name, "s": len(self.events) + 1, "d": data})
        if self.line:
            self.line.put_nowait(self.events[-1])


class Gateway:
    def __init__(self, world):
        self.world = world
        self.privileged = CONTENT
        """The privileged intents that are turned on in the developer portal."""
        self.least_shards = 1
        self.sessions = {}
        self.identifies = []
        self.connections = self.resumes = 0
        self.reachable = asyncio.Event()
        self.reachable.set()

    def dispatch(self, name, data, guild, intent=0):
        for session in self.sessions.values():
            if session.covers(guild) and session.intents & intent == intent:
                session.dispatch(name, data)

    def dispatch_message(self, name, message):
        bot, guild = self.world.bot, message.channel.guild
        for session in self.sessions.values():
            if session.covers(guild) and session.intents & (GUILD_MESSAGES if guild else DIRECT_MESSAGES):
                readable = session.intents & CONTENT or not guild or bot in (message.author, *message.mentions)
                withheld = {} if readable else {"content": "", "embeds": [], "components": []}
                session.dispatch(name, message.wire() | withheld)

    def interrupt(self, *, resumable=True, shard=None):
        """Ask one shard, or all, to reconnect. What happens meanwhile waits for its resume."""
        for session in [each for each in self.sessions.values() if shard in (None, each.shard)]:
            line, session.line = session.line, None
            line.put_nowait({"op": RECONNECT, "d": None})
            if not resumable:
                del self.sessions[session.shard]

    async def serve(self, request):
        self.connections += 1
        await self.reachable.wait()
        socket, line = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        line.put_nowait({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        writer = asyncio.create_task(self._write(socket, line))
        try:
            if request.query.get("v") != "10":
                raise Hangup(4012)
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT or len(frame.data.encode()) > 4096:
                    raise Hangup(4002)
                self._read(frame.json(), line)
        except Hangup as hangup:
            await socket.close(code=hangup.args[0])
        finally:
            writer.cancel()
            for session in self.sessions.values():
                if session.line is line:
                    session.line = None
        return socket

    async def _write(self, socket, line):
        while not socket.closed:
            await socket.send_json(await line.get())

    def _read(self, frame, line):
        known = any(session.line is line for session in self.sessions.values())
        if frame["op"] == HEARTBEAT:
            line.put_nowait({"op": HEARTBEAT_ACK})
        elif frame["op"] not in (IDENTIFY, RESUME):
            raise Hangup(4001 if known else 4003)
        elif known:
            raise Hangup(4005)
        elif frame["d"]["token"] != self.world.token:
            raise Hangup(4004)
        else:
            (self._identify if frame["op"] == IDENTIFY else self._resume)(frame["d"], line)

    def _identify(self, data, line):
        self.identifies.append(data)
        shard, shards = data.get("shard", (0, 1))
        if not 0 <= shard < shards:
            raise Hangup(4010)
        if shards < self.least_shards:
            raise Hangup(4011)
        if data["intents"] & (MEMBERS | PRESENCES | CONTENT) & ~self.privileged:
            raise Hangup(4014)
        session = self.sessions[shard] = Session(data["intents"], shard, shards, line)
        bot = self.world.bot
        guilds = [guild for guild in self.world.guilds if guild.has_bot and session.covers(guild)]
        ready = {
            "v": 10,
            "user": bot.wire(),
            "guilds": [{"id": guild.id, "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.world.gateway_url,
            "shard": [shard, shards],
            "application": {"id": bot.id, "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds if session.intents & GUILDS else ():
            session.dispatch("GUILD_CREATE", guild.wire(bot))

    def _resume(self, data, line):
        session = next((each for each in self.sessions.values() if each.id == data["session_id"]), None)
        if session is None:
            line.put_nowait({"op": INVALID_SESSION, "d": False})
            return
        if data["seq"] > len(session.events):
            raise Hangup(4007)
        self.resumes += 1
        session.line = line
        for event in session.events[data["seq"] :]:
            line.put_nowait(event)
        session.dispatch("RESUMED", {})
