"""The welcome, Home, rooms and dialogs."""

import re

from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from tests.browser.hall import DESKTOP, button, inspect, say, start_daily
from wordhall.platforms.web.pages import qr_code


async def test_a_first_visit_by_keyboard_alone(hall):
    await hall.player("Bob")
    ann = await hall.visit(has_read_rules=False)
    dialog = ann.get_by_role("dialog")
    await expect(ann.locator("#name")).to_be_focused()
    for _ in range(3):
        await ann.keyboard.press("Escape")
        await expect(dialog).to_contain_text("Welcome to Wordhall")
    await ann.locator("#name").press_sequentially("B0b\n")
    await expect(dialog.get_by_role("alert")).to_contain_text("Somebody has that name")
    await expect(ann.locator("#name")).to_have_value("B0b")
    await inspect(ann, "welcome")

    await ann.route("**/name?*", lambda route: route.fulfill(status=204), times=1)
    await ann.locator("#name").press("Enter")
    await expect(dialog.get_by_role("alert")).to_contain_text("Please allow cookies")

    names = []
    ann.on("request", lambda request: "/name?" in request.url and names.append(request.post_data))
    await ann.locator("#name").fill("Ann")
    await ann.locator("dialog form").evaluate("(form) => { form.requestSubmit(); form.requestSubmit(); }")
    await expect(ann.locator(".daily")).to_contain_text("Today's word is waiting.")
    assert names == ["Ann"]
    await inspect(ann, "home")

    await ann.get_by_role("link", name="Play today's word").press("Enter")
    await expect(dialog).to_contain_text("How to play Wordle")
    await expect(button(ann, "Got it")).to_be_in_viewport(ratio=1)
    await inspect(ann, "rules")
    await ann.keyboard.press("Escape")
    await button(ann, "Play").press("Enter")
    await expect(ann.locator(".keyboard")).to_be_visible()
    await ann.reload()
    await expect(ann.locator(".keyboard")).to_be_visible()
    await expect(dialog).to_be_hidden()

    await button(ann, "How to play").press("Enter")
    await button(ann, "Got it").press("Enter")
    await expect(button(ann, "How to play")).to_be_focused()
    await ann.keyboard.type("crane\n")
    await expect(ann.locator(".board [role=img]")).to_have_count(1)

    await button(ann, "Give up").press("Enter")
    await expect(button(ann, "Keep playing")).to_be_focused()
    await ann.go_back()
    await expect(dialog).to_be_hidden()
    await expect(ann.locator(".daily")).to_contain_text("its clock is running")


async def test_home_follows_the_day_and_the_room(hall):
    ann, bob = await hall.player("Ann"), await hall.player("Bob", "/#worddle")
    await start_daily(ann)
    await bob.locator("main button.primary").click()
    await expect(ann.locator(".toast")).to_have_text("Worddle is on. Join in!")
    await expect(ann.locator(".keyboard")).to_be_visible()
    await inspect(ann, "news")
    await ann.keyboard.type((await hall.state("wordle"))["board"]["answer"] + "\n")
    await expect(button(ann, "Share")).to_be_visible()
    await ann.get_by_role("link", name="All games").click()
    await expect(ann.locator(".daily")).to_contain_text(re.compile("Solved in 1.*Streak: 1 day.*Next word in"))
    await expect(ann.locator(".game-card.live")).to_contain_text(re.compile("Worddle.*Bob"))
    await inspect(ann, "home-played")

    await hall.wait(13 * 3600)
    await expect(ann.locator(".daily")).to_contain_text("Today's word is waiting. Streak: 1 day")
    await expect(ann.locator(".game-card.live")).to_have_count(0)
    await expect(bob.locator("#room-log .bot")).not_to_have_count(0)
    await expect(bob.locator("#room-log code, main code")).to_have_count(0)


async def test_rooms_invitations_and_games_that_are_off(hall):
    ann = await hall.player("Ann", hall.staff_path, viewport=DESKTOP, has_touch=False)
    await button(ann, "Go to another room").click()
    await inspect(ann, "rooms")
    await ann.locator("#room-name").fill("Café Zürich")
    await ann.keyboard.press("Enter")
    await expect(ann).to_have_title("#cafe-zurich · Wordhall")
    await button(ann, "Share the link").click()
    await expect(button(ann, "Copied!")).to_be_visible()
    link = await ann.evaluate("navigator.clipboard.readText()")
    assert link == f"{ann.link.url}/r/cafe-zurich"
    code = await ann.request.get(await ann.get_by_role("img", name="QR code").evaluate("(image) => image.src"))
    assert await code.body() == qr_code(link)

    bob = await hall.player("Bob", "/r/Cafe-Zurich/#botgle")
    await expect(ann.locator("#people li")).to_have_text(["Annstaff", "Bob"])
    await expect(bob.locator("main button.primary")).to_be_visible()
    await say(ann, "!set botgle off")
    await expect(bob.locator("main")).to_contain_text("Botgle is off in this room.")
    await expect(bob.locator("main button.primary")).to_have_count(0)
    await bob.get_by_role("link", name="All games").click()
    await expect(bob.locator(".game-card b")).to_have_text(
        ["Wordle", "Worddle", "WordShrink", "WordTwist", "Scramble", "Tournament"]
    )
    await say(ann, "!set all off")
    await expect(bob.locator("main")).to_contain_text("No games are on in this room.")
    await expect(bob.locator(".daily")).to_have_count(0)
    await inspect(bob, "home-off")
    await say(ann, "!set all on")
    await expect(bob.locator(".daily")).to_be_visible()

    await button(bob, "Menu").click()
    await button(bob, "Change your name").click()
    await bob.locator("#name").fill("Robert")
    await bob.keyboard.press("Enter")
    await expect(ann.locator("#people li")).to_have_text(["Annstaff", "Robert"])
    await bob.close()
    await expect(ann.locator("#people li")).to_have_text(["Annstaff"])


async def test_a_page_of_another_origin_cannot_connect(hall):
    page = await hall.player("Ann")
    attempt = """(url) => new Promise((done) => {
        Object.assign(new WebSocket(url), {onopen: () => done("open"), onerror: () => done("refused")})
    })"""
    address = page.link.url.replace("http", "ws") + "/r/hall/socket"
    assert await page.evaluate(attempt, address) == "open"

    async def blank(request):
        return web.Response(text="another site", content_type="text/html")

    other = web.Application()
    other.router.add_get("/", blank)
    async with TestServer(other) as server:
        await page.goto(str(server.make_url("/")))
        assert await page.evaluate(attempt, address) == "refused"
