"""Two browsers play together. With WORDHALL_SCREENSHOTS set to a folder, they leave pictures there."""

import os

from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from tests.browser.conftest import PHONE
from wordhall.words import Grid, Lexicon

ON_A_PHONE = {"viewport": PHONE, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}


async def pair(hall, path="/"):
    return await hall.player("Alice", path), await hall.player("Bob", path, **ON_A_PHONE)


async def look(name, *pages):
    for page in pages:
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("WORDHALL_SCREENSHOTS"):
            await page.screenshot(path=f"{folder}/{name}-{page.viewport_size['width']}.png", animations="disabled")


async def choose(game, *pages):
    for page in pages:
        await page.get_by_role("tab", name=game).click()


async def press(page, label):
    await page.locator("#stage").get_by_role("button", name=label, exact=True).click()


async def enter(page, text, field="#guess"):
    await page.locator(field).fill(text)
    await page.locator(field).press("Enter")


async def sees(page, text, where="#stage"):
    await expect(page.locator(where)).to_contain_text(text)


def path_of(letters, word, path=()):
    if not word:
        return path
    for index, letter in enumerate(letters):
        touches = not path or max(abs(index % 4 - path[-1] % 4), abs(index // 4 - path[-1] // 4)) == 1
        if (
            letter == word[0]
            and touches
            and index not in path
            and (found := path_of(letters, word[1:], (*path, index)))
        ):
            return found
    return None


async def centres(page, letters, word):
    boxes = [await page.locator("#panel .die").nth(index).bounding_box() for index in path_of(letters, word)]
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


async def drag(page, letters, word, name=None):
    first, *rest = await centres(page, letters, word)
    await page.mouse.move(*first)
    await page.mouse.down()
    for point in rest:
        await page.mouse.move(*point, steps=4)
    if name:
        await look(name, page)
    await page.mouse.up()


async def swipe(page, letters, word):
    points = await centres(page, letters, word)
    finger = await page.context.new_cdp_session(page)
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * len(word), points, strict=False):
        await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    await finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def familiar_words(letters):
    lexicon = Lexicon.bundled()
    words = [word for word in Grid(letters).words(lexicon) if lexicon.is_familiar(word) and "q" not in word]
    return sorted(words, key=len, reverse=True)


async def test_wordle(hall):
    alice, bob = await pair(hall)
    await look("start", alice, bob)
    await enter(bob, "Morning! Done today's yet?", "#line")
    await press(alice, "Play Wordle")
    await expect(alice.locator("#keyboard")).to_be_visible()
    answer = (await hall.state("wordle"))["board"]["answer"]
    await alice.keyboard.type("xxxxx\n")
    await sees(alice, "not a word I know")
    await alice.keyboard.type("crane\n")
    await sees(alice, "5 guesses left")
    await enter(alice, "moist", "#line")
    await sees(alice, "4 guesses left")
    await alice.reload()
    await sees(alice, "CRANEMOIST", "#panel")
    await sees(alice, "Morning!", "#room-log")
    await expect(alice.locator("#keyboard .G, #keyboard .Y, #keyboard .B")).to_have_count(10)
    await expect(bob.locator("#room-log .tile")).to_have_count(10)
    assert not any(word in "".join(bob.frames_seen).lower() for word in ("crane", "moist", answer))

    await press(bob, "Play Wordle")
    await expect(bob.locator("#panel .tile").first).to_be_in_viewport(ratio=1)
    for key in [*"AUDIO", "Enter", *"PL"]:
        await bob.locator("#keyboard").get_by_text(key, exact=True).tap()
        if key == "Enter":
            await sees(bob, "5 guesses left")
    await alice.keyboard.type(answer[:2])
    await look("wordle", alice, bob)
    await alice.keyboard.type(f"{answer[2:]}\n")
    await press(alice, "Share")
    assert (await alice.evaluate("navigator.clipboard.readText()")).startswith("Wordle 2081 3/6\n")
    await press(alice, "My stats")
    await expect(alice.locator("#news .bar")).to_have_text(["0", "0", "1", "0", "0", "0"])
    await press(bob, "Give up")
    await sees(bob, f"The word was {answer.upper()}")
    await look("wordle-over", alice, bob)
    await alice.get_by_role("link", name="Leaderboards").click()
    await expect(alice.get_by_role("row", name="Alice best 1 1 day")).to_have_count(2)
    await expect(alice.locator("h2")).to_have_text(["Scramble", "Wordle", "Botgle"])
    await look("leaderboards", alice)


async def test_worddle(hall):
    alice, bob = await pair(hall)
    await choose("Worddle", alice, bob)
    await press(alice, "Play Worddle")
    await press(bob, "Join")
    await sees(alice, "Playing: Alice, Bob")
    await hall.wait(15)
    letters = (await hall.state("worddle"))["letters"]
    hers, his, shared, tapped = familiar_words(letters)[:4]
    await enter(alice, shared)
    await drag(alice, letters, hers, "worddle")
    await sees(alice, f"2 words: {hers}, {shared}")
    await enter(bob, shared)
    await swipe(bob, letters, his)
    for point in await centres(bob, letters, tapped):
        await bob.touchscreen.tap(*point)
    await press(bob, "Play")
    await sees(bob, f"3 words: {tapped}, {his}, {shared}")
    await bob.reload()
    await sees(bob, "3 words")
    await look("worddle", bob)
    assert hers not in "".join(bob.frames_seen)
    await hall.wait(90)
    await expect(alice.locator("#panel s")).to_have_count(2)
    await sees(bob, "Time's up!")
    await look("worddle-over", alice, bob)


async def test_botgle(hall):
    alice, bob = await pair(hall)
    await choose("Botgle", alice, bob)
    await press(alice, "Play Botgle")
    await sees(bob, "The first word starts the clock")
    letters = (await hall.state("botgle"))["letters"]
    hers, his = familiar_words(letters)[:2]
    await drag(alice, letters, hers)
    await sees(bob, hers, "#details")
    await enter(bob, hers)
    await enter(bob, his)
    await sees(alice, his, "#details")
    await expect(alice.locator("#room-log .said")).to_have_text([f"Alice {hers} ⭐", f"Bob {hers}", f"Bob {his} ⭐"])
    await expect(alice.get_by_role("timer")).to_be_visible()
    await look("botgle", alice, bob)
    await hall.wait(480)
    await sees(bob, "game 1 is over")


async def test_the_ladders(hall):
    alice, bob = await pair(hall)
    for game, winner in (("WordShrink", alice), ("WordTwist", bob)):
        await choose(game, alice, bob)
        await press(alice, f"Play {game}")
        await expect(bob.locator("#panel input")).to_have_count(2)
        _, *middle, _ = (await hall.state(game.lower()))["solution"]
        await winner.locator("#panel input").first.focus()
        await winner.keyboard.type(middle[0] + "z" * len(middle[1]) + "\n")
        await sees(winner, "fails")
        await look(game.lower(), alice, bob)
        await enter(winner, middle[1], "#panel input >> nth=1")
        for page in (alice, bob):
            await sees(page, "got it!")


async def test_a_game_that_is_in_the_way_says_so_by_the_button(hall):
    alice = await hall.player("Alice")
    await enter(alice, "!wordtwist", "#line")
    await sees(alice, "possible solution", "#room-log")
    await choose("Worddle", alice)
    await press(alice, "Play Worddle")
    await sees(alice, "still open", "#news")


async def test_scramble_has_a_room_of_its_own_and_staff_can_start_it_anywhere(hall):
    alice, bob = await pair(hall, "/#scramble")
    for page in (alice, bob):
        await page.get_by_role("link", name="Play Scramble in #scramble").click()
        await expect(page.locator("#panel .rack")).to_be_visible()
    await hall.wait(30)
    await sees(bob, "Clue: ")
    await enter(alice, "wrong")
    await sees(alice, "That's not it.")
    await look("scramble", alice, bob)
    for letter in (await hall.state("scramble"))["round"]["word"]:
        await bob.locator("#panel .rack span", has_text=letter).first.tap()
    await press(bob, "Play")
    await sees(alice, "Bob got", "#room-log")
    await alice.goto(hall.url + hall.staff_path)
    await choose("Scramble", alice)
    await press(alice, "Play Scramble")
    await expect(alice.locator("#panel .rack")).to_be_visible()


async def test_markup_stays_text_and_a_dropped_connection_heals(hall):
    name = "<img src=x onerror=f()>"
    odd, bob = await hall.player(name), await hall.player("Bob")
    await enter(odd, "<script>f()</script><b>hi</b>", "#line")
    await press(odd, "Play Wordle")
    await sees(bob, f"{name} <script>f()</script><b>hi</b>", "#room-log")
    await sees(bob, f"for {name}", "#room-log")
    await expect(bob.locator("main img, main script")).to_have_count(0)
    for visitor in hall.engine.platforms["web"]._hub.rooms.everyone():
        visitor.cut_off()
    await hall.wait(180)
    await sees(odd, "Out of time")
    await expect(bob.locator("#room-log .said")).to_have_count(1)


async def test_by_keyboard_alone(hall):
    page = await hall.player("Alice")
    await page.get_by_role("tab", name="Wordle").focus()
    await page.keyboard.press("ArrowLeft")
    await expect(page.get_by_role("tab", name="Scramble")).to_be_focused()
    for key in ("ArrowRight", "Tab", "Enter"):
        await page.keyboard.press(key)
    await expect(page.get_by_role("textbox", name="Guess")).to_be_focused()
    await page.keyboard.type("crane\n")
    await expect(page.locator("#panel").get_by_role("img", name="C ")).to_have_count(1)


async def test_a_page_of_another_origin_cannot_connect(hall):
    page = await hall.player("Alice")

    async def blank(request):
        return web.Response(text="another site", content_type="text/html")

    other = web.Application()
    other.router.add_get("/", blank)
    async with TestServer(other) as server:
        await page.goto(str(server.make_url("/")))
        attempt = """url => new Promise(done => {
            Object.assign(new WebSocket(url), {onopen: () => done("open"), onerror: () => done("refused")})
        })"""
        assert await page.evaluate(attempt, hall.url.replace("http", "ws") + "/r/hall/socket") == "refused"
