"""The chat box and the list of people."""

import pytest

from wordhall.platforms.web import presence
from wordhall.words import Grid, Lexicon


async def test_chat_stays_in_its_room_and_private_lines_with_their_author(hall):
    alice, bob, carol = await hall.join("alice"), await hall.join("bob"), await hall.join("carol", "den")
    await alice.say("<i>hello</i>")
    await alice.say("help", private=True)
    assert (alice.chat, bob.chat, carol.chat) == (["<i>hello</i>", "help"], ["<i>hello</i>"], [])
    assert alice.of("post") and not bob.of("post")
    assert (bob.people, carol.people) == (["alice", "bob"], ["carol"])


async def test_lines_sent_together_are_shown_in_order_and_before_the_bots_replies(hall):
    alice = await hall.join("alice")
    for text in ("one", "two", "!help", "three"):
        await alice.send(text=text)
    await hall.settle()
    shown = [frame.get("text", "post") for frame in alice.frames if frame["type"] in ("chat", "post")]
    assert shown == ["one", "two", "!help", "post", "three"]


async def test_chat_shows_exactly_what_was_typed(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    lines = [
        "1½",
        "‼️",
        "x² ™ …",
        "Ｗｉｄｅ",
        "two  spaces",
        "👩‍👩‍👧",
        "e\u0301",
        "می\u200cخواهم",
        "ﷺ" * 500,
        "&amp; \\n",
    ]
    for line in lines:
        assert (await alice.say(line))["accepted"]
    await alice.say("a\u202eb\x07c")
    assert bob.chat == [*lines, "a b c"]


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(
    ("command", "kind", "solution"),
    [
        ("wordle", "wordle", lambda state: state["board"]["answer"]),
        ("wordle coop", "wordle.coop", lambda state: state["board"]["answer"]),
        ("wordle race", "wordle.race", lambda state: state["answer"]),
        ("worddle", "worddle", lambda state: Grid(state["letters"]).words(Lexicon.bundled())[0]),
        ("botgle", "botgle", lambda state: Grid(state["letters"]).words(Lexicon.bundled())[0]),
        ("wordtwist", "wordtwist", lambda state: " > ".join(state["solution"])),
        ("scramble", "scramble", lambda state: state["round"]["word"]),
    ],
)
async def test_no_chat_line_spends_a_guess_or_gives_up(hall, command, kind, solution, private):
    alice = await hall.join("alice", "scramble" if kind == "scramble" else "hall")
    await alice.press(command)
    await hall.wait(30 if kind == "wordle.race" else 15 if kind == "worddle" else 0)
    before = await hall.state(kind)
    words = ["hello", "sorry", "stop", "quit", "give up", solution(before)]
    lines = [*words, *(f"@Wordhall {word}" for word in words), "!stop", "!wordquit", "!wordle stop"]
    for line in lines:
        await alice.send(text=line, private=private)
    await hall.settle()
    assert await hall.state(kind) == before and alice.chat == lines


async def test_a_line_sent_twice_is_shown_once(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.send(id="once", text="hello")
    assert (await alice.say("hello", id="once"))["accepted"]
    await bob.say("hi", id="once")
    assert bob.chat == ["hello", "hi"]
    await hall.restart()
    again = await hall.connect(alice.cookies)
    await again.say("hello", id="once")
    # The hall has forgotten it, but a page that was open knows it by its key.
    assert again.of("chat")[0]["key"] == bob.of("chat")[0]["key"] != bob.of("chat")[1]["key"]


async def test_only_a_newcomer_is_sent_the_whole_list_of_people(hall):
    alice = await hall.join("alice")
    heard = len(alice.frames)
    bob = await hall.join_as_staff("bob")
    second, _ = await hall.connect(bob.cookies), await hall.connect(bob.cookies, "den")
    assert second.of("people")[0]["people"] == [list(alice.you.values()), list(bob.you.values())]
    assert [(each["name"], each["role"]) for each in (alice.you, bob.you)] == [("alice", "player"), ("bob", "staff")]
    await bob.leave()
    assert alice.people == ["alice", "bob"]
    await second.leave()
    assert alice.frames[heard:] == [
        {"type": "moved", "came": [list(bob.you.values())], "left": []},
        {"type": "moved", "came": [], "left": [bob.you["who"]]},
    ]


async def test_a_crowd_is_told_of_several_comings_and_goings_at_once(hall, monkeypatch):
    monkeypatch.setattr(presence, "CROWD", 2)
    monkeypatch.setattr(presence, "GATHER_SECONDS", 3600)
    alice, bob = await hall.join("alice"), await hall.join("bob")
    heard = len(alice.frames)
    carol, dave, erin = [await hall.join(name) for name in ("carol", "dave", "erin")]
    await bob.leave()
    await dave.leave()
    assert (alice.people, erin.people) == (["alice", "bob"], ["alice", "bob", "carol", "dave", "erin"])
    await carol.leave()  # it is a crowd no more
    assert (alice.people, erin.people, len(alice.frames)) == (["alice", "erin"], ["alice", "erin"], heard + 1)


async def test_a_crowd_that_stays_is_told_after_a_moment(hall, monkeypatch):
    monkeypatch.setattr(presence, "CROWD", 1)
    monkeypatch.setattr(presence, "GATHER_SECONDS", 0)
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await bob.say("hello")
    assert alice.people == bob.people == ["alice", "bob"]


async def test_a_new_name_takes_the_place_of_the_old(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await hall.claim("robert", bob.cookies)
    await hall.connect(bob.cookies)
    assert alice.people == ["alice", "robert"]
