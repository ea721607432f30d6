import pytest
from pydantic import ValidationError

from tests.kit import DAY
from wordhall.platforms.web.options import WebOptions

NEEDS_NAME = 4401


async def test_a_cookie_is_a_player_and_scripts_cannot_read_it(hall):
    (cookie,) = (await hall.claim("<b>alice</b>")).cookies.values()
    assert (cookie["httponly"], cookie["samesite"], bool(cookie["secure"])) == (True, "Lax", False)
    assert (await hall.connect({cookie.key: cookie.value})).you["name"] == "<b>alice</b>"


async def test_a_forged_cookie_is_nobody(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    ((name, real),) = alice.cookies.items()
    player, signature = real.split(".")
    for forged in ("", player, f"{player}.", f"{player}.{bob.cookies[name].split('.')[1]}", f"é.{signature}"):
        tab = await hall.connect({name: forged})
        assert (tab.closed_with, tab.frames) == (NEEDS_NAME, [])
        assert (await hall.claim("alice", headers={"Cookie": f"{name}={forged}"})).status == 409
    for forged in (real, "9999999999", f"9999999999.{signature}"):
        assert (await hall.connect({name: real, f"{name}-staff": forged})).you["role"] == "player"


async def test_a_name_in_use_is_refused_and_so_are_its_look_alikes(hall):
    await hall.join("Alice Oak")
    alikes = ("alice oak", "ALICE_OAK", "Álice Oak", "Аlicе Οak", "AIice 0ak", "A1ice Oak", "Ａlice\u200b Oak\u3164")
    for name in (*alikes, "Wordhall", "W0rdhaII"):
        response = await hall.claim(name)
        assert (response.status, await response.text()) == (
            409,
            "Somebody has that name, or one that looks like it.",
        ), name
    for name in ("Alice Oak 2", "Алиса", "愛麗絲", "x" * 24):
        assert (await hall.claim(name)).status == 204, name


async def test_vowels_and_tones_tell_names_apart_but_stray_marks_do_not(hall):
    for name in ("राम", "रमा", "रीमा", "मा", "มา", "ม้า", "มี", "หมู", "หมี", "கலா", "கிலி", "かき", "かぎ", "Alice"):
        assert (await hall.claim(name)).status == 204, name
    for name in ("Alice\u0e49", "Al\u093eice", "Alice\ufe0f", "राम\u0301", "राम\u0e49", "\u0e49มา", "มา\u115f"):
        assert (await hall.claim(name)).status == 409, ascii(name)


async def test_what_is_no_name(hall):
    for name in ("", "  ", "!!!", "\u3164", "\u093e", "x" * 25):
        assert "up to 24 characters" in await (await hall.claim(name)).text()
    assert (await hall.claim("x" * 5000)).status == 413


async def test_renaming_frees_the_old_name_and_keeps_the_game(hall):
    alice = await hall.join("alice")
    await alice.press("wordle")
    assert (await hall.claim("alicia", alice.cookies)).status == 204
    again = await hall.connect(alice.cookies)
    assert alice.socket.closed and again.people == ["alicia"] and "wordle" in again.panels
    assert (await hall.claim("alice")).status == 204


async def test_a_name_is_free_after_ninety_days_away(hall):
    alice = await hall.join("alice")
    await alice.leave()
    hall.clock.time += 89 * DAY
    assert (await hall.claim("alice")).status == 409
    hall.clock.time += 2 * DAY
    assert (await hall.claim("alice")).status == 204
    assert (await hall.connect(alice.cookies)).closed_with == NEEDS_NAME


async def test_the_staff_link_gives_rights_for_thirty_days(hall):
    alice = await hall.join("alice")
    await alice.press("scramble")
    assert "for staff" in alice.everything and "scramble" not in alice.panels
    assert (await hall.request(hall.staff_link + "x", cookies=alice.cookies)).status == 403
    assert (await hall.request(hall.staff_link, cookies=alice.cookies)).headers["Location"] == "/"
    staff = await hall.connect(alice.cookies)
    await staff.press("scramble")
    assert "scramble" in staff.panels

    old_link = hall.staff_link
    await hall.restart(after=29 * DAY)
    assert (await hall.request(old_link)).status == 403
    assert (await hall.connect(alice.cookies)).you["role"] == "staff"
    await hall.restart(after=2 * DAY)
    assert (await hall.connect(alice.cookies)).you["role"] == "player"


async def test_any_change_of_the_staff_secret_ends_staff_rights_for_good(hall):
    async def is_staff():
        return (await hall.connect(alice.cookies)).you["role"] == "staff"

    alice, first, second = await hall.join("alice"), "a" * 16, "b" * 16
    await hall.request(hall.staff_link, cookies=alice.cookies)
    for secret in (first, second, None):
        assert await is_staff()
        before = dict(alice.cookies)
        hall.web["staff_secret"] = secret
        await hall.restart()
        assert not await is_staff()
        assert first not in hall.printed and second not in hall.printed
        await hall.request(f"/staff/{secret}" if secret else hall.staff_link, cookies=alice.cookies)
        await hall.restart()
    hall.web["staff_secret"] = second
    await hall.restart()
    assert (await hall.connect(before)).you["role"] == "player"
    assert (await hall.request("/staff/STAFF_SECRET")).status == 403


@pytest.mark.parametrize("secret", ["short", "with/a/slash/in/the/middle", ""])
def test_a_staff_secret_is_long_and_fits_in_a_link(secret):
    with pytest.raises(ValidationError):
        WebOptions(staff_secret=secret)
