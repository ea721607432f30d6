"""Work that nobody waits for."""

import asyncio
from collections.abc import Coroutine


class Tasks:
    """The event loop holds its tasks only weakly, so they are kept here until they are done."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[None, None, None]) -> None:
        self.running.add(task := asyncio.create_task(work))
        task.add_done_callback(self.running.discard)
