"""Release 1.0.0 is installed from this clone's history, and played on IRC and in a browser. This one takes over."""

import asyncio
import re
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from playwright.async_api import expect
from sqlalchemy import create_engine, text

from tests.browser.conftest import browser
from tests.irc.bots import BOARD, JUMBLE, UNTHROTTLED, unscrambled, words_on
from tests.irc.conftest import connect, players, run_bot, server
from tests.servers import LOOPBACK, free_ports
from wordhall.store.location import parse_location

pytestmark = pytest.mark.real_servers

RELEASE = "f87f161a22ac31e724aad52951d2509d255d5c4d"


@pytest.fixture(scope="session")
def released_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["git", "archive", "-o", folder / "source.tar", RELEASE], cwd=Path(__file__).parents[2], check=True)
    with tarfile.open(folder / "source.tar") as archive:
        archive.extractall(folder, filter="data")
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    python = folder / "venv/bin/python"
    subprocess.run(
        [python, "-m", "pip", "install", "-q", "-c", "constraints.txt", ".[postgres]"], cwd=folder, check=True
    )
    return python


def stored(database, query):
    engine = create_engine(parse_location(database))
    with closing(engine.connect()) as connection:
        values = connection.scalars(text(query)).all()
    engine.dispose()
    return values


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_open_games_and_a_cookie_outlast_the_upgrade(
    database, released_python, server, players, run_bot, browser, tmp_path, monkeypatch, request
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    database = request.getfixturevalue("postgres_url") if database == "postgres" else str(tmp_path / "wordhall.db")
    address = f"{LOOPBACK}:{free_ports(1)[0]}"
    config = {
        "database": database,
        "web": {"listen": address, "staff_secret": "a-secret-for-the-staff"},
        "irc": {"net": {"host": LOOPBACK, "port": server.port, "tls": False, "channels": ["#games"], **UNTHROTTLED}},
        "games": {"scramble": {"pause": 1}, "botgle": {"duration": 900}},
    }
    alice, bob = await players("alice", "bob")
    old = await run_bot(python=released_python, **config)
    await alice.expect(r"^:wordhall!\S+ JOIN ")
    await asyncio.sleep(1)  # for it to learn who the operator is

    for line in ("!economy on", "!wordshrink easy", "!botgle"):
        await alice.ask(line)
    taken, left, *_ = (word for word in words_on((await bob.hears("#games", BOARD))[1]) if len(word) == 3)
    bob.say("#games", f"wordhall: {taken}")
    bob.say("#games", "!wordle")
    await bob.hears("#games", "Wordle .* for bob")
    [answer] = re.findall(r'"word":"(\w+)"', *stored(database, "SELECT state FROM notes WHERE kind = 'wordle.word'"))
    miss = "crane" if answer != "crane" else "slate"
    bob.say("wordhall", answer)
    prize = (await bob.hears("bob", r"Prize: ([\d,]+)"))[1]
    alice.say("wordhall", "wordle")
    alice.say("wordhall", miss)
    await alice.hears("alice", miss.upper())
    alice.say("#games", "!scramble")
    alice.say("#games", unscrambled((await alice.hears("#games", JUMBLE))[1]))
    await alice.hears("#games", JUMBLE)

    page = await browser.new_page()
    await page.goto(f"http://{address}/staff/a-secret-for-the-staff")
    await page.locator("#name").fill("Carol")
    await page.keyboard.press("Enter")
    await expect(page.locator("#people")).to_contain_text("Carol")
    await page.get_by_role("tab", name="Private").click()
    for line in ("!wordle", miss):
        await page.locator("#line").fill(line)
        await page.keyboard.press("Enter")
    await expect(page.locator("#panel")).to_contain_text(miss, ignore_case=True)

    assert (await old.stop(), stored(database, "SELECT version_num FROM alembic_version")) == (0, ["0001"])
    await run_bot(**config)
    await alice.expect(r"^:wordhall!\S+ JOIN ")
    assert len(list(tmp_path.glob("*.before-upgrade-*.db"))) == 1

    bob.say("#games", unscrambled((await alice.hears("#games", JUMBLE))[1]))
    alice.say("wordhall", answer)
    await alice.hears("alice", "Solved in 2")
    for line, reply in [("!balance", prize), ("!wordle", "played today"), ("!rank alice", "1 point")]:
        bob.say("#games", line)
        await bob.hears("#games", reply)
    [ladder] = stored(database, "SELECT state FROM matches WHERE kind = 'wordshrink'")
    bob.say("#games", " ".join(re.findall(r"\w+", re.search(r'"solution":\[(.*?)\]', ladder)[1])))
    await bob.hears("#games", "WordShrink: bob got it")
    for line in (f"wordhall: {taken}", f"wordhall: {left}", "!wordquit botgle"):
        alice.say("#games", line)
    await bob.hears("#games", "bob: 1 point · alice: 1 point")

    await page.reload()
    await expect(page.locator("#people")).to_contain_text("Carol")
    # The hall opens on her game, under the rules that it shows to a newcomer.
    await expect(page.locator("dialog[open]")).to_contain_text("Wordle")
    await page.keyboard.press("Escape")
    await expect(page.locator(".board [role=img]")).to_have_count(1)
    await page.keyboard.type(answer + "\n")
    await expect(page.locator(".result")).to_contain_text("Streak: 1 day")
    await expect(page.locator(".board [role=img]")).to_have_count(2)
