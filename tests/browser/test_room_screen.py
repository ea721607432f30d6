"""A Worddle in a real IRC channel, with one player typing and one on a phone."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser.hall import PHONE, button, inspect
from tests.browser.table import sees
from tests.browser.test_grids import BOARD, swipe
from tests.irc.conftest import connect, players, server  # noqa: F401
from tests.irc.evening import CONNECTION, Evening
from tests.kit import NOON
from tests.screens.lounge import rig
from tests.screens.site import Site, link_in
from wordhall.api import ManualClock


async def test_a_worddle_through_a_restart_and_then_a_ban(browser, server, players, database, logs):  # noqa: F811
    op, ann, bob = audience = await players("op", "ann", "bob")
    clock, site, errors = ManualClock(NOON), Site(None, hall=False), []
    phone = await browser.new_page(viewport=PHONE, has_touch=True)
    phone.on("pageerror", lambda error: errors.append(error))

    @asynccontextmanager
    async def running_bot():
        async with Evening.on(server, ["#games"], audience, database, clock) as irc, site.served_by(irc.engine):
            yield irc

    async with running_bot() as irc:
        await irc.say(bob, "!worddle")
        await rig(irc.engine, CONNECTION, "worddle", letters=BOARD)
        await phone.goto(link_in(await irc.say(ann, "!worddle")))
        await button(phone, "Open the screen").click()
        await button(phone, "Got it").click()
        await sees(phone, "bob", "main .chips")
        assert "S T O N / A R E D" in await irc.wait(15)
        await swipe(phone, 0, 1, 2, 3, 6)
        await sees(phone, "STONE scores 2 points.", ".note")
        await phone.keyboard.type("stoned\n")
        await sees(phone, "5 points", ".bar")
        assert await irc.said() == ""
        assert await irc.whisper(bob, "stone pier") == "bob Accepted: stone, pier."
        await inspect(phone, "screen worddle")
        await irc.wait(30)

    await phone.keyboard.type("ripe\n")  # it waits in the page
    clock.time += 60
    async with running_bot() as irc:
        await sees(phone, "6 points", ".bar")
        assert await irc.whisper(bob, "lit") == "bob Accepted: lit."
        assert re.findall(r"(?m)^\S+", await irc.wait(59)) == ["bob"]  # the warning
        result = await irc.wait(1)
        assert result.startswith("#games Worddle: Time's up! ann won!")
        assert "ann: 4 points (stoned ripe ~stone~) · bob: 2 points (pier lit ~stone~)" in result
        await sees(phone, "You won!", ".bar")
        assert "played 1, won 1" in await irc.say(op, "!stats worddle ann")

        await irc.do(op, "MODE #games +b ann!*@*")
        await sees(phone, "This screen has ended.")
        await expect(phone.locator(".die")).to_have_count(0)
        await inspect(phone, "screen ended")
        await irc.do(op, "MODE #games -b ann!*@*")
        await phone.reload()
        await sees(phone, "This screen has ended.")
    assert errors == [entry for entry in logs if entry["log_level"] == "error"] == []
