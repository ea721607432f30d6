"""Languages, word lists, letter grids, ladders, anagrams and Wordle tiles.

Words go in and come out in lower case. Whatever is dealt depends only on the lexicon and the random source.
"""

from wordhall.textfile import FileError
from wordhall.words._errors import ListTooSmall, SearchTooLong
from wordhall.words._grid import Grid, deal_grid, points
from wordhall.words._jumble import jumble
from wordhall.words._ladder import Ladder, LadderPuzzle
from wordhall.words._language import Language
from wordhall.words._lexicon import Lexicon
from wordhall.words._mask import mask
from wordhall.words._shrink import SHRINK
from wordhall.words._spelling import fold
from wordhall.words._tiles import Tile, tiles
from wordhall.words._twist import TWIST

__all__ = [
    "SHRINK",
    "TWIST",
    "FileError",
    "Grid",
    "Ladder",
    "LadderPuzzle",
    "Language",
    "Lexicon",
    "ListTooSmall",
    "SearchTooLong",
    "Tile",
    "deal_grid",
    "fold",
    "jumble",
    "mask",
    "points",
    "tiles",
]
