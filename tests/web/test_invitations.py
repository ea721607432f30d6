"""Private rooms and a closed hall."""

import pytest

CLOSED_PAGES = ["leaderboards.json", "invitation.svg"]


async def follow(hall, invitation, cookies):
    response = await hall.request(invitation, cookies=cookies)
    assert response.status == 303
    return cookies


@pytest.fixture
async def host(hall):
    return await hall.join_as_staff("host")


async def test_a_players_private_room_is_entered_only_by_its_invitation(hall):
    dana, bob = await hall.join("Dana"), await hall.join("bob")
    room = (await (await dana.post("me/private-room", data="Book Club")).json())["room"]
    dana = await hall.connect(dana.cookies, room)
    await dana.say("just us")
    assert room.startswith("book-club-") and dana.latest["private"]
    await follow(hall, f"/r/{room}/invitation/{'0' * 32}", bob.cookies)
    for cookies in ({}, bob.cookies):
        turned_away = await hall.connect(cookies, room)
        assert (turned_away.closed_with, turned_away.frames) == (4403, [])
        assert [(await turned_away.get(page, room)).status for page in CLOSED_PAGES] == [403, 403]
    invitation = dana.latest["invitation"]
    assert invitation.rpartition("/")[2] not in await hall.stored()
    assert (await hall.connect(await follow(hall, invitation, bob.cookies), room)).chat == ["just us"]
    phone = await bob.another_device()
    await hall.restart()
    assert (await hall.connect(phone.cookies, room)).closed_with is None


async def test_an_invitation_is_to_one_room(hall, host):
    for room in ("den", "attic"):
        await host.order("make private", room=room)
    token = (await hall.connect(host.cookies, "den")).latest["invitation"].rpartition("/")[2]
    bob = await hall.join("bob")
    for room in ("attic", "den"):
        await follow(hall, f"/r/{room}/invitation/{token}", bob.cookies)
        assert (await hall.connect(bob.cookies, "attic")).closed_with == 4403


async def test_those_inside_stay_when_a_room_is_made_private_or_its_link_is_replaced(hall, host):
    inside, outside = await hall.join("inside", "den"), await hall.join("outside")
    await host.order("make private", room="den")
    leaked = inside.latest["invitation"]
    await host.order("new invitation", room="den")
    assert (inside.closed_with, inside.latest["invitation"] != leaked) == (None, True)
    assert (await hall.connect(await follow(hall, leaked, outside.cookies), "den")).closed_with == 4403
    await host.order("make public", room="den")
    assert (await hall.connect(outside.cookies, "den")).latest["invitation"] == "/r/den"


async def test_a_closed_hall_takes_its_players_and_the_invited(hall, host):
    dana = await hall.join("Dana")
    await host.order("close hall")
    assert (dana.closed_with, dana.latest["invitation"], (await dana.get("invitation.svg")).status) == (None, None, 403)
    assert ((await hall.claim("stranger")).status, (await hall.connect({})).closed_with) == (403, 4403)
    assert [(await hall.request(f"/r/hall/{page}")).status for page in CLOSED_PAGES] == [403, 403]
    assert (await dana.another_device()).you == dana.you
    invitation = host.latest["invitation"]
    assert (await hall.claim("friend", await follow(hall, invitation, {}))).status == 204
    late = await follow(hall, invitation, {})
    await host.order("new invitation")
    assert (await hall.claim("late", late)).status == 403
    await host.order("open hall")
    assert (await hall.claim("stranger")).status == 204


async def test_a_private_room_is_no_way_into_a_closed_hall(hall, host):
    dana = await hall.join("Dana")
    room = (await (await dana.post("me/private-room", data="")).json())["room"]
    inside = await hall.connect(dana.cookies, room)
    invitation = inside.latest["invitation"]
    await host.order("close hall")
    assert inside.latest["invitation"] is None
    assert (await hall.claim("stranger", await follow(hall, invitation, {}))).status == 403


async def test_private_rooms_cannot_be_made_without_end(hall):
    pest = await hall.join("pest")
    assert [(await pest.post("me/private-room")).status for _ in range(11)] == [200] * 10 + [429]
