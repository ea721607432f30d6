"""Whatever the network does, what a player sends is kept, arrives, and counts once."""

import asyncio

from playwright.async_api import expect

from tests.browser.hall import DESKTOP, PHONE, button, inspect, say, start_daily

# So that a test need not sit out the page's patience.
HURRY = """() => {
    const [wait, now] = [setTimeout, performance.now.bind(performance)];
    window.setTimeout = (act, delay) => wait(act, delay / 10);
    performance.now = () => 10 * now();
}"""


async def playing_daily(hall):
    ann = await hall.player("Ann", viewport=DESKTOP)
    await start_daily(ann)
    return ann


async def has_guessed(page, *words):
    await expect(page.locator(".board [role=img]")).to_have_text(list(words), ignore_case=True)
    await expect(page.locator(".board .typed-here")).to_have_text("")
    await expect(page.locator(".toast p, .sending")).to_have_count(0)


async def test_dropped_frozen_and_restarted(hall):
    ann, bob = await playing_daily(hall), await hall.player("Bob", viewport=DESKTOP)
    await ann.evaluate(HURRY)

    ann.link.down = True
    ann.link.freeze()
    await ann.keyboard.type("crane\n")
    await expect(ann.locator(".toast")).to_contain_text("The connection is lost.")
    await expect(ann.locator(".note")).to_have_text("Sending…")
    await expect(ann.locator(".board .typed-here")).to_have_text("crane", ignore_case=True)
    await inspect(ann, "offline")
    for size in (PHONE, DESKTOP):
        await ann.set_viewport_size(size)
        clock, sending = [await ann.locator(part).bounding_box() for part in (".bar .countdown", ".note .sending")]
        assert clock["x"] + clock["width"] <= sending["x"]
    ann.link.down = False
    await has_guessed(ann, "crane")

    # The hall has played the guess and shown the line, but the page cannot know.
    ann.link.freeze(answers_only=True)
    await ann.keyboard.type("moist\n")
    await say(ann, "anybody there?")
    await has_guessed(ann, "crane", "moist")

    await ann.locator("main").focus()
    ann.link.drop()
    await ann.keyboard.type("plumb\n")
    await has_guessed(ann, "crane", "moist", "plumb")
    for page in (ann, bob):
        await expect(page.locator(".said")).to_have_text(["Ann anybody there?"])

    await hall.stop()
    await ann.keyboard.type("night\n")
    await expect(ann.locator(".toast")).to_contain_text("The connection is lost.")
    await hall.start()
    await has_guessed(ann, "crane", "moist", "plumb", "night")

    # A page with nothing to send finds out by itself.
    ann.link.freeze()
    await say(bob, "still here")
    await expect(ann.locator(".said")).to_have_text(["Ann anybody there?", "Bob still here"])


async def test_a_busy_room_hides_no_dead_link_and_a_slow_one_gets_through(hall):
    ann = await playing_daily(hall)
    await ann.evaluate(HURRY)

    async def news():
        while True:
            for visitor in hall.platform._hub.rooms.everyone():
                visitor.send('{"type": "moved", "came": [], "left": ["nobody"]}')
            await asyncio.sleep(0.05)

    busy = asyncio.create_task(news())
    ann.link.freeze(requests_only=True)
    await ann.keyboard.type("crane\n")
    await has_guessed(ann, "crane")
    busy.cancel()

    ann.link.delay = 0.3  # to the hurried page, six seconds there and back
    await ann.keyboard.type("moist\n")
    await has_guessed(ann, "crane", "moist")


async def test_a_reload_with_a_request_on_its_way(hall):
    ann = await playing_daily(hall)

    async def reload_after(keys, **how):
        ann.link.freeze(**how)
        await ann.keyboard.type(keys)
        await ann.reload()

    await reload_after("crane\n")
    await has_guessed(ann, "crane")
    await reload_after("moist\n", answers_only=True)
    await has_guessed(ann, "crane", "moist")
    await reload_after("zzzzz\n")
    await expect(ann.locator(".note.refused")).to_be_visible()
    await expect(ann.locator(".board .typed-here")).to_have_text("zzzzz", ignore_case=True)
    await ann.locator("#line").focus()
    await reload_after("hello\n", answers_only=True)
    await expect(button(ann, "Give up")).to_be_visible()
    await expect(ann.locator(".sending")).to_have_count(0)
    await expect(ann.locator(".said")).to_have_text(["Ann hello"])
