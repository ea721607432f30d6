from tests.web.conftest import hall, open_hall


async def test_a_game(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    page = await (await hall.request("/r/hall/page.json")).json()
    assert "hangman" in [game["name"] for game in page["games"]] and "hangman" in page["on"]
    await alice.press("hangman")
    await bob.say("l", game="hangman")
    assert alice.panels["hangman"]["view"][0]["spans"] == [{"text": "l l - - -", "style": "letters"}]
    await bob.say("llama")
    assert "the word was llama." in alice.everything
    assert "hangman" not in alice.panels
