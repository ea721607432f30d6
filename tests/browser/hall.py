"""A real hall on the manual clock, and browsers to visit it with."""

import asyncio
import io
import json
import os
import re
import socket
from contextlib import AsyncExitStack, redirect_stdout
from functools import partial
from pathlib import Path

from playwright.async_api import expect

from tests.browser.link import Link
from tests.kit import NOON
from wordhall.api import ManualClock, Offline
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.platforms.web.platform import WebPlatform

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 320, "height": 568}
SIZES = [PHONE, {"width": 375, "height": 553}, {"width": 568, "height": 320}, {"width": 740, "height": 340}, DESKTOP]
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The page hears of a new size with the next frame.
SETTLED = """() => new Promise(requestAnimationFrame).then(() => document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity).forEach((each) => each.finish()))"""
OUT_OF_VIEW = """() => [...document.querySelectorAll(".table .board *, .table .controls *")].filter((each) => {
    const box = each.getBoundingClientRect();
    return box.width > 1 && Math.max(-box.left, -box.top, box.right - innerWidth, box.bottom - innerHeight) > 1;
}).map((each) => each.outerHTML.slice(0, 80))
  .concat(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [])
  .concat([...document.querySelectorAll("h1:not(.hall-name), .sheet > *, dialog[open]")]
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => `cut off: ${each.textContent.slice(0, 40)}`))"""
# Only the faults come back: axe's whole report takes longer to hand over than to make.
FAULTS = """async (tags) => (await axe.run({runOnly: tags, resultTypes: ["violations"], selectors: false})).violations
    .flatMap((each) => each.nodes.map((node) => [each.id, node.html]))"""


class Hall:
    def __init__(self, browser, config):
        self.browser, self.clock = browser, ManualClock(NOON)
        self.errors, self.pages = [], []
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        web = {"listen": f"127.0.0.1:{self.port}", **config.get("web", {})}
        self.config = Config.model_validate(config | {"web": web})

    async def start(self):
        self._stack = AsyncExitStack()
        self.engine = await self._stack.enter_async_context(open_engine(self.config, self.clock, seed=3))
        self.platform = self.engine.connect("web", partial(WebPlatform, options=self.config.web))
        await self.engine.start()
        with redirect_stdout(io.StringIO()) as printed:
            self._serving = asyncio.create_task(self.platform.run())
            while not printed.getvalue():
                assert not self._serving.done()
                await asyncio.sleep(0.01)
        self.staff_path = re.search(r"/staff/\S+", printed.getvalue())[0]

    async def stop(self):
        self._serving.cancel()
        await asyncio.wait([self._serving])
        self.platform.hall.submit(Offline())
        await self._stack.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def visit(self, path="/", *, has_read_rules=True, **context):
        """A browser of its own. `page.link` is its network, and `page.frames_seen` all that its sockets received."""
        defaults = {"viewport": PHONE, "has_touch": True, "permissions": ["clipboard-read", "clipboard-write"]}
        context = await self.browser.new_context(**defaults | context)
        if has_read_rules:
            games = json.dumps([game.name for game in self.platform.hall.games])
            await context.add_init_script(
                f"for (const game of {games}) localStorage.setItem(`rules ${{game}}`, 'read')"
            )
        self.pages.append(page := await context.new_page())
        page.link, page.frames_seen = Link(self.port), []
        await page.link.open()
        page.on("websocket", lambda ws: ws.on("framereceived", lambda data: page.frames_seen.append(data)))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda entry: "Content Security" in entry.text and self.errors.append(entry.text))
        await page.goto(page.link.url + path)
        return page

    async def player(self, name, path="/", **manner):
        page = await self.visit(path, **manner)
        await page.locator("#name").fill(name)
        await page.keyboard.press("Enter")
        await expect(page.locator("#people")).to_contain_text(name)
        return page

    async def state(self, kind):
        rows = await self.engine.enqueue("", lambda batch: batch.tables.matches_on("web"))
        return next(json.loads(row.state) for row in rows if row.kind == kind)

    async def wait(self, seconds):
        await self.engine.fast_forward(seconds)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def say(page, line):
    """In the chat box, which on a phone is opened first and left open."""
    if not await page.locator("#line").is_visible():
        await page.locator("#chat-button").click()
    await page.locator("#line").fill(line)
    await page.keyboard.press("Enter")


async def start_daily(page):
    await page.get_by_role("link", name="Play today's word").click()
    await button(page, "Play").click()
    await expect(page.locator(".keyboard")).to_be_visible()


async def inspect(page, name, *, sizes=SIZES, with_axe=True):
    """What is on show fits every size of screen, and passes axe in both themes.

    With SCREENSHOTS=<folder> in the environment, each size is also saved there, to be looked at.
    """
    original, folder = page.viewport_size, os.environ.get("SCREENSHOTS")
    if with_axe and not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
    for size in sizes:
        await page.set_viewport_size(size)
        if size is DESKTOP:
            await use_theme(page, "dark")
        await page.evaluate(SETTLED)
        if folder:
            await page.screenshot(path=Path(folder) / f"{name} {size['width']}x{size['height']}.png")
        assert (astray := await page.evaluate(OUT_OF_VIEW)) == [], f"{name} at {size}: {astray}"
        if with_axe and size in (PHONE, DESKTOP):
            assert await page.evaluate(FAULTS, WCAG) == [], f"{name} at {size}"
    await use_theme(page, "light")
    await page.set_viewport_size(original)


async def use_theme(page, theme):
    await page.emulate_media(color_scheme=theme)
    await page.wait_for_function("(dark) => document.documentElement.matches('.dark') === dark", arg=theme == "dark")
