"""One player on several devices, their data, and what staff and moderators can do."""

import re

from playwright.async_api import expect

from tests.browser.hall import DESKTOP, button, inspect, say, start_daily
from wordhall.platforms.web.pages import qr_rows

DRAWN_ROWS = """(path) => {
    const side = path.ownerSVGElement.viewBox.baseVal.width - 8, places = [...Array(side).keys()];
    return places.map((y) => places.map((x) => +path.isPointInFill(new DOMPoint(x + 4.5, y + 4.5))).join(""));
}"""


async def go_to(page, place):
    await button(page, "Menu").click()
    await page.get_by_role("dialog").get_by_role("link", name=place).click()


async def open_tab(page, name):
    await page.locator("main .tabs").get_by_role("link", name=name).click()


async def press(page, *names):
    """A button that asks first is named twice."""
    for name in names:
        await button(page, name).click()


async def flip(page, name, *, to):
    await (switch := page.get_by_role("switch", name=name)).click()
    await expect(switch).to_be_checked(checked=to)


async def submit(page, label, text):
    await page.get_by_label(label).fill(text)
    await page.get_by_label(label).press("Enter")


async def win_daily(hall, page):
    await start_daily(page)
    await page.keyboard.type((await hall.state("wordle"))["board"]["answer"] + "\n")
    await expect(button(page, "Share")).to_be_visible()


async def downloaded(page):
    async with page.expect_download() as download:
        await press(page, "Download")
    return (await (await download.value).path()).read_text(encoding="utf-8")


async def test_one_player_on_two_devices_and_back_by_a_recovery_code(hall):
    desk = await hall.player("Dana", viewport=DESKTOP, reduced_motion="reduce")
    fetched = await desk.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [name for name in fetched if "/later/" in name] == []
    await win_daily(hall, desk)
    await desk.get_by_role("link", name="Profile").click()
    await expect(desk.locator(".items li")).to_contain_text(["WordleStreak 1, best 11 won of 1", "Daily · #hall"])
    await inspect(desk, "profile")
    await desk.get_by_role("link", name="Get a recovery code").click()
    await press(desk, "Get a recovery code")
    recovery = await desk.locator(".secret").inner_text()
    assert recovery in await downloaded(desk)
    await press(desk, "Close", "Link a chat account")
    await expect(desk.locator(".secret")).to_have_text(re.compile(r"^link \w{12}$"))
    await press(desk, "Close", "Add a device")
    code = await desk.locator(".secret").inner_text()
    link = f"/r/hall#sign-in/{code}"
    assert await desk.locator(".qr path").evaluate(DRAWN_ROWS) == qr_rows(desk.link.url + link)
    await inspect(desk, "add-device")

    phone = await hall.visit(link)
    await expect(phone.locator("#code")).to_have_value(code)
    assert code not in phone.url
    await press(phone, "Sign in")
    await expect(phone.locator(".daily")).to_contain_text("Solved in 1. Streak: 1 day")
    await expect(desk.get_by_role("dialog")).to_contain_text("Your other device is signed in.")
    await expect(desk.locator("#people li")).to_have_text(["Dana"])
    await press(desk, "Done")
    await inspect(desk, "devices")

    await desk.get_by_role("button", name=re.compile("^Sign out (?!this)")).click()
    await press(desk, "Sign out")
    await expect(phone.get_by_role("alert")).to_have_text("This device has been signed out.")
    await expect(phone.locator(".chat")).to_have_count(0)

    await press(phone, "Pick a name")
    await submit(phone, "Your name", "Dana")
    await press(phone, "That's me: sign in")
    await submit(phone, "Your code", code)
    await expect(phone.get_by_role("dialog").get_by_role("alert")).to_have_text("That code is wrong, used or too old.")
    await inspect(phone, "sign-in")
    await submit(phone, "Your code", recovery.lower())
    await expect(phone.locator("main")).to_contain_text("You have none, or have used it.")
    await expect(phone.locator(".items li")).to_have_count(2)


