"""The real engine and the real IRC scheduler at the default pace, on a simulated clock and with no socket."""

import heapq
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple, cast

from irctokens.line import tokenise

from wordhall.api import Autostart, Hall, ManualClock, Message, Online, Platform, Post, Room, User
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.delivery.budgets import TokenBucket
from wordhall.engine.engine import Engine
from wordhall.games import GAMES
from wordhall.platforms.irc.link import Link
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.irc.render import without_colours
from wordhall.platforms.irc.roster import Roster
from wordhall.platforms.irc.scheduler import LineScheduler
from wordhall.platforms.irc.waiting import Waiting

NOON = 1_803_902_400
TICK = 0.25


class Said(NamedTuple):
    at: float
    to: str
    text: str


class Network(Platform):
    """It stands in for the platform, its socket and the server."""

    def __init__(self, hall: Hall, channels: Sequence[str], targets: int, grid: str) -> None:
        super().__init__(hall)
        options = IrcOptions.for_games(GAMES).model_validate({"host": "localhost", "channels": channels, "grid": grid})
        self.clock = cast(ManualClock, hall.clock)
        self.budget = TokenBucket(options.burst, options.rate, self.clock.now)
        self.said: list[Said] = []
        self.roster = Roster(hall.connection, self.clock, "wordhall")
        for line in (f"005 wordhall MAXTARGETS={targets} :ok", *(f":wordhall!w@h JOIN {name}" for name in channels)):
            self.roster.follow(tokenise(line))
        self.waiting = Waiting(hall)
        self.scheduler = LineScheduler(hall, self.waiting, cast(Link, self), self.roster, options)

    async def run(self) -> None:
        self.hall.submit(Online())

    def deliver(self, post: Post) -> None:
        self.hall.done(post) if post.quiet else self.waiting.add(post)

    def send_now(self, command: str, *params: str) -> None:
        self.budget.spend()
        if command == "PING":
            self.scheduler.receipts.confirm()
        else:
            self.said += [Said(self.clock.time, to, without_colours(params[1])) for to in params[0].split(",")]


class Channels:
    def __init__(self, engine: Engine, network: Network) -> None:
        self._engine, self._network = engine, network
        self.said, self.clock = network.said, network.clock
        self._plans: list[tuple[float, int, Callable[[], None]]] = []
        self._numbers = count()

    @classmethod
    @asynccontextmanager
    async def open(cls, scramble: int, targets: int = 4, grid: str = "auto") -> AsyncIterator["Channels"]:
        """#games, and Scramble in #s0, #s1 and so on. `targets` is how many people one line can address."""
        names = [f"#s{number}" for number in range(scramble)]
        async with open_engine(Config.model_validate({"database": ":memory:"}), ManualClock(NOON), seed=1) as engine:
            network = engine.connect("irc.test", lambda hall: Network(hall, ["#games", *names], targets, grid))
            network.limits_spam = False  # type: ignore[misc]  # that limit goes by real time
            await engine.start()
            await network.run()
            channels = cls(engine, network)
            for name in names:
                network.hall.submit(Autostart(channels._room(name), "scramble"))
            yield channels

    def plan(self, after: float, nick: str, to: str, text: str) -> None:
        """Have somebody say something, in a channel or to `wordhall`. Only `op` is staff."""

        def speak() -> None:
            room = self._room(to) if to.startswith("#") else None
            if room:
                self._network.waiting.heard_in(room)
            user = User(f"nick:{nick}", nick, logged_in=False)
            self._network.hall.submit(Message(user, text, room, staff_in=[to] * (nick == "op")))

        heapq.heappush(self._plans, (self.clock.time + after, next(self._numbers), speak))

    async def wait(self, seconds: float) -> None:
        engine, network, until = self._engine, self._network, self.clock.time + seconds
        while self.clock.time < until:
            while self._plans and self._plans[0][0] <= self.clock.time:
                heapq.heappop(self._plans)[2]()
            if engine.waiting or engine._next_wake <= self.clock.time:
                await engine.settle()
            while not network.budget.delay() and network.scheduler.send_next():
                await engine.settle()
            self.clock.time += TICK

    def heard(self, to: str, words: str = "") -> list[Said]:
        return [line for line in self.said if line.to == to and words in line.text]

    def _room(self, name: str) -> Room:
        room = self._network.roster.room(name)
        assert room
        return room
