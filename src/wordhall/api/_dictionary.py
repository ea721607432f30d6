"""Where definitions come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Definition:
    text: str
    """Plain text on one line."""
    source: str
    """The credit that is shown with it."""
    part_of_speech: str = ""


class Dictionary(Protocol):
    async def define(self, word: str, language: str = "en") -> Sequence[Definition]:
        """The senses of a language's word, the most used first, or none. It does not raise."""
