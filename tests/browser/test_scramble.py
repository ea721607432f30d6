"""Scramble in the browser."""

from playwright.async_api import expect

from tests.browser.hall import inspect
from tests.browser.table import agree, button, pair, sees


async def word_in_play(hall, *pages):
    for page in pages:
        await expect(page.locator(".rack")).to_be_visible()
    return (await hall.state("scramble"))["round"]["word"]


async def holds(page, word):
    await expect(page.get_by_label("Your word")).to_have_value(word)


async def test_rounds_are_won_lost_and_skipped(hall):
    alice, bob = await pair(hall, "/#scramble")
    for page in (alice, bob):
        await page.get_by_role("link", name="Play in #scramble").click()
    word = await word_in_play(hall, alice, bob)
    tiles = bob.locator(".rack button")
    jumbled = "".join(await tiles.all_text_contents())
    await sees(bob, ", ".join(jumbled.upper()), ".spoken")

    await tiles.first.tap()
    await holds(bob, jumbled[0])
    await tiles.first.tap()
    await holds(bob, "")
    await bob.keyboard.type(word[0] * (word.count(word[0]) + 1))
    await sees(bob, "no tile left", ".note")
    await button(alice, "Shuffle").click()
    await expect(bob.locator(".rack")).not_to_have_text(jumbled)
    await bob.reload()
    await holds(bob, word[0] * word.count(word[0]))
    await expect(bob.locator(".rack [aria-pressed=true]")).to_have_count(word.count(word[0]))
    await button(bob, "Clear").tap()
    for letter in word:
        await bob.locator(".rack [aria-pressed=false]", has_text=letter).first.tap()
    await sees(bob, "You got it!", ".board")
    await sees(alice, "Bob got it!", ".board")
    await inspect(alice, "scramble won")

    await hall.wait(15)
    word = await word_in_play(hall, alice, bob)
    await holds(bob, "")
    await expect(alice.locator(".top-ten li")).to_have_text(["Bob 1"])
    await hall.wait(40)
    await sees(alice, f"It starts with {word[:2].upper()}.", ".clue")
    await alice.keyboard.type(word[:3])
    await inspect(alice, "scramble round")
    await button(alice, "Clear").tap()
    await alice.keyboard.type(jumbled := (await hall.state("scramble"))["round"]["jumbled"])
    await sees(alice, "That's not it.", ".note")
    await holds(alice, jumbled)
    await hall.wait(20)
    await expect(alice.locator(".slots")).to_have_text(word)
    await sees(alice, "Nobody got it.", ".board")
    assert await alice.locator(".note").text_content() == ""

    await hall.wait(15)
    following = await word_in_play(hall, alice, bob)
    for stale in (word, "Nobody got"):
        await expect(alice.locator("main")).not_to_contain_text(stale)
    await agree(alice, "Skip")
    await expect(bob.locator(".slots")).to_have_text(following)


async def test_staff_start_and_stop_it_anywhere_and_a_quiet_room_rests(open_hall):
    hall = await open_hall(games={"scramble": {"doze": 1}})
    page = await hall.player("Alice")
    await page.goto(page.link.url + hall.staff_path)
    await page.goto(page.link.url + "/#scramble")
    await button(page, "Start it here").click()
    await word_in_play(hall, page)
    await hall.wait(90)
    await sees(page, "resting")
    await inspect(page, "scramble resting")
    await button(page, "Deal a word").click()
    await expect(button(page, "Deal a word")).to_be_hidden()
    await hall.wait(1)
    await word_in_play(hall, page)
    await agree(page, "Stop")
    await expect(button(page, "Start it here")).to_be_visible()
