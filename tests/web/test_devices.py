"""One player on several devices."""

import asyncio
import hmac
import re

import pytest

from tests.web.hall import prose
from wordhall.api import DAY

PHONE = {"User-Agent": "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"}


async def test_a_second_device_is_the_same_person_in_the_same_game(hall):
    desktop, bob = await hall.join("Dana"), await hall.join("bob")
    await desktop.press("wordle")
    phone = await desktop.another_device(headers=PHONE)
    assert (phone.you, bob.people) == (desktop.you, ["Dana", "bob"])
    await phone.play("wordle", "guess", word=(await hall.state("wordle"))["board"]["answer"])
    assert desktop.screen("wordle.today")["played"] == 1 and desktop.panels == phone.panels
    profile = await phone.read("me.json")
    assert [(each["label"], each["this"]) for each in profile["devices"]] == [("", False), ("Firefox, Android", True)]
    wordle = next(each for each in profile["profile"]["records"] if each["game"] == "wordle")
    assert (wordle["won"], wordle["streak"], profile["profile"]["recent"][0]["mode"]) == (1, 1, "daily")


async def test_a_new_name_is_the_name_on_every_device(hall):
    desktop = await hall.join("Dana")
    phone = await desktop.another_device()
    await hall.claim("Dee", phone.cookies)
    assert (await hall.connect(desktop.cookies)).you["name"] == "Dee"


@pytest.mark.parametrize("kind", ["code", "recovery"])
async def test_a_code_works_once_however_it_is_typed_and_is_stored_hashed(hall, kind):
    dana = await hall.join("Dana")
    replaced, code = await dana.code(kind), await dana.code(kind)
    stored = await hall.stored()
    assert not any(part.lower() in stored for part in [code, code.replace("-", ""), *dana.cookies.values()])
    assert (await hall.sign_in(replaced)).status == 409
    typed = f" {code.lower().replace('-', ' ')}\n"
    at_once = await asyncio.gather(hall.sign_in(typed, {}), hall.sign_in(code, {}), hall.sign_in(code, {}))
    assert sorted(response.status for response in at_once) == [204, 409, 409]


@pytest.mark.parametrize(
    ("kind", "later", "status"), [("code", 599, 204), ("code", 601, 409), ("recovery", 800 * DAY, 204)]
)
async def test_only_a_devices_code_runs_out(hall, kind, later, status):
    code = await (await hall.join("Dana")).code(kind)
    await hall.restart(after=later)
    assert (await hall.sign_in(code, cookies := {})).status == status
    assert status != 204 or (await hall.connect(cookies)).you["name"] == "Dana"


async def test_guessing_codes_is_slow(hall):
    code = await (await hall.join("Dana")).code()
    wrong = ["", "-", "\x00", "B" * 4000, "🙂", *(f"BBBBB-BBBB{digit}" for digit in "23456")]
    assert [(await hall.sign_in(each)).status for each in wrong] == [409] * 10
    assert (await hall.sign_in(code)).status == 429
    await hall.wait(60)
    assert (await hall.sign_in(code)).status == 204


async def test_a_device_that_is_signed_out_is_nobody_at_once_and_its_code_is_void(hall):
    desktop = await hall.join("Dana")
    phone = await desktop.another_device()
    code, (_, lost) = await phone.code(), (await desktop.read("me.json"))["devices"]
    await desktop.post("me/sign-out", data=lost["id"])
    assert (desktop.closed_with, phone.closed_with) == (None, 4401)
    assert ((await phone.get("me.json")).status, (await hall.sign_in(code)).status) == (401, 409)
    await hall.claim("finder", phone.cookies)
    assert (await hall.connect(phone.cookies)).you["who"] != desktop.you["who"]


async def test_nobody_signs_out_anothers_device(hall):
    dana, bob = await hall.join("Dana"), await hall.join("bob")
    await bob.post("me/sign-out", data=(await dana.read("me.json"))["devices"][0]["id"])
    assert (dana.closed_with, (await dana.get("me.json")).status) == (None, 200)


async def test_signing_out_of_a_shared_browser_leaves_no_staff_rights_in_it(hall):
    host = await hall.join_as_staff("host")
    await host.post("me/sign-out", data=(await host.read("me.json"))["devices"][0]["id"])
    assert set(host.cookies.values()) == {""}


@pytest.mark.parametrize("remedy", ["me/sign-out", "me/erase"])
async def test_a_lost_device_loses_its_staff_rights_and_other_staff_keep_theirs(hall, remedy):
    lost, colleague = await hall.join_as_staff("host"), await hall.join_as_staff("colleague")
    desktop = await lost.another_device()
    assert desktop.you["role"] == "player"
    staff_only = {name: value for name, value in lost.cookies.items() if name.endswith("-staff")}
    await hall.claim("early finder", staff_only)
    early = await hall.connect(staff_only)
    await desktop.post(remedy, data=(await desktop.read("me.json"))["devices"][0]["id"])
    await hall.claim("finder", lost.cookies)
    assert [(await hall.connect(cookies)).you["role"] for cookies in (lost.cookies, staff_only)] == ["player"] * 2
    assert early.socket.closed
    assert (await colleague.order("ban", early)).status == 200


async def test_an_eleventh_device_takes_the_place_of_the_longest_unused(hall):
    first = latest = await hall.join("Dana")
    for _ in range(10):
        await hall.wait(60)
        latest = await latest.another_device()
    assert (first.closed_with, len((await latest.read("me.json"))["devices"])) == (4401, 10)


async def test_link_makes_one_person_of_two_in_the_hall(hall):
    desktop = await hall.join("Dana")
    await hall.wait(60)
    phone, bob = await hall.join("Dana phone"), await hall.join("bob")
    await desktop.say("link", private=True)
    (code,) = re.findall(r"link (\S+)", prose(desktop.of("post")[-1]))[-1:]
    await phone.send(text=f"link {code}", private=True)
    await hall.settle()
    desktop, phone = await hall.connect(desktop.cookies), await hall.connect(phone.cookies)
    assert (desktop.you, sorted(bob.people)) == (phone.you, ["Dana", "bob"])
    await phone.win_wordle()
    assert desktop.screen("wordle.today")["played"] == 1 and "dana phone" not in str(bob.of("post")).lower()
    assert (await hall.claim("Dana phone", {})).status == 204


async def test_a_cookie_from_the_first_release_is_a_device_like_any_other(hall):
    memory, account = hall.platform.hall, "9f3c1a7be2d04c55"
    await memory.remember(f"user {account}", "Dana")
    signature = hmac.new((await memory.recall("secret")).encode(), f"player {account}".encode(), "sha256").hexdigest()
    old = await hall.connect({hall.platform._hub.entrance.cookies.player_name: f"{account}.{signature}"})
    phone = await old.another_device()
    assert phone.you == old.you == {"who": account, "name": "Dana", "role": "player"}
    await phone.post("me/sign-out", data=(await old.read("me.json"))["devices"][0]["id"])
    assert (old.closed_with, (await old.get("me.json")).status, phone.closed_with) == (4401, 401, None)
