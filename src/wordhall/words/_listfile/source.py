"""What the readers of the formats of word lists share."""

import os
import re
import unicodedata
from dataclasses import dataclass
from typing import TypeAlias

from wordhall.fileformats import Report
from wordhall.textfile import FileError

MOST_BYTES = 64_000_000
MOST_ENTRIES = 4_000_000
SAMPLE = 1000  # rows that show a layout
TOP_ROWS = 10  # a title or header stands within these

WORD_HEADING = re.compile(
    r"(?:\w+[ _-])?(?:word(?:s|[ _-]?list)?|lemmas?|terms?|entry|entries|vocabulary|answers?)", re.IGNORECASE
)
CLUE_HEADING = re.compile(r"(?:\w+[ _-])?(?:clue|hint|definition|meaning|description|question)s?", re.IGNORECASE)
COLUMN_OPTION = "--column or words.column"
FORMAT_OPTION = "--format or words.format"

Found: TypeAlias = tuple[int | None, str, str]
"""The line, the entry as it is written, and its clue."""

_BULLET = re.compile(r"^(?:[-*•]\s+|\d+(?:[.)]\s+|\s*[:=]\s*|\s+[-–—]\s+))")
_WRAPPING = " \t\xa0\u200b\"'‘’“”„«»[]"


@dataclass(frozen=True)
class Source:
    path: str | os.PathLike[str]
    text: str
    column: str | None
    clues: bool
    report: Report

    def unclear(self, cause: str, line: int | None) -> FileError:
        return FileError(self.path, cause, line)


def without_bullet(text: str) -> str:
    return _BULLET.sub("", text)


def bare(entry: str) -> str:
    return entry if entry.isalpha() else without_bullet(entry.strip()).strip(_WRAPPING)


def is_one_word(text: str) -> bool:
    """In any script. `isalpha` alone says no to the vowel signs of Hindi."""
    return text.isalpha() or (bool(text) and all(unicodedata.category(each)[0] in "LM" for each in text))


def case_of(text: str) -> str:
    return "lower" if text.islower() else "upper" if text.isupper() else "mixed"


def mostly(facts: list[bool]) -> bool:
    return sum(facts) > len(facts) / 2
