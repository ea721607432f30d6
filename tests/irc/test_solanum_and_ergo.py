"""Ten players and every game, at the bot's default pace, on two servers that keep their own limits."""

import asyncio
import re
import time

import pytest

from tests.irc import clients
from tests.irc.bots import BOARD, JUMBLE, LEXICON, connection, unscrambled, words_on, worth
from tests.irc.clients import Client
from tests.irc.servers import PASSWORD, Ergo, Solanum
from tests.irc.test_crowd import NICKS
from wordhall.words import SHRINK, TWIST

pytestmark = pytest.mark.real_servers
GAMES = {
    "worddle": {"lobby": 20, "duration": 35, "warning": 15},
    "botgle": {"duration": 30},
    "wordle": {"lobby": 20},
}


@pytest.fixture(params=[Solanum, Ergo])
def server(request, monkeypatch):
    monkeypatch.setattr(clients, "PATIENCE", 90)
    with request.param() as running:
        yield running


@pytest.fixture
async def ten(server, players, run_bot):
    """The first is the channel's operator. They set the bot up as the manual says for Solanum."""
    ten = await players(*NICKS)
    bot = await run_bot(irc={"test": connection(server.port, voice_players=True)}, games=GAMES)
    await ten[0].expect("^:wordhall!.* JOIN ")
    await ten[0].do("MODE #games +o wordhall")
    yield ten
    assert await bot.stop() == 0
    assert "not connected" not in bot.log and "the server refused" not in bot.log
    assert not [line for player in ten for line in player.seen if re.match(r":\S+ (707|404) |.*throttled", line)]


async def in_turn(ten, play):
    """Each begins a second after the last."""

    async def seated(seat):
        await asyncio.sleep(seat)
        return await play(ten[seat], seat)

    return await asyncio.gather(*map(seated, range(len(ten))))


async def results(player, opening):
    said = (await player.hears("#games", f"{opening}(.*)"))[1]
    while not all(f"{nick}: " in said for nick in NICKS):
        said += " " + (await player.hears("#games"))[1]
    return said


async def test_worddle(ten):
    async def play(player, seat):
        player.say("#games", "!worddle")
        words = words_on((await player.hears(player.nick, BOARD))[1])[seat::10][:2]
        for word in words:
            player.say("wordhall", word)
            await asyncio.sleep(1)
        await player.hears(player.nick, "15 seconds left")
        warned_at = time.monotonic()
        return words, warned_at

    plays = await in_turn(ten, play)
    said = await results(ten[0], "Time's up!")
    print("Seconds from each 15-second warning to the results:", [round(time.monotonic() - at) for _, at in plays])
    for nick, (words, _) in zip(NICKS, plays, strict=True):
        assert f"{nick}: {worth(*words)} (" in said


async def test_a_wordle_race(ten):
    async def play(player, seat):
        player.say("#games", "!wordle race")
        await player.hears(player.nick, "Go!")
        waits = []
        for guess in ("aahed", "abaci"):
            asked = time.monotonic()
            player.say("wordhall", guess)
            await player.hears(player.nick, guess.upper())
            waits.append(round(time.monotonic() - asked))
        player.say("wordhall", "give up")
        return max(waits)

    print("Each player's longest wait for tiles, in seconds:", await in_turn(ten, play))
    await ten[0].hears("#games", r"Nobody solved it\. The word was [A-Z]{5}\.")


async def test_the_games_of_the_room(ten):
    alice, bob = ten[:2]
    alice.say("#games", "!botgle")
    words = words_on((await alice.hears("#games", BOARD))[1])

    async def take(player, seat):
        player.say("#games", f"wordhall: {words[seat]}")

    await in_turn(ten, take)
    said = await results(alice, r"(?=\b\w+: \d+ points?\b)")
    assert all(f"{nick}: {worth(word)}" in said for nick, word in zip(NICKS, words, strict=False))

    for title, ladder in [("WordShrink", SHRINK), ("WordTwist", TWIST)]:
        alice.say("#games", f"!{title}")
        ends = (await alice.hears("#games", rf"{title}: (\w+) > -+ > -+ > (\w+) \(")).groups()
        bob.say("#games", " > ".join(ladder.chains(LEXICON, *ends, 4, familiar=True)[0]))
        await alice.hears("#games", f"{title}: bob got it!")

    alice.say("#games", "!scramble")
    bob.say("#games", unscrambled((await alice.hears("#games", JUMBLE))[1]))
    await alice.hears("#games", "bob got ")


@pytest.mark.parametrize("server", [Solanum], indirect=True)
async def test_an_unvoiced_bot_says_whom_it_may_not_write_to(server, players, run_bot):
    crowd = await players(*NICKS, "ken", "lisa", "mike")
    # They all have one user@host, which the bot's limit on commands would take for one person.
    await run_bot(irc={"test": connection(server.port)}, spam={"burst": 300})
    await crowd[0].expect("^:wordhall!.* JOIN ")

    async def ask(player, seat):
        await asyncio.sleep(seat)
        player.say("#games", "!wordle")
        player.say("#games", "!wordle board")

    await in_turn(crowd, ask)
    nick = (await crowd[0].hears("#games", r"(\w+): the network won't let me message you first"))[1]
    (refused,) = (player for player in crowd if player.nick == nick)
    refused.say("wordhall", "here")
    await refused.hears(nick, "Wordle")


@pytest.mark.parametrize("server", [Ergo], indirect=True)
async def test_a_login_and_a_relay_that_lends_nicks(server, players, run_bot):
    bridge, alice = await players("bridge", "alice")
    owner = await Client.connect(server.port, "wordhall")
    for client in (bridge, owner):
        client.say("NickServ", f"REGISTER {PASSWORD}")
        await client.expect("now logged in")
    owner.send("QUIT")
    await owner.expect("^ERROR ")
    owner.close()
    login = {"tls": True, "ca_file": server.ca_file, "account_password": PASSWORD}
    bot = await run_bot(irc={"test": connection(server.tls_port, relays=["bridge"], **login)})
    await bot.logs("online")
    bridge.send("RELAYMSG #games cy/discord :!worddle")
    await alice.hears("#games", "cy/discord: That needs private messages")
    bridge.say("#games", "<di> !stop")
    await alice.hears("#games", "di/bridge: That command is for staff")
