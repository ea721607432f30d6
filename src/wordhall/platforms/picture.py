"""A letter grid as a picture, with its alt text, and what all pictures share."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

from wordhall.api import LetterGrid, phrase

if TYPE_CHECKING:
    from PIL import Image, ImageFont

_TILE, _GAP, _MARGIN = 112, 12, 24
_TRAY, _SHADOW, _FACE, _INK = "#1f3b4d", "#b9a678", "#fbf1d5", "#1b2530"
OVERSAMPLING = 2  # Pillow draws curves without smoothing


def alt_text(grid: LetterGrid, translate: Callable[[str], str]) -> str:
    rows = (phrase("Row {number}: {tiles}.", number=n, tiles=" ".join(row)) for n, row in enumerate(grid.rows, 1))
    return " ".join(map(translate, [phrase("A {size} by {size} letter grid.", size=len(grid.rows)), *rows]))


def side_of(grid: LetterGrid) -> int:
    """In pixels."""
    return len(grid.rows) * (_TILE + _GAP) - _GAP + 2 * _MARGIN


@lru_cache(maxsize=32)
def draw(grid: LetterGrid) -> bytes:
    """A PNG."""
    from PIL import Image, ImageDraw

    scale = OVERSAMPLING
    image = Image.new("RGB", (side_of(grid) * scale,) * 2, _TRAY)
    pen, size = ImageDraw.Draw(image), _TILE * scale
    font = font_of(size * 0.56)
    for down, row in enumerate(grid.rows):
        for across, tile in enumerate(row):
            left, top = ((_MARGIN + index * (_TILE + _GAP)) * scale for index in (across, down))
            pen.rounded_rectangle((left, top, left + size, top + size), size // 7, _SHADOW)
            pen.rounded_rectangle((left, top, left + size, top + size * 0.94), size // 7, _FACE)
            pen.text((left + size / 2, top + size * 0.68), tile, _INK, font, "ms")
    return png_of(image)


@lru_cache(maxsize=1)
def _typeface() -> bytes:
    """Pillow's own font has only English letters. This one has the Latin, Greek and Cyrillic alphabets."""
    return files("font_manrope").joinpath("files/Manrope-ExtraBold.ttf").read_bytes()


def font_of(size: float) -> ImageFont.FreeTypeFont:
    from PIL import ImageFont

    return ImageFont.truetype(BytesIO(_typeface()), size)


def png_of(oversampled: Image.Image) -> bytes:
    png = BytesIO()
    oversampled.reduce(OVERSAMPLING).save(png, "PNG")
    return png.getvalue()
