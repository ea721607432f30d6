"""The Wordle screens, played through by two people on phones."""

import re

from playwright.async_api import expect

from tests.browser.hall import button, inspect, start_daily

STILL = {"reduced_motion": "reduce"}
GREEN, ORANGE = "rgb(47, 125, 70)", "rgb(245, 121, 58)"
WRONG = ["crane", "moist", "fluid", "jumpy", "whack", "globe", "vexed"]
RECORD_MOTION = """() => {
    window.motion = [];
    addEventListener("animationstart", (event) => motion.push(event.animationName));
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        motion.push(`shake ${this.textContent}`);
        return animate.apply(this, how);
    };
}"""
NO_CLIPBOARD = """() => {
    navigator.clipboard.writeText = () => Promise.reject();
    document.execCommand = () => false;
}"""


def rows(page):
    return page.locator(".board [role=img]")


def typed(page):
    return page.locator(".typed-here")


def headline(page):
    return page.locator(".result h2")


async def go(page, tab):
    await page.locator("nav.tabs").get_by_role("link", name=tab).click()
    await expect(page.locator("nav.tabs [aria-current]")).to_contain_text(tab)


async def start(page, label="Play"):
    await button(page, label).click()
    await expect(typed(page)).to_be_visible()


async def guess(page, word):
    before = await rows(page).count()
    await page.keyboard.type(word + "\n")
    await expect(rows(page)).to_have_count(before + 1)
    await expect(page.locator(".sending")).to_have_count(0)


async def give_up(page, cost):
    await button(page, "Give up").click()
    await expect(page.locator("dialog")).to_contain_text(cost)
    await button(page.locator("dialog"), "Give up").click()


async def flip(page, name):
    await button(page, "Menu").click()
    await page.get_by_role("switch", name=name).last.click()
    await page.keyboard.press("Escape")


async def answer_of(hall, kind):
    state = await hall.state(kind)
    return state.get("board", state)["answer"]


async def test_the_daily_is_won_beside_a_coop_and_its_result_stays(hall):
    bob = await hall.player("Bob", "/#wordle/coop", **STILL)
    await start(bob, "Start one")
    ann = await hall.player("Ann", "/#wordle")
    await expect(ann.locator(".warning")).to_contain_text("go 3 minutes without a guess and you lose the day")
    await inspect(ann, "daily before")
    await start(ann)
    answer = await answer_of(hall, "wordle")

    await ann.locator("#chat-button").click()
    for line in ("hello", "sorry", "stop"):
        await ann.locator("#line").fill(line)
        await ann.keyboard.press("Enter")
        await expect(bob.locator("#room-log")).to_contain_text(f"Ann {line}")
    await ann.keyboard.press("Escape")
    await expect(typed(ann)).to_have_text("")
    assert await rows(ann).count() == await rows(bob).count() == 0

    await ann.evaluate(RECORD_MOTION)
    for key in ("C", "A", "T", "Enter"):
        await button(ann, key).tap()
    await expect(ann.locator(".note")).to_have_text("Not enough letters.")
    await ann.keyboard.type("xqz\n")
    await expect(ann.locator(".note")).to_contain_text("not a word")
    await expect(typed(ann)).to_have_text("catxq")
    await inspect(ann, "daily refused")
    await button(ann, "Delete").tap()
    await button(ann, "Delete").tap()
    await go(ann, "Co-op")
    await expect(typed(ann)).to_have_text("")
    await go(ann, "Daily")
    await expect(typed(ann)).to_have_text("cat")
    await guess(ann, "ch")
    await expect(button(ann, re.compile("^H, "))).to_be_visible()
    await guess(ann, answer)
    await expect(headline(ann)).to_have_text("Astonishing!")
    await ann.wait_for_function("() => motion.includes('bounce') && motion.includes('fall')")
    assert {"shake cat", "shake catxq", "flip"} <= set(await ann.evaluate("motion"))
    await inspect(ann, "daily won")
    await ann.keyboard.type(answer + "\n")

    await button(ann, "Share").click()
    await expect(button(ann, "Copied!")).to_be_visible()
    shared = await ann.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"Wordle \d+ 2/6\n[⬛🟨🟩]{5}\n🟩{5}", shared)
    await button(ann, "Statistics").click()
    await expect(ann.locator(".figures dd")).to_have_text(["1", "100%", "1", "1"])
    await expect(ann.locator("dialog .bars td")).to_have_text(list("010000"))
    await inspect(ann, "statistics")
    await ann.keyboard.press("Escape")

    await go(ann, "Practice")
    await start(ann)
    await guess(ann, "crane")
    await give_up(ann, "It counts as a loss")
    await expect(headline(ann)).to_contain_text("The word was")
    await inspect(ann, "practice lost")
    await go(ann, "Daily")
    await button(ann, "Coach").click()
    await expect(ann.locator(".coach strong")).to_have_text(["CATCH", answer.upper()])
    await expect(ann.locator(".coach th")).to_have_text(["Skill", "Luck"] * 2)
    await inspect(ann, "coach")
    await guess(bob, await answer_of(hall, "wordle.coop"))
    await hall.restart()
    await ann.reload()
    await expect(rows(ann)).to_have_text(["CATCH", answer.upper()])
    await expect(ann.locator(".result")).to_contain_text("Streak: 1 day")
    await expect(button(ann, "Share")).to_be_visible()
    await expect(ann.get_by_role("timer")).to_contain_text(re.compile("Next word in 1[12]:"))
    assert await ann.locator(".revealed").count() == 0
    assert not re.search(rf"\b{answer}\b", "".join(bob.frames_seen), re.IGNORECASE)

    await hall.wait(12 * 3600)
    await ann.reload()
    await expect(ann.locator(".warning")).to_be_visible()
    await start(ann)
    await button(ann, "Give up").click()
    await expect(ann.locator("dialog")).to_contain_text("your streak of 1 day")


