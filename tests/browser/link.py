"""The network between one browser and the hall, which a test can cut, freeze or slow down."""

import asyncio
from contextlib import suppress


class Link:
    """A relay on loopback."""

    def __init__(self, port):
        self._port = port
        self._open = set()
        self._sockets = set()
        self._frozen = set()
        self.delay = 0
        """Seconds, each way."""
        self.down = False
        """While it is, new connections are turned away."""

    async def open(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def drop(self):
        for writer in self._open:
            writer.transport.abort()

    def freeze(self, *, answers_only=False, requests_only=False):
        """The open WebSockets swallow all that is sent, and never close. New ones work, and so does a reload."""
        self._frozen |= {
            writer for writer in self._sockets if not (requests_only if writer.to_browser else answers_only)
        }

    def close(self):
        self._server.close()
        self.drop()

    async def _relay(self, from_browser, to_browser):
        with suppress(OSError, asyncio.CancelledError):
            if not self.down:
                from_hall, to_hall = await asyncio.open_connection("127.0.0.1", self._port)
                to_browser.to_browser, to_hall.to_browser = True, False
                to_browser.twin, to_hall.twin = to_hall, to_browser
                await asyncio.gather(self._pass(from_browser, to_hall), self._pass(from_hall, to_browser))
        to_browser.close()

    async def _pass(self, reader, writer):
        self._open.add(writer)
        with suppress(OSError):
            while data := await reader.read(65536):
                if data.startswith(b"HTTP/1.1 101"):
                    self._sockets |= {writer, writer.twin}
                await asyncio.sleep(self.delay)
                if writer not in self._frozen:
                    writer.write(data)
        if writer not in self._frozen:
            writer.close()
