"""Logging in to services. It succeeds or raises: the bot never goes on unauthenticated."""

import asyncio
import base64
import re
from collections.abc import Awaitable, Callable

from irctokens.line import Line

from wordhall.api import PlatformError, tidy
from wordhall.platforms.irc.dialect import Dialect
from wordhall.platforms.irc.link import Link
from wordhall.platforms.irc.options import IrcOptions

Receive = Callable[[], Awaitable[Line]]

_CHUNK = 400
_NICKSERV_SECONDS = 30
_ACCEPTED = re.compile(
    r"now (identified|recognized|logged in)|(successfully|automatically) identified|password accepted"
)
_UNKNOWN = re.compile(r"(not|isn't) (a )?registered")
_BLOCKED = re.compile(r"frozen|suspended|may not be used")
_WRONG = re.compile(r"invalid password|incorrect|failed")
_NO_PASSWORD = "*"
"""OFTC's IDENTIFY wants one, but looks at the certificate first."""


async def by_sasl(link: Link, options: IrcOptions, receive: Receive) -> None:
    """With the certificate if there is one, and failing that with the password."""
    secrets = {"EXTERNAL": b""} if options.client_cert else {}
    if options.account_password:
        secrets["PLAIN"] = f"\0{options.login_name}\0{options.account_password.get_secret_value()}".encode()
    for mechanism, secret in secrets.items():
        if await _authenticate(link, mechanism, secret, receive):
            return
    culprit = "account and account_password" if "PLAIN" in secrets else "that client_cert is registered with services"
    raise PlatformError(f"the SASL login was refused: check {culprit}")


async def _authenticate(link: Link, mechanism: str, secret: bytes, receive: Receive) -> bool:
    link.send_now("AUTHENTICATE", mechanism)
    while True:
        line = await receive()
        if line.command == "AUTHENTICATE":
            encoded = base64.b64encode(secret).decode()
            # A short or empty chunk marks the end.
            for start in range(0, len(encoded) + 1, _CHUNK):
                link.send_now("AUTHENTICATE", encoded[start : start + _CHUNK] or "+")
        elif line.command in ("902", "903", "904", "905", "906", "907"):
            return line.command in ("903", "907")


async def by_nickserv(link: Link, options: IrcOptions, dialect: Dialect, receive: Receive) -> None:
    password = options.account_password.get_secret_value() if options.account_password else None
    if dialect.is_oftc():
        _check_for_oftc(options, dialect, password)
        link.send_now("PRIVMSG", "NickServ", f"IDENTIFY {password or _NO_PASSWORD} {options.nick}")
    elif password:
        link.send_now("PRIVMSG", "NickServ", f"IDENTIFY {options.login_name} {password}")
    try:
        async with asyncio.timeout(_NICKSERV_SECONDS):
            while not is_accepted(line := await receive()):
                _check_for_refusal(line, options)
    except TimeoutError:
        if password:
            raise ConnectionError("NickServ did not confirm the login") from None
        raise ConnectionError(
            "the server offers no SASL, and services did not log the bot in by its certificate: "
            "check that client_cert is registered with them, or set account_password"
        ) from None


def is_accepted(line: Line) -> bool:
    return line.command == "900" or bool(_ACCEPTED.search(_from_nickserv(line)))


def _check_for_oftc(options: IrcOptions, dialect: Dialect, password: str | None) -> None:
    if dialect.fold(options.login_name) != dialect.fold(options.nick):
        raise PlatformError(
            f"OFTC logs in a nick and no other account: register or link {options.nick}, and leave account out"
        )
    if password and " " in password:
        raise PlatformError("OFTC's NickServ takes no password with a space: check account_password")


def _check_for_refusal(line: Line, options: IrcOptions) -> None:
    """NickServ's own words are not passed on, since they may hold the password."""
    if line.command == "401":
        raise ConnectionError("cannot log in: the server offers no SASL, and NickServ is not there")
    notice, name = _from_nickserv(line), options.login_name
    key = "account" if options.account else "nick"
    # Some services greet every unregistered nick, which says nothing about the account.
    if _UNKNOWN.search(notice) and name.lower() in notice.split():
        raise PlatformError(f"NickServ says that {name} is not registered: register it, or check {key}")
    if _BLOCKED.search(notice):
        raise PlatformError(f"services have frozen or forbidden {name}: ask the network's staff, or change {key}")
    if _WRONG.search(notice):
        culprit = "account_password" if options.account_password else "that client_cert is registered with services"
        raise PlatformError(f"NickServ refused the login as {name}: check {culprit}")


def _from_nickserv(line: Line) -> str:
    """The text in lower case, if the line is a notice of theirs."""
    theirs = line.command == "NOTICE" and line.source and line.hostmask.nickname.lower() == "nickserv"
    return tidy(line.params[-1]).lower() if theirs and line.params else ""
