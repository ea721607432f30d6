"""`wordhall run` against npm's telegram-test-api, which somebody else wrote from the same reference."""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path

import aiohttp
import pytest

from tests.servers import LOOPBACK, free_ports

pytestmark = pytest.mark.real_servers
TOKEN = "666:emulated"
# The client library insists on answers as the reference gives them, which the emulator's are not in four fields.
SERVER = """
const Server = require("telegram-test-api");
const server = new Server({ host: process.argv[1], port: Number(process.argv[2]) });
server.webServer.response.json = function (body) {
  if (body.result?.username) body.result.is_bot = true;
  delete body.result?.link_preview_options;
  if (body.result?.date) body.result.date = Math.floor(body.result.date / 1000);
  for (const update of Array.isArray(body.result) ? body.result : [])
    if (update.callback_query) update.callback_query.chat_instance = "1";
  return this.type("json").send(JSON.stringify(body));
};
server.start().then(() => console.log("ready"));
"""


@pytest.fixture
def emulator(tmp_path):
    if not (folder := os.environ.get("WORDHALL_TELEGRAM_EMULATOR")):
        pytest.skip("set WORDHALL_TELEGRAM_EMULATOR; see docs/telegram.md")
    (port,) = free_ports(1)
    url = f"http://{LOOPBACK}:{port}"
    (tmp_path / "wordhall.toml").write_text(f'[telegram]\ntoken = "{TOKEN}"\napi_url = "{url}"')
    with subprocess.Popen(["node", "-e", SERVER, LOOPBACK, str(port)], cwd=folder, stdout=subprocess.PIPE) as node:
        try:
            assert node.stdout.readline() == b"ready\n"
            with subprocess.Popen([Path(sys.executable).with_name("wordhall"), "run"], cwd=tmp_path) as bot:
                yield url
                bot.terminate()
        finally:
            node.kill()


async def test_a_wordle_by_command_guess_and_button(emulator):
    user = {"id": 7, "is_bot": False, "first_name": "alice"}
    message = {"from": user, "chat": {"id": 7, "type": "private"}, "date": int(time.time())}

    async def call(method, **body):
        async with client.post(f"{emulator}/{method}", json={"botToken": TOKEN, "token": TOKEN, **body}) as answer:
            return (await answer.json(content_type=None))["result"]

    async def shown(words):
        async with asyncio.timeout(30):
            while True:
                for update in await call("getUpdatesHistory"):
                    if "chat_id" in update.get("message", ()) and words in update["message"]["text"]:
                        return update
                await asyncio.sleep(0.1)

    async with aiohttp.ClientSession() as client:
        await call("sendMessage", text="/wordle_practice", **message)
        board = await shown("Wordle")
        await call("sendMessage", text="aahed", **message)
        assert (await shown("AAHED"))["messageId"] == board["messageId"]
        await call("sendCallback", data="public::wordle stop", message=message | {"message_id": 1}, **{"from": user})
        assert await shown("word was")
