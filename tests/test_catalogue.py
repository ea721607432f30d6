"""The message template is current, and holds whole sentences."""

import ast
import re
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from scripts.catalogue import SOURCE, files, phrases_in
from tests.pseudo import Watcher, messages
from wordhall.api import Bars, Entry, Table, duration, listed, percent, phrase, plural, text
from wordhall.engine.commands import COMMON_COMMANDS
from wordhall.games import GAMES


def test_the_catalogue_is_not_stale():
    stale = [path.name for path, content in files().items() if path.read_bytes() != content]
    assert stale == [], "run python scripts/catalogue.py"


@pytest.mark.parametrize("path", sorted(SOURCE.glob("words/data/*/messages.po")), ids=lambda path: path.parent.name)
def test_every_sentence_is_in_every_language_with_its_blanks(path):
    def blanks(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name is not None} - {"count"}

    faults = []
    for message in filter(lambda message: message.id, read_po(BytesIO(path.read_bytes()))):
        english, forms = (message.id[-1], message.string) if message.pluralizable else (message.id, [message.string])
        if (
            message.fuzzy
            or not all(forms)
            or blanks(forms[-1]) != blanks(english)
            or blanks(forms[0]) - blanks(english)
        ):
            faults.append(english)
    assert faults == []


def test_no_message_is_a_fragment_to_glue():
    texts = [each for message in messages() for each in (message.id if message.pluralizable else [message.id])]
    assert [each for each in texts if each != each.strip() or re.match(r"[,.;:] |\.$", each)] == []


def test_each_blank_is_named_and_given_and_filled_with_no_english():
    faults = []
    for path in SOURCE.rglob("*.py"):
        for call in phrases_in(ast.parse(path.read_text(encoding="utf-8"))):
            templates = [each.value for each in call.args[: 1 + (call.func.id == "plural")]]
            blanks = {name for each in templates for _, name, _, _ in Formatter().parse(each) if name is not None}
            given = {keyword.arg for keyword in call.keywords}
            written = [part for each in call.keywords for part in ast.walk(each.value) if isinstance(part, ast.IfExp)]
            chosen = [arm for each in written for arm in (each.body, each.orelse) if isinstance(arm, ast.Constant)]
            if blanks - {"count"} != given - {"count"} or any(re.search("[a-z]", str(arm.value)) for arm in chosen):
                faults.append(f"{path.name}:{call.lineno}")
    assert faults == []


def test_all_that_is_declared_is_in_the_catalogue():
    watcher, commands = Watcher(), [*COMMON_COMMANDS, *(command for game in GAMES for command in game.commands)]
    declared = [
        *(each for game in GAMES for each in (game.title, game.summary, *(button.label for button in game.shortcuts))),
        *(each for command in commands for each in (command.help, *(param.help for param in command.params))),
    ]
    for each in declared:
        watcher.check(text(each))
    assert [each for each in declared if type(each) is str] + watcher.faults == []


@pytest.mark.parametrize(
    ("block", "fault"),
    [
        (text(phrase("Never said.")), "not in the catalogue"),
        (Bars("A step failed and was undone", ()), "untranslated"),
        (Table("", (Entry("ann", "1", text("it keeps failing")),)), "untranslated"),
        (text(phrase("Give up"), phrase("Hurry!")), "glued"),
    ],
)
def test_the_pseudo_language_finds_faults(block, fault):
    (watcher := Watcher()).check(block)
    assert fault in watcher.faults[0]


def test_a_phrase_is_its_english():
    assert plural("{count} point", "{count} points", 1200) == "1,200 points"
    assert phrase("{who} said {what}", who="{what}", what=listed(["a", "b", "c"], "or")) == "{what} said a, b or c"
    assert [listed([]), listed(["a"]), listed(["a", "b", "c"], "nor")] == ["", "a", "a, b nor c"]
    assert [duration(21_120), percent(2, 3), percent(0, 0), percent(1, 8)] == ["5 hours 52 minutes", "67%", "0%", "12%"]
