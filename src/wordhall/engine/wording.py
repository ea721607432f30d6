"""The last step before anything is shown: phrases are translated, and hidden words are starred out.

The catalogue's own sentences and the bot's commands are never starred. All other text is, in every kind of block.
"""

import re
from collections.abc import Container
from dataclasses import replace
from typing import TypeVar, assert_never

from wordhall.api import (
    Bars,
    Block,
    Button,
    Countdown,
    Entry,
    Keys,
    LetterGrid,
    Screen,
    Span,
    Style,
    Table,
    Text,
    TileRow,
    Tiles,
    View,
)
from wordhall.api._catalogue import Catalogue
from wordhall.api._phrases import Phrase, render, rendered_text
from wordhall.api._spans import Name
from wordhall.engine.settings import Looks
from wordhall.engine.typed_walk import replace_all
from wordhall.words import Lexicon
from wordhall.words._names import censor_name

S = TypeVar("S", bound=Screen)

WORD = re.compile(r"[^\W\d_]+")

_FIRST_LETTER = re.compile(r"\w(?=[!-~])")
_COMMAND, _NAME = Style.COMMAND, Style.NAME
_JOINERS = frozenset((" ", ": ", ", ", " > "))


class Wording:
    def __init__(self, catalogue: Catalogue, lexicon: Lexicon, command_words: Container[str], looks: Looks) -> None:
        self._looks = looks
        self._catalogue = catalogue
        self._lexicon = lexicon
        self._command_words = command_words

    def view(self, view: View) -> View:
        return tuple([self._block(block) for block in view])

    def screen(self, screen: S) -> S:
        return replace_all(screen, str, self.text)

    def text(self, text: str, style: Style = Style.PLAIN) -> str:
        if not isinstance(text, Phrase):
            return text and self._starred(text, style)
        return rendered_text(text, self._catalogue, self._starred, style)

    def censor(self, text: str) -> str:
        return self._lexicon.censor(text)

    def censor_name(self, name: str) -> str:
        return censor_name(self._lexicon, str(name))

    def _block(self, block: Block) -> Block:
        text = self.text
        match block:
            case Text():
                return block if block.link else self._line(block)
            case Button():
                label, copy = text(block.label, _COMMAND), block.copy and text(block.copy, _COMMAND)
                return Button(label, block.command, block.game, block.private, copy)
            case Tiles():
                rows = tuple([self._tile_row(row) for row in block.rows])
                return block if rows == block.rows else Tiles(rows, block.width, block.height, block.colourblind)
            case Keys():
                groups, labels = (block.placed, block.present, block.absent), tuple(map(text, block.labels))
                return Keys(*groups, block.spoiler, block.colourblind, labels=labels)
            case Table() if self._looks.highlight:
                return self._table(block)
            case Table():
                return _Unhighlighted(self._catalogue, self._lexicon, self._command_words, self._looks)._table(block)
            case Bars():
                return Bars(
                    text(block.title), tuple((text(label), count) for label, count in block.rows), most=block.most
                )
            case Countdown():
                return Countdown(block.ends_at, label=text(block.label)) if block.label else block
            case LetterGrid():
                return replace(block, layout=self._looks.grid) if self._looks.grid else block
        assert_never(block)

    def _table(self, table: Table) -> Table:
        text = self.text
        entries = [Entry(text(e.name), text(e.value), e.detail and self._line(e.detail)) for e in table.rows]
        return Table(text(table.title), tuple(entries), table.ranked)

    def _tile_row(self, row: TileRow) -> TileRow:
        word = row.word and self._lexicon.censor(row.word)
        return row if word == row.word else TileRow(row.colours, word)

    def _line(self, line: Text) -> Text:
        spans, prose, plain = [], "", Style.PLAIN
        for words, style in render(line.spans, self._catalogue, self._starred):
            if style is plain:
                prose += words
            else:
                spans += [Span(prose), Span(words, style)] if prose else [Span(words, style)]
                prose = ""
        return Text((*spans, Span(prose)) if prose else tuple(spans))

    def _starred(self, text: str, style: Style) -> str:
        if style is _NAME or type(text) is Name:
            return self.censor_name(text)
        if text in _JOINERS or (starred := self._lexicon.censor(text)) == text:
            return text
        return WORD.sub(self._unless_a_command, text) if style is _COMMAND else starred

    def _unless_a_command(self, word: re.Match[str]) -> str:
        return word[0] if word[0].lower() in self._command_words else self._lexicon.censor(word[0])


class _Unhighlighted(Wording):
    """A space of no width after a name's first letter cannot be seen, but a chat client no longer finds the name."""

    def censor_name(self, name: str) -> str:
        return _FIRST_LETTER.sub("\\g<0>\u200b", super().censor_name(name), count=1)
