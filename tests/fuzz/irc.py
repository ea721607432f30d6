"""What an IRC server sends, through a whole session. The first byte picks how far the session has come, and the hall.

The real engine answers one input in four. For the others a quicker stand-in repeats each message in every style.
"""

import asyncio
import re
from contextlib import closing, contextmanager, suppress

from tests.fuzz.bot import Bot
from tests.fuzz.checks import AWKWARD, SURROGATE
from tests.irc.fakes import FakeHall
from wordhall.api import Message, Offline, PlatformError, Post, Span, Style, Text, Urgency
from wordhall.delivery.budgets import TokenBucket
from wordhall.platforms.irc.link import Link
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.irc.platform import IrcPlatform
from wordhall.platforms.irc.session import Session
from wordhall.platforms.irc.waiting import Waiting

LONGEST = 2048

_OPTIONS = IrcOptions(
    host="irc.invalid",
    channels=("#a", "#b"),
    masters=("boss", "*!*@10.0.0.0/8"),
    relays=("*!*@relay",),
    voice_players=True,
)
_WITH_LOGIN = IrcOptions(host="irc.invalid", channels=("#a",), account_password="secret")
_WELCOME = """\
:s CAP * LS :account-tag batch sasl=PLAIN server-time
:s CAP * ACK :account-tag batch server-time
@time=2027-03-01T12:00:00Z :s 001 wordhall :Welcome
:s 005 wordhall PREFIX=(ohv)@%+ CHANMODES=beIq,k,l,m TARGMAX=PRIVMSG:4 MODES=4 WHOX BOT=B :are supported
:s 376 wordhall :End
"""
_JOINED = """\
:wordhall!w@h JOIN #a
:s 353 wordhall = #a :@wordhall @ann!a@h bob!b@10.1.1.1 cy!c@h r!r@relay
:s 368 wordhall #a :End
:s PONG s joined
"""
_LATER = [
    ":cy!c@h PRIVMSG #a :!worddle\n:cy!c@h PRIVMSG wordhall :star\n:s 707 wordhall cy :No",
    "@account=boss;msgid=1 :cy!c@h PRIVMSG #a :wordhall: pay bob 5\n@+reply=1 :ann!a@h PRIVMSG #a :@cy crane",
    ":ann!a@h MODE #a +bq-o+e $a:cy m:*!*@h ann ~time:5:*!*@10.0.0.0/8\n:cy!c@h PRIVMSG wordhall :wordle",
    ":s 367 wordhall #a U:cy!*@*$#b\n:s 348 wordhall #a $~a\n:s 728 wordhall #a q R:*\n:cy!c@h PRIVMSG #a :!help",
    ":r!r@relay PRIVMSG #a :[discord] <di> !wordle coop\n:r!r@relay PRIVMSG #a :di (matrix): crane (re @cy: hi)",
    ":r!r@relay PRIVMSG #a :Command sent from Discord by di:\n@draft/relaymsg=r :di/x!r@relay PRIVMSG #a :!profile",
    ":s BATCH +1 chathistory #a\n@batch=1 :cy!c@h PRIVMSG #a :!hint\n:s BATCH -1\n@time=2020 :cy!c@h QUIT :Bye",
    ":cy!c@h NICK di\n:di!c@h ACCOUNT di\n:di!c@h CHGHOST u new\n:s 354 wordhall bob 0\n:di!u@new PART #a",
    ":wordhall!w@h JOIN #b\n:cy!c@h JOIN #b cy :Cy\n:ann!a@h KICK #a cy\n:ann!a@h KICK #a wordhall :Out",
    ":cy!c@h PRIVMSG wordhall :hi\n:cy!c@h NICK :cy_\n:cy_!c@h PRIVMSG wordhall :hi",
    ":ann!a@h PRIVMSG #a :!botgle\n:ann!a@h PRIVMSG #a :!wordle coop\n:cy!c@h PRIVMSG #a :crane",
    "PING :x\n:cy!c@h PRIVMSG wordhall :\x01VERSION\x01\n:ann!a@h INVITE wordhall #b\n:s 474 wordhall #b :Banned",
    ":s 004 wordhall s ngircd-27\n:s 005 wordhall CASEMAPPING=ascii -WHOX :x\n:s PONG s received\nERROR :Closing",
]
_LOGINS = [
    ":s CAP * LS * :sasl\n:s CAP * ACK :sasl\nAUTHENTICATE +\n:s 903 wordhall :Done\n:s 376 wordhall :End\n:s 901 x",
    ":s 433 * wordhall :Taken\n:s 422 wordhall1 :None\n:NickServ!s@s NOTICE wordhall1 :You are now identified",
]
_BARE, _LOGGING_IN, _ENGINE = 7, 6, 3 << 3


