"""Chromium, and a real hall on the manual clock."""

import asyncio
import json
import shutil
import socket
from contextlib import suppress

import pytest
from playwright.async_api import async_playwright, expect

from tests.kit import NOON
from wordhall.api import ManualClock
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.platforms.web.platform import WebPlatform

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
expect.set_options(timeout=15_000)


class Hall:
    def __init__(self, engine, browser, url):
        self.engine, self.browser, self.url = engine, browser, url
        self.errors = []

    async def player(self, name, path="/", **context):
        """A browser of its own. `page.frames_seen` holds all that its sockets received."""
        context = await self.browser.new_context(
            **{"viewport": DESKTOP, "permissions": ["clipboard-read", "clipboard-write"]} | context
        )
        page = await context.new_page()
        page.frames_seen = []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda data: page.frames_seen.append(data)))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda entry: "Content Security" in entry.text and self.errors.append(entry.text))
        await page.goto(self.url + path)
        await page.get_by_label("Your name", exact=True).fill(name)
        await page.keyboard.press("Enter")
        await expect(page.locator("#people")).to_contain_text(name)
        return page

    async def state(self, kind):
        rows = await self.engine.enqueue("", lambda batch: batch.tables.matches_on("web"))
        return next(json.loads(row.state) for row in rows if row.kind == kind)

    async def wait(self, seconds):
        await self.engine.fast_forward(seconds)


@pytest.fixture
def extra_games():
    return []


@pytest.fixture
async def hall(capsys, extra_games):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium: apt-get install chromium")
    with socket.create_server(("127.0.0.1", 0)) as free:
        listen = f"127.0.0.1:{free.getsockname()[1]}"
    async with (
        open_engine(Config(database=":memory:", extra_games=extra_games), ManualClock(NOON), seed=3) as engine,
        async_playwright() as driver,
    ):
        platform = engine.connect(
            "web", lambda hall: WebPlatform(hall, Config.model_validate({"web": {"listen": listen}}).web)
        )
        await engine.start()
        serving = asyncio.create_task(platform.run())
        browser = await driver.chromium.launch(executable_path=chromium, args=QUIET)
        while "/staff/" not in (printed := capsys.readouterr().out):
            assert not serving.done()
            await asyncio.sleep(0.01)
        hall = Hall(engine, browser, f"http://{listen}")
        hall.staff_path = "/staff/" + printed.partition("/staff/")[2].split()[0]
        yield hall
        await browser.close()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving
    assert hall.errors == []
