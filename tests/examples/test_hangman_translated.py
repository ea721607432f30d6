import shutil

import polib
import pytest
from babel.messages.frontend import CommandLineInterface
from click.testing import CliRunner

from tests.examples.conftest import HANGMAN, messages_of
from tests.pseudo import messages
from wordhall.cli import main


@pytest.fixture
def copy(tmp_path):
    return tmp_path / shutil.copy(HANGMAN, tmp_path)


@pytest.mark.parametrize("code", ["es", "fr", "de", "pt"])
def test_every_phrase_is_translated_beside_the_game(code):
    translated = polib.pofile(str(HANGMAN.with_suffix(f".{code}.po"))).translated_entries()
    assert {entry.msgid for entry in translated} == set(messages_of(HANGMAN))
    assert [message.id for message in messages() if "Hangman" in message.id] == []


@pytest.mark.parametrize(
    ("code", "word", "guesses", "start", "board", "end"),
    [
        ("es", "montaña", "NÑ", "Ahorcado: Quedan 6 vidas.", "- - n - - ñ -", "La palabra era MONTAÑA."),
        ("fr", "fenetre", "Ê", "Pendu: Il reste 6 vies.", "- e - e - - e", "Le mot était FENÊTRE."),
        ("de", "mädchen", "AÄ", "Galgenmännchen: Noch 6 Leben.", "- ä - - - - -", "Das Wort war MÄDCHEN."),
        ("pt", "coracao", "ÇÃ", "Forca: Restam 6 vidas.", "c - - a c a -", "A palavra era CORAÇÃO."),
    ],
    ids=["es", "fr", "de", "pt"],
)
def test_it_plays_in_the_rooms_language_and_letters(chat, code, word, guesses, start, board, end):
    assert start in chat.type(f"!set language {code}", "!hangman")
    chat.rig("hangman", word=word)
    assert chat.type(*guesses).endswith(board)
    assert end in chat.type(end.split()[-1])


def test_menus_are_translated_too(chat):
    assert "Ahorcado: Prueba una letra" in chat.type("!set language es", "!help hangman")
    assert chat.terminal.hall.translations([chat.terminal.hall.games[-1].title])["fr"] == ["Pendu"]


def test_a_game_cannot_reword_the_bot_and_stays_english_where_it_has_no_translation(open_chat, copy):
    copy.with_suffix(".es.po").write_text('msgid "There is no game to quit."\nmsgstr "¡Ja!"\n', encoding="utf-8")
    chat = open_chat(extra_games=[copy])
    assert "partida" in chat.type("!set language es", "!wordquit").splitlines()[-1]
    assert "Hangman: 6 lives left." in chat.type("!hangman")


def test_the_manuals_commands_make_a_file_that_works(open_chat, copy, monkeypatch):
    monkeypatch.chdir(copy.parent)
    guide = (HANGMAN.parents[1] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    for line in [line for line in guide.splitlines() if line.startswith("pybabel")]:
        CommandLineInterface().run(["pybabel", "-q", *line.replace("opening", "hangman").split()[1:]])
    file = polib.pofile("hangman.es.po")
    assert {entry.msgid for entry in file} == set(messages_of(HANGMAN))
    file.find("Hangman").msgstr = "La horca"
    file.save()
    assert "La horca: 6 lives" in open_chat(extra_games=[copy]).type("!set language es", "!hangman")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'msgid "Guess"\nnonsense\n', "line 2"),
        (b'msgid "Guess"\nmsgstr "\xe9"\n', "UTF-8"),
        (b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=many;\\n"\n', "plural"),
        (b'msgid "Not in it: {letters}"\nmsgstr "No: {letras}"\n', "'Not in it: {letters}' has a blank"),
    ],
    ids=["syntax", "encoding", "plural", "blank"],
)
def test_check_names_a_broken_translation(copy, monkeypatch, content, cause):
    monkeypatch.undo()
    copy.with_suffix(".es.po").write_bytes(content)
    (config := copy.with_name("wordhall.toml")).write_text('extra_games = ["hangman.py"]')
    result = CliRunner().invoke(main, ["check", "--config", str(config)])
    [line] = result.output.splitlines()
    assert result.exit_code and "hangman.es.po" in line and cause in line
