"""What outside programs and bookmarks rely on. These may be added to, and never changed."""

import asyncio
import re
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.kit import NOON
from wordhall.platforms.webhook.platform import WebhookPlatform

PAGES = ["/", "/r/ROOM", "/r/ROOM/leaderboards"]
ROUTES = [*PAGES, "/staff/KEY", "/healthz"]


def test_the_manual_lists_exactly_the_public_routes():
    manual = (Path(__file__).parents[2] / "docs" / "web.md").read_text()
    section = manual.partition("\n## Routes\n")[2].partition("\n## ")[0]
    assert re.findall(r"(?m)^\| `GET (\S+)`", section) == ROUTES


async def test_the_pages(hall):
    for room in ("hall", "7", "friday-night", "x" * 30):
        for page in PAGES:
            response = await hall.request(page.replace("ROOM", room))
            assert (response.status, response.content_type) == (200, "text/html")


async def test_the_staff_link(open_hall):
    hall = await open_hall(staff_secret="sixteen-letters-")
    alice = await hall.join("alice")
    assert (await hall.request("/staff/wrong", cookies=alice.cookies)).status == 403
    response = await hall.request("/staff/sixteen-letters-", cookies=alice.cookies)
    assert (response.status, response.headers["Location"]) == (303, "/")
    assert (await hall.connect(alice.cookies)).you["role"] == "staff"


async def test_health_answers_to_any_name_and_follows_the_database(hall, monkeypatch):
    assert (await hall.request("/healthz", headers={"Host": "balancer"})).status == 200
    monkeypatch.setattr(type(hall.platform.hall), "healthy", False)
    assert (await hall.request("/healthz")).status == 503


async def test_the_payout_webhook(hall):
    received = asyncio.Queue()

    async def receive(request):
        received.put_nowait((request.headers, await request.json()))
        return web.Response(status=204)

    receiver = web.Application()
    receiver.router.add_post("/paid", receive)
    async with asyncio.timeout(30), TestServer(receiver) as server:
        hall.tables["webhook"] = {"url": str(server.make_url("/paid")), "secret": "s"}
        await hall.restart()
        webhook = hall.engine.connect("webhook", partial(WebhookPlatform, options=hall.config.webhook))
        sending = asyncio.create_task(webhook.run())
        cookies = (await hall.join("alice")).cookies
        await hall.request(hall.staff_link, cookies=cookies)
        alice = await hall.connect(cookies)
        await alice.press("economy on")
        await alice.win_wordle()
        headers, payout = await received.get()
        sending.cancel()
        await asyncio.wait([sending])
    assert re.fullmatch(rf"t={NOON:.0f},v1=[0-9a-f]{{64}}", headers["Wordhall-Signature"])
    assert payout == {
        "id": headers["Idempotency-Key"],
        "connection": "web",
        "server": "hall",
        "user": {"connection": "web", "id": str(payout["user"]["id"]), "name": "alice"},
        "amount": 2600,
        "currency": "coins",
        "reason": str(payout["reason"]),
        "at": NOON,
    }
