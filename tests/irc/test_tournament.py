"""Ten players and a whole tournament, at the default pace, on a server that disconnects whoever floods."""

import asyncio
import re
import time

import pytest

from tests.irc import clients
from tests.irc.bots import BOARD, JUMBLE, LEXICON, connection, unscrambled, words_on
from tests.irc.test_crowd import NICKS
from wordhall.words import SHRINK, TWIST


@pytest.mark.real_servers
async def test_ten_players_fit_the_default_pace(server, players, run_bot, monkeypatch):
    monkeypatch.setattr(clients, "PATIENCE", 240)
    ten = await players(*NICKS)
    bot = await run_bot(irc={"test": connection(server.strict_port)}, games={"tournament": {"lobby": 20}})
    await ten[0].expect("^:wordhall!.* JOIN ")
    waits = await asyncio.gather(*(play(player, seat) for seat, player in enumerate(ten)))
    assert await bot.stop() == 0 and "not connected" not in bot.log
    waits = sorted(wait for each in waits for wait in each)
    print(f"Seconds from a guess in the race to its tiles: median {waits[len(waits) // 2]:.1f}, most {waits[-1]:.1f}")
    standings = [line for line in ten[0].seen if re.search("Tournament: .*(standings|won|tied)", line)]
    assert len(standings) >= 5
    order = [found[0] for line in ten[0].seen if (found := re.search("got |Time's up|The standings", line))]
    assert order == ["got ", "The standings"] * 3 + ["Time's up", "The standings"]


async def play(player, seat):
    await asyncio.sleep(seat)
    player.say("#games", "!tournament")
    jumble = (await player.hears("#games", JUMBLE))[1]
    if seat == 0:
        player.say("#games", unscrambled(jumble))
    for solver, (title, ladder) in enumerate([("WordShrink", SHRINK), ("WordTwist", TWIST)]):
        ends = (await player.hears("#games", rf"{title}: (\w+) > -+ > -+ > (\w+)")).groups()
        if seat == solver:
            player.say("#games", " > ".join(ladder.chains(LEXICON, *ends, 4, familiar=True)[0]))
    words = words_on((await player.hears(player.nick, BOARD))[1])
    for word in words[seat::10][:4]:
        await asyncio.sleep(15)
        player.say("wordhall", word)
    await player.hears(player.nick, "Wordle race: Go!")
    waits = []
    for guess in ("aahed", "abaci", "abaft", "abamp"):
        await asyncio.sleep(10)
        asked = time.monotonic()
        player.say("wordhall", guess)
        await player.hears(player.nick, guess.upper())
        waits.append(time.monotonic() - asked)
    player.say("wordhall", "give up")
    await player.hears("#games", r"Tournament: \w+ won!")
    return waits
