import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.hall import Hall

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
UNWANTED = [
    # Each context is a window, which would draw its own address bar as web pages, at more cost than the hall's page.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "WebUIReloadButton"),
    *("PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    # This list takes the place of Playwright's, so it repeats those that keep a browser steady and off the network.
    *("AimEnabled", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "LensOverlay", "MediaRouter", "PaintHolding"),
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
]
expect.set_options(timeout=15_000)


@pytest.fixture
async def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium: apt-get install chromium")
    async with async_playwright() as driver:
        switches = [*QUIET, f"--disable-features={','.join(UNWANTED)}"]
        yield (browser := await driver.chromium.launch(executable_path=chromium, args=switches))
        await browser.close()


@pytest.fixture
async def open_hall(browser, tmp_path):
    """Opens a hall with some configuration. An error on any of its pages fails the test."""
    opened = []

    async def open_hall(**config):
        opened.append(hall := Hall(browser, {"database": str(tmp_path / "wordhall.db"), **config}))
        await hall.start()
        return hall

    yield open_hall
    await browser.close()
    for hall in opened:
        for page in hall.pages:
            page.link.close()
        await hall.stop()
    assert [error for hall in opened for error in hall.errors] == []


@pytest.fixture
async def hall(open_hall):
    return await open_hall()
