"""The real web platform and engine on a loopback port, with aiohttp's client in place of a browser."""

import asyncio
import io
import json
import re
import sqlite3
from contextlib import AsyncExitStack, closing, redirect_stdout, suppress
from functools import partial
from itertools import count

import aiohttp

from tests.kit import NOON
from wordhall.api import ManualClock, Offline
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.platforms.web.platform import WebPlatform

PATIENCE = 10
_ids = map("r-{}".format, count())


class Hall:
    def __init__(self, database, client, **web):
        self.database, self.client, self.web = database, client, web
        self.tables = {}
        """More of the configuration, for the next start."""
        self.clock = ManualClock(NOON)
        self.tabs = []

    async def start(self):
        web = {"listen": "127.0.0.1:0", **self.web}
        self.config = config = Config.model_validate({"database": self.database, "web": web, **self.tables})
        self._stack = AsyncExitStack()
        self.engine = await self._stack.enter_async_context(open_engine(config, self.clock, seed=1))
        self.platform = self.engine.connect("web", partial(WebPlatform, options=config.web))
        await self.engine.start()
        with redirect_stdout(io.StringIO()) as printed:
            self._running = asyncio.create_task(self.platform.run())
            while not printed.getvalue() and not self._running.done():
                await asyncio.sleep(0.002)
        if self._running.done():
            self._running.result()
        self.printed = printed.getvalue()
        self.staff_link = re.search(r"/staff/\S+", self.printed)[0]
        self.address = f"http://127.0.0.1:{self.platform.port}"

    async def stop(self):
        self._running.cancel()
        await asyncio.wait([self._running])
        self.platform.hall.submit(Offline())
        await self._stack.aclose()
        while self.tabs:
            await self.tabs.pop().socket.close()

    async def restart(self, after=0):
        await self.stop()
        self.clock.time += after
        await self.start()

    async def request(self, path, method="GET", cookies=None, **details):
        """Cookies that the answer sets are added to `cookies`."""
        asking = self.client.request(method, self.address + path, cookies=cookies, allow_redirects=False, **details)
        response = await asking
        response.body = await response.read()
        if cookies is not None:
            cookies |= {name: cookie.value for name, cookie in response.cookies.items()}
        return response

    async def claim(self, name, cookies=None, **details):
        return await self.request("/name", "POST", cookies, data=name.encode(), **details)

    async def connect(self, cookies, room="hall", headers=None):
        headers = {"Cookie": "; ".join(map("=".join, cookies.items())), **(headers or {})}
        socket = await self.client.ws_connect(f"{self.address}/r/{room}/socket", headers=headers, autoping=False)
        self.tabs.append(tab := Tab(self, socket, cookies))
        while not tab.of("ready") and not socket.closed:
            await tab.receive()
        await self.settle()
        return tab

    async def join(self, name, room="hall"):
        cookies = {}
        assert (await self.claim(name, cookies)).status == 204
        return await self.connect(cookies, room)

    async def join_as_staff(self, name, room="hall"):
        cookies = {}
        await self.claim(name, cookies)
        await self.request(self.staff_link, cookies=cookies)
        return await self.connect(cookies, room)

    async def sign_in(self, code, cookies=None, **details):
        return await self.request("/sign-in", "POST", cookies, data=code.encode(), **details)

    async def stored(self):
        """Every row of the database, as text."""
        await self.settle()
        with closing(sqlite3.connect(self.database)) as connection:
            return "\n".join(connection.iterdump()).lower()

    async def settle(self):
        """Return once all that the tabs have sent is answered, and they have read the answers."""
        await asyncio.gather(*(tab.catch_up() for tab in self.tabs))
        await self.engine.settle()
        hub = self.platform._hub
        while working := [*hub._tasks.running, *hub._screens._drawing.values()]:
            await asyncio.wait_for(asyncio.gather(*working), PATIENCE)
            await self.engine.settle()
        await asyncio.gather(*(tab.catch_up() for tab in self.tabs))

    async def wait(self, seconds):
        await self.engine.fast_forward(seconds)
        await self.settle()

    async def state(self, kind):
        """The stored state of the only match of a kind, or None."""
        rows = await self.engine.enqueue("web", lambda batch: batch.tables.matches_on("web"))
        return next((json.loads(row.state) for row in rows if row.kind == kind), None)


