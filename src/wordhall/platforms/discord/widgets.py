"""Builds discord.py's objects for a draft: embeds, files, buttons and forms."""

import asyncio
from io import BytesIO
from typing import Any

import discord

from wordhall.platforms.discord.render import Draft, button_id
from wordhall.platforms.picture import draw

_COLOUR = 0x2E7D32
_LONGEST_LABEL, _LONGEST_MODAL_TEXT = 80, 45


async def arguments(draft: Draft, *, editing: bool = False) -> dict[str, Any]:
    """For `send` or `edit`. A file can be read once, so each attempt needs its own."""
    files = []
    if draft.grid:
        png = await asyncio.to_thread(draw, draft.grid)
        files.append(discord.File(BytesIO(png), "board.png", description=draft.alt_text))
    embeds = [discord.Embed(title=title or None, description=text, colour=_COLOUR) for title, text in draft.embeds]
    given: dict[str, Any] = {
        "content": draft.content or None,
        "embeds": embeds,
        "attachments" if editing else "files": files,
        "view": _buttons(draft) if draft.buttons else None,
        "allowed_mentions": discord.AllowedMentions.none(),
    }
    return given if editing else {name: value for name, value in given.items() if value}


def _buttons(draft: Draft) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in draft.buttons:
        style = discord.ButtonStyle.primary if button.game else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=button.label[:_LONGEST_LABEL], custom_id=button_id(button), style=style))
    # Presses are read from the interaction itself. A view that is not stopped would be kept for ever.
    view.stop()
    return view


def modal(title: str, label: str, custom_id: str) -> discord.ui.Modal:
    form = discord.ui.Modal(title=title[:_LONGEST_MODAL_TEXT], custom_id=custom_id)
    form.add_item(discord.ui.TextInput(label=label[:_LONGEST_MODAL_TEXT], custom_id="words", max_length=1000))
    form.stop()
    return form
