"""A pseudo-language, in which every view of every dialogue is rendered a second time.

It translates just the messages of the template, so whatever English is left did not come from the catalogue.
"""

import ast
import re
from functools import cache

from babel.messages.pofile import read_po

from scripts.catalogue import SOURCE, TEMPLATE, phrases_in
from wordhall.api import Span, Style, Text
from wordhall.api._catalogue import Catalogue
from wordhall.api._phrases import Phrase, render
from wordhall.engine.typed_walk import replace_all

_ACCENTED = str.maketrans("aeiouAEIOU", "åéîöüÅÉÎÖÜ")


def pseudo(message):
    parts = re.split(r"({[^}]*})", message)
    return "⟦" + "".join(part if part.startswith("{") else part.translate(_ACCENTED) for part in parts) + "⟧"


@cache
def messages():
    with TEMPLATE.open("rb") as template:
        return [message for message in read_po(template) if message.id]


@cache
def _known():
    return {message.id[0] if message.pluralizable else message.id for message in messages()}


@cache
def _prose_in_the_source():
    """The strings of the games' and the engine's code that read as prose, and are no phrase."""
    strings = set()
    for path in (*SOURCE.glob("games/**/*.py"), *SOURCE.glob("engine/**/*.py"), *SOURCE.glob("api/*.py")):
        if path.name == "_catalogue.py":
            continue  # it has the English catalogue's own "and" and "or"
        tree = ast.parse(path.read_text(encoding="utf-8"))
        translated = {id(each) for call in phrases_in(tree) for each in call.args[:2]}
        errors = [n for n in ast.walk(tree) if isinstance(n, ast.Raise) and "Refusal" not in ast.unparse(n)]
        left_out = translated | {id(each) for error in errors for each in ast.walk(error)}
        strings |= {
            node.value
            for node in ast.walk(tree)
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in left_out
        }
    return [each for each in strings if re.search(r"[A-Z][a-z]+[.!?:]|[A-Za-z]{2} [a-z]{2}|^ [a-z]+ $", each)]


class Watcher(Catalogue):
    def __init__(self, command_names=()):
        super().__init__("en_GB")
        self.faults = []
        self._typed = set(command_names)

    def lookup(self, message):
        if message not in _known():
            self.faults.append(f"not in the catalogue: {message!r}")
        return pseudo(message)

    def lookup_plural(self, one, many, count):
        return self.lookup(one)

    def _is_typed(self, text):
        """Such as the command of a button."""
        return any(text.startswith(name) for name in self._typed) and text.islower()

    def _data(self, text, style):
        span = Span(text, style)
        prose = (
            each
            for each in _prose_in_the_source()
            if each in span.text and not any(each.strip() in name for name in self._typed)
        )
        if span.style is not Style.COMMAND and not self._is_typed(span.text) and (found := next(prose, None)):
            self.faults.append(f"untranslated: {found!r} in {span.text!r}")
        return text

    def check(self, value):
        """A block or a screen."""

        def check_text(text):
            render(text, self, self._data)
            return text

        def check_line(line):
            self._check_joins(check_text(line.spans))
            return line

        if isinstance(value, Text):
            check_line(value)
        else:
            replace_all(replace_all(value, Text, lambda line: check_line(line) and Text(())), str, check_text)

    def _check_joins(self, spans):
        """Only a finished sentence, or a label, may be followed by more."""
        for span, following, after in zip(spans, spans[1:], [*spans[2:], Span("")], strict=False):
            glued = isinstance(span.text, Phrase) and following.text == " " and isinstance(after.text, Phrase)
            if glued and not span.text.endswith((*".!?:",)):
                self.faults.append(f"glued: {span.text!r} and {after.text!r}")
