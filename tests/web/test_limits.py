import json
import socket
from itertools import cycle, islice

import pytest
from aiohttp import WSCloseCode

from tests.web.hall import prose
from wordhall.platforms.web import limits
from wordhall.words import Grid, Lexicon

TOO_MANY = 4429


async def test_a_frame_must_be_under_4096_bytes(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    await alice.socket.send_str('{"text": "fits"}'.ljust(4095))
    await hall.settle()
    await alice.socket.send_str('{"text": "does not"}'.ljust(4097))
    while not alice.socket.closed:
        await alice.receive()
    await hall.settle()
    assert alice.closed_with == WSCloseCode.MESSAGE_TOO_BIG
    assert (bob.chat, bob.people) == (["fits"], ["bob"])


async def test_a_bad_frame_is_refused_and_the_connection_stays(hall):
    alice = await hall.join("alice")
    shapes = [[], {}, {"text": 1}, {"text": "a", "staff": True}, {"text": "x" * 501}, {"match": "9" * 19, "move": {}}]
    bad = [*map(json.dumps, shapes), "", "{", "[" * 2000, '{"text": "\\ud800"}']
    for data in bad:
        await alice.socket.send_str(data)
    await alice.socket.send_bytes(b"\xff")
    await alice.say("  ")
    await alice.say("🎲" * 300 + "x" * 200)
    assert [answer["accepted"] for answer in alice.of("answer")] == [False] * (len(bad) + 1) + [True] * 2
    assert alice.chat == ["🎲" * 300 + "x" * 200]


async def test_the_rate_of_lines_is_shared_by_a_players_tabs(hall):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    second = await hall.connect(alice.cookies)
    for number in range(20):
        await alice.socket.send_json({"text": str(number)})
    await hall.settle()
    await second.say("too soon")
    await bob.say("bob is free")
    await hall.wait(1)
    for text in "abcd":
        await second.say(text)
    assert bob.chat == [*map(str, range(20)), "bob is free", *"abc"]
    assert ["3 lines a second" in prose(each) for each in second.of("answer") if not each["accepted"]] == [True, True]


async def test_pings_use_up_no_lines(hall):
    alice = await hall.join("alice")
    for request in [{"ping": True}] * 100 + [{"text": "still here"}] * limits.LINES_AT_ONCE + [{"ping": True}]:
        await alice.send(**request)
    await hall.settle()
    assert [answer["accepted"] for answer in alice.of("answer")] == [True] * (101 + limits.LINES_AT_ONCE)


@pytest.mark.parametrize("data", ['{"ping": true}', '{"text": "a"}', "?"])
async def test_a_stream_of_any_frame_closes_the_socket(hall, data):
    alice, bob = await hall.join("alice"), await hall.join("bob")
    for _ in range(limits.FRAMES_AT_ONCE + 1):
        await alice.socket.send_str(data)
    while not alice.socket.closed:
        await alice.receive()
    assert alice.closed_with == TOO_MANY and (await bob.say("peace"))["accepted"]
    hall.clock.time += 1
    assert (await (await hall.connect(alice.cookies)).say("sorry"))["accepted"]


async def test_a_quick_worddle_player_is_never_too_fast(hall):
    """Four words a second for a minute, with a ping and a line of chat besides, and then a backlog of sixty."""
    alice = await hall.join("alice")
    await alice.press("worddle")
    await hall.wait(15)
    words = Grid((await hall.state("worddle"))["letters"]).words(Lexicon.bundled())
    match, tries = alice.panels["worddle"]["match"], cycle(words)
    for at_once in [20] * 12 + [60]:
        hall.clock.time += 5
        for word in islice(tries, at_once):
            await alice.send(match=match, move={"kind": "words", "words": [word]})
        await alice.send(ping=True)
        await alice.say("phew")
    assert "not so fast" not in alice.everything
    assert [found["word"] for found in alice.screen("worddle")["players"][0]["words"]] == list(
        map(Lexicon.bundled().printable, words[:300])
    )


async def test_moves_have_a_limit_of_their_own(hall):
    alice = await hall.join("alice")
    await alice.press("wordle")
    match = alice.panels["wordle"]["match"]
    for _ in range(limits.MOVES_AT_ONCE):
        await alice.send(match=match, move={"kind": "guess", "word": "zzzzz"})
    assert "Not so fast" in prose(await alice.play("wordle", "guess", word="abaft"))
    assert alice.guesses() == [] and (await alice.say("oops"))["accepted"]


async def test_connections_are_counted_by_address_whatever_a_header_says(open_hall):
    hall = await open_hall(connections_per_address=2)
    alice, _ = await hall.join("alice"), await hall.join("bob")
    assert (await hall.connect(alice.cookies, headers={"X-Forwarded-For": "192.0.2.1"})).closed_with == TOO_MANY
    await alice.leave()
    assert (await hall.connect(alice.cookies)).people == ["bob", "alice"]


async def test_behind_a_proxy_the_last_forwarded_address_counts(open_hall):
    hall = await open_hall(connections_per_address=1, behind_proxy=True)
    alice = await hall.join("alice")
    for forwarded, closed_with in [
        ("192.0.2.1", None),
        ("192.0.2.9, 192.0.2.1", TOO_MANY),
        ("::ffff:192.0.2.1", TOO_MANY),
        ("192.0.2.1, 192.0.2.2", None),
        ("2001:db8::1", None),
        ("2001:db8::2", TOO_MANY),
        ("2001:db8:0:1::1", None),
    ]:
        tab = await hall.connect(alice.cookies, headers={"X-Forwarded-For": forwarded})
        assert tab.closed_with == closed_with, forwarded


async def test_requests_are_paced(open_hall):
    hall = await open_hall(connections_per_address=1)
    assert [(await hall.claim(f"player {letter}")).status for letter in "abcde"] == [204] * 4 + [429]
    reads = ["page.json", "invitation.svg", "leaderboards.json"] * 3
    assert [(await hall.request(f"/r/hall/{name}")).status for name in reads] == [200] * 4 + [429] * 5
    hall.clock.time += 15
    assert (await hall.claim("player e")).status == 204


async def test_a_browser_that_stops_reading_is_cut_off_and_holds_nobody_up(hall, monkeypatch):
    monkeypatch.setattr("wordhall.platforms.web.visitor.MOST_WAITING", 60_000)
    slow, alice = await hall.join("slow"), await hall.join("alice")
    hall.tabs.remove(slow)
    slow.socket._conn.transport.pause_reading()
    # Small buffers, so that it takes hundreds of lines to fill them and not tens of thousands.
    (visitor,) = (each for each in hall.platform._hub.rooms.everyone() if each.user.name == "slow")
    visitor.request.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    sent = 0
    while "slow" in alice.people and sent < 2000:
        hall.clock.time += 10
        for _ in range(20):
            await alice.socket.send_json({"text": "🎲" * 300})
        await hall.settle()
        sent += 20
        assert len(alice.chat) == sent
    assert alice.people == ["alice"] and sent > 150
    assert len((await hall.connect(slow.cookies)).chat) == 100
