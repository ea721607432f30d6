"""Leaderboards, ratings, and the day in the player's own zone."""

import asyncio
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from tests.browser.hall import PHONE, button, inspect, say
from tests.web.scores import record
from wordhall.api import DAY

CROWD = {"Wolfeschlegelsteinhausen": 12_345, "Ann#2": 900} | {f"Player {number}": 99 - number for number in range(10)}
COUNTDOWNS = """async (labels) => {
    const [{drawView}, {build}] = await Promise.all([import("/static/blocks.js"), import("/static/dom.js")]);
    return drawView(labels.map((label) => ({block: "countdown", ends_at: 0, label})))
        .map((each) => build(each).textContent);
}"""


def box(page, title):
    return page.locator(".box", has=page.get_by_role("heading", name=title))


async def win_daily(hall, page):
    await page.keyboard.type((await hall.state("wordle"))["board"]["answer"] + "\n")
    await expect(page.locator(".earned")).to_be_visible()


async def test_the_leaderboards_and_the_profiles_ratings(hall):
    await record(hall, "worddle", {"Player 1": 40, "Player 2": 40})
    hall.clock.time += 32 * DAY
    ann = await hall.player("Ann", hall.staff_path)
    await ann.get_by_role("link", name="Leaderboards").click()
    await expect(box(ann, "Wordle")).to_contain_text("This board is still empty.")
    await expect(ann.locator(".picker button")).to_have_count(7)
    await inspect(ann, "leaderboards-empty", sizes=[PHONE])
    await say(ann, "!economy on")
    await ann.keyboard.press("Escape")
    await ann.get_by_role("link", name="Play Wordle").click()
    await button(ann, "Play").click()
    await expect(ann.locator(".keyboard")).to_be_visible()
    await win_daily(hall, ann)
    await record(hall, "worddle", CROWD | {"Ann": 1})

    await ann.evaluate("location.hash = 'leaderboards'")
    await expect(ann.get_by_role("row")).to_have_text(["1Ann (you)6", "1Ann (you)1"])
    await button(ann, "Balances").click()
    await expect(ann.get_by_role("row")).to_have_text(["1Ann (you)2,600"])
    await button(ann, "Worddle").press("Enter")
    await expect(box(ann, "Worddle").locator(".own")).to_have_text("13Ann (you)1")
    await expect(box(ann, "Ratings").locator(".own")).to_have_text(re.compile(r"…Ann \(you\)1\d{3}\? \(provisional\)"))
    await expect(box(ann, "Champions")).to_contain_text(re.compile(r"Player \d, Player \d\w+ 20\d\d40 points"))
    await expect(button(ann, "Worddle")).to_be_focused()
    await inspect(ann, "leaderboards")
    await button(ann, "Week").press("Enter")
    await expect(box(ann, "Worddle").locator(".own")).to_have_text("…Ann (you)1")
    await expect(button(ann, "Week")).to_be_focused()
    await ann.reload()
    await expect(ann.locator("main [aria-pressed=true]")).to_have_text(["Worddle", "Week"])

    for rival, points in enumerate([9, 9, 0, 9, 9, 9, 0, 9, 9, 9]):
        await record(hall, "worddle", {"Ann": points, f"Player {rival}": 5})
    await record(hall, "botgle", {"Ann": 0, "Player 1": 5})
    await ann.evaluate("location.hash = 'profile'")
    await expect(ann.locator("figcaption")).to_have_text([re.compile(r"Worddle\d{4}$"), re.compile(r"Botgle\d{4}\?")])
    chart = ann.get_by_role("img", name=re.compile(r"From 1500 on .* Lowest \d+, highest \d+")).first
    assert len((await chart.locator("polyline").get_attribute("points")).split()) == 12
    await box(ann, "Ratings").scroll_into_view_if_needed()
    await inspect(ann, "profile-ratings")


