"""No frame holds what its reader may not know, whether or not the page would show it."""

import re

import pytest

from wordhall.words import Grid, Lexicon


def told(tab, *words):
    return [word for word in words if re.search(rf'\b{word}\b(?!":)', tab.everything)]


@pytest.mark.parametrize("command", ["wordle", "wordle practice"])
async def test_onlookers_get_none_of_a_wordles_letters(hall, command):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.press(command)
    answer = (await hall.state("wordle"))["board"]["answer"]
    for word in ("abaft", "zzzzz", "fjord"):
        await alice.play("wordle", "guess", word=word)
    await alice.say("!wordle board")
    assert alice.guesses() == ["abaft", "fjord"] and not told(alice, answer)
    during = await hall.connect(bob.cookies)
    await alice.play("wordle", "guess", word=answer)
    await alice.say("!wordle board")
    assert told(alice, answer)
    for onlooker in (bob, during, await hall.connect(bob.cookies)):
        assert onlooker.of("post") and told(onlooker, "abaft", "zzzzz", "fjord", answer, "keys") == []


async def test_only_the_loser_is_told_the_word_also_after_a_reload(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.press("wordle")
    answer = (await hall.state("wordle"))["board"]["answer"]
    await hall.wait(180)
    assert told(alice, answer) and told(await hall.connect(alice.cookies), answer) and not told(bob, answer)


async def test_racers_see_each_others_tiles_and_no_letters_until_the_end(hall):
    alice, bob, carol = await hall.join("alice"), await hall.join("bob"), await hall.join("carol")
    await alice.press("wordle race")
    await bob.play("wordle.race", "join")
    await hall.wait(30)
    answer = (await hall.state("wordle.race"))["answer"]
    for word in ("abaft", answer):
        await alice.play("wordle.race", "guess", word=word)
    assert bob.screen("wordle.race")["racers"][0]["board"]["rows"][1]["colours"] == "GGGGG"
    assert told(bob, "abaft", answer) == told(carol, "abaft", answer) == []
    await bob.play("wordle.race", "give_up")
    assert told(carol, "abaft", answer) == ["abaft", answer]


async def test_a_coops_answer_stays_on_the_server(hall):
    alice = await hall.join("alice")
    await alice.press("wordle coop")
    await alice.play("wordle.coop", "guess", word="abaft")
    assert told(alice, "abaft", (await hall.state("wordle.coop"))["board"]["answer"]) == ["abaft"]


async def test_a_worddles_board_waits_for_the_start_and_its_words_for_the_end(hall):
    alice, bob, carol = await hall.join("alice"), await hall.join("bob"), await hall.join("carol")
    await alice.press("worddle")
    await bob.play("worddle", "join")
    letters = (await hall.state("worddle"))["letters"]
    assert bob.screen("worddle")["grid"] == [] and not told(bob, letters)
    await hall.wait(15)
    word, heard = max(Grid(letters).words(Lexicon.bundled()), key=len), len(bob.frames)
    await alice.play("worddle", "words", words=[word])
    assert told(alice, word) and bob.frames[heard:] == [] and not told(carol, word)
    await hall.wait(90)
    assert told(bob, word) and told(carol, word)


async def test_scramble_starts_by_itself_and_its_answer_stays_on_the_server(hall):
    alice = await hall.join("alice", "scramble")
    word = (await hall.state("scramble"))["round"]["word"]
    assert not (await alice.play("scramble", "guess", word="zzz"))["accepted"]
    assert len(alice.screen("scramble")["round"]["letters"]) == len(word) and not told(alice, word)


@pytest.mark.parametrize("game", ["wordshrink", "wordtwist"])
async def test_a_ladders_steps_stay_on_the_server(hall, game):
    alice = await hall.join("alice")
    await alice.press(game)
    await alice.play("ladder", "hint")
    first, *steps, _ = (await hall.state(game))["solution"]
    assert told(alice, first, *steps) == [first]


async def test_no_frame_holds_a_cookie_an_address_or_the_staff_link(hall):
    staff, alice = await hall.join_as_staff("sam"), await hall.join("alice")
    await staff.say("hello")
    await staff.press("wordle race")
    await staff.press("worddle")
    parts = [part for cookie in staff.cookies.values() for part in cookie.split(".") if not part.isdigit()]
    secrets = [*parts, hall.staff_link.removeprefix("/staff/"), "127.0.0.1"]
    assert [secret for secret in secrets if secret.lower() in alice.everything + staff.everything] == []
