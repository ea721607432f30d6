"""`wordhall run` through the mishaps of a network, on InspIRCd and on ngIRCd."""

import asyncio

import pytest

from tests.irc.bots import BOARD, JUMBLE, UNTHROTTLED, connection, unscrambled, words_on, worth
from tests.irc.servers import InspIRCd, NgIRCd

BOT_JOINS = r"^:wordhall!\S+ JOIN :?"


@pytest.fixture(params=[InspIRCd, NgIRCd])
def server(request):
    with request.param() as running:
        yield running


async def test_games_outlive_a_nick_change_and_the_servers_death(server, players, run_bot):
    both = "#games,#scramble"
    alice, bob = await players("alice", "bob", channels=both)
    rooms = {"channels": both.split(","), "scramble": ["#scramble"]}
    bot = await run_bot(
        irc={"test": connection(server.port, voice_players=True, **rooms, **UNTHROTTLED)},
        games={"worddle": {"lobby": 0.5, "duration": 3.5}, "scramble": {"pause": 0.2}},
    )
    alice.say("#scramble", unscrambled((await alice.hears("#scramble", JUMBLE))[1]))
    await alice.hears("#scramble", "alice got ")

    await alice.do("MODE #games +o wordhall")
    alice.say("#games", "!worddle")
    bob.say("#games", "!worddle")
    first, second, third, fourth = words_on((await bob.hears("bob", BOARD))[1])[:4]
    alice.say("wordhall", first)
    bob.say("wordhall", second)
    await bob.hears("bob", f"Accepted: {second}")
    await bob.rename("robert")
    bob.say("wordhall", third)
    await bob.hears("robert", f"Accepted: {third}")
    await alice.hears("alice", f"Accepted: {first}")
    voiced = [line for line in bob.seen if line.startswith(":wordhall!") and " MODE #games +v" in line]
    assert "bob" in " ".join(voiced)

    server.stop()
    await bot.logs("not connected")
    # Held until the players are back, so that they see all that it says.
    with bot.paused():
        assert server.start()
        alice, robert = await players("alice", "robert", channels=both)
    await robert.hears("robert", "I'm back! ")
    await robert.hears("robert", BOARD)
    alice.say("wordhall", fourth)
    await alice.hears("#games", f"(?=.*alice: {worth(first, fourth)})(?=.*robert: {worth(second, third)})")

    (jumble,) = (line.partition("---> ")[2] for line in alice.seen if "Unscramble --->" in line)
    alice.say("#scramble", unscrambled(jumble))
    await alice.hears("#scramble", "alice got .* That makes 2 points")
    await alice.hears("#scramble", JUMBLE)
    await asyncio.sleep(0.5)
    alice.say("#scramble", "!top10")
    assert (await alice.hears("#scramble"))[1].endswith("alice: 2")


async def test_staff_is_whoever_has_the_rank_now(server, players, run_bot):
    alice, bob, boss = await players("alice", "bob", "boss")
    await run_bot(irc={"test": connection(server.port, masters=["bob", "boss!*player@127.0.0.1"], **UNTHROTTLED)})
    await alice.expect(BOT_JOINS)

    async def is_staff(player):
        answer = await player.ask("!economy off")
        assert "staff" in answer or "The economy is off" in answer
        return "staff" not in answer

    assert await is_staff(alice)
    assert await is_staff(boss)
    assert not await is_staff(bob), "a master's name is an account, never a nick"
    for change, expected in [("+o", True), ("-o", False), ("+v", False), ("+h", True), ("-h", False), ("+h", True)]:
        await alice.do(f"MODE #games {change} bob")
        assert await is_staff(bob) == expected, change
    await bob.rename("robert")
    assert await is_staff(bob)
    await bob.do("PART #games", "JOIN #games")
    assert not await is_staff(bob)

    bob.send(b"PRIVMSG #games :\xff\xfe caf\xe9", b"PRIVMSG #games :!economy \xa0")
    await bob.hears("#games", "The economy is off")


async def test_the_bot_gets_in_where_it_can_and_says_where_it_cannot(server, players, run_bot):
    channels = ["#games", "#locked", "#banned", "#invited"]
    alice, squatter = await players("alice", "wordhall", channels=",".join(channels))
    await alice.do("MODE #locked +k sesame", "MODE #banned +b *!*wordhall@*", "MODE #invited +i")
    options = {"channels": channels, "keys": {"#locked": "sesame"}, "owner": "alice"}
    bot = await run_bot(irc={"test": connection(server.port, **options, **UNTHROTTLED)})
    await alice.expect(r"^:wordhall1!\S+ JOIN :?#locked")
    await bot.logs("cannot join #banned: the bot is banned")
    await bot.logs("cannot join #invited: the channel is invite-only")

    await alice.do("KICK #locked wordhall1 :Out")
    await bot.logs("kicked.*#locked")
    squatter.send("QUIT")
    await alice.expect(r"^:wordhall1!\S+ NICK :?wordhall$")
    await alice.expect(BOT_JOINS + "#locked")
    assert "economy is off" in await alice.ask("wordhall: economy", "#locked")

    alice.say("wordhall", "\x01VERSION\x01")
    await alice.expect(r"^:wordhall!\S+ NOTICE alice :\x01VERSION Wordhall.*\x01$")
    alice.send("WHOIS wordhall")
    await alice.expect(r" 311 alice wordhall .* :.*alice")
    await alice.expect(r"(?i) (335|310) alice wordhall .*bot")


async def test_a_bad_certificate_stops_the_bot_with_advice(server, run_bot):
    bot = await run_bot(irc={"test": connection(server.tls_port, tls=True)})
    assert await bot.exit_status() == 1
    await bot.logs(r"certificate of 127\.0\.0\.1 is not trusted .* ca_file")
