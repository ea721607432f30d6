"""Views as Telegram's HTML, within its limits. Whatever a view holds stays text."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wordhall.api import Bars, Block, Button, Command, Keys, LetterGrid, Span, Style, Table, Text, Tiles, View, squares
from wordhall.delivery.splitting import Splitter
from wordhall.platforms.telegram.menu import as_slash
from wordhall.platforms.text import after_prefix, defused, emoji_bars, utf16_length

_LONGEST_TEXT, _LONGEST_CAPTION, _MOST_ENTITIES = 4096, 1024, 100
_PIECE = 1000
"""Characters. Longer text gets several pairs of tags, so that a message never has to end inside a pair."""
_LIVE = re.compile(r"@(?=\w)|(?<!\w)[/#$](?=\w*[^\W\d])|:(?=//)|\.(?=[^\W\d]{2}|\d+\.\d+\.\d)")
"""What makes Telegram find a mention, a command, a tag or a link in plain text."""
_TAGS = {Style.STRONG: "b", Style.STRUCK: "s"}


@dataclass(frozen=True, slots=True)
class Draft:
    """One message."""

    html: str
    grid: LetterGrid | None = None
    """To send as a picture. The text is then its caption, and still has the letters, as photos have no alt text."""
    buttons: tuple[Button, ...] = ()


def render(view: View, commands: Sequence[Command]) -> list[Draft]:
    within_a_line = Splitter(_fits, join="{}{}".format)
    lines = [line for block in view for pieces in _lines(block, commands) for line in within_a_line.split(pieces)]
    drafts = [Draft(text) for text in Splitter(_fits).split(line for line in lines if _shown(line).strip())]
    if grid := next((block for block in view if isinstance(block, LetterGrid)), None):
        caption = drafts.pop().html if _fits(drafts[-1].html, _LONGEST_CAPTION) else ""
        drafts.append(Draft(caption, grid))
    if drafts:
        drafts[-1] = replace(drafts[-1], buttons=tuple(block for block in view if isinstance(block, Button)))
    return drafts


def _lines(block: Block, commands: Sequence[Command]) -> Iterator[list[str]]:
    """Each line as pieces of HTML that are whole by themselves."""
    match block:
        case Text():
            yield _text(block, commands)
        case LetterGrid():
            yield _tagged(block.plain(), "pre")
        case Tiles():
            for row in block.rows:
                yield [squares(row.colours, block.colourblind) + " ", *_tagged(row.word, "code")]
        case Keys() if block.spoiler:
            yield _tagged(block.plain(), "tg-spoiler")
        case Table():
            yield _tagged(block.title, "b")
            for entry in block.rows:
                detail = [" (", *_text(entry.detail, commands), ")"] if entry.detail else []
                yield [*_tagged(f"{entry.name}: {entry.value}"), *detail]
        case Bars():
            yield _tagged(block.title, "b")
            for label, bar in emoji_bars(block):
                yield [*_tagged(label, "code"), f" {bar}"]
        case _:
            yield _tagged(block.plain())


def _text(line: Text, commands: Sequence[Command]) -> list[str]:
    if line.link:
        return [html.escape(line.plain(), quote=False)]
    if any(span.style is Style.LETTERS for span in line.spans):
        return _tagged(line.plain(), "code")  # blanks are only countable in a fixed width
    return [piece for span in line.spans for piece in _span(span, commands)]


def _span(span: Span, commands: Sequence[Command]) -> list[str]:
    if span.style is not Style.COMMAND:
        return _tagged(span.text, _TAGS.get(span.style, ""))
    # Privacy mode hides the server's prefix from the bot, and never a slash.
    line = after_prefix(span.text)
    typed = as_slash(line, commands) if line else span.text
    # A tap sends a command without its arguments, so one that has any is for copying.
    return [typed] if re.fullmatch(r"/\w{1,32}", typed, re.ASCII) else _tagged(typed, "code")


def _tagged(text: str, tag: str = "") -> list[str]:
    if tag not in ("code", "pre"):  # in which Telegram looks for nothing
        text = defused(text, _LIVE)
    pieces = (html.escape(text[first : first + _PIECE], quote=False) for first in range(0, len(text), _PIECE))
    return [f"<{tag}>{piece}</{tag}>" if tag else piece for piece in pieces]


def _shown(text: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", text))


def _fits(text: str, limit: int = _LONGEST_TEXT) -> bool:
    """Past a hundred pairs of tags, Telegram drops the formatting."""
    return utf16_length(_shown(text)) <= limit and text.count("</") <= _MOST_ENTITIES
