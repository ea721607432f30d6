"""One seed: a few people, one or two processes, and whatever befalls them."""

import asyncio
import gc
import math
from functools import cache, partial
from random import Random
from unittest.mock import patch

from tests.kit import NOON
from tests.simulator import upkeep
from tests.simulator.audit import Audit
from tests.simulator.cluster import Cluster
from tests.simulator.machine import Clock, Machine, require
from tests.simulator.people import People
from tests.simulator.process import Fault
from wordhall.api import DAY, Barred, Closed, Message, Offline, Online, Rejoined, User
from wordhall.cli.config import Config
from wordhall.cli.wiring import languages_of
from wordhall.engine import health, ratings, router
from wordhall.engine.commands import COMMON_COMMANDS
from wordhall.engine.passes import Passes
from wordhall.engine.rulebook import Rulebook
from wordhall.games import GAMES, ladders

_ROOMS_ON = ("chat", "web", "feed")
_DOINGS = {
    "play": 40, "start": 6, "command": 14, "pay": 5, "pester": 2, "relent": 1, "disqualify": 0.3, "wander": 1,
    "ask_for_screen": 0.7, "rename": 0.7, "change_language": 0.5, "block": 0.5,
}  # fmt: skip
_HAPPENINGS = {
    "act": 70, "burst": 4, "change_identity": 1.5, "look": 3, "wait": 8, "repeat": 2, "come_late": 1, "fail": 2,
    "crash": 0.4, "restart": 0.1, "next_day": 0.7, "jump": 0.5, "reconnect": 0.3, "evict": 0.3, "back_up": 0.1,
    "restore": 0.15,
}  # fmt: skip
_LONGEST_STEP = health.LONGEST_STEP


@cache
def rules():
    config = Config.model_validate({})
    gc.freeze()  # as the bot does
    gc.set_threshold(100_000)
    options = {type(each): each for each in vars(config.games).values()}
    return Rulebook(GAMES, COMMON_COMMANDS, languages_of(config), Random(), options=options, payouts_to="webhook")


def simulate(stores, kind, seed, steps, seen, trace=None):
    """Raises `Broken`, or returns a digest of all that was said."""
    rng = Random(f"{kind} {seed}")
    # Some seeds begin just before the end of a day, which is also that of a week and a month.
    machine = Machine(rng, Clock(NOON - rng.choice([0, 12 * 3600 + 300, 2 * DAY])), seen, trace)
    with (
        stores.fresh(kind) as store,
        machine.in_control(Random(seed)),
        # Time passes in strides here, and only `jump` is to be taken for a jump of the clock.
        patch.object(health, "LONGEST_STEP", math.inf),
        # A replay of the ratings takes several commits, as a long one would, so that things can happen during it.
        patch.object(ratings, "SLICE", rng.choice([2, ratings.SLICE])),
        # Left alone, this would depend on which ladders the earlier seeds have dealt.
        patch.object(ladders, "is_quick_to_deal", lambda *_: rng.random() < 0.7),
        patch.object(router, "run_command", partial(_count_command, router.run_command, seen)),
        asyncio.Runner(loop_factory=lambda: machine.loop) as runner,
    ):
        rules().rng.seed(seed)
        runner.get_loop().run_until_complete(World(machine, store, 2 if kind == "postgres" else 1).run(steps))
        return machine.digest.digest()


def _count_command(run_command, seen, command, *arguments):
    """One that is refused raises, and so is not counted."""
    claimed = run_command(command, *arguments)
    seen["command", command.name] += 1
    return claimed


