"""The opening of a connection: capabilities, a nick and the login, up to the end of the server's welcome."""

import asyncio

from irctokens.line import Line

from wordhall.api import PlatformError
from wordhall.platforms.irc import login
from wordhall.platforms.irc.link import Link
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.irc.playback import Playback
from wordhall.platforms.irc.roster import Roster

_SECONDS = 90
_MOST_ALTERNATES = 9
# Every server allows this much. Its real limit is only told once a nick has been accepted.
_SAFE_NICK_LENGTH = 9
_CAPABILITIES = {
    "account-notify",
    "account-tag",
    "batch",
    "chghost",
    "extended-join",
    "message-tags",
    "multi-prefix",
    "server-time",
    "userhost-in-names",
}


class Registration:
    def __init__(self, link: Link, roster: Roster, playback: Playback, options: IrcOptions) -> None:
        self._link = link
        self._roster = roster
        self._playback = playback
        self._options = options
        self._alternates = iter(range(1, _MOST_ALTERNATES + 1))
        self._wants_login = bool(options.account_password or options.client_cert)
        self._logged_in = False
        """Services that know the certificate may say so before they are asked."""

    async def run(self, real_name: str) -> None:
        link, options = self._link, self._options
        if options.password:
            link.send_now("PASS", options.password.get_secret_value())
        link.send_now("CAP", "LS", "302")
        link.send_now("NICK", options.nick)
        link.send_now("USER", "wordhall", "0", "*", real_name)
        async with asyncio.timeout(_SECONDS):
            await self._negotiate()
            if self._wants_login and "sasl" not in self._roster.capabilities and not self._logged_in:
                await login.by_nickserv(link, options, self._roster.dialect, self._receive)
        link.budget.refill()

    async def _negotiate(self) -> None:
        offered: set[str] = set()
        while True:
            line = await self._receive()
            match [line.command, *line.params]:
                case ["CAP", _, "LS", *more_to_come, names]:
                    offered |= {name.partition("=")[0] for name in names.split()}
                    if not more_to_come:
                        wanted = sorted(offered & (_CAPABILITIES | {"sasl"} if self._wants_login else _CAPABILITIES))
                        self._link.send_now("CAP", *(("REQ", " ".join(wanted)) if wanted else ("END",)))
                case ["CAP", _, "ACK" | "NAK" as answer, names]:
                    self._roster.capabilities = frozenset(names.split() if answer == "ACK" else ())
                    if "sasl" in self._roster.capabilities:
                        await login.by_sasl(self._link, self._options, self._receive)
                    self._link.send_now("CAP", "END")
                case ["376" | "422", *_]:
                    return

    async def _receive(self) -> Line:
        """The next line, having dealt with what can come at any point."""
        line = await self._link.receive()
        self._roster.follow(line)
        self._playback.follow(line)
        self._logged_in |= login.is_accepted(line)
        match [line.command, *line.params]:
            case ["PING", *token]:
                self._link.send_now("PONG", *token)
            case ["433" | "436" | "437", *_]:
                if (number := next(self._alternates, None)) is None:
                    raise ConnectionError(f"the nick {self._options.nick} and its alternates are taken")
                self._roster.nick = f"{self._options.nick[: _SAFE_NICK_LENGTH - 1]}{number}"
                self._link.send_now("NICK", self._roster.nick)
            case ["432", *_, reason]:
                raise PlatformError(f"the server refuses the nick {self._roster.nick} ({reason}): choose another")
            case ["464", *_]:
                raise PlatformError("the server refused the connection's password: check password")
            case ["ERROR", *_, reason] if "password" in reason.lower():
                raise PlatformError(f"the server refused the connection ({reason}): check password")
            case ["465", *_, reason]:
                raise ConnectionError(f"banned from the server: {reason}")
            case ["ERROR", *_, reason]:
                raise ConnectionError(reason)
        return line