async def test_the_daily_is_lost_by_giving_up_or_by_waiting(hall):
    ann, bob = await hall.player("Ann", "/#wordle", **STILL), await hall.player("Bob", "/#wordle", **STILL)
    await start(ann)
    await start(bob)
    reveal = f"The word was {(await answer_of(hall, 'wordle')).upper()}."
    keys, way_out = await ann.locator(".keyboard").bounding_box(), await button(ann, "Give up").bounding_box()
    assert keys["y"] - way_out["y"] > 200
    await ann.keyboard.type("mo")
    await button(ann, "Give up").click()
    await inspect(ann, "giving up")
    await ann.keyboard.press("Enter")
    await ann.reload()
    await expect(typed(ann)).to_have_text("mo")
    await guess(ann, "ist")
    assert await ann.locator(".keyboard").bounding_box() == keys
    await give_up(ann, "no second attempt")
    await expect(headline(ann)).to_have_text(reveal)
    await ann.reload()
    await expect(headline(ann)).to_have_text(reveal)
    await inspect(ann, "daily lost")

    await hall.wait(155)
    await bob.reload()  # to read the hall's clock again
    await expect(bob.locator(".bar").get_by_role("alert")).to_contain_text("Time is nearly up")
    await expect(bob.locator(".bar .urgent")).to_be_visible()
    await hall.wait(25)
    await expect(headline(bob)).to_have_text(f"Out of time. {reveal}")


