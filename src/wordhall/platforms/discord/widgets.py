"""Builds discord.py's objects for a draft: embeds, files, buttons and forms."""

import asyncio
from io import BytesIO
from typing import Any

import discord

from wordhall.api import Button, LetterGrid, Tiles
from wordhall.delivery.buttons import button_id
from wordhall.platforms import picture, tile_picture
from wordhall.platforms.discord.render import Draft

_COLOUR = 0x2E7D32
_LONGEST_LABEL, _LONGEST_MODAL_TEXT = 80, 45


async def arguments(draft: Draft, *, editing: bool = False) -> dict[str, Any]:
    """For `send` or `edit`. A file can be read once, so each attempt needs its own."""
    files = []
    if draft.picture:
        png = await asyncio.to_thread(_draw, draft.picture)
        files.append(discord.File(BytesIO(png), "board.png", description=draft.alt_text))
    embeds = [discord.Embed(title=title or None, description=text, colour=_COLOUR) for title, text in draft.embeds]
    given: dict[str, Any] = {
        "content": draft.content or None,
        "embeds": embeds,
        "attachments" if editing else "files": files,
        "view": controls(*map(_button, draft.buttons)) if draft.buttons else None,
        "allowed_mentions": discord.AllowedMentions.none(),
    }
    return given if editing else {name: value for name, value in given.items() if value}


def _draw(block: LetterGrid | Tiles) -> bytes:
    return tile_picture.draw(block) if isinstance(block, Tiles) else picture.draw(block)


def _button(button: Button) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle.primary if button.game else discord.ButtonStyle.secondary
    return discord.ui.Button(label=button.label[:_LONGEST_LABEL], custom_id=button_id(button), style=style)


def controls(*items: discord.ui.Item[Any]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    # Presses are read from the interaction itself. A view that is not stopped would be kept for ever.
    view.stop()
    return view


def modal(title: str, label: str, custom_id: str) -> discord.ui.Modal:
    form = discord.ui.Modal(title=title[:_LONGEST_MODAL_TEXT], custom_id=custom_id)
    form.add_item(discord.ui.TextInput(label=label[:_LONGEST_MODAL_TEXT], custom_id="words", max_length=1000))
    form.stop()
    return form
