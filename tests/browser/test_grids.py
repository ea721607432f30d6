"""Worddle and Botgle in the browser."""

from playwright.async_api import expect

from tests.browser.hall import inspect
from tests.browser.table import agree, button, pair, read_rules, sees
from wordhall.words import Grid, Lexicon, points

# S T O N
# A R E D
# L I P E
# Q T S M, where Q is the tile Qu
BOARD = "stonaredlipeqtsm"


async def middles(page, tiles):
    boxes = [await page.locator(".board .die").nth(index).bounding_box() for index in tiles]
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


async def tap(page, *tiles):
    for point in await middles(page, tiles):
        await page.touchscreen.tap(*point)


async def swipe(page, *tiles):
    """A finger, of which the page hears only at these tiles."""
    finger = await page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(await middles(page, tiles)):
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        await finger.send("Input.dispatchTouchEvent", touch)
    await finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def drag(page, *tiles):
    first, *rest = await middles(page, tiles)
    await page.mouse.move(*first)
    await page.mouse.down()
    for point in rest:
        await page.mouse.move(*point, steps=4)
    await page.mouse.up()


async def holds(page, word):
    await expect(page.get_by_label("Your word")).to_have_value(word)


async def traced(page):
    return await page.locator(".board .die").evaluate_all(
        "(dice) => dice.flatMap((die, index) => die.matches('.traced') ? [index] : [])"
    )


async def deal(page, letters):
    await page.locator("#chat-button").click()
    await page.locator("#line").fill(f"!worddle board {letters}")
    await page.keyboard.press("Enter")
    await page.locator("#close-chat").click()


async def test_a_worddle_from_its_lobby_to_its_results(hall):
    alice, bob = await pair(hall, "/#worddle")
    await inspect(alice, "worddle card")
    await deal(alice, BOARD)
    await button(bob, "Join in").click()
    await sees(alice, "Bob", "main .chips")
    await sees(alice, "Starts in")
    await inspect(alice, "worddle lobby")
    await button(bob, "Leave").click()
    await expect(alice.locator("main .chips li")).to_have_count(1)
    await hall.wait(15)
    await button(bob, "Join in").click()

    await holds(alice, "")
    board = await alice.locator(".board .grid").bounding_box()
    await drag(alice, 0, 1, 2, 3, 6)
    await sees(alice, "STONE scores 2 points.", ".note")
    await alice.keyboard.type("ripe\nstoned\n")
    await expect(alice.locator(".side li")).to_have_text(["stoned +3", "ripe +1", "stone +2"])
    await sees(alice, "6 points", ".bar")
    assert await alice.locator(".board .grid").bounding_box() == board
    await bob.keyboard.type("stone\npier\n")
    await sees(bob, "3 points", ".bar")
    assert "stoned" not in "".join(bob.frames_seen)

    for word, why in [
        ("st", "Too short"),
        ("zebra", "Not on the board"),
        ("ripe", "Already yours"),
        ("stoer", "Not a word"),
    ]:
        await alice.keyboard.type(word + "\n")
        await sees(alice, why, ".note")
        await holds(alice, word)
    await inspect(alice, "worddle refused")
    await alice.keyboard.press("Backspace")
    await alice.keyboard.press("Backspace")
    await alice.keyboard.type("re")
    await alice.reload()
    await holds(alice, "store")
    await read_rules(alice, "worddle rules")
    await button(alice, "Enter").click()
    await sees(alice, "8 points", ".bar")
    await hall.restart()
    await bob.keyboard.type("lit\n")
    await sees(bob, "4 points", ".bar")

    await hall.wait(120)
    await sees(alice, "You won!", ".bar")
    await sees(bob, "Alice won!", ".spoken")
    await expect(bob.locator(".note")).to_be_empty()
    await expect(bob.locator(".side s")).to_have_text(["stone (struck out)"] * 2)
    await button(bob, "quilt").click()
    assert await traced(bob) == [8, 9, 12, 13]
    await inspect(bob, "worddle over")

    await button(alice, "Play again").click()
    await sees(alice, "Starts in")
    await expect(button(bob, "Join the next game")).to_be_visible()
    await bob.reload()
    await sees(bob, "Alice won!", ".bar")
    await button(bob, "Join the next game").click()
    await sees(alice, "Bob", "main .chips")


