import ast
from functools import cache
from pathlib import Path

import pytest

from scripts.catalogue import phrases_in
from tests import pseudo
from wordhall.cli.config import Config

HANGMAN = Path(__file__).parents[2] / "examples" / "hangman.py"
RELEASED = Path(__file__).with_name("released") / "hangman.py"


@pytest.fixture(autouse=True)
def with_hangman(word_list, monkeypatch):
    """Whatever bot a test starts has the line that registers Hangman, and a list that can only set LLAMA."""
    tables = {"extra_games": [HANGMAN], "words": word_list("llama")}
    validate = Config.model_validate
    monkeypatch.setattr(Config, "model_validate", lambda own: validate(tables | own))
    return tables


@pytest.fixture(autouse=True)
def _hangmans_phrases(monkeypatch):
    """The pseudo-language takes them for translated, as they are, though not in the bot's catalogue."""
    known = pseudo._known() | set(messages_of(HANGMAN))
    monkeypatch.setattr(pseudo, "_known", lambda: known)


@cache
def messages_of(path):
    return [call.args[0].value for call in phrases_in(ast.parse(path.read_bytes()))]
