"""Logins, the bot's and the players', on InspIRCd with Atheme."""

import asyncio
import ssl
from contextlib import contextmanager

import pytest

from tests.irc.bots import UNTHROTTLED, connection
from tests.irc.clients import Client
from tests.irc.servers import AUTHORITY, PASSWORD, Atheme, InspIRCd

ACCOUNT = "gamebot"


@contextmanager
def network(*, sasl):
    """A network on which the bot has an account, with a password and a certificate."""
    with InspIRCd(sasl=sasl) as server, Atheme(server):
        server.client_cert = server.folder / "client.pem"
        AUTHORITY.issue_cert("bot.wordhall.test").private_key_and_cert_chain_pem.write_to_path(server.client_cert)
        asyncio.run(open_account(server))
        yield server


async def open_account(server):
    tls = ssl.create_default_context(cafile=server.ca_file)
    tls.load_cert_chain(server.client_cert)
    owner = await Client.connect(server.tls_port, ACCOUNT, tls)
    await owner.register(PASSWORD)
    owner.say("NickServ", "CERT ADD")
    await owner.expect("Added fingerprint")
    owner.send("QUIT")
    await owner.expect("^ERROR ")
    owner.close()


@pytest.fixture(scope="module")
def with_sasl():
    with network(sasl=True) as server:
        yield server


@pytest.fixture(scope="module")
def without_sasl():
    with network(sasl=False) as server:
        yield server


def login(server, **options):
    return connection(server.tls_port, tls=True, ca_file=server.ca_file, **UNTHROTTLED, **options)


async def test_the_bot_is_logged_in_before_it_joins(with_sasl, without_sasl, connect, run_bot):
    by_password = {"account": ACCOUNT, "account_password": PASSWORD}
    ways = {
        "plain": (with_sasl, by_password),
        "external": (with_sasl, {"client_cert": with_sasl.client_cert}),
        "fallback": (without_sasl, by_password),
        "fingerprint": (without_sasl, {"client_cert": without_sasl.client_cert}),
    }
    watchers = await asyncio.gather(*(connect(server, f"sees_{way}") for way, (server, _) in ways.items()))
    for (watcher,) in watchers:
        await watcher.do("CAP REQ extended-join")
    bot = await run_bot(irc={way: login(server, nick=way, **options) for way, (server, options) in ways.items()})
    for way, (watcher,) in zip(ways, watchers, strict=True):
        assert (await watcher.expect(rf"^:{way}!\S+ JOIN #games (\S+)"))[1] == ACCOUNT
    assert PASSWORD not in bot.log


async def test_a_failed_login_is_explained_and_joins_nothing(with_sasl, without_sasl, connect, run_bot, tmp_path):
    stranger = tmp_path / "stranger.pem"
    AUTHORITY.issue_cert("stranger.wordhall.test").private_key_and_cert_chain_pem.write_to_path(stranger)
    mistyped = {"account": ACCOUNT, "account_password": "open-barley"}
    watchers = await asyncio.gather(connect(with_sasl, "watcher"), connect(without_sasl, "watcher"))
    bot = await run_bot(
        irc={
            "plain": login(with_sasl, nick="plain", **mistyped),
            "external": login(with_sasl, nick="external", client_cert=stranger),
            "fallback": login(without_sasl, nick="fallback", **mistyped),
        }
    )
    assert await bot.exit_status() == 1
    for way, key in [("plain", "account_password"), ("external", "client_cert"), ("fallback", "account_password")]:
        await bot.logs(f"error.*{key}.*connection=irc.{way}")
    assert "open-barley" not in bot.log
    for (watcher,) in watchers:
        await watcher.do()
        assert [line for line in watcher.seen if " JOIN " in line and not line.startswith(":watcher!")] == []


async def test_a_record_belongs_to_the_account_and_not_to_the_nick(with_sasl, connect, run_bot):
    op, alice, mallory, boss = await connect(with_sasl, "op", "alice", "mallory", "boss")
    await boss.register(PASSWORD)
    await boss.rename("incognito")
    await run_bot(irc={"test": login(with_sasl, masters=["Boss"])})
    await op.expect(r"^:wordhall!\S+ JOIN ")
    assert "The economy is on" in await boss.ask("!economy on coins")
    assert "alice got 50 coins" in await boss.ask("!give alice 50")

    await alice.register(PASSWORD)
    assert await alice.ask("!balance") == "alice: 50 coins"
    await alice.rename("alice_away")
    await mallory.rename("alice")
    assert await mallory.ask("!balance") == "alice: 0 coins"
    assert "You only have 0 coins" in await mallory.ask("!pay op 50")
    assert await alice.ask("!balance") == "alice_away: 50 coins"

    await mallory.rename("boss")
    assert "staff" in await mallory.ask("!give boss 50")
    boss.say("NickServ", "LOGOUT")
    await boss.expect("logged out")
    assert "staff" in await boss.ask("!give op 50")


async def test_only_an_account_can_be_linked(with_sasl, connect, run_bot):
    ann, ben = await connect(with_sasl, "ann", "ben")
    await ann.register(PASSWORD)
    await run_bot(irc={"test": login(with_sasl)})
    await ben.expect(r"^:wordhall!\S+ JOIN ")

    async def link():
        ann.say("wordhall", "link")
        ben.say("wordhall", (await ann.hears("ann", r"(!link \w+)"))[1])
        return (await ben.hears("ben"))[1]

    assert "Log in to services" in await link()
    await ben.register(PASSWORD)
    assert "Linked!" in await link()