async def test_a_moderator_deals_with_an_abusive_visitor(hall):
    host = await hall.player("Host", hall.staff_path, viewport=DESKTOP)
    mia, troll = await hall.player("Mia"), await hall.player("Troll", viewport=DESKTOP)
    for page, line in [(host, "welcome"), (troll, "one"), (troll, "two"), (troll, "three")]:
        await say(page, line)
        await expect(mia.locator(".said bdi").last).to_have_text(line)
    await expect(mia.locator(".chat .log button, #people button")).to_have_count(0)
    await press(host, "Mia")
    await flip(host, "Moderator", to=True)
    await inspect(host, "person-for-staff")
    await press(host, "Close")
    await expect(troll.locator("#people li:has(.role svg)")).to_have_text(["Hoststaff", "Miamoderator"])

    await mia.locator("#chat-button").click()
    await expect(mia.locator("#people button")).to_have_text(["Troll"])
    await expect(mia.locator(".said:has(button) bdi")).to_have_text(["one", "two", "three"])
    await inspect(mia, "chat-for-moderator")
    await button(mia, "Moderate this line of Troll").nth(1).click()
    await press(mia, "Mute")
    await expect(troll.locator(".chat-status")).to_contain_text("A moderator has muted you until")
    await expect(troll.locator("#line")).to_be_hidden()
    await expect(mia.locator(".standing")).to_contain_text("Muted until")
    await inspect(mia, "person")
    await press(mia, "Remove this line", "Cancel", "Remove this line", "Remove this line")
    await expect(host.locator(".said bdi")).to_have_text(["welcome", "one", "three"])
    await press(mia, "Unmute")
    await expect(troll.locator("#line")).to_be_visible()

    # A page that is offline when lines are removed loses them when it comes back.
    host.link.freeze()
    await press(mia, "Reset name", "Reset name")
    await expect(mia.locator("#dialog-title")).to_contain_text("Guest")
    await expect(mia.locator(".said bdi")).to_have_text(["welcome"])
    host.link.drop()
    await expect(host.locator(".said bdi")).to_have_text(["welcome"])

    await press(mia, "Kick")
    await expect(troll.get_by_role("alert")).to_contain_text("You can come back in 10 minutes.")
    await press(mia, "Let back in")
    await expect(button(mia, "Kick")).to_be_visible()
    await press(troll, "Try again")
    await expect(troll.locator(".said bdi")).to_have_text(["welcome"])

    await troll.clock.install()
    await mia.get_by_label("Mute or ban for").select_option("For good")
    await press(mia, "Ban", "Ban")
    await expect(troll.get_by_role("alert")).to_have_text("You are banned from this hall.")
    knocks = []
    troll.on("websocket", lambda socket: knocks.append(socket))
    await troll.clock.fast_forward("10:00")
    await inspect(troll, "banned")
    await troll.locator("main").get_by_role("link", name="Your data").click()
    await expect(troll.locator(".kept")).to_contain_text("banned in Wordhall")
    assert knocks == []

    await mia.keyboard.press("Escape")
    await mia.locator("#close-chat").click()
    await go_to(mia, "Staff")
    await expect(mia.locator("main .tabs a")).to_have_text(["People", "Log"])
    await press(host, "Mia moderator")
    await flip(host, "Moderator", to=False)
    await expect(mia.locator("main")).to_have_text("That is for staff.")


async def test_a_player_reads_their_data_and_erases_it(hall):
    dana, bob = await hall.player("Dana", reduced_motion="reduce"), await hall.player("Bob", viewport=DESKTOP)
    await win_daily(hall, dana)
    await say(bob, "hello")
    await say(dana, "my secret")
    await expect(bob.locator(".said")).to_have_count(2)
    await dana.locator("#line").fill("half a secret")
    await dana.keyboard.press("Escape")
    await press(dana, "Menu")
    await inspect(dana, "menu")
    await dana.get_by_role("dialog").get_by_role("link", name="Help").click()
    await expect(dana.locator("main")).to_contain_text("There are no passwords")
    await inspect(dana, "help")
    await go_to(dana, "Your data")
    await expect(dana.locator(".kept")).to_contain_text(re.compile("NameDana.*StreaksWordle 1, best 1.*DevicesChrome"))
    assert "Streaks\n  Wordle 1, best 1\n" in await downloaded(dana)
    await inspect(dana, "data")

    await press(dana, "Erase my data")
    await expect(button(dana, "Cancel")).to_be_focused()
    await press(dana, "Erase for good")
    await expect(dana.get_by_role("alert")).to_contain_text("Your data has been erased")
    await expect(bob.locator("#room-log")).to_have_text("Bob hello")
    await expect(bob.locator("#people li")).to_have_text(["Bob"])
    assert "secret" not in await dana.evaluate("JSON.stringify(localStorage) + document.body.textContent")

    await press(dana, "Pick a name")
    await submit(dana, "Your name", "Dee")
    await expect(dana.locator(".said")).to_have_text(["Bob hello"])
    await go_to(dana, "Profile")
    await expect(dana.locator(".figures dd")).to_have_text(["0"] * 4)


async def test_a_link_code_is_redeemed_in_the_profile(hall):
    ann, bob = [await hall.player(name, "/#profile/devices") for name in ("Ann", "Bob")]
    await press(ann, "Link a chat account")
    line = await ann.locator(".secret").inner_text()
    await submit(bob, "Or type a code that the bot gave you", "link wrong")
    await press(bob, "Link them")
    await expect(bob.locator("main")).to_contain_text("That code is wrong, used or too old.")
    await submit(bob, "Or type a code that the bot gave you", line)
    await press(bob, "Link them")
    await expect(bob.locator(".box", has_text="Your devices").locator("li")).to_have_count(2)
    await expect(ann.locator("#people li")).to_have_count(1)


