"""Views as Discord messages, within Discord's limits. Whatever a view holds stays text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby

from wordhall.api import (
    Bars,
    Block,
    Button,
    Countdown,
    Keys,
    LetterGrid,
    Span,
    Style,
    Table,
    Text,
    Tiles,
    View,
    phrase,
    squares,
)
from wordhall.delivery.buttons import button_id
from wordhall.delivery.splitting import Splitter
from wordhall.platforms import picture, tile_picture
from wordhall.platforms.text import after_prefix, defused, emoji_bars, utf16_length

_LONGEST_CONTENT, _LONGEST_DESCRIPTION, _EMBEDS_IN_ALL = 2000, 4096, 6000
_MOST_EMBEDS, _MOST_BUTTONS, _LONGEST_TITLE, _LONGEST_ALT_TEXT = 10, 25, 256, 1024
_MARKDOWN = re.compile(r"[\\*_~|`\[<]|^(?=[#>-])", re.MULTILINE)
_CHANNEL_ID = re.compile(r"(?<= )#([0-9]{17,20})\b")
"""The engine knows only the id of a channel where nobody has played yet. Discord shows a mention as its name."""
_LIVE = re.compile(r"@(?=everyone|here)|:(?=//)|discord(?=\.gg)", re.IGNORECASE)
_NO_CHAT = phrase("I can't read plain chat here. Use the button or /guess, or mention me.")
_MARKS = {Style.STRONG: "**", Style.STRUCK: "~~"}


@dataclass(frozen=True, slots=True)
class Abilities:
    """What the bot may do in a channel."""

    embeds: bool = True
    files: bool = True
    reads_chat: bool = True
    tile_pictures: bool = True
    """Whether the server wants boards of coloured tiles as images."""
    as_slash: Callable[[str], str] | None = None
    """If commands are to be shown as slash commands, it gives the one for a line without its prefix."""


@dataclass
class Draft:
    """One Discord message, ready to be sent."""

    content: str = ""
    embeds: list[tuple[str, str]] = field(default_factory=list)
    """Titles and descriptions."""
    picture: LetterGrid | Tiles | None = None
    alt_text: str = ""
    buttons: list[Button] = field(default_factory=list)


def render(view: View, can: Abilities, translate: Callable[[str], str]) -> list[Draft]:
    """The view is in its language already. `translate` is for the words that are added here."""
    buttons = list({button_id(block): block for block in view if isinstance(block, Button)}.values())[:_MOST_BUTTONS]
    lines: list[str] = []
    panels: list[tuple[str, list[str]]] = []
    pictured = _pictured(view, can)
    for block in view:
        if block is pictured and isinstance(block, Tiles):
            continue
        if isinstance(block, Table | Bars) and can.embeds:
            panels.append((escape(block.title)[:_LONGEST_TITLE], _rows(block, can)))
        else:
            # Embeds stand below the content, so what follows a table goes into its embed.
            (panels[-1][1] if panels else lines).extend(_lines(block, can, translate))
    if not can.reads_chat and any(button.game for button in buttons):
        lines.append(f"-# {translate(_NO_CHAT)}")
    drafts = [Draft(content) for content in _packed(lines, _LONGEST_CONTENT)] or [Draft()]
    for title, rows in panels:
        for description in _packed(rows, _LONGEST_DESCRIPTION):
            used = sum(utf16_length(part) for embed in [*drafts[-1].embeds, (title, description)] for part in embed)
            if used > _EMBEDS_IN_ALL or len(drafts[-1].embeds) == _MOST_EMBEDS:
                drafts.append(Draft())
            drafts[-1].embeds.append((title, description))
            title = ""
    if pictured:
        drafts[-1].picture, drafts[-1].alt_text = pictured, _alt_text(pictured, translate)[:_LONGEST_ALT_TEXT]
    drafts[-1].buttons = buttons
    return [draft for draft in drafts if draft != Draft()]


def _pictured(view: View, can: Abilities) -> LetterGrid | Tiles | None:
    """An image stands below all the text, so several boards stay emoji, each under its own heading."""
    grids = [block for block in view if isinstance(block, LetterGrid)]
    boards = [block for block in view if isinstance(block, Tiles)]
    if can.files and grids:
        return grids[0]
    return boards[0] if can.files and can.tile_pictures and len(boards) == 1 else None


def _alt_text(block: LetterGrid | Tiles, translate: Callable[[str], str]) -> str:
    return tile_picture.alt_text(block, translate) if isinstance(block, Tiles) else picture.alt_text(block, translate)


def escape(text: str) -> str:
    """No formatting, mention or link survives."""
    return defused(_MARKDOWN.sub(r"\\\g<0>", text), _LIVE)


def _lines(block: Block, can: Abilities, translate: Callable[[str], str]) -> Iterable[str]:
    match block:
        case Text():
            return [_text(block, can)]
        case LetterGrid() if block.full_width:
            return block.plain().splitlines()
        case LetterGrid() if not can.files:
            return [f"```\n{block.plain()}\n```"]
        case Tiles():
            return [
                squares(row.colours, block.colourblind) + (f" {_code(row.word)}" if row.word else "")
                for row in block.rows
            ]
        case Keys() if block.plain():
            return [f"||{block.plain()}||" if block.spoiler else block.plain()]
        case Table() | Bars():
            return [*([f"**{escape(block.title)}**"] if block.title else []), *_rows(block, can)]
        case Countdown() if block.label:
            return [f"-# {block.label} · <t:{round(block.ends_at)}:t> (<t:{round(block.ends_at)}:R>)"]
        case Countdown():
            return ["-# " + translate(phrase("Ends {in_a_while}", in_a_while=f"<t:{round(block.ends_at)}:R>"))]
    return []


def _rows(panel: Table | Bars, can: Abilities) -> list[str]:
    if isinstance(panel, Bars):
        return [f"{_code(label)} {bar}" for label, bar in emoji_bars(panel)]
    return [
        escape(f"{row.name}: {row.value}") + (f" ({_text(row.detail, can)})" if row.detail else "")
        for row in panel.rows
    ]


def _text(line: Text, can: Abilities) -> str:
    if line.link:
        return f"<{line.plain()}>"  # the brackets ask for no preview
    if any(span.style is Style.LETTERS for span in line.spans):
        # Blanks are only countable in a fixed width.
        return _code(line.plain())
    return "".join(_run(style, spans, can) for style, spans in groupby(line.spans, lambda span: span.style))


def _run(style: Style, spans: Iterable[Span], can: Abilities) -> str:
    """Neighbours of one style share their marks, since `**a****b**` is not two bold words."""
    mark = _MARKS.get(style, "")
    return mark + "".join(_span(span, can) for span in spans) + mark


def _span(span: Span, can: Abilities) -> str:
    if span.style is Style.COMMAND:
        line = after_prefix(span.text)
        return _code(can.as_slash(line) if can.as_slash and line else span.text)
    if span.style is Style.PLAIN:
        return _CHANNEL_ID.sub(r"<#\1>", escape(span.text))
    return escape(span.text)


def _code(text: str) -> str:
    return f"`{text}`" if "`" not in text else escape(text)


def _packed(lines: Iterable[str], limit: int) -> list[str]:
    splitter = Splitter(lambda text: utf16_length(text) <= limit, trim=lambda text: text.rstrip("\\"))
    return splitter.split(line for line in lines if line.strip())