async def test_a_game_across_midnight_by_keyboard_alone_on_a_bad_line(hall):
    await hall.wait(12 * 3600 - 60)
    ann = await hall.player("Ann", "/#wordle", has_touch=False, **STILL)
    await ann.evaluate(RECORD_MOTION)
    await button(ann, "Play").press("Enter")
    await expect(ann.get_by_role("textbox", name="Guess 1 of 6")).to_be_focused()
    answer = await answer_of(hall, "wordle")
    for keys in ("C", "1", " ", "r", "Home", "ArrowLeft", "Enter"):
        await ann.keyboard.press(keys)
    await ann.keyboard.insert_text("â")
    await expect(typed(ann)).to_have_text("cra")

    ann.link.freeze(answers_only=True)
    await ann.keyboard.type("ne\n\n")
    await expect(ann.locator(".note")).to_have_text("Sending…")
    await expect(ann.locator(".sent")).to_have_text("crane")
    ann.link.drop()
    await expect(rows(ann)).to_have_text(["CRANE"])
    await expect(typed(ann)).to_have_text("")
    await expect(ann.locator(".board [aria-live]")).to_have_text(re.compile(r"C .+, R .+, A .+, N .+, E .+"))
    await expect(ann.get_by_role("textbox", name="Guess 2 of 6")).to_be_focused()

    await hall.wait(90)
    await guess(ann, answer)
    await expect(headline(ann)).to_be_focused()
    await expect(headline(ann)).to_have_text("Astonishing!")
    assert await ann.evaluate("motion") == []
    await inspect(ann, "won after midnight")
    await button(ann, "Today's word").press("Enter")
    await expect(ann.locator(".warning")).to_be_visible()


async def test_a_coop_and_the_switches(hall):
    ann, bob = await hall.player("Ann", "/#wordle/coop", **STILL), await hall.player("Bob", "/#wordle/coop", **STILL)
    await inspect(ann, "coop before")
    await start(ann, "Start one")
    answer = await answer_of(hall, "wordle.coop")
    first, second = [word for word in WRONG if word != answer][:2]
    await expect(typed(bob)).to_be_visible()
    await bob.keyboard.type(second[:3])
    await guess(ann, first)
    await expect(rows(bob)).to_have_count(1)
    await expect(typed(bob)).to_have_text(second[:3])
    await guess(bob, second[3:])
    await give_up(bob, "your vote")
    await expect(bob.locator(".note")).to_contain_text("Your vote is counted")
    await inspect(bob, "coop")

    await flip(bob, "Orange and blue")
    await expect(rows(ann)).to_have_count(2)
    await guess(ann, answer)
    for page, colour in ((ann, GREEN), (bob, ORANGE)):
        await expect(headline(page)).to_have_text("Solved together!")
        await expect(rows(page).last.locator(".G").first).to_have_css("background-color", colour)
    await bob.reload()
    await expect(rows(bob).last.locator(".G").first).to_have_css("background-color", ORANGE)
    await start(ann, "Start another")
    await expect(button(bob, "Join the next game")).to_be_visible()
    await expect(headline(bob)).to_have_text("Solved together!")
    await inspect(bob, "coop solved")
    await start(bob, "Join the next game")

    await go(ann, "Practice")
    await ann.get_by_role("switch", name="Hard mode").click()
    await start(ann)
    await expect(ann.locator(".bar .tag")).to_have_text("Hard")
    answer = await answer_of(hall, "wordle")
    hint = next(word for word in WRONG if word != answer and set(word) & set(answer))
    await guess(ann, hint)
    await ann.keyboard.type(next(word for word in WRONG if not set(word) & set(hint) & set(answer)) + "\n")
    await expect(ann.locator(".note")).to_contain_text("Hard mode:")

    await button(ann, "Menu").click()
    ann.link.freeze()
    tile = rows(ann).locator(".G, .Y").first
    colour = await tile.evaluate("(tile) => getComputedStyle(tile).backgroundColor")
    for name in ("Orange and blue", "Hard mode", "Streak reminder", "Dark theme"):
        await ann.get_by_role("switch", name=name).click()
    await expect(tile).not_to_have_css("background-color", colour)
    await expect(ann.locator("html")).to_have_class(re.compile("dark"))
    ann.link.drop()
    await ann.reload()
    await expect(typed(ann)).to_be_visible()
    await expect(ann.locator(".bar .tag")).to_have_count(0)
    await button(ann, "Menu").click()
    await expect(ann.get_by_role("switch", checked=True)).to_contain_text(["Dark", "Orange", "Streak reminder"])
    await ann.get_by_role("switch", name="Dark theme").click()
    await ann.get_by_role("switch", name="Hard mode").click()
    await expect(ann.get_by_role("switch", name="Hard mode")).to_contain_text("It starts with your next game.")
    await inspect(ann, "settings")


