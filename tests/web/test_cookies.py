from types import SimpleNamespace

import pytest
from aiohttp import web

from wordhall.api import ManualClock
from wordhall.platforms.web.cookies import STAFF_LIFE, Cookies
from wordhall.platforms.web.options import WebOptions

# What release 1.0.0 stored and gave out at this time, with this staff secret.
THEN = 1_800_000_000
STAFF_SECRET = "sixteen-letters-"
STORED = {
    "secret": "0123456789abcdef" * 4,
    "staff term": "1ca1c6d014efe15a1f6da3e658ef7edc6e213e60cfc1469161a29593404c2c698f13745aa45b2cd1",
}
PLAYER = "9f3c1a7be2d04c55"
OLD_PLAYER_COOKIE = "9f3c1a7be2d04c55.832b7c71a266b1a47c1e05b144919f5db92ef81ab1a19344caf11f280393e0dc"
OLD_STAFF_COOKIE = "1802592000.2bece1e34ebd08306b50eb719a8a10ed2c80eb585965c9b46a8e0e420ba0695b"


class Memory:
    """All that the cookies use of a hall."""

    def __init__(self, stored, now=THEN):
        self.stored, self.clock = dict(stored), ManualClock(now)

    async def recall(self, key):
        return self.stored.get(key)

    async def remember(self, key, value):
        self.stored[key] = value


async def opened(hall, secret=STAFF_SECRET):
    return await Cookies.open(hall, WebOptions(staff_secret=secret))


def made_by(give, value):
    give(response := web.Response(), value)
    (cookie,) = response.cookies.values()
    return cookie.value


def player_in(cookies, cookie):
    return cookies.player_of(SimpleNamespace(cookies={cookies.player_name: cookie}))


def makes_staff(cookies, cookie):
    return cookies.is_current(cookies.staff_mark(SimpleNamespace(cookies={cookies.staff_name: cookie})))


@pytest.fixture
async def cookies():
    return await opened(Memory(STORED))


@pytest.fixture(params=["from 1.0.0", "new"])
def given(request, cookies):
    """A player's cookie and a staff cookie."""
    if request.param == "new":
        return made_by(cookies.give_player, PLAYER), made_by(cookies.give_staff, STAFF_SECRET)
    return OLD_PLAYER_COOKIE, OLD_STAFF_COOKIE


async def test_the_names_are_those_of_the_first_release(cookies):
    assert (cookies.player_name, cookies.staff_name) == ("wordhall-9494b1", "wordhall-9494b1-staff")


async def test_a_cookie_serves_its_own_purpose_and_no_other(cookies, given):
    player, staff = given
    assert (player_in(cookies, player), makes_staff(cookies, staff)) == (PLAYER, True)
    assert (player_in(cookies, staff), makes_staff(cookies, player)) == (None, False)
    assert not makes_staff(cookies, made_by(cookies.give_player, "9999999999"))


async def test_another_hall_takes_neither(given):
    other = await opened(Memory({}))
    assert (player_in(other, given[0]), makes_staff(other, given[1])) == (None, False)


@pytest.mark.parametrize(("later", "is_staff"), [(STAFF_LIFE - 1, True), (STAFF_LIFE, False)])
async def test_only_staff_rights_run_out(given, later, is_staff):
    cookies = await opened(Memory(STORED, THEN + later))
    assert (player_in(cookies, given[0]), makes_staff(cookies, given[1])) == (PLAYER, is_staff)


async def test_a_change_of_the_staff_secret_ends_staff_rights_for_good(given):
    hall = Memory(STORED)
    for secret in ("another-long-secret", STAFF_SECRET):
        cookies = await opened(hall, secret)
        assert (player_in(cookies, given[0]), makes_staff(cookies, given[1])) == (PLAYER, False)


async def test_a_changed_cookie_is_nobodys(cookies, given):
    for cookie in given:
        value, signature = cookie.split(".")
        changed = ["", ".", value, f"{value}.", f"1{cookie}", cookie[:-2], f"{value}.{signature[::-1]}"]
        for each in [*changed, f"é.{signature}", f"{value}.\udc80", f"{value}.x.{signature}", "9" * 5000]:
            assert (player_in(cookies, each), makes_staff(cookies, each)) == (None, False)
