"""Ten players at the default burst and rate, on two throttling networks that one `wordhall run` serves at once."""

import asyncio

from tests.irc.bots import BOARD, JUMBLE, connection, unscrambled, words_on, worth
from tests.irc.servers import InspIRCd, NgIRCd

LOBBY = 15
NICKS = ["alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi", "ivan", "judy"]
ROOMS = {"channels": ["#games", "#scramble"], "scramble": ["#scramble"]}


async def test_ten_players_finish_a_worddle_beside_scramble(connect, run_bot):
    async def gather_on(server):
        return await asyncio.gather(connect(server, *NICKS), connect(server, "sam", channels="#games,#scramble"))

    with InspIRCd() as inspircd, NgIRCd(throttled=True) as ngircd:
        crowds = await asyncio.gather(gather_on(inspircd), gather_on(ngircd))
        bot = await run_bot(
            irc={"inspircd": connection(inspircd.strict_port, **ROOMS), "ngircd": connection(ngircd.port, **ROOMS)},
            games={"worddle": {"lobby": LOBBY, "duration": 5}},
        )
        await asyncio.gather(*(play_evening(ten, sam) for ten, (sam,) in crowds))
        assert await bot.stop() == 0
    assert "not connected" not in bot.log


async def play_evening(ten, sam):
    jumble = (await sam.hears("#scramble", JUMBLE))[1]
    playing = asyncio.gather(*(play_worddle(player, seat) for seat, player in enumerate(ten)))
    sam.say("#scramble", unscrambled(jumble))
    _, plays = await asyncio.gather(watch_scramble(sam), playing)

    results = (await ten[0].hears("#games", "Time's up! (.*)"))[1]
    while not all(f"{nick}: " in results for nick in NICKS):
        results += " " + (await ten[0].hears("#games"))[1]
    for nick, word in zip(NICKS, plays, strict=True):
        assert f"{nick}: {worth(word)} ({word})" in results
    assert not [line for line in sam.seen + ten[0].seen if " QUIT " in line]


async def watch_scramble(sam):
    await sam.hears("#scramble", "sam got ")
    await sam.hears("#scramble", JUMBLE)


async def play_worddle(player, seat):
    """Join a second after the last player, and play one word. Return that word."""
    await asyncio.sleep(seat)
    player.say("#games", "!worddle")
    board = (await player.hears(player.nick, BOARD))[1]
    word = words_on(board)[seat]
    player.say("wordhall", word)
    return word
