"""Runs the games' slow work in the background, and queues the turn that follows it."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from wordhall.api import Dictionary
from wordhall.engine.batch import Batch, SlowJob
from wordhall.engine.dispatcher import Call

log = structlog.get_logger()


class Background:
    def __init__(self, enqueue: Callable[[Call], Awaitable[list[SlowJob]]]) -> None:
        self._enqueue = enqueue
        self.running: set[asyncio.Task[None]] = set()

    def start(self, job: SlowJob, dictionary: Dictionary | None) -> asyncio.Task[None]:
        task = asyncio.create_task(self._run(job, dictionary))
        self.running.add(task)
        task.add_done_callback(self.running.discard)
        return task

    def cancel(self) -> None:
        for task in self.running:
            task.cancel()

    async def _run(self, job: SlowJob, dictionary: Dictionary | None) -> None:
        # Jobs that the turn starts are part of this one, so that whoever waits for its answer waits for theirs.
        # A long chain of them must not pile up tasks.
        further = [job]
        while len(further) == 1:
            further = await self._do(further[0], dictionary)
        await asyncio.gather(*(self._run(each, dictionary) for each in further))

    async def _do(self, job: SlowJob, dictionary: Dictionary | None) -> list[SlowJob]:
        try:
            result = await job.work(dictionary)
        except Exception:
            log.exception("A slow job failed")
            return []

        def follow_up(batch: Batch) -> list[SlowJob]:
            earlier = len(batch.slow_jobs)
            with batch.contained("job", None), batch.step():
                job.then(batch, result)
            further = batch.slow_jobs[earlier:]
            del batch.slow_jobs[earlier:]
            return further

        return await self._enqueue(follow_up)
