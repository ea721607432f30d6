"""The game in docs/adding-a-game.md, in chat and on a screen."""

import re
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
pytestmark = pytest.mark.english_only


@pytest.fixture
def chat(open_chat, tmp_path):
    (tmp_path / "opening.py").write_text(re.search(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[1])
    return open_chat(extra_games=[tmp_path / "opening.py"])


def test_in_chat(chat):
    chat.dialogue("""
        > !opening
        [#hall] Type a word that starts with LLA.
        > hello
        > llano
        [#hall] you: That is not a word I know.
        > Llama!
        [#hall] you got it!
    """)
    assert chat.history()[0]["placings"] == [{"name": "you", "place": 1, "points": 5}]


def test_on_a_screen(chat):
    chat.type("!opening")
    assert chat.panel("ann", "opening").screen.letters == "lla"
    assert chat.refusal("ann", "opening", "finish", word="cat") == "That is not a word I know."
    assert chat.move("ann", "opening", "finish", word="LLAMA").accepted
    assert chat.panel("ann", "opening").moves == ()
