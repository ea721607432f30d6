"""The hall in its other languages. Their sentences are longer than the English, and must still fit a small phone."""

import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.hall import PHONE, button, inspect
from wordhall.api import phrase
from wordhall.words import Language

PLAYERS_SCREENS = ["leaderboards", "profile", "profile/devices", "help"]
STAFF_SCREENS = ["staff", "staff/rooms", "staff/games", "staff/words", "staff/economy"]


@pytest.mark.parametrize(
    ("code", "keys", "typed"),
    [
        ("de", "QWERTZUIOPÜ", "groß"),
        ("es", "ASDFGHJKLÑ", "Cañón"),
        ("fr", "AZERTYUIOP", "cœur"),
        ("pt", "QWERTYUIOP", "avião"),
    ],
)
async def test_a_phone_plays_in_the_language(open_hall, code, keys, typed):
    hall = await open_hall(language=code)

    def said(english):
        return hall.platform.hall.translate(phrase(english))

    async def look(name):
        await inspect(page, f"{code}-{name}", sizes=[PHONE], with_axe=False)

    page = await hall.player("Host", hall.staff_path)
    await expect(page.locator("html")).to_have_attribute("lang", code)
    await expect(page.locator(".game-card").first).to_be_visible()
    await look("home")
    await page.get_by_role("link", name=said("Play today's word")).click()
    await button(page, said("Play")).click()
    await expect(page.locator(".keyboard")).to_contain_text(keys)
    await page.keyboard.insert_text(typed)
    await page.keyboard.press("Enter")
    language = Language.bundled(code)
    await expect(page.locator(".tiles.big")).to_contain_text(language.fold(typed).upper(), ignore_case=True)
    await look("wordle")
    await page.keyboard.type((await hall.state("wordle"))["board"]["answer"] + "\n")
    await expect(button(page, said("Share"))).to_be_visible()
    await look("result")

    for screen in ["wordshrink", "botgle", "worddle", *PLAYERS_SCREENS, *STAFF_SCREENS]:
        await page.evaluate("(screen) => location.hash = screen", screen)
        await expect(page.locator("main button:visible").first).to_be_visible()
        await look(screen.replace("/", "-"))
        if screen in ("wordshrink", "botgle"):
            await page.locator("main button.primary:visible").first.click()
            await expect(page.locator(".table .board")).to_be_visible()
            await look(f"{screen}-playing")


async def test_staff_change_the_language_and_shape_the_words(hall):
    host = await hall.player("Host", hall.staff_path)
    await host.evaluate("location.hash = 'staff/words'")
    await host.get_by_label("Its clue, if any").fill("A pocket monster")
    await host.get_by_label("A word to add").fill("Pokémon")
    await button(host, "Add").click()
    await expect(button(host, "Remove pokémon")).to_be_visible()
    await expect(host.get_by_label("A word to add")).to_have_value("")
    await host.get_by_label("The pack of #hall").select_option("space")
    await expect(host.locator("main")).to_contain_text("now plays the pack space: 50 words")
    await (familiar := host.get_by_role("switch", name="Only familiar words score")).click()
    await expect(familiar).to_be_checked()
    await inspect(host, "staff-own-words")
    await button(host, "Remove pokémon").click()
    await expect(button(host, "Remove pokémon")).to_have_count(0)

    bob = await hall.player("Bob")
    await host.evaluate("location.hash = 'staff/rooms'")
    await host.get_by_label("This room's language").select_option("Español")
    await expect(bob.locator("html")).to_have_attribute("lang", "es")


async def test_a_translated_language_whose_code_is_no_language_tag(open_hall, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "languages" / "tiny", folder := tmp_path / "tiny")
    settings = folder / "language.toml"
    settings.write_text(settings.read_text("utf-8").replace('"xx"', '"our-own"'), "utf-8")
    (folder / "messages.po").write_text('#: home.js\nmsgid "Games"\nmsgstr "Juegos"\n')
    hall = await open_hall(language="our-own", extra_languages=[folder])
    page = await hall.player("Ana")
    await expect(page.get_by_role("heading", name="Juegos")).to_be_visible()
    await page.evaluate("location.hash = 'tournament'")
    await expect(button(page, "Start a tournament")).to_be_visible()
