"""Cuts text to the size of a platform's messages. Each platform counts size in its own way, so it supplies `fits`."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Splitter:
    fits: Callable[[str], bool]
    join: Callable[[str, str], str] = "{}\n{}".format
    """Adds a piece to a message."""
    trim: Callable[[str], str] = lambda text: text
    """Takes half an escape or colour code off the end of a word that had to be cut."""
    still_open: Callable[[str], str] = lambda text: ""
    """The markup that is open at the end of a message. The next one starts with it."""

    def split(self, pieces: Iterable[str]) -> list[str]:
        """As few messages as will do. A piece is broken only if it is too long for a message of its own."""
        messages: list[str] = []
        for piece in pieces:
            if messages and self.fits(longer := self.join(messages[-1], piece)):
                messages[-1] = longer
            else:
                messages += [piece] if self.fits(piece) else self._broken(piece)
        return messages

    def _broken(self, text: str) -> Iterator[str]:
        """Break at a space, or failing that between characters."""
        opening = ""
        # Where not even one character fits, the rest goes as it is, for the service to refuse.
        while not self.fits(opening + text) and (fitting := self._longest_start(opening, text)):
            head = fitting.rpartition(" ")[0] or self.trim(fitting) or fitting
            if head.strip():
                yield opening + head
            opening, text = self.still_open(opening + head), text[len(head) :].lstrip(" ")
        if text.strip():
            yield opening + text

    def _longest_start(self, opening: str, text: str) -> str:
        return text[: bisect_left(range(len(text)), True, key=lambda last: not self.fits(opening + text[: last + 1]))]
