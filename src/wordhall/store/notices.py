"""Short texts between the processes that share a PostgreSQL database, through its LISTEN and NOTIFY.

They are hints, and are lost while the database is away. So a listener is told each time that it begins anew.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

import psycopg
import structlog
from tenacity import AsyncRetrying, retry_if_exception_type, wait_fixed

log = structlog.get_logger()

_CHANNEL = "wordhall"
_LARGEST = 7999
"""Bytes. PostgreSQL refuses more."""
_MOST_WAITING = 10_000
_RETRY_PAUSE = 1


class Notices:
    def __init__(self, connect_arguments: dict[str, Any]) -> None:
        self._arguments = {name: value for name, value in connect_arguments.items() if name != "context"}
        self._unsent: deque[str] = deque(maxlen=_MOST_WAITING)
        self._has_unsent = asyncio.Event()

    def send(self, text: str) -> None:
        if len(text.encode()) > _LARGEST:
            log.warning("A notice to the other processes is too long, and was dropped")
            return
        self._unsent.append(text)
        self._has_unsent.set()

    async def run(self, hear: Callable[[str], None], began: Callable[[], None]) -> None:
        """Until it is cancelled. The engine already reports a database that is away, so this just keeps trying."""
        retrying = AsyncRetrying(retry=retry_if_exception_type(psycopg.Error), wait=wait_fixed(_RETRY_PAUSE))
        await retrying(self._converse, hear, began)

    async def _converse(self, hear: Callable[[str], None], began: Callable[[], None]) -> None:
        # A connection that waits for notices can do nothing else, so it takes two.
        async with await self._connect() as listening, await self._connect() as sending:
            await listening.execute(f"LISTEN {_CHANNEL}")
            await sending.execute("SET synchronous_commit = off")
            began()
            tasks = [asyncio.create_task(self._listen(listening, hear)), asyncio.create_task(self._send_all(sending))]
            try:
                await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    async def _connect(self) -> psycopg.AsyncConnection[Any]:
        return await psycopg.AsyncConnection.connect(autocommit=True, **self._arguments)

    async def _listen(self, connection: psycopg.AsyncConnection[Any], hear: Callable[[str], None]) -> None:
        async for notice in connection.notifies():
            hear(notice.payload)

    async def _send_all(self, connection: psycopg.AsyncConnection[Any]) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            texts = [self._unsent.popleft() for _ in range(len(self._unsent))]
            await connection.execute("SELECT pg_notify(%s, unnest(%s::text[]))", [_CHANNEL, texts])
