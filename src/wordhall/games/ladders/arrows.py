"""Reads words that are joined by arrows, of whatever kind."""

import re
import unicodedata
from functools import lru_cache

from wordhall.api import Line
from wordhall.api._decoration import without_pictures, words_in

_POINTS = re.compile("ARROW|HARPOON|RIGHT.POINTING|POINTING RIGHT|GREATER-THAN$")
_SYMBOL = re.compile(r"[^\w\x00-\x7f]")
_QUOTES = ("«»", "‹›")
_BRACKETED = re.compile(r"<(\w+)>")
# The shaft of `->` or `=>` is just a mark beside a word. A run of heads is one arrow.
_HEAD = re.compile(r"(?:>|<[-=])[^\w@]*")


def between_arrows(line: Line, most: int) -> tuple[str, ...]:
    """The words of a line that has an arrow after each word but the last. Empty for any other, or too many words."""
    text = line.text
    if not text.isascii():
        quoting = "".join(pair for pair in _QUOTES if pair[0] in text)
        arrows = (mark for mark in set(_SYMBOL.findall(text)) if mark not in quoting and _is_arrow(mark))
        text = text.translate(dict.fromkeys(map(ord, arrows), ">"))
    if not _HEAD.search(text):
        return ()
    parts = _HEAD.split(_BRACKETED.sub(r" \1 ", without_pictures(text)), maxsplit=most + 1)
    words = [words_in(part, line.language) for part in parts]
    if len(parts) == 1 or any(len(each) > 1 for each in words):
        return ()
    return tuple(each[0] for each in words if each)


@lru_cache(maxsize=4096)
def _is_arrow(mark: str) -> bool:
    """Unicode has no property for arrows, but it names them alike."""
    return _POINTS.search(unicodedata.name(mark, "")) is not None