async def test_fingers_and_keys_in_any_mix(hall):
    page = await hall.player("Alice", "/#worddle", is_mobile=True)
    await deal(page, BOARD)
    await sees(page, "Starts in")
    await hall.wait(15)
    await sees(page, "Letter grid: S T O N, A R E D", ".spoken")

    await tap(page, 0)
    await swipe(page, 0, 1, 4, 5)
    await sees(page, "star +1", ".side")
    await swipe(page, 0, 3, 6)  # too quick to be seen on T and O
    await sees(page, "stone +2", ".side")
    await swipe(page, 5, 9, 8, 9, 10, 11)  # out to L, and back
    await sees(page, "ripe +1", ".side")

    await tap(page, 10, 9, 6, 5, 5)
    await holds(page, "pie")
    await tap(page, 9)
    await holds(page, "pi")
    await tap(page, 11)  # does not touch I
    await holds(page, "e")
    await page.keyboard.type("ds")
    await button(page, "Undo").tap()
    assert await traced(page) == [7, 11], "the E that was tapped, and not the first one"
    await button(page, "Clear").tap()

    await page.keyboard.type("q")
    assert await traced(page) == [12]
    await tap(page, 9)
    await holds(page, "qui")
    await button(page, "Undo").tap()
    await button(page, "Undo").tap()
    await holds(page, "")
    await page.keyboard.type("qu")
    await swipe(page, 9, 8, 13)
    await sees(page, "quilt +2", ".side")

    await button(page, "Stop").focus()
    for key in ["Tab", "ArrowLeft", "ArrowDown", "Space", "ArrowRight", "Space", "ArrowRight", "Enter"]:
        await page.keyboard.press(key)
    await holds(page, "are")
    await page.keyboard.press("Tab")
    await page.keyboard.press("Enter")
    await sees(page, "are +1", ".side")
    await expect(page.locator(".side li")).to_have_count(5)

    await button(page, "R, row 2, column 2").dispatch_event("click", {"detail": 1})  # as screen readers press
    await holds(page, "r")
    await agree(page, "Stop")
    await sees(page, "was not scored")

    await page.get_by_role("switch", name="Big board").click()
    await page.get_by_label("Level").select_option("hard")
    await button(page, "Play").click()
    await sees(page, "Worddle · Hard")
    await hall.wait(15)
    await expect(page.locator(".board .die")).to_have_count(25)
    await page.keyboard.type("misunderstanding")
    await inspect(page, "worddle big")


async def test_botgle_is_played_in_the_open_and_a_word_counts_once_on_a_bad_link(hall):
    alice, bob = await pair(hall, "/#botgle")
    await button(alice, "Deal a board").click()
    await sees(bob, "The first word starts the clock.")
    await inspect(bob, "botgle dealt")
    lexicon = Lexicon.bundled()
    words = [word for word in Grid((await hall.state("botgle"))["letters"]).words(lexicon) if lexicon.is_familiar(word)]
    hers, unheard, unsent, dropped, *others = words

    await bob.keyboard.type(hers[:2])
    await alice.keyboard.type(hers + "\n")
    await sees(bob, f"{hers} +{points(hers)}", ".side")
    await sees(bob, f"Alice has {hers}.", ".spoken")
    await bob.keyboard.type(hers[2:] + "\n")
    await sees(bob, f"Alice has {hers}.", ".note")
    await holds(bob, hers)
    for word, why in [("ab", "Too short: ab."), ("zigzag", "Not on the board: zigzag.")]:
        await bob.keyboard.type(word + "\n")
        await sees(bob, why, ".note")
        await holds(bob, word)

    alice.link.freeze(answers_only=True)
    bob.link.freeze()
    for page, word in [(alice, unheard), (bob, unsent)]:
        await page.keyboard.type(word + "\n")
        await expect(page.locator(".waiting")).to_have_text(f"{word}…")
    for page, word in [(alice, unheard), (bob, unsent)]:
        await sees(page, f"{word.upper()} scores", ".note")
    bob.link.down = True
    bob.link.drop()
    await bob.keyboard.type(dropped + "\n")
    await sees(bob, "Sending…", ".note")
    bob.link.down = False
    await sees(alice, dropped, ".side")
    assert list((await hall.state("botgle"))["found"].values()) == [[hers, unheard], [unsent, dropped]]

    bob.link.down = True
    bob.link.drop()
    await bob.keyboard.type("zigzag\nab")
    bob.link.down = False
    await expect(bob.locator(".bounced")).to_have_text("zigzag")
    await holds(bob, "ab")

    await alice.keyboard.type("\n".join(others[:8]) + "\n")
    await expect(bob.locator(".finder li")).to_have_count(12)
    await inspect(bob, "botgle standings")
    await button(bob, "zigzag was refused. Correct it").tap()
    await holds(bob, "zigzag")
    await agree(bob, "Stop")
    await sees(bob, "Your vote is counted.", ".note")
    await hall.wait(600)
    await sees(bob, "Alice won!", ".bar")
    alice.link.drop()  # the browser still holds frozen connections
    await alice.goto(alice.link.url + hall.staff_path)
    await alice.goto(alice.link.url + "/#botgle")
    await button(alice, "Deal games on a schedule").click()
    await sees(alice, "Next game in")
    await sees(bob, "Next game in")
    await alice.get_by_role("switch", name="Remind me").click()
    await expect(alice.get_by_role("switch", name="Remind me")).to_be_checked()
    await inspect(alice, "botgle over")
