"""Princeton WordNet's database files, searched in place."""

import asyncio
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path

from wordhall.delivery.errors import Later
from wordhall.dictionaries.senses import usable
from wordhall.dictionaries.sortedfile import line_at, lines_starting
from wordhall.dictionaries.source import Senses

_CREDIT = "WordNet, Princeton University"
_USUAL_PLACES = (
    "/usr/share/wordnet",
    "/usr/share/wordnet-3.0/dict",
    "/usr/local/share/wordnet",
    "/usr/local/WordNet-3.0/dict",
)
_RUDE_USAGES = {"disparagement", "ethnic_slur", "obscenity"}
# A gloss is a definition and then quoted examples, some of which lack their semicolon or their opening quote.
_LEAD_IN = r"\b(?:as in|e\.g\.|for example|(?:especially |as )?in the (?:phrase|expression))[ ,:]*"
_EXAMPLES = re.compile(rf"""; [^;"]*"(?:;.*)?$|[ ,;:(]*(?:{_LEAD_IN})*".*""")
_BRACKETED_EXAMPLE = re.compile(r'\s*\([^()]*"[^()]*\)')


@dataclass(frozen=True, slots=True)
class _Part:
    """A part of speech."""

    name: str
    file: str
    key_digits: str
    """How sense keys mark it."""
    endings: tuple[tuple[str, str], ...] = ()
    """Each regular ending, and what the base form has in its place."""


_PLURALS = (("s", ""), ("ies", "y"), ("es", ""))
_PARTS = (
    _Part("noun", "noun", "1", (*_PLURALS, ("men", "man"))),
    _Part("verb", "verb", "2", (*_PLURALS, ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))),
    _Part("adjective", "adj", "35", (("er", "e"), ("er", ""), ("est", "e"), ("est", ""))),
    _Part("adverb", "adv", "4"),
)
_COUNTS = "cntlist.rev"
_FILES = [f"{kind}.{part.file}" for kind in ("index", "data") for part in _PARTS]


@dataclass(frozen=True, slots=True)
class _Synset:
    """One line of a data file: a meaning, and the words that have it."""

    words: list[str]
    pointers: list[tuple[str, int]]
    gloss: str

    @classmethod
    def read(cls, path: Path, offset: int) -> "_Synset":
        head, _, gloss = line_at(path, offset).partition(" | ")
        fields = head.split()
        if len(fields) < 5 or fields[0] != f"{offset:08}":
            raise UnusableFiles(f"{path} does not match its index")
        count_at = 4 + 2 * int(fields[3], 16)
        pointers = range(count_at + 1, count_at + 1 + 4 * int(fields[count_at]), 4)
        words = [word.partition("(")[0] for word in fields[4:count_at:2]]
        return cls(words, [(fields[at], int(fields[at + 1])) for at in pointers], gloss)

    @property
    def definition(self) -> str:
        return _EXAMPLES.sub("", _BRACKETED_EXAMPLE.sub("", self.gloss)).replace("`", "'").replace(" -- ", " – ")


class UnusableFiles(Later):
    """The files are missing or damaged. The operator may mend that while the bot runs."""


class WordNet:
    def __init__(self, folder: Path | None) -> None:
        self._configured = folder

    async def look_up(self, word: str) -> Senses:
        return await asyncio.to_thread(self._look_up, word.replace(" ", "_"))

    def problem(self) -> str | None:
        try:
            self._folder()
        except UnusableFiles as error:
            return str(error)
        return None

    def _folder(self) -> Path:
        """Sought at each look-up, so that installing WordNet needs no restart."""
        places = [self._configured] if self._configured else [Path(place) for place in _USUAL_PLACES]
        for place in places:
            if all(os.access(place / name, os.R_OK) for name in _FILES):
                return place
        where = f"in {self._configured}" if self._configured else "in the usual places"
        raise UnusableFiles(
            f"WordNet's files are not {where}: install them (apt install wordnet-base), "
            "or set dictionaries.wordnet_path to the folder that holds index.noun"
        )

    def _look_up(self, word: str) -> Senses:
        folder = self._folder()
        as_written = [(part, word) for part in _PARTS]
        inflected = [(part, base) for part in _PARTS for base in _base_forms(folder, part, word)]
        return usable(_ranked(folder, as_written), _CREDIT) or usable(_ranked(folder, inflected), _CREDIT)


def _ranked(folder: Path, lemmas: list[tuple[_Part, str]]) -> list[tuple[str, str]]:
    """The (part of speech, definition) pairs of some words: the most used first, and capitalised names last."""
    senses = [
        ((lemma not in synset.words, -uses), part.name, synset.definition)
        for part, lemma in lemmas
        for synset, uses in zip(_synsets(folder, part, lemma), _uses(folder, part, lemma), strict=False)
        if _is_fit(folder, synset)
    ]
    return [(part, text) for _, part, text in sorted(senses, key=lambda sense: sense[0])]


def _index_entry(folder: Path, part: _Part, lemma: str) -> list[str]:
    lines = lines_starting(folder / f"index.{part.file}", f"{lemma} ")
    return lines[0].split() if lines else []


def _synsets(folder: Path, part: _Part, lemma: str) -> list[_Synset]:
    entry = _index_entry(folder, part, lemma)
    offsets = entry[-int(entry[2]) :] if entry else []
    return [_Synset.read(folder / f"data.{part.file}", int(offset)) for offset in offsets]


def _uses(folder: Path, part: _Part, lemma: str) -> Iterator[int]:
    """How often each sense was met in WordNet's sample of text, in the index's order, which is the most used first."""
    lines = _optional_lines(folder / _COUNTS, f"{lemma}%")
    counts = (int(line.split()[2]) for line in lines if line.partition("%")[2][0] in part.key_digits)
    return chain(sorted(counts, reverse=True), repeat(0))


def _is_fit(folder: Path, synset: _Synset) -> bool:
    """Whether it is neither one named person or place (pointer `@i`) nor of a rude usage (pointer `;u`)."""
    return not any(
        kind == "@i" or (kind == ";u" and _Synset.read(folder / "data.noun", target).words[0] in _RUDE_USAGES)
        for kind, target in synset.pointers
    )


def _base_forms(folder: Path, part: _Part, word: str) -> list[str]:
    """What the word is an inflection of: the listed irregular forms, or else the first regular one that exists."""
    if irregular := _optional_lines(folder / f"{part.file}.exc", f"{word} "):
        return [base for line in irregular for base in line.split()[1:]]
    guesses = (word.removesuffix(ending) + tail for ending, tail in part.endings if word.endswith(ending))
    # Short stems are nearly all accidents: HIS is not the plural of HI.
    return [base for base in guesses if len(base) > 2 and _index_entry(folder, part, base)][:1]


def _optional_lines(path: Path, prefix: str) -> list[str]:
    """Some distributions of WordNet leave out the counts or the irregular forms."""
    return lines_starting(path, prefix) if path.exists() else []