async def test_the_page_needs_no_name_and_outlasts_a_bad_link(hall):
    await record(hall, "worddle", {"Ann": 5})
    await record(hall, "botgle", {"Bob": 7})
    page = await hall.visit("/r/hall/leaderboards")
    await expect(box(page, "Wordle")).to_contain_text("This board is still empty.")

    held = asyncio.Queue()
    await page.route("**/leaderboards.json?game=worddle*", held.put, times=1)
    await button(page, "Worddle").click()
    await expect(box(page, "Worddle")).to_contain_text("Loading…")
    await button(page, "Botgle").click()
    await expect(page.get_by_role("row")).to_have_text(["1Bob7"])
    async with page.expect_event("requestfinished"):
        await (await held.get()).continue_()
    await inspect(page, "leaderboards-page")
    await expect(page.get_by_role("row")).to_have_text(["1Bob7"])

    page.link.down = True
    page.link.drop()
    await button(page, "Worddle").click()
    await expect(page.get_by_role("alert")).to_have_text("The hall can't be reached.")
    await inspect(page, "leaderboards-unreachable", sizes=[PHONE])
    page.link.down = False
    await button(page, "Try again").click()
    await expect(page.get_by_role("row")).to_have_text(["1Ann5"])

    await page.route("**/page.json*", lambda route: route.abort(), times=1)
    await page.reload()
    await button(page, "Try again").click()
    await expect(page.get_by_role("row")).to_have_text(["1Ann5"])


async def test_a_results_ratings_are_in_the_chat(hall):
    ann, bob = await hall.player("Ann", "/#wordle/race"), await hall.player("Bob", "/#wordle/race")
    await ann.locator("main button.primary").click()
    await expect(bob.locator("main")).to_contain_text("Ann")
    await bob.locator("main button.primary").click()
    await expect(ann.locator("main")).to_contain_text("Bob")
    await hall.wait(45)
    await expect(ann.locator(".keyboard")).to_be_visible()
    await bob.keyboard.type("pizza\n")
    await expect(bob.locator(".tiles.big [role=img]")).to_have_count(1)
    answer = next(iter((await hall.state("wordle.race"))["lanes"].values()))["board"]["answer"]
    await ann.keyboard.type(answer + "\n")
    await expect(ann.locator(".keyboard")).to_be_hidden()
    await hall.wait(900)
    await expect(bob.locator("#room-log")).to_contain_text(re.compile(r"Ratings: Ann \d+\? \(\+\d+\), Bob \d+\? \(-"))


@pytest.mark.parametrize(("language", "at"), [("en", "at"), ("de", "um")])
async def test_the_day_turns_in_the_operators_zone_and_is_shown_in_the_players(open_hall, language, at):
    """Tokyo's midnight is 20:30 in India, whose zone Chromium calls by an old name."""
    hall = await open_hall(language=language, games={"wordle": {"timezone": "Asia/Tokyo"}})
    ann = await hall.player("Ann", "/#wordle", timezone_id="Asia/Kolkata")
    await ann.locator("main button.primary").click()
    await expect(ann.locator(".keyboard")).to_be_visible()
    await win_daily(hall, ann)
    await expect(ann.locator(".next-word")).to_contain_text(re.compile(rf"[23]:\d\d:\d\d {at} 20:30"))
    await inspect(ann, f"{language}-next-word", sizes=[PHONE])
    assert await ann.evaluate(COUNTDOWNS, ["Kick-off"]) == ["Kick-off 0:00"]

    await ann.locator("header button.icon-button").nth(1).click()
    await ann.get_by_role("switch").last.click()
    await (hour := ann.locator("#reminder-hour")).select_option("07:30")
    await ann.reload()
    await ann.locator("header button.icon-button").nth(1).click()
    await expect(hour).to_have_value("07:30")
    due = (await hall.state("wordle.reminder"))["wake_at"]
    assert f"{datetime.fromtimestamp(due, ZoneInfo('Asia/Kolkata')):%H:%M}" == "07:30"
    await inspect(ann, f"{language}-reminder", sizes=[PHONE])

    await hall.wait(3 * 3600 + 1)
    await expect(ann.locator(".next-word")).to_have_count(0)
