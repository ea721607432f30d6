"""Rooms' addresses, and the files that go with a page."""

import re
from urllib.parse import quote, unquote

import pytest

from wordhall.platforms.web.pages import STATIC, qr_code, room_named

ROOMS = {
    "Friday-Night": "friday-night",
    " Friday  night! ": "friday-night",
    "Café Zürich": "cafe-zurich",
    "Cafe\u0301": "cafe",
    "Straße": "strasse",
    "Ｄｅｎ": "den",
    "ℌall": "hall",
    "{den}": "den",
    "Мой Дом": "мой-дом",
    "東京 タワー": "東京-タワー",
    "हिन्दी खेल": "हिन्दी-खेल",
    "I ❤️ words": "i-words",
    "x" * 29 + " yz": "x" * 29,
}


async def test_a_room_has_one_address_however_it_is_typed(hall):
    for typed, name in ROOMS.items():
        for page in ("", "/leaderboards"):
            response = await hall.request(f"/r/{quote(typed)}{page}")
            assert (response.status, unquote(response.headers["Location"])) == (302, f"/r/{name}{page}"), typed
            assert (await hall.request(response.headers["Location"])).status == 200


async def test_a_trailing_slash_is_dropped(hall):
    for path in ("/r/friday-night", "/r/friday-night/leaderboards"):
        assert (await hall.request(f"{path}/")).headers["Location"] == path


async def test_a_name_with_no_letters_leads_home(hall):
    for typed in ("!!!", "❤️", "\u3164", "\u0301", "%2F%2F"):
        assert (await hall.request(f"/r/{typed}")).headers["Location"] == "/", typed


def test_a_rooms_own_name_never_redirects():
    names = (room_named(f"A{chr(code)}{chr(code)} {chr(code)}") for code in range(0x3400))
    assert [name for name in names if room_named(name) != name] == []


async def test_a_room_in_another_script_can_be_played_in(hall):
    alice, bob = await hall.join("alice", "мой-дом"), await hall.join("bob", "мой-дом")
    await alice.press("wordtwist")
    assert "ladder" in bob.panels
    assert (await hall.request("/r/Мой-Дом/page.json")).status == 404


async def test_the_manifest_names_the_hall_and_real_icons(open_hall):
    hall = await open_hall(name="The Den")
    response = await hall.request("/manifest.json")
    manifest = await response.json()
    assert (response.content_type, manifest["name"], manifest["display"]) == (
        "application/manifest+json",
        "The Den",
        "standalone",
    )
    for icon in manifest["icons"]:
        png = (await hall.request(icon["src"])).body
        assert icon["sizes"] == f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}"


@pytest.mark.parametrize("url", [None, "https://games.example.org"])
async def test_the_qr_code_holds_the_rooms_link(open_hall, url):
    hall = await open_hall(url=url)
    for room in ("den", "東" * 30):
        response = await hall.request(f"/r/{room}/invitation.svg")
        assert response.content_type == "image/svg+xml"
        assert response.body == qr_code(f"{url or hall.address}/r/{quote(room)}") != qr_code(hall.address)


async def test_all_that_a_page_names_is_served_from_here(hall):
    for page in ("/", "/r/den/leaderboards"):
        links = re.findall(r'(?:href|src)="([^"]+)"', await (await hall.request(page)).text())
        assert links and [link for link in links if not re.match("/[^/]", link)] == []
        assert {(await hall.request(link)).status for link in links} == {200}


async def test_scripts_are_compressed_for_those_who_ask_and_not_sent_twice(hall):
    script = (STATIC / "hall.js").read_bytes()
    for asked, used in [("gzip", "gzip"), ("identity", None)]:
        response = await hall.request("/static/hall.js", headers={"Accept-Encoding": asked})
        assert (response.headers.get("Content-Encoding"), response.headers["Vary"]) == (used, "Accept-Encoding")
        assert (response.content_type, response.body) == ("text/javascript", script)
    for _ in range(2):  # on one connection, which a stray body would spoil
        again = await hall.request("/static/hall.js", headers={"If-None-Match": response.headers["ETag"]})
        assert (again.status, again.body) == (304, b"")
    assert "Content-Encoding" in (await hall.request("/r/hall/page.json")).headers
    assert "Content-Encoding" not in (await hall.request("/static/icon-192.png")).headers
