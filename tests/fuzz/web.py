"""The frames of one tab, a line each, from its socket to the engine and back. The first byte picks the room and role.

A match's id is long and random, so a single digit stands for one of the room's matches.
"""

import asyncio
import json
import re
from contextlib import closing, contextmanager
from types import SimpleNamespace

from aiohttp import WSMsgType

from tests.fuzz.bot import Bot
from tests.fuzz.checks import AWKWARD, SURROGATE
from tests.kit import BOARD
from wordhall.api import Action, Online, Room, User
from wordhall.api._console import Standing
from wordhall.platforms.web.limits import Limits
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.platform import WebPlatform
from wordhall.platforms.web.sockets import Sockets
from wordhall.platforms.web.visitor import Caller, Role

LONGEST = 500  # so that a stretched line is still taken

_MOST_FRAMES = 4
_ANN = User("ann", "Ann", logged_in=False)
_ROOMS = [
    (f"worddle board {BOARD}", "wordle coop"),
    ("wordtwist cold warm", "botgle"),
    ("set language es here", "wordshrink"),
    ("tournament",),
    ("scramble", "wordle practice"),
]
_MOVES = [
    {"kind": "guess", "word": "crane"},
    {"kind": "words", "words": ["cold", "cord", "card", "ward", "warm", "star"]},
    {"kind": "check", "before": "cold", "word": "cord", "after": "warm"},
    *({"kind": kind} for kind in ("join", "leave", "give_up", "shuffle", "skip", "wake", "hint")),
]
_OTHERS = [
    {"ping": True},
    {"text": "hello, Ann 👍"},
    {"text": "!profile Ann", "private": True},
    {"text": "@wordhall help"},
    {"text": "crane", "game": "wordle", "private": True},
    {"command": "wordle hard"},
]
_ROOM_BITS, _STAFF = 7, 8


def seeds():
    plays = [(room, {"match": match, "move": move}) for room in range(len(_ROOMS)) for match in "01" for move in _MOVES]
    requests = [*plays, *((_STAFF, request) for request in _OTHERS)]
    return [bytes([way]) + json.dumps({"id": "a1"} | request, ensure_ascii=False).encode() for way, request in requests]


def tokens():
    strings = {string for seed in seeds() for string in re.findall(rb'"[^"]*":?', seed)}
    in_json = ["\\ud800", "\\u0000", "\\n", "null", "false", "NaN", "Infinity", "[]", "{}", "[[[[", '"kind":[],']
    return [*AWKWARD, SURROGATE, *strings, *in_json, "forgetme confirm", "block ", "link ", "shit"]


class _Socket:
    def __init__(self, frames):
        self.frames, self.sent, self.answers = frames, [], 0
        self._answered = asyncio.Event()

    async def __aiter__(self):
        for frame in self.frames:
            self._answered.clear()
            yield SimpleNamespace(type=WSMsgType.BINARY, data=frame)
            await asyncio.wait_for(self._answered.wait(), 20)

    async def send_str(self, frame):
        self.sent.append(frame)
        if frame.startswith('{"type":"answer"'):
            self.answers += 1
            self._answered.set()

    async def close(self, **_):
        self.frames.clear()
        self.answers = 0
        self._answered.set()


class _OpenDoor:
    """In place of the entrance, which reads cookies. The request itself says who is there."""

    def room(self, name):
        return Room("web", "hall", name, f"#{name}", "Wordhall")

    async def admit(self, request, room):
        return Caller(_ANN, request.role, "device", Standing(), "127.0.0.1")


@contextmanager
def opened(folder):
    with closing(Bot(folder)) as bot:
        web = bot.engine.connect("web", lambda hall: WebPlatform(hall, WebOptions()))
        web._hub.entrance, web._hub.homes = _OpenDoor(), {}
        matches = bot.run(_start_games(web))
        bot.save()

        def feed(data):
            way = int.from_bytes(data[:1])
            room, role = (way & _ROOM_BITS) % len(_ROOMS), Role.STAFF if way & _STAFF else Role.PLAYER
            ids = matches[room]
            frames = re.sub(rb'(?<="match": ")\d(?=")', lambda digit: ids[int(digit[0]) % len(ids)], data[1:])
            socket = _Socket(frames.split(b"\n")[:_MOST_FRAMES])
            try:
                bot.run(
                    _visit(web, SimpleNamespace(match_info={"room": f"r{room}"}, role=role, transport=None), socket)
                )
            finally:
                bot.rewind()
            assert socket.answers == len(socket.frames), "a request did not get exactly one answer"
            for frame in socket.sent:
                assert json.loads(frame.encode(), parse_constant=_not_json)["type"]
                assert len(frame) < 100_000, "a frame is far larger than any request"

        yield feed


async def _start_games(web):
    await web.hall.submit(Online())
    matches = []
    for number, commands in enumerate(_ROOMS):
        room = _OpenDoor().room(f"r{number}")
        for command in commands:
            answer = await web.hall.act(Action(_ANN, room, command=command, staff_in={room.server}))
            assert answer.accepted, answer
        [panels] = await web.hall.screens(room, [_ANN])
        matches.append([str(panel.match).encode() for panel in panels if panel.match])
    return matches


async def _visit(web, request, socket):
    hub = web._hub
    hub.chat._shown.clear()
    hub.rooms._histories.clear()
    await Sockets(web.hall, WebOptions(), Limits(1))._attend(hub, await hub.enter(request), socket)


def _not_json(constant):
    raise AssertionError(f"a browser cannot read {constant}")
