"""Runs one or two processes, and decides in which order their work is done."""

import asyncio
from dataclasses import replace

from tests.simulator.machine import require
from tests.simulator.process import FaultyDatabase, Killed, Process
from wordhall.api import CaughtUp, Message, Online, Renamed
from wordhall.engine.actions import ScreenMessage

_CONNECTIONS = (("chat", "web", "feed", "webhook"), ("chat", "web"))
"""Of the first process and the second. They share two, so that they fight over the same matches."""
_MOST_JOBS = 500


class Cluster:
    def __init__(self, machine, rulebook, store, audit, size):
        self._rng, self._clock, self._loop = machine.rng, machine.clock, machine.loop
        self._errors, self._seen, self._note = machine.errors, machine.seen, machine.note
        self._rulebook, self._store, self._audit = rulebook, store, audit
        self.processes = [None] * size
        self._outcomes = []

    async def start(self, number):
        database = FaultyDatabase(self._store.location, self._audit.after_commit, self._seen)
        self._store.watch(database)
        process = Process(database, self._rulebook, self._clock, _CONNECTIONS[number], self._audit.delivered)
        self.processes[number] = process
        process.waiting.append(asyncio.ensure_future(process.engine.start()))
        await self._loop.run_what_is_ready()
        for connection in process.lines:
            self.submit(connection, Online(), process)

    def submit(self, connection, event, process=None):
        process = process or self._rng.choice([each for each in self.processes if connection in each.lines])
        if isinstance(event, ScreenMessage):
            event = replace(event, answers=[])
        outcome = process.engine.enqueue(connection, event)
        process.waiting.append(outcome)
        if isinstance(event, Message):
            where, move = event.room.id if event.room else "private", getattr(event, "move", "")
            self._note(f"  {event.id} {connection} {event.author.id} in {where}: {event.text[:80]} {move or ''}")
            self._seen["total", "messages"] += 1
            self._audit.heard(connection, event)
            self._outcomes.append((connection, event, outcome))
        elif not callable(event):
            self._note(f"  {connection} {event}")
            self._outcomes += [(connection, event, outcome)] * isinstance(event, Renamed)
        return outcome

    async def settle(self):
        """Run until every process is up and has answered all that it was given."""
        loop = self._loop
        for _ in range(_MOST_JOBS):
            await loop.run_what_is_ready()
            dead = [number for number, process in enumerate(self.processes) if not process.alive]
            if loop.jobs:
                self._run(loop.jobs.pop(self._rng.randrange(len(loop.jobs))))
            elif dead:
                self._clock.time += self._rng.choice([1, 1, 20, 200, 4000])
                await self.start(dead[0])
            elif all(each.done() for process in self.processes for each in process.waiting):
                break
            else:
                loop.elapsed += 0.5
                await asyncio.sleep(0)
        else:
            require(False, "the engine comes to rest")
        unexpected = [entry for entry in self._errors if entry.get("cause") != "simulated"]
        require(not unexpected, "no error is logged", *(value for entry in unexpected[:1] for value in entry.values()))
        self._errors.clear()
        for process in self.processes:
            process.database.faults.clear()
            while process.waiting:
                process.waiting.pop().result()
        outcomes, self._outcomes = self._outcomes, []
        for connection, message, outcome in outcomes:
            if outcome.cancelled():
                continue
            if isinstance(message, Renamed):
                self._audit.renamed(connection, message)
            else:
                self._audit.answered(connection, message, outcome.result())

    def _run(self, job):
        executor, work, future = job
        if future.cancelled():
            return
        process = next((each for each in self.processes if each.owns(executor)), None)
        if process and (rival := next(filter(self._is_a_batch, self._loop.jobs), None)):
            process.database.meanwhile = lambda: (self._loop.jobs.remove(rival), self._run(rival))
        try:
            future.set_result(work())
        except Killed:
            self._note("  killed")
            process.kill()
        except Exception as error:
            future.set_exception(error)
        if process:
            process.database.meanwhile = None

    @staticmethod
    def _is_a_batch(job):
        """Other work for the database waits to be alone, so it cannot run inside another's transaction."""
        executor, work, _ = job
        return executor and getattr(getattr(work, "func", None), "__name__", "") == "process"

    async def send_posts(self):
        for process in self.processes:
            for line in process.lines.values():
                line.send_all()
        if any(process.engine.waiting for process in self.processes):
            await self.settle()

    async def tick(self):
        """Let every process see the time."""
        for number, process in enumerate(self.processes):
            self.submit("feed", CaughtUp(self._clock.time) if number == 0 else lambda batch: None, process)
        await self.settle()
