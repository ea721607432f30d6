"""What players do at a table, and what they see there."""

from playwright.async_api import expect

from tests.browser.hall import inspect


async def pair(hall, path, **manner):
    return await hall.player("Alice", path, **manner), await hall.player("Bob", path)


def button(page, name):
    return page.locator("main").get_by_role("button", name=name, exact=True)


async def sees(page, text, where="main"):
    await expect(page.locator(where)).to_contain_text(text)


async def agree(page, name):
    """Presses a button that asks first."""
    await button(page, name).click()
    await page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


async def read_rules(page, name):
    await page.get_by_role("button", name="How to play").click()
    await expect(page.locator("dialog .example")).to_be_visible()
    await inspect(page, name)
    await page.get_by_role("button", name="Got it").click()
