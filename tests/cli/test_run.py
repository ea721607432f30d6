"""`wordhall run` as its operator and the programs around it see it."""

import asyncio
import hmac
import json
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

SECRET = "hush-hush"


@asynccontextmanager
async def running(folder):
    command = (sys.executable, "-m", "wordhall", "run")
    bot = await asyncio.create_subprocess_exec(*command, cwd=folder, stdout=-1, stderr=-1)
    try:
        yield bot
    finally:
        with suppress(ProcessLookupError):
            bot.kill()
        await bot.wait()


async def test_payouts_metrics_logs_a_second_process_and_sigterm(tmp_path):
    received, statuses = asyncio.Queue(), [204, 503]

    async def receive(request):
        received.put_nowait((request.headers, await request.text()))
        return web.Response(status=statuses.pop())

    receiver = web.Application()
    receiver.router.add_post("/paid", receive)
    async with asyncio.timeout(90), TestServer(receiver) as server:
        (tmp_path / "words.txt").write_text("crane")
        (tmp_path / "wordhall.toml").write_text(f"""
            words.list = "words.txt"
            log.format = "json"
            web.listen = "127.0.0.1:0"
            metrics.listen = "127.0.0.1:0"
            webhook = {{url = "{server.make_url("/paid")}", secret = "{SECRET}"}}
        """)
        async with (
            running(tmp_path) as bot,
            aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser,
        ):
            metrics_port = json.loads(await bot.stderr.readline())["port"]
            hall, staff = [(await bot.stdout.readline()).decode().split()[-1] for _ in range(2)]
            await browser.get(staff)
            await browser.post(f"{hall}name", data="Ann")
            socket = await browser.ws_connect(f"{hall}r/hall/socket")
            for line in ("!economy on", "!wordle"):
                await socket.send_json({"text": line})
            match = None
            while match is None:
                panels = (await socket.receive_json()).get("panels", ())
                match = next((panel["match"] for panel in panels if panel["kind"] == "wordle"), None)
            await socket.send_json({"match": match, "move": {"kind": "guess", "word": "crane"}})

            (first, body), (again, same_body) = await received.get(), await received.get()
            assert (first["Idempotency-Key"], body) == (again["Idempotency-Key"], same_body)
            payout = json.loads(body)
            assert (payout["id"], payout["amount"], payout["user"]["name"]) == (first["Idempotency-Key"], 2600, "Ann")
            time, signature = re.fullmatch(r"t=(\d+),v1=(\w+)", again["Wordhall-Signature"]).groups()
            assert signature == hmac.new(SECRET.encode(), f"{time}.{body}".encode(), "sha256").hexdigest()

            metrics = await (await browser.get(f"http://127.0.0.1:{metrics_port}/metrics")).text()
            assert 'wordhall_moves_total{connection="web"} 3.0' in metrics
            assert "wordhall_database_up 1.0" in metrics

            async with running(tmp_path) as second:
                assert await second.wait() == 1
                assert b"another process is already running web" in await second.stderr.read()

            bot.send_signal(signal.SIGTERM)
            assert await bot.wait() == 0
            log = (await bot.stderr.read()).decode()
    assert [json.loads(line)["event"] for line in log.splitlines()][-1] == "Stopping"
    assert "words.txt: lines, UTF-8; 1 word read, 0 skipped." in log
    assert not any(secret in log.lower() for secret in (SECRET, "crane", staff.rpartition("/")[2].lower()))
