import asyncio
import re
from collections import Counter

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from structlog.testing import capture_logs

from wordhall.api import ManualClock
from wordhall.dictionaries.options import DictionaryOptions
from wordhall.dictionaries.shelf import Shelf


class Service:
    """A stand-in for an online dictionary. Anything but a GET of one word under its path is refused."""

    def __init__(self, path, wrap):
        self.path = path
        self.wrap = wrap
        self.requests = []
        self.asked = asyncio.Event()
        self.server = RawTestServer(self._handle, host="127.0.0.1")
        self.gives(status=404, text='{"title": "No Definitions Found"}')

    @property
    def url(self):
        return str(self.server.make_url(self.path))

    def gives(self, **response):
        async def handler(request):
            return web.Response(**response)

        self.handler = handler

    def gives_json(self, data):
        async def handler(request):
            return web.json_response(data)

        self.handler = handler

    def defines(self, *texts):
        self.gives_json(self.wrap([{"definition": text} for text in texts]))

    def waits(self):
        """Hold every reply back until the returned event is set."""
        release, answer = asyncio.Event(), self.handler

        async def handler(request):
            await release.wait()
            return await answer(request)

        self.handler = handler
        return release

    async def _handle(self, request):
        self.requests.append(request)
        self.asked.set()
        if request.method != "GET" or request.path.rpartition("/")[0] != self.path:
            return web.Response(status=400)
        return await self.handler(request)


class Wiktionary(Service):
    """With the allowances of Wikimedia's gateway."""

    def __init__(self, clock):
        super().__init__(
            "/api/rest_v1/page/definition",
            lambda senses: {"en": [{"partOfSpeech": "Noun", "language": "English", "definitions": senses}]},
        )
        self.clock, self.used = clock, Counter()

    async def _handle(self, request):
        contact = re.search(r"\(.*(\S+@\S+|https?://\S+|User:\S+).*\)", request.headers["User-Agent"])
        minute, second = divmod(int(self.clock.now()), 60)
        self.used[minute, bool(contact)] += 1
        if self.used[minute, bool(contact)] > (200 if contact else 10):
            return web.Response(status=429, headers={"Retry-After": str(60 - second)})
        return await super()._handle(request)


class ExpiringMemory:
    def __init__(self, clock):
        self.clock = clock
        self.stored = {}

    async def recall(self, key):
        value, expiry = self.stored.get(key, (None, 0))
        return value if self.clock.now() < expiry else None

    async def remember(self, key, value, *, keep=None):
        self.stored[key] = (value, self.clock.now() + keep)


@pytest.fixture
async def wiktionary(clock):
    service = Wiktionary(clock)
    async with service.server:
        yield service


@pytest.fixture
async def dictionaryapi():
    service = Service(
        "/api/v2/entries/en",
        lambda senses: [{"word": "lantern", "meanings": [{"partOfSpeech": "noun", "definitions": senses}]}],
    )
    async with service.server:
        yield service


@pytest.fixture
def clock():
    return ManualClock(1_800_000_000)


@pytest.fixture
def memory(clock):
    return ExpiringMemory(clock)


@pytest.fixture
def log():
    with capture_logs() as lines:
        yield lines


@pytest.fixture
async def shelve(wiktionary, dictionaryapi, memory, clock):
    """Makes shelves whose online sources are both on loopback."""
    shelves = []

    def make(*names, **options):
        urls = {"wiktionary_url": wiktionary.url, "dictionaryapi_url": dictionaryapi.url}
        shelves.append(Shelf(names, DictionaryOptions(**urls, **options), memory, clock))
        return shelves[-1]

    yield make
    for shelf in shelves:
        await shelf.close()


@pytest.fixture
def texts(shelve):
    async def look_up(source, word="lantern"):
        return [sense.text for sense in await shelve(source).define(word)]

    return look_up
