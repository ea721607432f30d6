"""The example game of release 1.0.0 is kept byte for byte, and must play as it did."""

from hashlib import sha256

import pytest

from tests.examples.conftest import RELEASED
from wordhall.api import plain


@pytest.fixture
def chat(open_chat):
    return open_chat(extra_games=[RELEASED])


def test_the_file_is_untouched():
    assert (
        sha256(RELEASED.read_bytes()).hexdigest() == "42d3dff836934d62f4257e38e353950ba463f617dd921912a8987a860acf65f4"
    )


def test_it_plays_and_gets_a_result_and_a_panel(chat):
    chat.dialogue("""
        > !hangman
        [#hall] - - - - -
        [#hall] Hangman: 6 lives left.
        > z
        [#hall] - - - - -
        [#hall] Hangman: 5 lives left. Not in it: z
        > Z
        [#hall] you: Z has been tried.
    """)
    chat.restart()
    [panel] = [panel for panel in chat.screens("ann") if panel.game == "hangman"]
    assert (panel.screen, plain(panel.view)) == (None, "- - - - -\nHangman: 5 lives left. Not in it: z")
    assert chat.type("/as ann", "llama") == "[#hall] ann got it! The word was LLAMA."
    assert "played 1, won 1" in chat.type("!stats hangman")
    assert chat.history()[0]["placings"] == [
        {"name": "ann", "place": 1, "points": 1},
        {"name": "you", "place": 2, "points": 0},
    ]


def test_its_command_wins_over_a_later_one_of_ours(open_chat, tmp_path):
    source = RELEASED.read_text().replace("commands=(start,)", "commands=(start, theirs)")
    theirs = '@command("set language", "Theirs")\ndef theirs(turn):\n    turn.reply("Theirs!")\n\n\nHANGMAN ='
    (tmp_path / "mine.py").write_text(source.replace("HANGMAN =", theirs))
    assert open_chat(extra_games=[tmp_path / "mine.py"]).type("!set language") == "[#hall] Theirs!"
