"""What InspIRCd cannot be made to do quickly, played by a scripted server."""

import asyncio

import pytest

from tests.irc.clients import Client
from tests.irc.servers import LOOPBACK
from wordhall.api import Offline, Online, PlatformError
from wordhall.platforms.irc import session


@pytest.fixture
async def script():
    """A port, and a function that waits for the bot to connect to it."""
    arrivals, ends = asyncio.Queue(), []

    def accept(reader, writer):
        ends.append(Client("the server", reader, writer))
        arrivals.put_nowait(ends[-1])

    async with await asyncio.start_server(accept, LOOPBACK, 0) as listener:
        yield listener.sockets[0].getsockname()[1], arrivals.get
        for end in ends:
            end.close()


async def welcome(end):
    end.send(":irc 001 wordhall :Welcome", ":irc 005 wordhall WHOX :are supported", ":irc 376 wordhall :End")
    await end.expect("^JOIN #games")
    end.send(":wordhall!w@h JOIN #games", ":irc 353 wordhall = #games :wordhall alice")
    await end.expect("^PING")


async def test_pings_are_answered_even_with_no_budget_and_nonsense_is_skipped(script, hall, start_bot):
    port, connected = script
    start_bot(port=port, burst=2, rate=0.05)
    end = await connected()
    end.send("PING :cookie")
    await end.expect("^PONG cookie")
    await welcome(end)
    end.send("", " ", ":irc", "@tags", b"@\xff x", "MODE", "KICK #games", "NICK", "353", "PING :still there")
    await end.expect("^PONG :still there")
    assert await hall.next_event() == Online()


async def test_accounts_are_asked_for_where_the_server_tags_them(script, hall, start_bot):
    port, connected = script
    start_bot(port=port)
    end = await connected()
    end.send(":irc CAP * LS * :sasl=PLAIN account-tag", ":irc CAP * LS :multi-prefix")
    await end.expect("^CAP REQ :account-tag multi-prefix$")
    end.send(":irc CAP * ACK :account-tag multi-prefix")
    await end.expect("^CAP END")
    await welcome(end)
    assert "WHO #games %na" in end.seen
    end.send(":irc 354 wordhall alice Ann", "@account=Ben :bob!u@h PRIVMSG wordhall :pay alice 5")
    await hall.next_event()
    message = await hall.next_event()
    assert (message.author.id, message.people["alice"].id) == ("account:ben", "account:ann")


async def test_a_silent_server_is_given_up(script, hall, start_bot, monkeypatch):
    port, connected = script
    start_bot(port=port)
    end = await connected()
    await welcome(end)
    assert await hall.next_event() == Online()
    monkeypatch.setattr(session, "_SILENCE_SECONDS", 0.05)
    end.send(":irc NOTICE wordhall :The last word")
    assert await hall.next_event() == Offline()
    await (await connected()).expect("^NICK wordhall")


async def test_tls_to_a_plain_port_says_what_to_do(script, make_bot):
    port, connected = script
    running = asyncio.create_task(make_bot(port=port, tls=True).run())
    (await connected()).send(":irc NOTICE * :Looking up your hostname")
    with pytest.raises(PlatformError, match="does not speak TLS"):
        await running


@pytest.mark.parametrize("steps", range(8))
async def test_the_bot_can_be_stopped_just_as_its_connection_ends(script, hall, make_bot, steps):
    port, connected = script
    running = asyncio.create_task(make_bot(port=port).run())
    end = await connected()
    await welcome(end)
    await hall.next_event()
    end.send("ERROR :Closing link")
    for _ in range(steps):
        await asyncio.sleep(0)
    running.cancel()
    await asyncio.wait([running], timeout=2)
    assert running.cancelled()
