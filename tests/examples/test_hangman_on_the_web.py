from tests.web.conftest import hall, open_hall


async def test_a_game(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    page = await (await hall.request("/r/hall/page.json")).json()
    assert "hangman" in [game["name"] for game in page["games"]] and "hangman" in page["on"]
    await alice.press("hangman")
    await bob.say("l", game="hangman")
    [panel] = [panel for panel in alice.panels.values() if panel["game"] == "hangman"]
    assert panel["view"][1]["spans"] == [{"text": "l l - - -", "style": "letters"}]
    assert (await bob.ask(match=panel["match"], move={"kind": "guess", "text": "llama"}))["accepted"]
    assert "the word was llama." in alice.everything