async def test_staff_set_up_the_hall_and_a_player_makes_a_private_room(hall):
    host, bob = await hall.player("Host", hall.staff_path), await hall.player("Bob", viewport=DESKTOP)
    await expect(bob.get_by_role("link", name="Staff")).to_have_count(0)
    await go_to(host, "Staff")
    await open_tab(host, "Games")
    await flip(host, "Daily recap", to=True)
    assert await hall.state("wordle.recap")
    await flip(host, "Daily recap", to=False)
    await flip(host, "Botgle", to=False)
    await expect(bob.locator(".game-card", has_text="Botgle")).to_have_count(0)
    await host.get_by_text("Settings of Worddle").click()
    await submit(host, "Seconds of play.", "5")
    await expect(host.locator(".outcome.refusal")).to_have_text("duration can be from 15 to 1,800.")
    await inspect(host, "staff-games")
    await submit(host, "Seconds of play.", "45")
    await press(host, "Reset")
    await expect(host.get_by_label("Seconds of play.")).to_have_value("90")

    await open_tab(host, "Words")
    await submit(host, "A word to block", "Turnip")
    await expect(button(host, "Unblock turnip")).to_be_visible()
    await say(bob, "you turnip")
    await expect(bob.locator(".said bdi")).to_have_text(re.compile(r"^you \*+$"))
    await inspect(host, "staff-words")
    await open_tab(host, "Economy")
    await flip(host, "Pay for daily wins", to=True)
    await submit(host, "The currency's name", "beans")
    await expect(host.locator("main")).to_contain_text("Saved.")
    await open_tab(host, "People")
    await host.get_by_label("Find somebody").fill("bo")
    await expect(host.locator(".items b")).to_have_text(["Bob"])
    await inspect(host, "staff-people")
    await press(host, "Manage Bob")
    await host.get_by_text("Games and scores").click()
    await host.get_by_label("Balance: 0 beans").fill("7")
    await press(host, "Give")
    await expect(host.get_by_label("Balance: 7 beans")).to_have_value("")
    await flip(host, "Disqualified", to=True)
    await press(host, "Close")
    await expect(host.locator(".items li")).to_have_text(["BobDisqualifiedManage"])

    await press(bob, "Make a private room")
    await submit(bob, "A name for the room", "Den")
    invitation = await bob.locator("dialog .invitation code").inner_text()
    path = invitation.removeprefix(bob.link.url)
    stranger = await hall.visit(path.partition("/invitation")[0])
    await expect(stranger.get_by_role("alert")).to_contain_text("This room is private.")

    await open_tab(host, "Rooms")
    await flip(host, "Pause all games", to=True)
    await flip(host, "Pause all games", to=False)
    await flip(host, "Closed hall", to=True)
    await expect(bob.get_by_role("dialog")).to_contain_text("In this hall, only staff can invite people.")
    await inspect(host, "staff-rooms")
    await host.get_by_role("link", name="#den-").click()
    await expect(host.get_by_role("switch", name="Private room")).to_be_checked()
    old = await host.locator(".invitation code").inner_text()
    await press(host, "New invitation", "Replace it")
    await expect(host.locator(".invitation code")).not_to_have_text(old)
    await stranger.goto((await host.locator(".invitation code").inner_text()).replace(host.link.url, stranger.link.url))
    await submit(stranger, "Your name", "Cy")
    await expect(bob.locator("#people")).to_contain_text("Cy")

    await open_tab(host, "Log")
    latest = ["new invitation", "close hall", "set all on", "set all off", "disqualify Bob", "give Bob 7"]
    await expect(host.locator(".items li:nth-child(-n+6) b")).to_have_text(latest)
    await inspect(host, "staff-log")


async def test_staff_choose_the_rooms_with_games_and_ignore_a_cheat(hall):
    host, bob = await hall.player("Host", hall.staff_path), await hall.player("Bob")
    await go_to(host, "Staff")
    await open_tab(host, "Rooms")
    await submit(host, "Have games only in these rooms", "den")
    await expect(host.locator("main")).to_contain_text("This is not one of the rooms that have games.")
    await expect(bob.locator(".game-card")).to_have_count(0)
    await inspect(host, "staff-only-rooms")
    await press(host, "All rooms")
    await expect(host.get_by_role("switch", name="Pause all games")).not_to_be_checked()
    await expect(bob.locator(".game-card", has_text="Botgle")).to_have_count(1)

    await open_tab(host, "People")
    await press(host, "Manage Bob")
    await host.get_by_text("Games and scores").click()
    await submit(host, "Points to add", "3")
    await expect(host.get_by_role("dialog")).to_contain_text("3 points")
    await flip(host, "Ignored", to=True)
    await press(host, "Close")
    await open_tab(host, "Log")
    latest = ["ignore Bob", "adjust Bob 3", "rooms all", "rooms only den"]
    await expect(host.locator(".items li:nth-child(-n+4) b")).to_have_text(latest)
