"""The page in Chromium, at a phone's size: the bytes of a first visit, and the time from a key or tap to its paint."""

import asyncio
import shutil
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import click
from playwright.async_api import CDPSession, Page, async_playwright

from benchmarks._hall import running_hall

TARGET_KB, TARGET_MS, SLOWDOWN, PRESSES = 150, 50, 4, 40
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A message that is posted from an animation frame is handled just after that frame has been painted.
_STOPWATCH = """() => {
    window.painted = [];
    for (const type of ["keydown", "pointerdown", "click"]) addEventListener(type, (event) => {
        requestAnimationFrame(() => {
            const {port1, port2} = new MessageChannel();
            port1.onmessage = () => painted.push([type, performance.now() - event.timeStamp]);
            port2.postMessage(0);
        });
    }, true);
}"""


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
        await page.evaluate(_STOPWATCH)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        keys = page.locator(".keyboard button")
        await _start(page, "wordle/practice", "Play")
        slowest = [
            await _time(page, "Wordle, a key", "keydown", lambda n: page.keyboard.press("Backspace" if n % 2 else "a")),
            await _time(page, "Wordle, a tap", "click", lambda n: keys.nth(-1 if n % 2 else 0).tap()),
        ]
        await _start(page, "botgle", "Deal a board")
        tile = page.get_by_label("row 1, column 1")
        slowest.append(await _time(page, "A grid, a tap", "pointerdown", lambda n: tile.tap()))
    return max(slowest) < TARGET_MS


async def _start(page: Page, screen: str, button: str) -> None:
    await page.evaluate("(screen) => location.hash = screen", screen)
    await page.get_by_role("button", name="Got it").click()
    await page.get_by_role("button", name=button, exact=True).click()
    await page.locator("#typing").wait_for(state="attached")
    await asyncio.sleep(1)


async def _time(page: Page, title: str, event: str, press: Callable[[int], Awaitable[None]]) -> float:
    await page.evaluate("() => painted.splice(0)")
    for number in range(PRESSES):
        await press(number)
        await asyncio.sleep(0.15)
    taken: list[float] = [ms for kind, ms in await page.evaluate("() => painted") if kind == event]
    p50, p95 = statistics.median(taken), statistics.quantiles(taken, n=20, method="inclusive")[-1]
    print(f"{title}, CPU slowed {SLOWDOWN}x: p50 {p50:.0f}  p95 {p95:.0f}  max {max(taken):.0f} ms, of {len(taken)}")
    return p95
