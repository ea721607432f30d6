"""The game in docs/adding-a-game.md, in chat and on a screen."""

import re
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
pytestmark = pytest.mark.english_only


@pytest.fixture
def chat(open_chat, tmp_path):
    game, _result, as_a_round = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    game = game.replace("OPENING = ", f"{as_a_round}\nOPENING = ").replace("(Opening,)", "(Opening,), round=as_a_round")
    (tmp_path / "opening.py").write_text(f"from collections.abc import Sequence\n{game}")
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
    assert chat.panel("ann", "").screen.letters == "lla"
    assert chat.refusal("ann", "", "finish", word="cat") == "That is not a word I know."
    assert chat.move("ann", "", "finish", word="LLAMA").accepted
    assert chat.panel("ann", "").moves == ()


def test_as_a_round(chat):
    chat.type(*(f"!set {game} off" for game in ("scramble", "wordshrink", "wordtwist", "worddle", "wordle")))
    assert "starts with LLA" in chat.type("!tournament 1", "/as bob", "!tournament", "/wait 70")
    assert "Tournament: bob won!" in chat.type("llama")
