"""The web platform beside any engine, with aiohttp's client in place of a browser."""

import asyncio
import io
import re
from contextlib import asynccontextmanager, redirect_stdout
from functools import partial

import aiohttp

from tests.servers import LOOPBACK, free_ports
from tests.web.hall import Tab, prose
from wordhall.api import Offline
from wordhall.cli.config import Config
from wordhall.platforms.web.platform import WebPlatform

LINK = r"http://[\d.:]+/s/[0-9a-f]{8}/[0-9a-f]{32}"
SHUT, ENDED = 4403, 4410


def link_in(text):
    (link,) = re.findall(LINK, text)
    return link


class Site:
    """It keeps its address from one run to the next."""

    def __init__(self, client, **options):
        self.client = client
        address = f"{LOOPBACK}:{free_ports(1)[0]}"
        self.url = f"http://{address}"
        self.options = {"listen": address, "url": self.url} | options

    @asynccontextmanager
    async def served_by(self, engine):
        options = Config.model_validate({"web": self.options}).web
        platform = engine.connect("web", partial(WebPlatform, options=options))
        with redirect_stdout(io.StringIO()) as printed:
            running = asyncio.create_task(platform.run())
            while not printed.getvalue():
                assert not running.done()
                await asyncio.sleep(0.002)
        self.printed = printed.getvalue()
        try:
            yield self
        finally:
            running.cancel()
            await asyncio.wait([running])
            platform.hall.submit(Offline())

    async def fetch(self, url, method="GET", cookies=None):
        response = await self.client.request(method, url, cookies=cookies, allow_redirects=False)
        await response.read()
        return response

    async def open(self, said):
        """Press the button behind the link in what the bot said, and connect."""
        response = await self.fetch(link_in(said), "POST")
        assert response.status == 303
        cookies = {name: cookie.value for name, cookie in response.cookies.items()}
        return await self.connect(self.url + response.headers["Location"], cookies)

    async def connect(self, url, cookies):
        headers = {"Cookie": "; ".join(map("=".join, cookies.items()))}
        screen = Screen(self, await self.client.ws_connect(f"{url}/socket", headers=headers), cookies)
        screen.url = url
        await screen.until(lambda: screen.of("panels") or screen.socket.closed)
        return screen


class Screen(Tab):
    """It waits for frames and not for an engine, since they may come by way of another process."""

    async def until(self, condition):
        while not condition():
            assert not self.socket.closed, f"closed with {self.closed_with}"
            await self.receive()

    async def shows(self, kind, condition=bool):
        await self.until(lambda: kind in self.panels and condition(self.screen(kind)))
        return self.screen(kind)

    async def closes(self):
        await self.until(lambda: self.socket.closed)
        return self.closed_with

    async def again(self):
        return await self.hall.connect(self.url, self.cookies)

    async def ask(self, **request):
        asked, earlier = await self.send(**request), len(self.of("answer"))
        await self.until(lambda: any(answer["id"] == asked for answer in self.of("answer")[earlier:]))
        return self.of("answer")[-1]

    async def does(self, screen, kind, **fields):
        """Make a move that has to count."""
        await self.until(lambda: screen in self.panels and kind in self.panels[screen]["moves"])
        answer = await self.play(screen, kind, **fields)
        assert answer["accepted"], answer
        return prose(answer)

    async def starts(self, command):
        answer = await self.press(command)
        assert answer["accepted"], answer


def refusal(answer):
    assert not answer["accepted"], answer
    return prose(answer)


def browser():
    return aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
