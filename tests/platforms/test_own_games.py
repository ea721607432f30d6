"""An operator's own game may declare `autostart`, and still no platform starts it."""

import pytest

from tests.feed.conftest import bot
from wordhall.cli.config import Config, load_config
from wordhall.textfile import FileError

EAGER = """
from wordhall.api import Game, command

def eager(name, on_feeds):
    start = command(name, "Start")(lambda turn: turn.say("Started by hand"))
    return Game(name, name, "A game.", (start,), (), autostart=lambda turn: turn.say("By itself"), on_feeds=on_feeds)

IN_ROOMS, ON_FEEDS = eager("early", False), eager("eager", True)
"""


@pytest.fixture(autouse=True)
def own_games(tmp_path, monkeypatch):
    (file := tmp_path / "eager.py").write_text(EAGER)
    validate = Config.model_validate
    monkeypatch.setattr(Config, "model_validate", lambda tables: validate({"extra_games": [file]} | tables))


async def test_on_a_feed_it_waits_to_be_named(bot):
    assert await bot.world.published() == []
    await bot.world.say("alice", "eager")
    assert [post.text for post in await bot.poll()] == ["Started by hand"]
    assert "BOGGLE" in (await bot.deal()).text


def test_in_the_web_hall_it_gets_no_room_and_no_key(tmp_path):
    file = tmp_path / "wordhall.toml"
    file.write_text('extra_games = ["eager.py"]\n[web]')
    assert list(load_config(file).web.autostart) == ["scramble"]
    file.write_text('extra_games = ["eager.py"]\nweb.early = ["hall"]')
    with pytest.raises(FileError, match=r"web\.early: unknown key"):
        load_config(file)
