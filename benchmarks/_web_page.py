"""The page in Chromium, at a phone's size: the bytes of a first visit, and the time from a key or tap to its paint."""

import asyncio
import shutil
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

import click
from playwright.async_api import CDPSession, Locator, Page, async_playwright

from benchmarks._hall import running_hall

TARGET_KB, TARGET_MS, SLOWDOWN, PRESSES = 150, 50, 4, 40
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_QUICKEST = 16
"""Milliseconds. Event Timing rounds to 8, and says nothing of an event that is painted sooner than this."""
# The events of one press share an id, and the press counts as its slowest, as in Interaction to Next Paint.
_STOPWATCH = """(durationThreshold) => {
    window.painted = new Map();
    new PerformanceObserver((list) => {
        for (const {interactionId: id, duration} of list.getEntries())
            if (id) painted.set(id, Math.max(duration, painted.get(id) ?? 0));
    }).observe({type: "event", durationThreshold});
}"""
_WORK = {
    "in all": "TaskDuration",
    "script": "ScriptDuration",
    "style": "RecalcStyleDuration",
    "layout": "LayoutDuration",
}


class Relay:
    """Counts the bytes between the browser and the hall, headers and all."""

    def __init__(self, port: int) -> None:
        self._port = port
        self.sent = self.received = 0

    async def serve(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        from_hall, to_hall = await asyncio.open_connection("127.0.0.1", self._port)
        ways = self._pass(from_browser, to_hall, up=True), self._pass(from_hall, to_browser, up=False)
        await asyncio.gather(*ways, return_exceptions=True)

    async def _pass(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *, up: bool) -> None:
        while data := await reader.read(65536):
            self.sent += len(data) * up
            self.received += len(data) * (not up)
            writer.write(data)
        writer.close()


@asynccontextmanager
async def _visit() -> AsyncIterator[tuple[Page, CDPSession, Relay]]:
    """A new player, on the home screen."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise click.ClickException("this needs Chromium: apt-get install chromium")
    async with running_hall(30) as hall, async_playwright() as driver:
        relay = Relay(int(hall.address.rpartition(":")[2]))
        async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as server:
            browser = await driver.chromium.launch(executable_path=chromium, args=_QUIET)
            page = await browser.new_page(viewport={"width": 375, "height": 667}, has_touch=True)
            await page.goto(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/")
            await page.locator("#name").fill("alice")
            await page.keyboard.press("Enter")
            await page.locator(".invitation img").scroll_into_view_if_needed()
            await page.wait_for_function("() => document.querySelector('.invitation img').naturalWidth")
            yield page, await page.context.new_cdp_session(page), relay
            await browser.close()


async def first_load() -> bool:
    async with _visit() as (_, _, relay):
        await asyncio.sleep(1)
        received, sent = relay.received / 1000, relay.sent / 1000
    print(f"A first visit, up to the home screen and its QR code: {received:.0f} kB received, {sent:.0f} kB sent")
    return received < TARGET_KB


async def paint() -> bool:
    async with _visit() as (page, devtools, _):
        await page.evaluate(_STOPWATCH, _QUICKEST)
        await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        timed = partial(_time, page, devtools)
        await _start(page, "wordle/practice", "Play")
        keys = page.locator(".keyboard button")
        letter, delete = await _middle(keys.first), await _middle(keys.last)
        slowest = [
            await timed("Wordle, a key", lambda n: page.keyboard.press("Backspace" if n % 2 else "a")),
            await timed("Wordle, a tap", lambda n: page.touchscreen.tap(*(delete if n % 2 else letter))),
        ]
        await _start(page, "botgle", "Deal a board")
        tile = await _middle(page.get_by_label("row 1, column 1"))
        slowest.append(await timed("A grid, a tap", lambda n: page.touchscreen.tap(*tile)))
    return max(slowest) < TARGET_MS


async def _middle(element: Locator) -> tuple[float, float]:
    """Taps go by position, because a locator's own checks run in the page, and would be timed with it."""
    if (box := await element.bounding_box()) is None:
        raise click.ClickException("the game is not on the screen")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def _start(page: Page, screen: str, button: str) -> None:
    await page.evaluate("(screen) => location.hash = screen", screen)
    await page.get_by_role("button", name="Got it").click()
    await page.get_by_role("button", name=button, exact=True).click()
    await page.locator("#typing").wait_for(state="attached")
    await asyncio.sleep(1)


async def _time(page: Page, devtools: CDPSession, title: str, press: Callable[[int], Awaitable[None]]) -> float:
    async def press_all(slowdown: int) -> None:
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await page.evaluate("() => painted.clear()")
        for number in range(PRESSES):
            await press(number)
            await asyncio.sleep(0.15)

    async def work() -> dict[str, float]:
        return {each["name"]: each["value"] for each in (await devtools.send("Performance.getMetrics"))["metrics"]}

    # At full speed first: a slowed thread spins, which would count as its work.
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    before = await work()
    await press_all(1)
    after = await work()
    spent = ", ".join(f"{(after[key] - before[key]) * 1000 / PRESSES:.1f} {name}" for name, key in _WORK.items())
    await press_all(SLOWDOWN)
    taken: list[float] = await page.evaluate("() => [...painted.values()]")
    taken += [_QUICKEST] * (PRESSES - len(taken))
    p50, p95 = statistics.median(taken), statistics.quantiles(taken, n=20, method="inclusive")[-1]
    print(f"{title}, CPU slowed {SLOWDOWN}x: p50 {p50:.0f}  p95 {p95:.0f}  max {max(taken):.0f} ms, of {len(taken)}")
    print(f"  the page's CPU for each at full speed, in ms: {spent}")
    return p95
