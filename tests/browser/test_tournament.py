"""A tournament in the browser."""

import re

from playwright.async_api import expect

from tests.browser.hall import inspect
from tests.browser.table import button, pair, sees


async def is_at(page, screen):
    await expect(page).to_have_url(re.compile(f"#{screen}$"))


async def test_the_hall_takes_players_from_round_to_round(hall):
    alice, bob = await pair(hall, "/#tournament")
    await inspect(alice, "tournament card")
    await alice.get_by_label("Rounds").select_option("3")
    await button(alice, "Start a tournament").click()
    await button(bob, "Join in").click()
    await sees(alice, "Bob", ".entrants")
    await inspect(alice, "tournament lobby")
    await hall.wait(70)
    await is_at(alice, "scramble")
    await expect(alice.locator(".rack")).to_be_visible()
    await expect(button(alice, "Skip")).to_be_hidden()
    await alice.keyboard.type((await hall.state("wordhall.scramble"))["round"]["word"])
    await sees(alice, "You got it!", ".board")
    await is_at(bob, "tournament")
    await expect(bob.locator(".entrants tr")).to_have_text(["1Alice+55", "2Bob (you)0"])
    await inspect(bob, "tournament standings")

    await hall.wait(10)
    await is_at(bob, "wordshrink")
    await hall.restart()
    await bob.reload()
    await expect(bob.get_by_role("timer")).to_be_visible()
    await inspect(bob, "tournament ladder")
    await hall.wait(131)
    await is_at(bob, "wordtwist")
    await hall.wait(121)
    await is_at(bob, "tournament")
    await expect(bob.get_by_role("heading", name="Alice won!")).to_be_visible()
    await inspect(bob, "tournament end")
