from functools import partial

import aiohttp
import pytest

from tests.web.hall import Hall
from wordhall.api import Allowance


@pytest.fixture
async def open_hall(database, logs, caplog, monkeypatch):
    """Opens a hall with some `[web]` options. An error in the engine's log or in aiohttp's fails the test."""
    opened = []
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as client:

        async def open_hall(**web):
            opened.append(hall := Hall(database, client, **web))
            monkeypatch.setattr("wordhall.platforms.web.limits.Allowance", partial(Allowance, now=hall.clock.now))
            await hall.start()
            return hall

        yield open_hall
        for hall in opened:
            await hall.stop()
    assert [entry for entry in logs if entry["log_level"] == "error"] == []
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
async def hall(open_hall):
    return await open_hall()
