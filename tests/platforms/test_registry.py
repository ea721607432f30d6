"""What holds for all platforms at once."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import wordhall.platforms
from wordhall.cli.config import Config
from wordhall.cli.connections import connections
from wordhall.games import GAMES
from wordhall.platforms.ids import Ids
from wordhall.platforms.registry import PLATFORMS

FOLDER = Path(wordhall.platforms.__file__).parent


def test_no_platform_names_a_game():
    names = {name for game in GAMES for name in (game.name, game.title)} | {"boggle", "shrink", "twist"}
    naming = re.compile("|".join(map(re.escape, names)), re.IGNORECASE)
    files = list(FOLDER.rglob("*.py"))
    assert len(files) > 50
    assert [(str(file), name) for file in files for name in naming.findall(file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("platform", PLATFORMS, ids=lambda platform: platform.table)
def test_all_that_is_registered_exists(platform):
    assert callable(platform.load_maker(None).func)
    assert issubclass(platform.load_ids(), Ids)
    assert platform.table in Config.model_fields


def test_reading_a_configuration_loads_no_platform():
    code = "import sys, wordhall.cli.serve, wordhall.dictionaries.shelf; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"aiohttp", "discord", "irctokens", "PIL", "tenacity"}.isdisjoint(loaded)
    assert [name for name in loaded if re.fullmatch(r"wordhall\.platforms\..*\.(platform|client|ids)", name)] == []


def test_the_web_hall_runs_if_no_other_chat_does():
    payouts = {"webhook": {"url": "https://bank.example", "secret": "s"}}
    irc = {"irc": {"net": {"host": "irc.example.org", "channels": ["#a"]}}}
    assert list(connections(Config(**payouts))) == ["web"]
    assert list(connections(Config(**payouts, **irc))) == ["irc.net"]
    assert list(connections(Config(**payouts), chat=False)) == ["webhook"]
    assert connections(Config(), chat=False) == {}


def test_only_scramble_has_a_key_that_starts_it():
    assert Config(web={}).web.autostart == {"scramble": ("scramble",)}
    assert Config(web={"scramble": []}).web.autostart == {"scramble": ()}
    assert Config(discord={"token": "x", "scramble": [5]}).discord.autostart == {"scramble": (5,)}
