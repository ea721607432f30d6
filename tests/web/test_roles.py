"""Every staff route and frame, tried by everybody who must not use it."""

from typing import get_args

import pytest

from wordhall.platforms.web.routes.staff import Order

MODERATING, RUNNING = (get_args(kind) for kind in get_args(Order.model_fields["do"].annotation))
STAFF_LINES = [
    *("set botgle off", "set all off", "set prefix ^", "set language en", "rooms only #den", "block turnip"),
    *("ignore victim", "disqualify victim", "economy on", "give victim 5", "adjust victim 5", "scramble"),
    *("wordle recap on", "botgle schedule on", "audit", "ignored"),
]


async def player(hall, host):
    return await hall.join("somebody")


async def stranger(hall, host):
    (tab := await player(hall, host)).cookies = {}
    return tab


async def moderator(hall, host):
    await host.order("promote", tab := await player(hall, host))
    tab = await hall.connect(tab.cookies)
    assert tab.you["role"] == "moderator"
    return tab


async def muted(hall, host):
    await host.order("mute", tab := await player(hall, host))
    return tab


async def demoted(hall, host):
    await host.order("demote", tab := await moderator(hall, host))
    assert tab.socket.closed, "its page must learn of it"
    return await hall.connect(tab.cookies)


async def banned_moderator(hall, host):
    await host.order("ban", tab := await moderator(hall, host))
    return tab


@pytest.fixture
async def host(hall):
    host = await hall.join_as_staff("host")
    await host.press("settings")  # so that the room is known, and the staff's list of rooms does not grow
    return host


async def seen_by_staff(host):
    return await host.read("staff.json"), host.latest


async def statuses(tab, orders, victim):
    details = {"command": "block", "arguments": {"word": "turnip"}}
    return {(await tab.order(do, victim, **details)).status for do in orders}


@pytest.mark.parametrize(
    ("somebody", "status"), [(stranger, 401), (player, 403), (muted, 403), (demoted, 403), (banned_moderator, 403)]
)
async def test_no_staff_route_is_open_to(hall, host, somebody, status):
    tab, victim = await somebody(hall, host), await hall.join("victim")
    before = await seen_by_staff(host)
    assert await statuses(tab, MODERATING + RUNNING, victim) == {(await tab.get("staff.json")).status} == {status}
    assert (await seen_by_staff(host), victim.closed_with, victim.of("removed")) == (before, None, [])


@pytest.mark.parametrize("somebody", [player, muted, demoted, moderator])
async def test_no_frame_runs_a_staff_command_for(hall, host, somebody):
    tab, _ = await somebody(hall, host), await hall.join("victim")
    before = await seen_by_staff(host)
    for line in STAFF_LINES:
        assert not (await tab.press(line))["accepted"], line
        await tab.say(f"!{line}")
        await tab.say(line, private=True)
        await tab.say(line, game="scramble")
        assert not (await tab.ask(do="ban", who=host.you["who"]))["accepted"]
        await hall.wait(2)
    assert (await seen_by_staff(host), await hall.state("scramble")) == (before, None)
    assert "promote" not in tab.everything


async def test_a_moderator_keeps_order_and_runs_nothing(hall, host):
    tab, victim = await moderator(hall, host), await hall.join("victim")
    before = await seen_by_staff(host)
    assert await statuses(tab, RUNNING, victim) == {403}
    assert (await seen_by_staff(host), (await tab.read("staff.json"))["set_up"]) == (before, None)
    assert await statuses(tab, MODERATING, victim) == {200}


async def test_a_moderator_cannot_touch_staff_or_a_moderator_present_or_not(hall, host):
    tab, colleague = await moderator(hall, host), await hall.join("colleague")
    await host.order("promote", colleague)
    await host.leave()
    for target in (host, colleague, tab):
        assert await statuses(tab, MODERATING, target) == {403}


async def test_roles_are_taken_back_one_by_one(hall, host):
    colleague = await hall.join("colleague")
    await host.order("promote", colleague)
    tab = await demoted(hall, host)
    assert (tab.you["role"], (await hall.connect(colleague.cookies)).you["role"]) == ("player", "moderator")


async def test_a_line_carries_its_authors_role_apart_from_the_name(hall, host):
    tab = await player(hall, host)
    await host.say("hello")
    await tab.say("hello")
    assert [(line["name"], line["role"]) for line in tab.of("chat")] == [("host", "staff"), ("somebody", "player")]


@pytest.mark.parametrize(
    ("order", "status"),
    [
        ({"do": "fly"}, 400),
        ({"do": "mute", "who": "abc"}, 409),
        ({"do": "mute"}, 409),
        ({"do": "mute", "who": "a b"}, 400),
        ({"do": "mute", "minutes": 0}, 400),
        ({"do": "run", "command": "forgetme confirm"}, 400),
        ([], 400),
    ],
)
async def test_a_bad_order_is_refused(host, order, status):
    assert (await host.post("staff", json=order)).status == status


async def test_any_staff_command_with_bad_arguments_is_answered(hall, host):
    victim = await hall.join("victim")
    for command in (each for each in hall.platform.hall.commands if each.staff):
        for target, arguments in [(None, {}), (victim, {"amount": "9" * 400, "word": "", "x": "y", "member": "?"})]:
            response = await host.order("run", target, command=command.name, arguments=arguments)
            assert response.status == 200, command.name
            await hall.wait(1)
