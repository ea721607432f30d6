"""Keeps the bot in its channels and on its nick."""

import asyncio
from contextlib import suppress
from typing import NoReturn

import structlog
from irctokens.line import Line

from wordhall.platforms.irc.link import Link
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.irc.roster import Roster

log = structlog.get_logger()

_CHANNELS_PER_JOIN = 4
_REJOIN_SECONDS = 3.0
_RETRY_SECONDS = 60.0
_CANNOT_JOIN = {
    "403": "the server knows no such channel",
    "405": "the bot is in too many channels",
    "471": "the channel is full",
    "473": "the channel is invite-only; invite the bot, or add an invite exception for it",
    "474": "the bot is banned",
    "475": "the channel's key is wrong or missing; set it in keys",
    "477": "the channel wants a logged-in account; set account and account_password",
}


class Presence:
    def __init__(self, link: Link, roster: Roster, options: IrcOptions, connection: str) -> None:
        self._link = link
        self._roster = roster
        self._options = options
        self._log = log.bind(connection=connection)
        self._refusals: dict[str, str] = {}
        self._worth_a_try = asyncio.Event()

    async def join(self) -> None:
        keys = {name.lower(): key.get_secret_value() for name, key in self._options.keys.items()}
        # Keys pair with the first channels of a JOIN.
        missing = sorted(
            (name for name in self._options.channels if not self._roster.room(name)),
            key=lambda name: name.lower() not in keys,
        )
        for start in range(0, len(missing), _CHANNELS_PER_JOIN):
            names = missing[start : start + _CHANNELS_PER_JOIN]
            their_keys = ",".join(keys[name.lower()] for name in names if name.lower() in keys)
            await self._link.send("JOIN", *filter(None, [",".join(names), their_keys]))
        # Those who were in a channel before the bot are not announced, so their accounts have to be asked for.
        # This comes before any game, or coins for somebody who is logged in could go to their bare nick.
        if self._roster.capabilities & {"account-tag", "account-notify"} and self._roster.dialect.supports("WHOX"):
            for name in missing:
                await self._link.send("WHO", name, "%na")

    async def run(self) -> NoReturn:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_RETRY_SECONDS):
                    await self._worth_a_try.wait()
                await asyncio.sleep(_REJOIN_SECONDS)
            self._worth_a_try.clear()
            if not self._roster.is_me(self._options.nick):
                await self._link.send("NICK", self._options.nick)
            await self.join()

    def follow(self, line: Line) -> bool:
        """Whether the line was a matter for this class."""
        fold = self._roster.dialect.fold
        nick = line.hostmask.nickname if line.source else ""
        match [line.command, *line.params]:
            case ["KICK", channel, who, *reason] if self._roster.is_me(who):
                self._log.warning("kicked; will rejoin", channel=channel, by=line.source, reason=" ".join(reason))
                self._worth_a_try.set()
            case ["PART", *_] if self._roster.is_me(nick):
                self._worth_a_try.set()
            case ["INVITE", _, channel] if fold(channel) in map(fold, self._options.channels):
                self._worth_a_try.set()
            case ["QUIT" | "NICK", *_] if fold(nick) == fold(self._options.nick):
                self._worth_a_try.set()
            case ["JOIN", channel, *_] if self._roster.is_me(nick):
                if self._refusals.pop(fold(channel), None):
                    self._log.info("joined at last", channel=channel)
            case [numeric, _, channel, *_] if numeric in _CANNOT_JOIN:
                if self._refusals.get(fold(channel)) != numeric:
                    self._log.warning(f"cannot join {channel}: {_CANNOT_JOIN[numeric]}", retry_in=round(_RETRY_SECONDS))
                self._refusals[fold(channel)] = numeric
            case _:
                return line.command in ("433", "437")
        return True