class World:
    def __init__(self, machine, store, processes):
        self._rng = rng = machine.rng
        self._clock, self._loop, self._seen, self._note = machine.clock, machine.loop, machine.seen, machine.note
        self._store, self._audit = store, Audit(machine, rules(), store)
        self._cluster = Cluster(machine, rules(), store, self._audit, processes)
        self._processes = self._cluster.processes
        self._people = People(rng, self._clock, rules(), store, self._audit.codes)
        self._sent, self._delayed = [], []
        self._latest = self._clock.time
        # Each seed has its own mix, so that what is rare in most is common in some.
        self._doings, self._happenings = (
            {name: weight * rng.choice([0.2, 1, 1, 3 if weight > 2 else 8]) for name, weight in usual.items()}
            for usual in (_DOINGS, _HAPPENINGS)
        )

    def _pick(self, weights):
        return self._rng.choices(list(weights), weights.values())[0]

    async def run(self, steps):
        try:
            await self._step("begin")
            for _ in range(steps):
                going_on = (self._audit.codes or self._people.leaving) and self._rng.random() < 0.3
                await self._step("change_identity" if going_on else self._pick(self._happenings))
            await self._step("go_quiet")
        finally:
            for process in filter(None, self._processes):
                process.kill()

    async def _step(self, name):
        self._clock.time += self._rng.choice([0, 0.25, 1, 3])
        self._latest = max(self._latest, self._clock.time)
        self._note(f"{name} at {self._clock.time}")
        self._seen["total", "steps"] += 1
        self._audit.begin_step()
        await getattr(self, name)()
        await self._cluster.settle()
        if self._rng.random() < 0.8:
            await self._cluster.send_posts()
        self._audit.end_step()

    def _send(self, events):
        for connection, event in events:
            self._cluster.submit(connection, event)
            if isinstance(event, Message) and event.id:
                self._sent.append((connection, event))

    def _something(self):
        return getattr(self._people, self._pick(self._doings))()

    # What can happen in a step

    async def begin(self):
        for number in range(len(self._processes)):
            await self._cluster.start(number)
        self._cluster.submit(
            "web", lambda batch: Passes(batch.tables, batch.now).offer_at("web", "https://hall.example")
        )
        await self._cluster.settle()
        self._send(self._people.set_up())

    async def act(self):
        for _ in self._processes:
            self._send(self._plain(self._something()))

    @staticmethod
    def _plain(events):
        """Coins can be followed through a batch only if a player's going is alone in it."""
        return [each for each in events if not _changes_identity(each[1])]

    async def burst(self):
        for _ in range(self._rng.randint(2, 6)):
            self._send(self._plain(self._something()))

    async def change_identity(self):
        linking = self._audit.codes or (not self._people.leaving and self._rng.random() < 0.5)
        [(connection, message)] = self._people.link() if linking else self._people.forget()
        first, *others = self._rng.sample(self._processes, len(self._processes))
        if connection not in first.lines:
            first, others = others[0], [first]
        self._cluster.submit(connection, message, first)
        for other in others:
            for connection, event in self._plain(self._something()):
                if connection in other.lines and isinstance(event, Message):
                    self._cluster.submit(connection, event, other)
                elif not isinstance(event, Message):
                    self._delayed.append((connection, event))
        if self._rng.random() < 0.1:
            first.database.faults += [None] * self._rng.randint(0, 1) + [self._rng.choice(list(Fault))]

    async def look(self):
        room = self._people.anybody().room
        viewers = [each.user for each in self._people.everybody if each.room == room][:3]
        viewers.append(User("id:0", "Stranger"))
        hall = self._processes[0].lines[room.connection].hall
        drawn = asyncio.ensure_future(self._rng.choice([hall.screens, hall.screens, hall.glance])(room, viewers))
        self._processes[0].waiting.append(drawn)
        await self._cluster.settle()
        self._audit.check_screens(room, viewers, drawn.result())

    async def wait(self):
        due = [row.wake_at for row, _ in self._store.rows.live if row.wake_at and row.wake_at > self._clock.time]
        self._clock.time = min([self._clock.time + self._rng.choice([20, 60, 600]), *due])
        self._loop.elapsed += 5
        await self._cluster.tick()
        upkeep.check_clocks(self._store.rows, _ROOMS_ON, self._clock.time)

    async def next_day(self):
        self._clock.time += self._rng.choice([DAY, DAY - self._clock.time % DAY - 20, DAY - self._clock.time % DAY])
        await self._cluster.tick()

    async def repeat(self):
        """Perhaps both copies at once, and to different processes."""
        if self._rng.random() < 0.5:
            self._send(self._plain(self._something()))
        self._send(self._sent[-self._rng.choice([1, 1, 2, 20]) :][:1])

    async def come_late(self):
        late, self._delayed = self._delayed, self._plain(self._people.play())
        self._send(late)

    async def fail(self):
        rng = self._rng
        faults = [rng.choice([Fault.LOCKED, Fault.LOST, Fault.IN_DOUBT]), *[Fault.LOCKED] * rng.choice([0, 0, 1, 14])]
        rng.choice(self._processes).database.faults += faults
        await self.burst()

    async def crash(self):
        """The platform then sends again what was not answered."""
        fault, earlier = self._rng.choice([Fault.KILLED_BEFORE, Fault.KILLED_AFTER]), len(self._sent)
        self._rng.choice(self._processes).database.faults.append(fault)
        await self.burst()
        await self._cluster.settle()
        self._send(self._sent[earlier:])

    async def restart(self):
        process = self._rng.choice(self._processes)
        for connection in process.lines:
            self._cluster.submit(connection, Offline(), process)
        await self._cluster.settle()
        self._clock.time += self._rng.choice([0, 0, 3 * DAY, 40 * DAY, self._way_back()])
        self._seen["fault", "a restart"] += 1
        process.kill()
        await self._cluster.settle()
        await self._notice_jump()

    def _way_back(self):
        """The bot keeps what it needs to judge a day for a while only, so the clock is never a whole day behind."""
        return max(-self._rng.choice([40, 400, 4000, 40_000]), self._latest - 80_000 - self._clock.time)

    async def jump(self):
        await self._cluster.tick()
        by = self._rng.choice([40, 400, 4000, DAY, 9 * DAY]) if self._rng.random() < 0.5 else self._way_back()
        self._clock.time += by
        self._seen["fault", "the clock jumps forward" if by > 0 else "the clock jumps back"] += 1
        await self._notice_jump()

    async def _notice_jump(self):
        with patch.object(health, "LONGEST_STEP", _LONGEST_STEP):
            await self._cluster.tick()

    async def reconnect(self):
        connection = self._people.anybody().room.connection
        holders = [process for process in self._processes if connection in process.lines]
        for event in (Offline(), Online()):
            for process in holders:
                self._cluster.submit(connection, event, process)
            await self._cluster.settle()
            self._clock.time += self._rng.choice([5, 100, 1000]) if isinstance(event, Offline) else 0
        self._seen["fault", "a lost connection"] += 1

    async def evict(self):
        person = self._people.anybody()
        room = person.room
        events = Barred(person.user, room.server, room.id), Closed(room.server, room.id), Rejoined(room.server)
        self._cluster.submit(room.connection, self._rng.choice(events))

    async def back_up(self):
        self._audit.back_up()

    async def restore(self):
        self._audit.restore()
        await self._cluster.tick()

    async def go_quiet(self):
        """With nobody playing, every game that has a clock must end, and every post go out."""
        for _ in range(400):
            await self._cluster.send_posts()
            if not (games := upkeep.unfinished(self._store.rows, _ROOMS_ON)):
                break
            self._clock.time = max(self._clock.time + 1, min(row.wake_at or 0 for row in games))
            await self._cluster.tick()
        require(not games, "no match is stuck", games)
        self._clock.time += 1
        for _ in range(4):
            await self._cluster.tick()
            await self._cluster.send_posts()
        await self._cluster.tick()
        self._audit.check_all_delivered()


def _changes_identity(event):
    return isinstance(event, Message) and ("forgetme confirm" in event.text or "link " in event.text)
