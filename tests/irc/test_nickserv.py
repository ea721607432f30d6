"""Logging in without SASL, against scripted services. OFTC's follow the rules of oftc-ircservices."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from tests.irc.servers import AUTHORITY, LOOPBACK, PASSWORD
from wordhall.api import Online, PlatformError
from wordhall.platforms.irc import login, platform


class Network:
    """It knows the account `wordhall`, and refuses a JOIN from anybody else."""

    name = "Loopback"

    def __init__(self, *, knows_certificate=False, taken=False):
        self.knows_certificate, self.taken = knows_certificate, taken
        self.identified, self.joined, self.nick = False, False, ""

    @asynccontextmanager
    async def listening(self):
        async with await asyncio.start_server(self._serve, LOOPBACK, 0) as listener:
            yield listener.sockets[0].getsockname()[1]

    async def _serve(self, reader, writer):
        self.send = lambda line: writer.write(f"{line}\r\n".encode())
        async for raw in reader:
            match raw.decode().replace(" :", " ", 1).split():
                case ["NICK", "wordhall"] if self.taken:
                    self.send(":irc 433 * wordhall :In use")
                case ["NICK", nick]:
                    self.nick = nick
                    self.send(f":irc 001 {self.nick} :Welcome")
                    self.send(f":irc 005 {self.nick} NETWORK={self.name} :are supported")
                    self.send(f":irc 376 {self.nick} :End")
                    self.greet()
                case ["PRIVMSG", "NickServ", "IDENTIFY", *arguments]:
                    self.identify(*arguments)
                case ["JOIN", channel]:
                    self.joined = self.identified or "too early"
                    self.send(f":{self.nick}!w@h JOIN {channel}")
                case ["PING", token]:
                    self.send(f":irc PONG irc {token}")
        writer.close()

    def notice(self, text):
        self.send(f":NickServ!services@services.test NOTICE {self.nick} :{text}")


class Oftc(Network):
    name = "OFTC"

    def greet(self):
        if self.nick == "wordhall":
            self.notice("This nickname is registered and protected.")
            if self.knows_certificate:
                self.identified = True
                self.notice("for nickname wordhall.  You have been automatically identified.")

    def identify(self, password, name=None, *more):
        name = name or self.nick
        if more:
            self.notice("Too many parameters.")
        elif name != "wordhall":
            self.notice(f"Nickname {name} is not registered.")
        elif self.knows_certificate or password == PASSWORD:
            self.identified = True
            self.notice(f"You are successfully identified as {name}.")
            if self.nick != name:
                self.send(f":{self.nick}!w@h NICK {name}")
                self.nick = name
        else:
            self.notice(f"Identify failed as {name}.  You may have entered an incorrect password.")


class Anope(Network):
    def greet(self):
        if self.nick != "wordhall":
            self.notice("Your nick isn't registered.")

    def identify(self, name, password):
        self.identified = (name, password) == ("wordhall", PASSWORD)
        if name != "wordhall":
            self.notice(f"Nick \x02{name}\x02 isn't registered.")
        else:
            self.notice("Password accepted - you are now recognized." if self.identified else "Password incorrect.")


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """The script is told whether it knows the certificate, so the connection can be plain."""
    monkeypatch.setattr(platform, "tls_context", lambda options: None)
    AUTHORITY.issue_cert("bot.wordhall.test").private_key_and_cert_chain_pem.write_to_path(tmp_path / "bot.pem")
    return {"tls": True, "client_cert": tmp_path / "bot.pem"}


async def logs_in(network, hall, make_bot, **options):
    async with network.listening() as port:
        running = asyncio.create_task(make_bot(port=port, **options).run())
        try:
            return await hall.next_event() == Online() and network.joined is True
        finally:
            running.cancel()
            await asyncio.wait([running])


async def refusal(network, make_bot, **options):
    async with network.listening() as port:
        with pytest.raises(PlatformError) as error:
            await asyncio.wait_for(make_bot(port=port, **options).run(), 10)
    assert not network.joined and "open-" not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize("services", [Oftc, Anope])
@pytest.mark.parametrize("taken", [False, True])
async def test_by_password(hall, make_bot, services, taken):
    assert await logs_in(services(taken=taken), hall, make_bot, account_password=PASSWORD)


@pytest.mark.parametrize("taken", [False, True])
async def test_by_certificate_on_oftc(hall, make_bot, certificate, taken):
    assert await logs_in(Oftc(knows_certificate=True, taken=taken), hall, make_bot, **certificate)


async def test_the_password_stands_in_for_an_unknown_certificate(hall, make_bot, certificate):
    assert await logs_in(Oftc(), hall, make_bot, account_password=PASSWORD, **certificate)


@pytest.mark.parametrize(
    ("services", "options", "cause"),
    [
        (Oftc, {"account_password": "open-barley"}, "check account_password"),
        (Oftc, {"nick": "stranger"}, "stranger is not registered: register it, or check nick"),
        (Oftc, {"nick": "other", "account": "wordhall"}, "leave account out"),
        (Oftc, {"account_password": "open- sesame"}, "no password with a space"),
        (Anope, {"account_password": "open-barley"}, "check account_password"),
        (Anope, {"account": "stranger"}, "stranger is not registered: register it, or check account"),
    ],
)
async def test_a_refusal_names_its_cause(make_bot, services, options, cause):
    assert cause in await refusal(services(), make_bot, **{"account_password": PASSWORD} | options)


async def test_an_unknown_certificate_is_not_blamed_on_a_password(make_bot, certificate):
    why = await refusal(Oftc(), make_bot, **certificate)
    assert "client_cert is registered" in why and "password" not in why


async def test_services_that_ignore_the_certificate_are_tried_again(make_bot, certificate, monkeypatch, logs):
    monkeypatch.setattr(login, "_NICKSERV_SECONDS", 0.05)
    async with (network := Anope()).listening() as port, asyncio.timeout(10):
        running = asyncio.create_task(make_bot(port=port, **certificate).run())
        while not any("by its certificate" in entry.get("why", "") for entry in logs):
            await asyncio.sleep(0.02)
        running.cancel()
        await asyncio.wait([running])
    assert running.cancelled() and not network.joined
