"""A game in Firefox: `pytest -m firefox tests/browser`.

Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to the one that is installed.
"""

import asyncio
import base64
import itertools
import json
import os
import shutil
from pathlib import Path

import aiohttp
import pytest

from tests.browser.hall import OUT_OF_VIEW, SETTLED, SIZES, Hall

pytestmark = pytest.mark.firefox
ENTER = "\ue007"
STAY_ON_LOOPBACK = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self.errors = []

    async def ask(self, method, **params):
        await self._socket.send_json({"id": (number := next(self._ids)), "method": method, "params": params})
        while (message := await self._socket.receive_json(timeout=60)).get("id") != number:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def open(self, url):
        await self.ask("session.new", capabilities={})
        await self.ask("session.subscribe", events=["log.entryAdded"])
        self.tab = (await self.ask("browsingContext.create", type="tab"))["context"]
        await self.ask("browsingContext.setViewport", context=self.tab, viewport=SIZES[0])
        await self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    async def value(self, expression):
        found = await self.ask(
            "script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=True
        )
        assert found["type"] == "success", found
        return found["result"]

    async def find(self, selector, text=""):
        search = (
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".find((each) => each.checkVisibility() && each.textContent.includes({json.dumps(text)}))"
        )
        async with asyncio.timeout(30):
            while (found := await self.value(search))["type"] != "node":
                await asyncio.sleep(0.05)
        return {"sharedId": found["sharedId"]}

    async def click(self, selector, text=""):
        origin = {"type": "element", "element": await self.find(selector, text)}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        await self._act("pointer", steps + [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")])

    async def type(self, keys):
        await self._act("key", [{"type": step, "value": key} for key in keys for step in ("keyDown", "keyUp")])

    async def _act(self, kind, steps):
        await self.ask("input.performActions", context=self.tab, actions=[{"type": kind, "id": kind, "actions": steps}])

    async def fits(self, name):
        for size in reversed(SIZES):
            await self.ask("browsingContext.setViewport", context=self.tab, viewport=size)
            await self.value(f"({SETTLED})()")
            if folder := os.environ.get("SCREENSHOTS"):
                picture = await self.ask("browsingContext.captureScreenshot", context=self.tab)
                path = Path(folder) / f"firefox-{name} {size['width']}x{size['height']}.png"
                path.write_bytes(base64.b64decode(picture["data"]))
            assert (await self.value(f"({OUT_OF_VIEW})()"))["value"] == [], f"{name} at {size}"


@pytest.fixture
async def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox: apt-get install firefox-esr")
    (profile := tmp_path / "profile").mkdir()
    prefs = (f'user_pref("{name}", {json.dumps(value)});' for name, value in STAY_ON_LOOPBACK.items())
    (profile / "user.js").write_text("\n".join(prefs))
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    process = await asyncio.create_subprocess_exec(program, *options, env=os.environ | {"HOME": str(tmp_path)})
    try:
        announcement = profile / "WebDriverBiDiServer.json"
        async with asyncio.timeout(60):
            while not (announcement.exists() and announcement.read_text()):
                await asyncio.sleep(0.1)
        address = "ws://{ws_host}:{ws_port}/session".format_map(json.loads(announcement.read_text()))
        async with aiohttp.ClientSession() as session, session.ws_connect(address) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        await process.wait()


@pytest.fixture
async def hall(tmp_path):
    hall = Hall(None, {"database": str(tmp_path / "wordhall.db")})
    await hall.start()
    yield hall
    await hall.stop()


async def test_the_daily_wordle_and_a_line_of_chat(hall, firefox):
    await firefox.open(hall.url)
    await firefox.find("#name:focus")
    await firefox.type(f"Ann{ENTER}")
    await firefox.find(".daily")
    await firefox.fits("home")
    await firefox.click("a", "Play today's word")
    await firefox.click("dialog button", "Got it")
    await firefox.click("main button.primary", "Play")
    for letter in "CRANE":
        await firefox.click(".keyboard button:not(.wide)", letter)
    await firefox.click(".keyboard button", "Enter")
    await firefox.find(".board [role=img]", "CRANE")
    await firefox.fits("wordle")

    await hall.restart()
    await firefox.type((await hall.state("wordle"))["board"]["answer"] + ENTER)
    await firefox.find("main button", "Share")
    await firefox.fits("won")
    await firefox.click("#chat-button")
    await firefox.click("#line")
    await firefox.type(f"got it in 2, 1½ really{ENTER}")
    await firefox.find(".said", "Ann got it in 2, 1½ really")
    await firefox.fits("chat")
    assert firefox.errors == []
