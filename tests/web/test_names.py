"""One rule for names, applied when they are chosen, and stars in chat."""

import pytest


@pytest.mark.parametrize("name", ["Dick", "Dick Whittington", "Fanny", "Scunthorpe", "Hancock", "Stafford", "Modesty"])
async def test_a_real_name_is_taken_and_never_starred(hall, name):
    player, bob = await hall.join(name), await hall.join("bob")
    await player.win_wordle()
    await bob.say(f"well done, {name}")
    assert player.chat == [f"well done, {name}"] and "**" not in player.everything + bob.everything
    assert name in await (await bob.get("leaderboards.json?game=wordle")).text()


@pytest.mark.parametrize(
    "name", ["fuck", "FuckYou", "f.u.c.k", "xX_fuck_Xx", "fuсk", "ｆｕｃｋ", "fu\u3164ck", "fück", "sh1t"]
)
async def test_an_obscene_name_is_refused_with_the_reason(hall, name):
    response = await hall.claim(name)
    assert (response.status, b"isn't shown here" in response.body) == (409, True)


@pytest.mark.parametrize("name", ["Host staff", "Host (STAFF)", "mod", "Ann [Mod]", "stаff", "Adm1n", "HostStaff"])
async def test_a_name_cannot_pass_for_an_office(hall, name):
    response = await hall.claim(name)
    assert (response.status, b"staff" in response.body) == (409, True)


async def test_a_blocked_word_is_starred_in_chat_and_refused_in_names(hall):
    host, turnip, bob = await hall.join_as_staff("host"), await hall.join("Mr Turnip"), await hall.join("bob", "den")
    await host.order("run", command="block", arguments={"word": "turnip"})
    await bob.say("a TURNIP, the shit. Turn up!")
    assert bob.chat == ["a ****, the ****. Turn up!"]
    assert (await hall.claim("turnip 2")).status == 409
    assert (await hall.connect(turnip.cookies)).closed_with == 4401
    await hall.claim("Mr Swede", turnip.cookies)
    assert (await hall.connect(turnip.cookies)).you["who"] == turnip.you["who"]


async def test_names_cannot_be_changed_without_end(hall):
    pest = await hall.join("pest")
    assert [(await hall.claim(f"pest {number}", pest.cookies)).status for number in range(11)] == [204] * 10 + [429]