class Tab:
    def __init__(self, hall, socket, cookies):
        self.hall, self.socket, self.cookies = hall, socket, cookies
        self.frames = []
        self.closed_with = None

    async def receive(self):
        received = await self.socket.receive(PATIENCE)
        if received.type is aiohttp.WSMsgType.TEXT:
            self.frames.append(received.json())
        elif received.type is aiohttp.WSMsgType.CLOSE:
            self.closed_with = received.data
        return received.type

    async def catch_up(self):
        """A pong comes after everything that was sent before it."""
        if not self.socket.closed:
            with suppress(ConnectionError):  # what it was sent before the end can still be read
                await self.socket.ping()
        while not self.socket.closed and await self.receive() is not aiohttp.WSMsgType.PONG:
            pass

    async def send(self, **request):
        """Returns its id."""
        request = {"id": next(_ids)} | request
        await self.socket.send_json(request)
        return request["id"]

    async def ask(self, **request):
        """Returns its answer."""
        asked = await self.send(**request)
        await self.hall.settle()
        return next(answer for answer in reversed(self.of("answer")) if answer["id"] == asked)

    async def say(self, text, **manner):
        return await self.ask(text=text, **manner)

    async def press(self, command):
        return await self.ask(command=command)

    async def play(self, screen, kind, **fields):
        return await self.ask(match=self.panels[screen]["match"], move={"kind": kind, **fields})

    async def get(self, path, room="hall"):
        return await self.hall.request(f"/r/{room}/{path}", cookies=self.cookies)

    async def post(self, path, room="hall", **body):
        response = await self.hall.request(f"/r/{room}/{path}", "POST", self.cookies, **body)
        await self.hall.settle()
        return response

    async def order(self, do, target=None, room="hall", **details):
        """Use one of the staff's tools."""
        who = {"who": target.you["who"]} if target else {}
        return await self.post("staff", room, json={"do": do, **who, **details})

    async def read(self, path, room="hall"):
        return await (await self.get(path, room)).json()

    async def code(self, kind="code"):
        return (await (await self.post(f"me/{kind}")).json())["code"]

    async def another_device(self, **details):
        cookies = {}
        assert (await self.hall.sign_in(await self.code(), cookies, **details)).status == 204
        return await self.hall.connect(cookies)

    async def leave(self):
        await self.socket.close()
        await self.hall.settle()

    async def win_wordle(self):
        await self.press("wordle")
        await self.play("wordle", "guess", word=(await self.hall.state("wordle"))["board"]["answer"])

    def of(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind]

    @property
    def everything(self):
        return json.dumps(self.frames, ensure_ascii=False).lower()

    @property
    def you(self):
        return self.latest["you"]

    @property
    def latest(self):
        """What it was last told of its player: their role, their mute and their invitation."""
        return [*self.of("hello"), *self.of("you")][-1]

    @property
    def chat(self):
        return [frame["text"] for frame in self.of("chat")]

    @property
    def people(self):
        names = {}
        for frame in self.frames:
            match frame:
                case {"type": "people", "people": people}:
                    names = {who: name for who, name, _ in people}
                case {"type": "moved", "came": came, "left": left}:
                    names = {who: name for who, name in names.items() if who not in left}
                    names |= {who: name for who, name, _ in came}
        return list(names.values())

    @property
    def panels(self):
        """As a page would hold them, by the kind of their screen, or else by game. One in play hides a finished one."""
        held = {}
        for change in self.of("panels"):
            held = {key: panel for key, panel in held.items() if not change["whole"] and key not in change["gone"]}
            held |= {panel["key"]: panel for panel in change["panels"]}
        in_play_last = sorted(held.values(), key=lambda panel: not panel.get("screen", {}).get("over"))
        return {panel["kind"] or panel["game"]: panel for panel in in_play_last}

    def screen(self, kind):
        return self.panels[kind]["screen"]

    def guesses(self, kind="wordle"):
        return [row["word"].lower() for row in self.screen(kind)["board"]["rows"]]


def blocks(view, kind):
    return [block for block in view if block["block"] == kind]


def prose(frame):
    return " ".join("".join(span["text"] for span in block["spans"]) for block in blocks(frame["view"], "text"))
