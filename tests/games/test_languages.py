"""All six games in a small language that has a letter outside a-z, beside English in the same process."""

import shutil
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from tests.pseudo import messages, pseudo
from wordhall.words import SHRINK, TWIST, FileError, Language

TINY = Path(__file__).parents[1] / "languages" / "tiny"
GRID = "señoaaarmontcasa"


@pytest.fixture
def chat(open_chat):
    chat = open_chat(extra_languages=[TINY])
    assert chat.type("!set language xx here") == "[#hall] New games in #hall are now in Tiny."
    return chat


@pytest.fixture
def translated(open_chat, tmp_path):
    """The same language, with a catalogue."""
    shutil.copytree(TINY, folder := tmp_path / "tiny")
    catalogue = Catalog("es", fuzzy=False)
    for message in messages():
        forms = message.id[:1] + message.id[1:] * (catalogue.num_plurals - 1)
        catalogue.add(message.id, tuple(map(pseudo, forms)) if message.pluralizable else pseudo(message.id))
    with (folder / "messages.po").open("wb") as file:
        write_po(file, catalogue)
    return open_chat(extra_languages=[folder])


@pytest.mark.parametrize("typed", ["naïve", "NAÏVE", "nai\u0308ve!", "ｎａïｖｅ"])
def test_an_accent_is_forgiven_in_english(open_chat, typed):
    chat = open_chat()
    chat.wordle("naive", "!wordle practice")
    assert "Solved in 1" in chat.type(typed)


def test_wordle(chat):
    assert chat.wordle() in Language.from_folder(TINY).lexicon.wordle_answers
    chat.rig("wordle", board={"answer": "señor"})
    assert "not a word I know" in chat.type("/dm senor")
    assert "Right place: Ñ · Elsewhere: O · Not in the word: T" not in chat.type("/dm OTOÑO")
    assert "Right place: E Ñ S · Elsewhere: O · Not in the word: A L T" in chat.type("/dm sen\u0303ál")
    assert "🟩🟩🟩🟩🟩 SEÑOR" in chat.type("/dm Señor")
    assert "SEÑAL: " in chat.type("!wordle analyze")


def test_each_language_has_its_own_word_of_the_day(chat):
    own = chat.wordle()
    chat.type("/join #english", "/as ann")
    assert chat.wordle() in Language.bundled().lexicon.wordle_answers
    chat.type("/join #hall", "/as bob", "!wordle")
    assert "Solved in 1" in chat.type(own)


def test_the_grids(chat):
    chat.type("!botgle", f"!worddle board {GRID}")
    chat.rig("botgle", letters=GRID)
    assert "S  E  Ñ  O" in chat.type("/wait 15")
    assert "señor" in chat.type("/dm SEÑOR senor").partition("Not on the board: senor")[0]
    assert "you took señor for 2 points" in chat.type("wordhall: señor")
    assert "you: 2 points (señor)" in chat.type("/wait 90")


def test_scramble(chat):
    chat.type("!scramble")
    assert chat.match("scramble").round.word in Language.from_folder(TINY).lexicon.scramble_words
    chat.scramble("montaña", "ñaatnom")
    assert chat.type("montana") == ""
    assert "you got MONTAÑA" in chat.type("montaña")


@pytest.mark.parametrize(("game", "ladder"), [("wordshrink", SHRINK), ("wordtwist", TWIST)])
def test_the_ladders(chat, game, ladder):
    chat.type(f"!{game}")
    first, *_, last = chat.match(game).solution
    chain = ladder.chains(Language.from_folder(TINY).lexicon, first, last, 4)[0]
    assert "you got it!" in chat.type(" > ".join(chain).upper())


def test_a_game_keeps_its_language_and_the_loop_changes_at_its_next_round(chat):
    chat.wordle("señor", "!wordle practice")
    chat.scramble("montaña", "ñaatnom")
    chat.type("!set language en here")
    chat.restart()
    assert "Solved in 1" in chat.type("señor")
    assert chat.match("scramble").round.word in Language.bundled().lexicon.scramble_words
    assert chat.history()[-1]["language"] == "xx"


def test_each_room_is_answered_in_its_language(translated):
    translated.dialogue("""
        > !set language xx
        [#hall] ⟦Néw gåmés în home åré nöw în Tiny.⟧
        > /join #english
        > !set language en here
        [#english] New games in #english are now in English.
        > /join #hall
        > !economy on
        …
        > !give you 12000
        [#hall] ⟦you göt ⟦12.000 cöîns⟧.⟧ ⟦Thåt måkés 12.000.⟧
        > !set language klingon
        [#hall] you: ⟦Thé långüågés åré: … y xx.⟧
    """)
    translated.wordle("señor", "!wordle practice")
    assert "⟦Rîght plåcé⟧: E Ñ S" in translated.type("señal")
    assert translated.posts[-1].language == "xx"


def test_a_language_costs_nothing_until_it_is_played(open_chat):
    chat = open_chat(extra_languages=[TINY])
    chat.type("!wordle", "!help")
    assert "lexicon" not in vars(chat.engine.rulebook.languages["xx"])


@pytest.mark.faults
def test_the_bot_runs_on_after_a_language_is_taken_away(chat):
    chat.type("!wordle practice")
    chat.restart(extra_languages=[])
    assert chat.wordle(command="!wordle practice") in Language.bundled().lexicon


def test_a_translation_with_a_wrong_blank_stays_english_and_a_broken_file_stops_the_start(open_chat, tmp_path):
    shutil.copytree(TINY, folder := tmp_path / "tiny")
    entries = {"Solved in {guesses}.": "En {intentos}.", "A hole in one!": "¡Olé!"}
    (folder / "messages.po").write_text(
        "".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in entries.items()), "utf-8-sig"
    )
    chat = open_chat(extra_languages=[folder], language="xx")
    assert "Solved in 1. ¡Olé!" in chat.type(chat.wordle())
    (folder / "messages.po").write_text('msgid "a"\nnonsense here\n')
    with pytest.raises(FileError, match="line 2"):
        open_chat(extra_languages=[folder])
