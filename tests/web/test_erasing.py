"""A player's data, and erasing it."""

import pytest


async def by_the_button(tab):
    await tab.post("me/erase")


async def by_the_command(tab):
    await tab.say("forgetme", private=True)
    await tab.send(text="forgetme confirm", private=True)
    await tab.hall.settle()


@pytest.mark.parametrize("erase", [by_the_button, by_the_command])
async def test_erasing_removes_her_lines_her_pane_and_her_devices(hall, erase):
    dana, bob = await hall.join("Danuta"), await hall.join("bob")
    phone, recovery = await dana.another_device(), await dana.code("recovery")
    await dana.win_wordle()
    await dana.say("my secret")
    await dana.say("mydata", private=True)
    await bob.say("hello")
    await erase(dana)
    assert [(tab.closed_with, len(tab.of("erased"))) for tab in (dana, phone)] == [(4401, 1)] * 2
    (removed,) = bob.of("removed")
    assert set(removed["keys"]) == {bob.of("chat")[0]["key"], *(post["key"] for post in bob.of("post"))}
    newcomer = await hall.join("carol")
    assert newcomer.chat == ["hello"] and "danuta" not in newcomer.everything + await hall.stored()
    assert ((await phone.get("me.json")).status, (await hall.sign_in(recovery)).status) == (401, 409)
    await hall.claim("Afresh", dana.cookies)
    again = await hall.connect(dana.cookies)
    await again.say("!stats")
    assert "danuta" not in again.everything + await hall.stored()


async def test_erasing_lifts_no_ban(hall):
    host, pest = await hall.join_as_staff("host"), await hall.join("pest")
    await host.order("ban", pest)
    assert (await (await pest.post("me/erase")).json())["accepted"]
    await hall.claim("angel", pest.cookies)
    assert (await hall.connect(pest.cookies)).closed_with == 4403


async def test_her_data_is_in_words_and_holds_no_keys(hall):
    dana = await hall.join("Dana")
    await dana.win_wordle()
    report = await dana.read("me/data.json")
    assert "Wordle" in str(report) and "Dana" in str(report)
    assert dana.you["who"] not in str(report) and "web/" not in str(report)
