"""Replies from Wiktionary, whose definitions are HTML."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from pydantic import BaseModel, Field, TypeAdapter

from wordhall.dictionaries.senses import RUDE_LABEL, is_rude, usable
from wordhall.dictionaries.source import Senses

_CREDIT = "Wiktionary, CC BY-SA"
_LONGEST_HTML = 8_000
_MOST_READ = 40
_UNWANTED_PARTS = {"Proper noun", "Symbol", "Letter"}
# Nested lists hold examples and sub-senses, and the reply repeats the sub-senses as senses of their own.
_SKIPPED_TAGS = {"style", "script", "ol", "ul", "dl", "table"}
_SKIPPED_CLASSES = {"defdate", "maintenance-line", "reference", "mw-ref"}
_VOID_TAGS = {"br", "hr", "img", "link", "meta", "wbr"}
_BREAKING_TAGS = {"br", "hr", "p", "div"}
_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[,;.](?: |$))")


class _Sense(BaseModel):
    definition: str | None = None


class _Entry(BaseModel):
    part: str | None = Field(default=None, alias="partOfSpeech")
    language: str = ""
    definitions: list[_Sense]


_SECTIONS = TypeAdapter(dict[str, object])
_ENTRIES = TypeAdapter(list[_Entry])


def read(body: bytes, language: str = "en") -> Senses:
    """A reply has a section for each language that has the word, by its code. All of them explain it in English."""
    entries = _ENTRIES.validate_python(_SECTIONS.validate_json(body).get(language, []))
    wanted = (entry for entry in entries if entry.language != "Translingual" and entry.part not in _UNWANTED_PARTS)
    return usable(((entry.part or "", text) for entry in wanted for text in _texts(entry)), _CREDIT)


def _texts(entry: _Entry) -> Iterator[str]:
    """The entry's senses as plain text.

    The service blanks most labels, so "transitive" looks just like "vulgar". The sense that leads an entry is the
    word's ordinary one and is trusted. A later one with a blanked label is not.
    """
    leading = True
    refused_subsenses = ""
    for sense in entry.definitions[:_MOST_READ]:
        markup = _Markup(sense.definition or "")
        text = markup.text
        if markup.unfit or is_rude(text) or (markup.label_blanked and not leading):
            refused_subsenses += markup.skipped_text  # They come again, without the label that covers them.
        elif text and text not in refused_subsenses:
            yield text
        leading = leading and not text


class _Markup(HTMLParser):
    """What the HTML of one sense says."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.unfit = False
        self.label_blanked = False
        self._in_label = False
        self._pieces: list[str] = []
        self._skipped_pieces: list[str] = []
        self._skipped_tag = ""
        self._skipped_depth = 0
        try:
            # The break flushes text that ends like an entity (R&D). `close` would also emit half a tag as text.
            self.feed(html[:_LONGEST_HTML] + "<br>")
        except AssertionError:  # How the parser refuses a malformed declaration.
            self.unfit = True

    @property
    def text(self) -> str:
        return _joined(self._pieces)

    @property
    def skipped_text(self) -> str:
        return _joined(self._skipped_pieces)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped_depth:
            self._skipped_depth += tag == self._skipped_tag
            return
        values = dict(attrs)
        classes = set((values.get("class") or "").split())
        self._in_label |= "usage-label-sense" in classes
        self.unfit |= "form-of-definition" in classes or (tag == "link" and _is_rude_category(values.get("href") or ""))
        if tag in _BREAKING_TAGS:
            self._pieces.append(" ")
        if tag not in _VOID_TAGS and (tag in _SKIPPED_TAGS or classes & _SKIPPED_CLASSES):
            self._skipped_tag, self._skipped_depth = tag, 1

    def handle_endtag(self, tag: str) -> None:
        if self._skipped_depth and tag == self._skipped_tag:
            self._skipped_depth -= 1
        if self._in_label and tag == "span":
            self.label_blanked, self._in_label = True, False

    def handle_data(self, data: str) -> None:
        if self._skipped_depth:
            self._skipped_pieces.append(data)
        else:
            self._pieces.append(data)
            self._in_label &= data.isspace()


def _joined(pieces: list[str]) -> str:
    return _SPACE_BEFORE_PUNCTUATION.sub("", " ".join("".join(pieces).split()))


def _is_rude_category(href: str) -> bool:
    """Whether a link such as `./Category:English_vulgarities#WORD` gives away a label."""
    category = href.partition("Category:")[2].partition("#")[0]
    return bool(RUDE_LABEL.search(category.replace("_", " ")))
