"""The socket: whole lines in, throttled lines out."""

import asyncio
import re
import ssl
from contextlib import suppress
from importlib.metadata import version
from typing import Self

from irctokens.line import Line, build, tokenise

from wordhall.api import PlatformError
from wordhall.delivery.budgets import TokenBucket
from wordhall.platforms.irc.options import IrcOptions

_LINE_BYTES = 512
# The server puts `:nick!user@host ` before what it relays, and may change the last two without saying so.
_USER_AND_HOST_BYTES = 20 + 64
_CONNECT_SECONDS = 30
_CLOSE_SECONDS = 1
_FORBIDDEN = re.compile(r"[\x00\x01\r\n]")
_WORD = re.compile("[^ :][^ ]*")
"""Any parameter but the last."""


def tls_context(options: IrcOptions) -> ssl.SSLContext | None:
    if not options.tls:
        return None
    try:
        context = ssl.create_default_context(cafile=options.ca_file)
    except OSError as error:
        raise PlatformError(f"ca_file should be a PEM file of certificates: {options.ca_file}: {error}") from error
    try:
        if options.client_cert:
            context.load_cert_chain(options.client_cert, password="")
    except OSError as error:
        advice = "client_cert should be a PEM file with a certificate and its unencrypted key"
        raise PlatformError(f"{advice}: {options.client_cert}: {error}") from error
    return context


def encode(command: str, *params: str) -> bytes:
    """One line for the wire. No parameter can end it early or make it a CTCP.

    It is empty if IRC has no way to write it, as for a nick with a space, which only a broken server would hand out.
    """
    cleaned = [_FORBIDDEN.sub("", param) for param in params]
    if not all(map(_WORD.fullmatch, cleaned[:-1])):
        return b""
    return build(command, cleaned).format().encode(errors="replace") + b"\r\n"


def fits_a_line(command: str, *params: str) -> bool:
    return 0 < len(encode(command, *params)) <= _LINE_BYTES


def text_limit(nick: str, target: str) -> int:
    """How many bytes of a PRIVMSG are sure to reach its readers."""
    return _LINE_BYTES - _USER_AND_HOST_BYTES - len(f":{nick}!@ PRIVMSG {target} :\r\n".encode())


class Link:
    """Every failure of the connection is an `OSError`."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, budget: TokenBucket) -> None:
        self.budget = budget
        self._reader = reader
        self._writer = writer

    @classmethod
    async def open(cls, options: IrcOptions, tls: ssl.SSLContext | None) -> Self:
        async with asyncio.timeout(_CONNECT_SECONDS):
            reader, writer = await asyncio.open_connection(*options.address, ssl=tls)
        return cls(reader, writer, TokenBucket(options.burst, options.rate))

    async def receive(self) -> Line:
        """The next line that can be parsed. What is not UTF-8 is read as Latin-1."""
        while True:
            try:
                raw = await self._reader.readuntil(b"\n")
            except asyncio.IncompleteReadError:
                raise ConnectionError("the server closed the connection") from None
            except asyncio.LimitOverrunError:
                raise ConnectionError("the server sent a line too long to be IRC") from None
            with suppress(ValueError, IndexError):
                return tokenise(raw.rstrip(b"\r\n"))

    async def ready(self) -> None:
        """Wait until the budget allows a line."""
        while delay := self.budget.delay():  # noqa: ASYNC110 - a PONG may spend the line that was waited for
            await asyncio.sleep(delay)

    async def send(self, command: str, *params: str) -> None:
        await self.ready()
        self.send_now(command, *params)
        await self.drain()

    async def send_when_idle(self, command: str, *params: str) -> None:
        """Wait until the budget is full, so that nobody's answer waits for this line."""
        while delay := self.budget.until_full():  # noqa: ASYNC110
            await asyncio.sleep(delay)
        await self.send(command, *params)

    async def drain(self) -> None:
        await self._writer.drain()

    def send_version(self, nick: str) -> None:
        """The only CTCP that the bot sends. `encode` lets none through."""
        answer = f" :\x01VERSION Wordhall {version('wordhall')}\x01\r\n"
        if fits_a_line("NOTICE", nick, " " * len(answer)):
            self.budget.spend()
            self._writer.write(encode("NOTICE", nick)[:-2] + answer.encode())

    def send_now(self, command: str, *params: str) -> None:
        """Send ahead of everything that is waiting. What repeats a server's own overlong name or token is cut."""
        if line := encode(command, *params):
            self.budget.spend()
            self._writer.write(line[:-2][: _LINE_BYTES - 2].decode(errors="ignore").encode() + b"\r\n")

    async def close(self, farewell: str) -> None:
        if not self._writer.is_closing():
            self.send_now("QUIT", farewell)
            self._writer.close()
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._writer.wait_closed()
        except OSError:
            self._writer.transport.abort()