def seeds():
    return [
        *(bytes([way]) + lines.encode() for lines in _LATER for way in (0, _ENGINE)),
        *(bytes([_LOGGING_IN]) + lines.encode() for lines in _LOGINS),
        bytes([_BARE]) + (_WELCOME + _JOINED).encode(),
    ]


def tokens():
    written = " ".join([_WELCOME, _JOINED, *_LATER, *_LOGINS]).split()
    return [*AWKWARD, SURROGATE, b"\xe9", *written, " :", "\\s", "\\r", "\\n", "x" * 64, "m:" * 32, "é" * 32]


class _Wire:
    """In place of the socket's writer."""

    def __init__(self):
        self.lines = []
        self.write = self.lines.append

    async def drain(self):
        pass


class _Parrot(FakeHall):
    platform = None

    def submit(self, event):
        if isinstance(event, Message):
            assert event.author.id and event.author.name, "a message has no author"
            view = (Text(tuple(Span(f"{event.author.name} {event.text}", style) for style in Style)),)
            number, private = len(self.finished) + len(list(self.platform._backlog)), event.room is None
            post = Post(
                number, self.connection, event.room, event.author, private=private, view=view, urgency=Urgency.REPLY
            )
            self.platform.deliver(post)


@contextmanager
def opened(folder):
    with closing(Bot(folder)) as bot:
        real = bot.engine.connect("irc.test", lambda hall: IrcPlatform(hall, _OPTIONS))
        bot.save()

        def feed(data):
            way = int.from_bytes(data[:1])
            options = _WITH_LOGIN if way & 7 == _LOGGING_IN else _OPTIONS
            opening = "" if way & 7 in (_BARE, _LOGGING_IN) else _WELCOME + _JOINED
            lines = [opening.encode(), *(line + b"\r\n" for line in data[1:].split(b"\n"))]
            if way & _ENGINE == _ENGINE:
                try:
                    bot.run(_session(real, options, lines, bot.engine.settle))
                finally:
                    bot.run(_go_offline(real))
                    bot.rewind()
            else:
                parrot = _Parrot()
                parrot.platform = IrcPlatform(parrot, options)
                bot.run(_session(parrot.platform, options, lines, lambda: asyncio.sleep(0)))

        yield feed


async def _go_offline(platform):
    await platform.hall.submit(Offline())
    for post in list(platform._backlog):
        platform._backlog.drop(post)


async def _session(platform, options, lines, settle):
    reader, wire = asyncio.StreamReader(), _Wire()
    platform._backlog = Waiting(platform.hall)
    link = Link(reader, wire, TokenBucket(10**6, 10**9))
    platform._session = Session(platform.hall, options, platform._backlog, link)
    running = asyncio.create_task(platform._session.run())
    for line in lines:
        reader.feed_data(line)
        await asyncio.sleep(0)
        await settle()
    for _ in range(4):
        await asyncio.sleep(0)
    reader.feed_eof()
    with suppress(OSError, PlatformError):  # the only ways for a session to end
        await running
    for line in wire.lines:
        _check(line)


def _check(line):
    assert re.fullmatch(rb"[^\0\r\n]+\r\n", line), "a line has a break in it"
    assert len(line) <= 512, "a line is too long"
    assert b"\x01" not in line or re.fullmatch(rb"NOTICE \S+ :\x01VERSION [^\x01]+\x01\r\n", line), "a stray CTCP"
    assert re.match(rb"(CAP|NICK|USER|AUTHENTICATE|JOIN|WHO|MODE|PING|PONG|PRIVMSG|NOTICE)\s", line), "a stray command"
    line.decode()
