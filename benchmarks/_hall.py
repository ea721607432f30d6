"""A real web hall in a subprocess, for the benchmarks that visit it."""

import asyncio
import json
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import click


@dataclass
class Hall:
    address: str
    pid: int
    client: aiohttp.ClientSession

    async def enter(self, name: str, room: str) -> aiohttp.ClientWebSocketResponse:
        async with self.client.post(f"{self.address}/name", data=name, raise_for_status=True) as named:
            cookie = "; ".join(f"{key}={each.value}" for key, each in named.cookies.items())
        return await self.client.ws_connect(f"{self.address}/r/{room}/socket", headers={"Cookie": cookie})

    def cpu_seconds(self) -> float:
        """It needs Linux, which counts them in hundredths."""
        fields = Path(f"/proc/{self.pid}/stat").read_text(encoding="ascii").rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / 100


@asynccontextmanager
async def running_hall(tabs: int, scramble_rooms: Sequence[str] = ()) -> AsyncIterator[Hall]:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "wordhall.toml")
        table = f'listen = "127.0.0.1:0"\nconnections_per_address = {tabs}\nscramble = {json.dumps(scramble_rooms)}'
        await asyncio.to_thread(config.write_text, f"[web]\n{table}")
        command = (sys.executable, "-m", "wordhall", "run", "--config", config)
        bot = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
        if bot.stdout is None or not (greeting := await bot.stdout.readline()):
            raise click.ClickException("the hall did not start")
        try:
            connector, jar = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
            async with aiohttp.ClientSession(connector=connector, cookie_jar=jar) as client:
                yield Hall(greeting.decode().split()[-1].rstrip("/"), bot.pid, client)
        finally:
            bot.terminate()
            await bot.wait()
