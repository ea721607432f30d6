"""WordShrink and WordTwist in the browser."""

import re

from playwright.async_api import expect

from tests.browser.hall import inspect
from tests.browser.table import agree, button, pair, read_rules, sees


def rung(page, place):
    return page.get_by_role("button", name=f"Word {place},")


async def reads(page, place, label):
    await expect(rung(page, place)).to_have_attribute("aria-label", re.compile(f"letters, {label}$"))


async def test_a_twist_keeps_what_was_typed_until_somebody_wins(hall):
    alice, bob = await pair(hall, "/#wordtwist")
    await alice.get_by_label("Level").select_option("medium")
    await button(alice, "Play").click()
    await expect(bob.locator("button.rung")).to_have_count(3)
    first, one, two, three, last = (await hall.state("wordtwist"))["solution"]
    await sees(bob, f"From {first} to {last}.", ".spoken")
    await button(bob, "Enter").tap()
    await sees(bob, "Fill in every word", ".note")

    await alice.keyboard.type(one + "\n")
    await reads(alice, 2, f"{one}, fits")
    await expect(alice.locator(".note")).to_be_empty()
    await expect(rung(alice, 2).locator(".changed")).to_have_text(
        next(b for a, b in zip(first, one, strict=True) if a != b)
    )
    await alice.keyboard.type(two[:2])
    await button(bob, "Hint").click()
    await reads(alice, 2, f"{one}, starts with {one[0]}, fits")
    await alice.get_by_role("link", name="All games").click()
    await alice.go_back()
    await alice.reload()
    await reads(alice, 3, two[:2])
    await alice.keyboard.type(two[2:])
    await reads(alice, 3, f"{two}, fits")

    for _ in one:
        await button(bob, "Z").tap()
    await reads(bob, 2, "z+, .*does not fit")
    await sees(bob, "not a word I know", ".note")
    await expect(rung(bob, 2)).to_have_attribute("data-hint", f"{one[0]}…")
    await bob.keyboard.press("Backspace")
    await bob.keyboard.press("ArrowDown")
    await bob.keyboard.type(two)
    await reads(bob, 3, f"{two}, fits")
    await bob.keyboard.type("z" * len(three))
    await reads(bob, 4, "z+, does not fit")
    await inspect(bob, "twist in play")

    alice.link.drop()
    await alice.keyboard.type(three)
    await sees(alice, "You got it!", ".bar")
    await sees(bob, "Alice got it!", ".bar")
    await expect(bob.locator(".rung")).to_have_text([first, one, two, three, last])
    await inspect(bob, "twist over")

    await button(alice, "Play again").click()
    await expect(alice.locator("button.rung")).to_have_text([""] * 3)
    await sees(bob, "Alice got it!", ".bar")
    await button(bob, "Join the next game").click()
    await expect(bob.locator("button.rung")).to_have_text([""] * 3)


async def test_the_longest_shrink_fits_and_says_who_gave_up(hall):
    alice, bob = await pair(hall, "/#wordshrink")
    await alice.get_by_label("Level").select_option("evil")
    await button(alice, "Play").click()
    await expect(bob.locator("button.rung")).to_have_count(5)
    solution = (await hall.state("wordshrink"))["solution"]
    await bob.keyboard.type("".join(solution[1:4]))
    await reads(bob, 4, f"{solution[3]}, fits")
    await inspect(bob, "shrink in play")
    await read_rules(bob, "shrink rules")

    await alice.goto(alice.link.url + "/#worddle")
    await sees(alice, "This room is playing WordShrink")
    await alice.get_by_role("link", name="Go to it").click()
    await agree(alice, "Give up")
    await sees(bob, "Alice gave up.", ".bar")
    await bob.reload()
    await sees(bob, "Alice gave up.", ".bar")
    await expect(bob.locator(".rung")).to_have_text(solution)
    await inspect(bob, "shrink given up")
