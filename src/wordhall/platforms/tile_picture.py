"""Coloured guesses as a picture, with its alt text. Both show the letters that the rows hold, and no others."""

from collections.abc import Callable
from functools import lru_cache

from wordhall.api import TileRow, Tiles, joined, phrase
from wordhall.platforms.picture import OVERSAMPLING, font_of, png_of

_TILE, _GAP, _MARGIN = 44, 5, 10
_TRAY, _EMPTY, _DARK, _LIGHT = "#1b2530", "#3a4653", "#10161c", "#ffffff"
_FACES = {
    False: {"G": ("#2e7d32", _LIGHT), "Y": ("#f2c230", _DARK), "B": ("#4a535d", _LIGHT)},
    True: {"G": ("#f5793a", _DARK), "Y": ("#85c0f9", _DARK), "B": ("#4a535d", _LIGHT)},
}
"""For each colour, that of the tile and that of its letter: first as usual, and then for the colourblind."""
_MEANINGS = {"G": phrase("right place"), "Y": phrase("elsewhere"), "B": phrase("not in the word")}


def alt_text(tiles: Tiles, translate: Callable[[str], str]) -> str:
    heading = phrase(
        "A board of guesses, with {used} of {height} rows played.", used=len(tiles.rows), height=tiles.height
    )
    rows = (phrase("Row {number}: {tiles}.", number=n, tiles=_in_words(row)) for n, row in enumerate(tiles.rows, 1))
    return " ".join(map(translate, [heading, *rows]))


def _in_words(row: TileRow) -> str:
    cells = ((f"{letter} " if letter.isalpha() else "", _MEANINGS[colour]) for colour, letter in row.cells())
    return phrase("{items}", items=joined(", ", cells))


@lru_cache(maxsize=256)
def draw(tiles: Tiles) -> bytes:
    """A PNG. The rows that are left are drawn empty, until the word is found."""
    from PIL import Image, ImageDraw

    solved = bool(tiles.rows) and set(tiles.rows[-1].colours) == {"G"}
    height = len(tiles.rows) if solved else max(tiles.height, len(tiles.rows))
    size, step, margin = (pixels * OVERSAMPLING for pixels in (_TILE, _TILE + _GAP, _MARGIN))
    across_all, down_all = ((count - 1) * step + size + 2 * margin for count in (tiles.width, height))
    image = Image.new("RGB", (across_all, down_all), _TRAY)
    pen, font = ImageDraw.Draw(image), font_of(size * 0.58)
    for down in range(height):
        cells = list(tiles.rows[down].cells()) if down < len(tiles.rows) else []
        for across in range(tiles.width):
            left, top = margin + across * step, margin + down * step
            box = left, top, left + size, top + size
            if across < len(cells):
                colour, letter = cells[across]
                face, ink = _FACES[tiles.colourblind][colour]
                pen.rounded_rectangle(box, size // 8, face)
                pen.text((left + size / 2, top + size * 0.73), letter, ink, font, "ms")
            else:
                pen.rounded_rectangle(box, size // 8, outline=_EMPTY, width=2 * OVERSAMPLING)
    return png_of(image)
