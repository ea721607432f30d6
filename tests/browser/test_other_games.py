"""A game that has no screen of its own, and a language that is not English."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.hall import button, inspect, start_daily

ROOT = Path(__file__).parents[2]
HANGMAN = ROOT / "examples" / "hangman.py"
RELEASED = ROOT / "tests" / "examples" / "released" / "hangman.py"


async def guess(page, text, label="Guess"):
    await page.get_by_role("textbox", name=label).fill(text)
    await page.keyboard.press("Enter")


@pytest.mark.english_only
async def test_the_seventh_game_in_spanish(open_hall, word_list):
    hall = await open_hall(extra_games=[HANGMAN], language="es", words=word_list("montaña"))
    ana, beto = await hall.player("Ana"), await hall.player("Beto")
    await ana.get_by_role("link", name="Ahorcado").click()
    await button(ana, "Jugar").click()
    await beto.locator(".game-card.live").click()
    for page, letter, lives in ((ana, "Ñ", 7), (beto, "z", 5), (ana, "á", 9)):
        await guess(page, letter, "Probar")
        await expect(page.locator("main")).to_contain_text(f"Quedan {lives} vidas.")
    await hall.restart()
    await beto.reload()
    await expect(beto.locator("main")).to_contain_text("Quedan 5 vidas. No están: z")
    await expect(beto.locator("main .word-tiles")).to_have_text("aña")
    await guess(beto, "ñ", "Probar")
    await expect(beto.locator(".note")).to_contain_text("Prueba una letra nueva")
    await inspect(beto, "hangman")

    await guess(ana, "Montaña", "Probar")
    await expect(beto.locator("main")).to_contain_text("La palabra era MONTAÑA.Ana +7, Beto -1")
    await inspect(beto, "hangman over")
    await button(beto, "Jugar").click()
    await expect(ana.locator("main")).to_contain_text("Quedan 6 vidas.")


@pytest.mark.english_only
async def test_a_game_without_typed_moves_is_drawn_from_its_blocks(open_hall):
    hall = await open_hall(extra_games=[RELEASED])
    ann, bob = await hall.player("Ann"), await hall.player("Bob")
    await ann.get_by_role("link", name="Hangman").click()
    await button(ann, "Play").click()
    await bob.locator(".game-card.live").click()
    await expect(bob.locator("main")).to_contain_text("6 lives left")
    word = (await hall.state("hangman"))["word"]

    await ann.get_by_role("textbox", name="Guess").fill("half")
    await guess(bob, next(letter for letter in "zqxjv" if letter not in word))
    await expect(ann.locator("main")).to_contain_text("5 lives left")
    await ann.reload()
    await expect(ann.get_by_role("textbox", name="Guess")).to_have_value("half")
    await guess(ann, "nope")
    await expect(ann.locator(".note.refused")).to_have_text("That's not it.")
    await expect(ann.get_by_role("textbox", name="Guess")).to_have_value("nope")
    for _ in range(2):
        await guess(ann, word[0])
    await expect(ann.locator(".note")).to_contain_text("has been tried")
    await inspect(ann, "released hangman")

    await button(ann, "Give up").click()
    await guess(bob, word)
    await expect(bob.locator("main")).to_contain_text(f"Bob got it! The word was {word.upper()}.")
    await hall.restart()
    await bob.reload()
    await expect(bob.locator("main")).to_contain_text("Bob got it!")
    await inspect(bob, "released hangman over")
    onlooker = await hall.visit("/r/hall/leaderboards#leaderboards/hangman")
    await expect(onlooker.get_by_role("row").first).to_have_text("1Bob1")

    # Ann's question was about the game before.
    await button(bob, "Play").click()
    await expect(ann.locator("main")).to_contain_text("6 lives left")
    await ann.get_by_role("dialog").get_by_role("button", name="Give up").click()
    await expect(ann.locator(".note")).to_have_text("That game is over.")
    assert (await hall.state("hangman"))["lives"] == 6


@pytest.mark.english_only
async def test_a_game_written_for_the_first_release_gives_up_only_itself(open_hall):
    hall = await open_hall(extra_games=[RELEASED])
    ann = await hall.player("Ann")
    await start_daily(ann)
    await ann.get_by_role("link", name="All games").click()
    await ann.get_by_role("link", name="Hangman").click()
    await button(ann, "Play").click()
    await guess(ann, "q")
    await expect(ann.locator("main")).to_contain_text("5 lives left")
    await button(ann, "Give up").click()
    await ann.get_by_role("dialog").get_by_role("button", name="Give up").click()
    await expect(ann.locator("main")).to_contain_text("Game over. The word was")
    await ann.get_by_role("link", name="All games").click()
    await expect(ann.locator(".daily")).to_contain_text("its clock is running")


async def test_a_language_brings_its_own_keyboard(open_hall):
    hall = await open_hall(language="xx", extra_languages=[ROOT / "tests" / "languages" / "tiny"])
    ann = await hall.player("Ana")
    await start_daily(ann)
    await expect(ann.locator("html")).to_have_attribute("lang", "en-GB")  # it has no translation
    for key in [*"ARAÑA", "Enter"]:
        await button(ann, key).tap()
    await expect(ann.locator(".board [role=img]")).to_have_text(["ARAÑA"])
    await ann.keyboard.press("c")
    await ann.keyboard.insert_text("añón")
    await ann.keyboard.press("Enter")
    await expect(ann.locator(".board [role=img]")).to_have_text(["ARAÑA", "CAÑON"])
    await expect(ann.get_by_role("button", name="Ñ, ")).to_be_visible()
    await inspect(ann, "tiny")
