"""The hall behind a real nginx, with TLS and the very configuration that docs/web.md gives."""

import asyncio
import re
import shutil
import ssl
from contextlib import suppress
from pathlib import Path

import aiohttp
import pytest
import trustme

from tests.servers import LOOPBACK, free_ports, ordinary_user, server_folder, write_for_server
from tests.web.hall import PATIENCE

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
DOCS = Path(__file__).parents[2] / "docs" / "web.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


def configuration(folder, port, hall_port, authority):
    pem = write_for_server(
        folder / "games.pem", authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.bytes().decode()
    )
    server = re.search(r"```nginx\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    server = server.replace("listen 443", f"listen {LOOPBACK}:{port}").replace(":8080", f":{hall_port}")
    server = re.sub(r"/etc/ssl/games\.\w+", str(pem), server)
    paths = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
    return f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {paths} {server} }}"


async def listening(port):
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(ConnectionError):
                return (await asyncio.open_connection(LOOPBACK, port))[1].close()
            await asyncio.sleep(0.02)


@pytest.fixture
async def hall(open_hall):
    """`hall.coming_from(ADDRESS)` makes the next requests come from another address of this machine."""
    (port,), folder, authority = free_ports(1), server_folder("nginx"), trustme.CA()
    hall = await open_hall(url=f"https://{LOOPBACK}:{port}", behind_proxy=True, connections_per_address=3)
    path = write_for_server(folder / "nginx.conf", configuration(folder, port, hall.platform.port, authority))
    authority.configure_trust(trust := ssl.create_default_context())
    hall.address, clients = hall.config.web.url, []

    def coming_from(address):
        connector = aiohttp.TCPConnector(ssl=trust, local_addr=(address, 0))
        headers, jar = {"Origin": hall.address}, aiohttp.DummyCookieJar()
        hall.client = aiohttp.ClientSession(connector=connector, headers=headers, cookie_jar=jar)
        clients.append(hall.client)

    hall.coming_from = coming_from
    coming_from(LOOPBACK)
    nginx = await asyncio.create_subprocess_exec(NGINX, "-p", folder, "-c", path, "-e", "stderr", **ordinary_user())
    try:
        await listening(port)
        yield hall
    finally:
        for client in clients:
            await client.close()
        nginx.terminate()
        await nginx.wait()
    shutil.rmtree(folder)


async def test_a_player_two_devices_a_private_room_and_a_ban(hall):
    response = await hall.claim("Dana", cookies := {})
    assert all(cookie["secure"] and cookie["httponly"] for cookie in response.cookies.values())
    desktop = await hall.connect(cookies)
    hall.coming_from("127.0.0.2")
    phone = await desktop.another_device()
    await phone.win_wordle()
    assert desktop.screen("wordle.today")["played"] == 1
    hall.coming_from("127.0.0.3")
    host = await hall.join_as_staff("host", "den")
    await host.order("make private", room="den")
    response = await hall.request(host.latest["invitation"], cookies=cookies)
    assert response.headers["Location"] == "/r/den"
    assert (await hall.connect(cookies, "den")).people == ["host", "Dana"]
    await host.order("ban", desktop)
    assert (desktop.closed_with, phone.closed_with) == (4403, 4403)


async def test_limits_are_by_the_true_address_whatever_the_browser_claims(hall):
    claims = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(11)]
    assert [(await hall.sign_in("wrong", headers=claim)).status for claim in claims] == [409] * 10 + [429]
    hall.coming_from("127.0.0.2")
    assert (await hall.sign_in("wrong")).status == 409
    assert (await hall.claim("Dana", headers={"Origin": "https://other.example"})).status == 403
