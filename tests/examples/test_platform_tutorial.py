import re
from pathlib import Path

from tests.examples.conftest import RELEASED
from tests.platforms.test_netcat import GAME, play_hangman
from wordhall.cli.config import Config

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-platform.md"


async def test_the_platform_on_the_page_hosts_a_game(database):
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)[1], page := {})

    def make(hall, port):
        return page["Netcat"](hall, page["NetcatOptions"](port=port))

    config = Config.model_validate({"database": database, "extra_games": [RELEASED]})
    assert await play_hangman(config, make) == b"What is your name?\n" + GAME
