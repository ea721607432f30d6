"""The chat drawer."""

from playwright.async_api import expect

from tests.browser.hall import DESKTOP, button, inspect, say, start_daily
from wordhall.platforms.web.limits import LINES_AT_ONCE


async def test_chat_beside_a_game(hall):
    odd = "<img src=x onerror=f()>"
    ann, bob = await hall.player("Ann"), await hall.player(odd, viewport=DESKTOP)
    await start_daily(ann)
    await ann.keyboard.type("crane")
    lines = ["1½ ‼️ ｗｉｄｅ  and 👩‍👩‍👧", "<script>f()</script><b>hi</b> &amp; **x**", "שלום, hello", "w" * 90]
    for line in lines:
        await say(bob, line)
    await expect(button(ann, "Chat, 4 unread lines")).to_be_visible()
    await inspect(ann, "chat-unread")

    lines += ["hello", "sorry", "stop"]
    for line in lines[4:]:
        await say(ann, line)
    await expect(bob.locator(".said")).to_have_count(7)
    await expect(ann.locator(".said")).to_have_count(7)
    for page in (ann, bob):
        assert await page.locator(".said bdi").all_text_contents() == lines
        await expect(page.locator(".said b").first).to_have_text(odd)
        await expect(page.locator(".chat img, .chat script")).to_have_count(0)
    await inspect(ann, "chat")
    await ann.set_viewport_size({"width": 320, "height": 260})
    await expect(ann.locator(".said").last).to_be_in_viewport()

    await say(ann, "still")
    await ann.locator("#room-log").press("Enter")
    await ann.locator("#line").fill("half a li")
    await ann.keyboard.press("Escape")
    await expect(button(ann, "Chat")).to_be_focused()

    await hall.restart()
    await say(bob, "back again")
    await expect(button(ann, "Chat, 1 unread line")).to_be_visible()
    assert await ann.locator(".said bdi").all_text_contents() == [*lines, "still", "back again"]
    await ann.reload()
    await expect(ann.locator(".board .typed-here")).to_have_text("crane", ignore_case=True)
    await expect(ann.locator(".board [role=img]")).to_have_count(0)
    await button(ann, "Chat").click()
    await expect(ann.locator("#line")).to_have_value("half a li")


async def test_refused_lines_stay_and_the_bot_links_to_games(hall):
    ann, bob = await hall.player("Ann"), await hall.player("Bob")
    await start_daily(ann)
    await ann.keyboard.type((await hall.state("wordle"))["board"]["answer"] + "\n")
    await expect(button(ann, "Share")).to_be_visible()

    burst = """(count) => {
        const box = document.querySelector("#line");
        for (let number = 0; number < count; number++) {
            box.value = `n${number}`;
            box.dispatchEvent(new Event("input"));
            box.form.requestSubmit();
        }
    }"""
    await bob.locator("#chat-button").click()
    await bob.evaluate(burst, count := 2 * LINES_AT_ONCE)
    await expect(bob.locator(".chat-status")).to_contain_text("Not so fast!")
    await expect(bob.locator(".chat-status .sending")).to_have_count(0)
    shown, kept = await bob.locator(".said bdi").all_text_contents(), await bob.locator("#line").input_value()
    assert sorted([*shown, *kept.split()]) == sorted(f"n{number}" for number in range(count))
    assert kept.split() == sorted(kept.split())
    await inspect(bob, "chat-refused")

    await ann.locator("#chat-button").click()
    await button(ann, "Private").click()
    await say(ann, "!wordle")
    await expect(ann.locator("#private-log .bot")).to_contain_text("Until then, try a practice game.")
    await inspect(ann, "chat-private")
    await ann.get_by_role("link", name="a practice game").click()
    await expect(ann.locator(".chat")).to_be_hidden()
    await expect(ann.get_by_role("heading", name="Practice")).to_be_visible()
    await say(ann, "!wordle remind on")
    await expect(ann.locator("#private-log .bot")).to_have_count(2)
    await hall.wait(35 * 3600)
    await expect(ann.locator("#private-log .bot").last).to_contain_text("Your streak of 1 day ends")
    await expect(ann.locator("#private-log .bot").last.get_by_role("link")).to_have_text("Wordle")
    assert [frame for frame in bob.frames_seen if "!wordle" in frame] == []
