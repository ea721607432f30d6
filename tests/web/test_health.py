"""`/healthz` is answered by the event loop, so it can tell of an engine that is stuck."""

import asyncio
from threading import Event

from wordhall.engine import health


async def test_a_stuck_engine_fails_the_health_check_until_it_is_free(hall, monkeypatch):
    begun, freed = Event(), Event()
    with monkeypatch.context() as patch:
        patch.setattr(health, "STUCK_AFTER", -1)
        stuck = hall.engine.enqueue("", lambda batch: (begun.set(), freed.wait(30)))
        await asyncio.to_thread(begun.wait, 30)
        status = (await hall.request("/healthz")).status
        freed.set()
        await stuck
    assert (status, (await hall.request("/healthz")).status) == (503, 200)
