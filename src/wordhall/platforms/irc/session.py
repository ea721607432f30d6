"""One connection, from its registration to its loss."""

import asyncio
from collections import deque
from dataclasses import replace
from typing import NoReturn

import structlog
from irctokens.line import Line

from wordhall.api import Allowance, Autostart, Hall, Message, Online, Rejoined, Renamed, Room, phrase
from wordhall.platforms.irc import receipts
from wordhall.platforms.irc.access import Access
from wordhall.platforms.irc.hearing import Hearing
from wordhall.platforms.irc.link import Link
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.irc.playback import Playback
from wordhall.platforms.irc.presence import Presence
from wordhall.platforms.irc.registration import Registration
from wordhall.platforms.irc.roster import Roster
from wordhall.platforms.irc.scheduler import LineScheduler
from wordhall.platforms.irc.waiting import Waiting

log = structlog.get_logger()

_SILENCE_SECONDS = 90.0
_VERSION_SECONDS = 10
_MOST_EARLY_MESSAGES = 200
_JOINED = "joined"
_NO_REFUSALS = ("401", "728", "729")
"""A player who has left, and the list of quiets."""


class Session:
    def __init__(self, hall: Hall, options: IrcOptions, backlog: Waiting, link: Link) -> None:
        self._hall = hall
        self._options = options
        self._link = link
        self._backlog = backlog
        self.roster = Roster(hall.connection, hall.clock, options.nick, options.relays)
        self.access = Access(self.roster)
        self._hearing = Hearing(self.roster, options.masters)
        self._unread_lists: asyncio.Queue[Room] = asyncio.Queue()
        self._playback = Playback(self.roster)
        self._presence = Presence(link, self.roster, options, hall.connection)
        self._scheduler = LineScheduler(hall, backlog, link, self.roster, options)
        self._online = asyncio.Event()
        self._early: deque[Message] = deque(maxlen=_MOST_EARLY_MESSAGES)
        self._left_at: dict[Room, float] = {}
        self._versions = Allowance(1, 1 / _VERSION_SECONDS, hall.clock.now)
        self._log = log.bind(connection=hall.connection)

    @property
    def went_online(self) -> bool:
        return self._online.is_set()

    async def run(self) -> NoReturn:
        """Raises `OSError` when the connection is lost."""
        await Registration(self._link, self.roster, self._playback, self._options).run(self._real_name())
        # Not a TaskGroup: in Python 3.11 it swallows a cancellation that comes together with a task's failure.
        works = self._listen(), self._join_and_stay(), self._ask_for_lists(), self._send_posts()
        tasks = [asyncio.create_task(work) for work in works]
        failed: set[asyncio.Task[NoReturn]] = set()
        try:
            failed, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await next(iter(failed))
        finally:
            self._scheduler.receipts.close(lost=bool(failed))
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _real_name(self) -> str:
        if owner := self._options.owner:
            return self._hall.translate(phrase("Wordhall, a word-game bot run by {owner}", owner=owner))
        return self._hall.translate(phrase("Wordhall, a word-game bot"))

    async def _join_and_stay(self) -> NoReturn:
        if self._options.bot_mode and (mode := self.roster.dialect.bot_mode()):
            await self._link.send("MODE", self.roster.nick, f"+{mode}")
        await self._presence.join()
        # A server answers in order, so by this PONG every join has succeeded or failed, whatever numeric said so.
        await self._link.send("PING", _JOINED)
        await self._online.wait()
        await self._presence.run()

    async def _ask_for_lists(self) -> NoReturn:
        """Bans are asked for once the bot is online, so that on a slow network the games do not wait for them."""
        while True:
            room = await self._unread_lists.get()
            await self._link.send_when_idle("MODE", room.name, f"+{self.access.modes_to_list()}")

    async def _send_posts(self) -> NoReturn:
        await self._online.wait()
        await self._scheduler.run()

    async def _listen(self) -> NoReturn:
        while True:
            line = await self._receive()
            if self._playback.is_history(line):
                continue
            if line.command == "PRIVMSG":
                self._hear(line)
                continue
            self._follow(line)
            self._playback.follow(line)
            if not self._presence.follow(line):
                self._react(line)

    async def _receive(self) -> Line:
        try:
            async with asyncio.timeout(_SILENCE_SECONDS):
                return await self._link.receive()
        except TimeoutError:
            self._link.send_now("PING", "alive")
        async with asyncio.timeout(_SILENCE_SECONDS):
            return await self._link.receive()

    def _hear(self, line: Line) -> None:
        heard = self._hearing.hear(line)
        if heard is None:
            if line.source and line.params[1:] == ["\x01VERSION\x01"] and self.roster.is_me(line.params[0]):
                self._tell_version(line.hostmask.nickname)
            return
        person, message = heard
        if message.room:
            self.access.spoke(person, message.room)
            self._backlog.heard_in(message.room)
        else:
            self._scheduler.heard_from(message.author.id)
            if self.went_online:
                message = replace(message, may_enter=self.access.rooms_open_to(person))
        if self.went_online:
            self._hall.submit(message)
        else:
            self._early.append(message)

    def _follow(self, line: Line) -> None:
        """Update the roster, and tell the engine of the changes that concern it."""
        person = self.roster.present(line.hostmask.nickname) if line.source else None
        before, rooms = person and self.roster.user(person), self.roster.rooms()
        for barred in self.access.follow(line):
            self._hall.submit(barred)
        if person and before and (after := self.roster.user(person)) != before:
            self._hall.submit(Renamed(before, after, person.host))
        for room in set(rooms) ^ set(self.roster.rooms()):
            if room in rooms:
                self._left_at[room] = self._hall.clock.now()
            elif self.went_online:
                self._unread_lists.put_nowait(room)
                self._hall.submit(Rejoined(room.server, room.id, self._left_at.pop(room, None)))
                self._autostart(room)

    def _react(self, line: Line) -> None:
        match [line.command, *line.params]:
            case ["PING", *token]:
                self._link.send_now("PONG", *token)
            case ["PONG", *_, token] if token == _JOINED and not self.went_online:
                self._go_online()
            case ["PONG", *_, receipts.TOKEN]:
                self._scheduler.receipts.confirm()
            case ["707", _, nick, *_]:
                self._scheduler.refused(nick)
            case ["901", *_] if self._options.account_password or self._options.client_cert:
                raise ConnectionError("services logged the bot out")
            case ["ERROR", *_, reason]:
                raise ConnectionError(reason)
            case ["482", *_] if self.access.is_reading_lists:
                pass  # Some servers show the exceptions to operators only.
            case [numeric, _, *details] if (
                numeric.isdigit() and numeric.startswith(("4", "5", "7")) and numeric not in _NO_REFUSALS
            ):
                self._log.warning("the server refused", numeric=numeric, reason=" ".join(details))

    def _tell_version(self, nick: str) -> None:
        """Answer CTCP VERSION, but only now and then, so that asking cannot use up the line budget."""
        if self._versions.take("anybody"):
            self._link.send_version(nick)

    def _go_online(self) -> None:
        rooms = self.roster.rooms()
        self._log.info("online", nick=self.roster.nick, channels=",".join(room.name for room in rooms))
        self._online.set()
        self._hall.submit(Online())
        for room in rooms:
            self._unread_lists.put_nowait(room)
            self._autostart(room)
        while self._early:
            self._hall.submit(self._early.popleft())

    def _autostart(self, room: Room) -> None:
        for game, channels in self._options.autostart.items():
            if room in map(self.roster.room, channels):
                self._hall.submit(Autostart(room, game))
