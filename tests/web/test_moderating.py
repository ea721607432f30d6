"""What a moderator can do about a visitor who spoils the room."""

import pytest

from tests.web.hall import prose


def coming_from(address):
    return {"headers": {"X-Forwarded-For": address}}


@pytest.fixture
async def moderator(hall):
    host, moderator = await hall.join_as_staff("host"), await hall.join("Maud")
    await host.order("promote", moderator)
    return await hall.connect(moderator.cookies)


@pytest.fixture
async def pest(hall):
    return await hall.join("pest")


async def test_a_muted_player_plays_on_unheard_until_the_time_is_up(hall, moderator, pest):
    await moderator.order("mute", pest, minutes=10)
    assert pest.latest["muted"] == {"until": hall.clock.now() + 600}
    answer = await pest.say("abuse")
    assert not answer["accepted"] and "muted" in prose(answer)
    await pest.say("abuse", game="wordle")
    await pest.say("abuse", game="no such game")
    assert (await hall.claim("abuse", pest.cookies)).status == 403
    await pest.win_wordle()
    assert pest.screen("wordle.today")["played"] == 1 and "abuse" not in moderator.everything
    await hall.wait(600)
    await pest.say("sorry")
    assert moderator.chat == ["sorry"]


@pytest.mark.parametrize("command", ["!stats ABUSE", "!define ABUSE", "!help ABUSE", "!solve ABUSE", "!ABUSE"])
async def test_a_muted_player_cannot_make_the_bot_speak_for_them(hall, moderator, pest, command):
    await moderator.order("mute", pest)
    await pest.press(command[1:])
    await pest.say(command, game="wordle")
    await pest.say(command[1:], private=True)
    assert "abuse" not in moderator.everything


async def test_a_mute_holds_on_every_device_in_every_room_and_through_a_restart(hall, moderator, pest):
    phone = await pest.another_device()
    await moderator.order("mute", pest)
    await hall.restart()
    phone, moderator = await hall.connect(phone.cookies, "den"), await hall.connect(moderator.cookies, "den")
    await phone.say("one")
    await moderator.order("unmute", phone)
    await phone.say("two")
    assert (moderator.chat, phone.latest["muted"]) == (["two"], None)


async def test_lines_are_removed_one_by_one_or_all_together(hall, moderator, pest):
    for line in ("one", "two", "three"):
        await pest.say(line)
    await moderator.say("enough")
    one, two, three, own = (line["key"] for line in moderator.of("chat"))
    await moderator.order("remove line", pest, key=two)
    await moderator.order("remove line", pest, key=own)
    assert pest.of("removed_line")[0]["key"] == two
    assert (await hall.join("ann")).chat == ["one", "three", "enough"]
    await moderator.order("remove lines", pest)
    assert pest.of("removed")[0]["keys"] == [one, three]
    assert (await hall.join("bob")).chat == ["enough"]


async def test_a_kick_is_from_one_room_for_ten_minutes(hall, moderator, pest):
    elsewhere = await hall.connect(pest.cookies, "den")
    await moderator.order("kick", pest)
    assert (pest.closed_with, elsewhere.closed_with, "pest" in moderator.people) == (4403, None, False)
    await hall.wait(599)
    assert (await hall.connect(pest.cookies)).closed_with == 4403
    await hall.wait(1)
    assert (await hall.connect(pest.cookies)).closed_with is None


async def test_a_ban_is_from_every_room_until_it_is_lifted(hall, moderator, pest):
    elsewhere = await hall.connect(pest.cookies, "den")
    await moderator.order("ban", pest)
    assert (pest.closed_with, elsewhere.closed_with) == (4403, 4403)
    assert ((await pest.get("me/data.json")).status, (await pest.post("me/private-room")).status) == (200, 403)
    await hall.restart()
    moderator = await hall.connect(moderator.cookies)
    listed = {each["name"]: each["sanctions"] for each in (await moderator.read("staff.json"))["people"]}
    assert listed["pest"] == {"banned": None} and (await hall.connect(pest.cookies)).closed_with == 4403
    await moderator.order("unban", pest)
    assert (await hall.connect(pest.cookies)).closed_with is None


async def test_clearing_cookies_lifts_no_ban_and_a_neighbour_plays_on(open_hall):
    hall, home, pest, neighbour = await open_hall(behind_proxy=True), coming_from("192.0.2.7"), {}, {}
    await hall.claim("pest", pest, **home)
    await hall.claim("neighbour", neighbour, **home)
    host, pest = await hall.join_as_staff("host"), await hall.connect(pest, **home)
    await host.order("ban", pest)
    assert (await hall.claim("angel", **home)).status == 403
    assert (await hall.claim("far", **coming_from("192.0.2.8"))).status == 204
    assert (await hall.connect(neighbour, **home)).closed_with is None
    assert "192.0.2.7" not in await hall.stored()
    await host.order("unban", pest)
    assert (await hall.claim("angel", **home)).status == 204


async def test_a_name_that_is_reset_is_gone_from_chat_and_boards_and_cannot_be_taken_again(hall, moderator, pest):
    await pest.win_wordle()
    await pest.say("look at my name")
    await moderator.order("reset name", pest)
    assert (await hall.connect(pest.cookies)).you["name"].startswith("Guest ")
    newcomer = await hall.join("ann")
    assert "pest" not in newcomer.everything + await (await newcomer.get("leaderboards.json?game=wordle")).text()
    assert (await hall.claim("Pest", pest.cookies)).status == 409


async def test_the_audit_log_says_who_did_what(hall, moderator, pest):
    for order in ("mute", "remove lines", "kick"):
        await moderator.order(order, pest)
    audit = (await moderator.read("staff.json"))["audit"]
    assert [(entry["actor"], *entry["action"].split()[:2]) for entry in audit] == [
        ("Maud", "kick", "pest"),
        ("Maud", "remove", "lines"),
        ("Maud", "mute", "pest"),
        ("host", "promote", "Maud"),
    ]


async def test_people_are_found_by_the_start_of_their_name(hall, moderator, pest):
    await hall.restart()
    for search, found in [("PES", ["pest"]), ("%", []), ("zz", [])]:
        people = (await moderator.read(f"staff.json?search={search}"))["people"]
        assert [each["name"] for each in people] == found, search


async def test_a_setting_from_the_private_pane_is_for_the_room_of_that_tab(hall):
    in_hall = await hall.join_as_staff("host")
    on_friday = await hall.connect(in_hall.cookies, "friday-night")
    await in_hall.say("!stats")
    await on_friday.say("set botgle off", private=True)
    assert ["botgle" in (await in_hall.read("page.json", room))["on"] for room in ("hall", "friday-night")] == [
        True,
        False,
    ]
    assert "botgle" not in on_friday.of("settings")[-1]["on"] and not in_hall.of("settings")