async def test_a_race(hall):
    ann, bob = await hall.player("Ann", "/#wordle/race", **STILL), await hall.player("Bob", "/#wordle/race")
    await button(ann, "Start a race").click()
    await button(bob, "Join in").click()
    await expect(ann.locator(".card .chips li")).to_have_text(["Ann (you)", "Bob"])
    await expect(ann.get_by_role("timer")).to_contain_text("Starts in 0:")
    await inspect(ann, "lobby")
    await button(bob, "Leave").click()
    await expect(ann.locator(".card .chips li")).to_have_text(["Ann (you)"])
    await hall.wait(15)
    answer = await answer_of(hall, "wordle.race")
    wrong = [word for word in WRONG if word != answer]
    await expect(typed(ann)).to_be_visible()
    await guess(ann, wrong[0])
    await expect(bob.locator(".lane [role=img]")).to_have_text([""])
    await inspect(bob, "race watched")
    await start(bob, "Join in")
    await guess(bob, wrong[1])
    await inspect(ann, "race")

    await hall.wait(20)
    await guess(ann, answer)
    await expect(headline(ann)).to_have_text("Solved!")
    await guess(bob, wrong[2])
    await ann.reload()
    await expect(rows(ann)).to_have_text([wrong[0].upper(), answer.upper()])
    await expect(ann.locator(".side [role=img]")).to_have_text(["", ""])
    await expect(bob.locator(".side")).to_contain_text("2/6 in 20 s")
    assert not re.search(rf"\b{answer}\b", "".join(bob.frames_seen), re.IGNORECASE)
    await inspect(ann, "race finished first")

    await bob.evaluate(RECORD_MOTION)
    await bob.keyboard.type(answer + "\n")
    for page, title in ((ann, "You won!"), (bob, "Ann won!")):
        await expect(page.locator(".card h2")).to_have_text(title)
        words = [word.upper() for word in (wrong[0], answer, wrong[1], wrong[2], answer)]
        await expect(page.locator(".lane [role=img]")).to_have_text(words)
    assert "bounce" in await bob.evaluate("motion")
    await inspect(bob, "race over")
    await button(ann, "Race again").click()
    await expect(button(bob, "Join the next game")).to_be_visible()
    await expect(bob.locator(".lane [role=img]")).to_have_text(words)
    await button(bob, "Join the next game").click()
    await expect(bob.locator(".card .chips li")).to_have_text(["Ann", "Bob (you)"])


async def test_six_misses_and_sharing_without_a_clipboard(hall):
    ann = await hall.player("Ann", "/#wordle", viewport={"width": 375, "height": 553})
    await start(ann)
    await expect(button(ann, "Enter")).to_be_in_viewport(ratio=1)
    answer = await answer_of(hall, "wordle")
    for word in [word for word in WRONG if word != answer][:6]:
        await guess(ann, word)
    await expect(headline(ann)).to_have_text(f"The word was {answer.upper()}.")
    await ann.evaluate(NO_CLIPBOARD)
    await button(ann, "Share").click()
    await expect(ann.locator("dialog pre")).to_contain_text("X/6")
    await inspect(ann, "share by hand")


async def test_each_press_types_once_by_two_thumbs_a_mouse_or_a_screen_reader(hall):
    ann = await hall.player("Ann")
    await start_daily(ann)
    thumbs = []
    fingers = await ann.context.new_cdp_session(ann)
    for number, letter in enumerate("AL"):  # the second comes down before the first is up
        box = await button(ann, letter).bounding_box()
        thumbs.append({"id": number, "x": box["x"] + 10, "y": box["y"] + 10})
        await fingers.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": thumbs})
    await fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await button(ann, "L").dispatch_event("click")
    await button(ann, "O").click()
    await expect(ann.locator("#typing")).to_have_value("allo")
    await button(ann, "O").dispatch_event("click")
    await expect(ann.locator("#typing")).to_have_value("alloo")
