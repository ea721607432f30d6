"""Packs: files of words on a theme, with optional clues, that staff can give a room."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wordhall.api import tidy
from wordhall.words import FileError, Language, Lexicon
from wordhall.words._language import is_bundled, spelling_of
from wordhall.words._listfile import read_entries
from wordhall.words._own import OwnWord, OwnWords

NO_PACK = "off"
LONGEST_PUZZLE = 16
LONGEST_CLUE = 200
MOST_BYTES = 1_000_000
FOLDER = "packs"
"""In a language's folder, it holds the packs of that language alone."""


@dataclass(frozen=True, eq=False)
class Pack:
    name: str
    words: OwnWords
    report: Sequence[str]

    def dealable(self, lexicon: Lexicon) -> Sequence[str]:
        return _dealable(self, lexicon)


@lru_cache(maxsize=256)
def _dealable(pack: Pack, lexicon: Lexicon) -> Sequence[str]:
    return tuple(sorted(word for word in pack.words if len(word) <= LONGEST_PUZZLE and not lexicon.is_hidden(word)))


class Packs:
    """The operator's files serve every language whose letters they are in. A language's packs are read at first use."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        self._files: dict[str, Path] = {}
        for file in files:
            if self._files.setdefault(name := _name_of(file), file) != file:
                raise FileError(file, f"there is a pack called {name} already")
        self._read: dict[str, dict[str, Pack]] = {}

    def of(self, language: Language) -> Mapping[str, Pack]:
        if language.code not in self._read:
            packs = (_read(file, language) for file in (*_own_files(language), *self._files.values()))
            self._read[language.code] = {pack.name: pack for pack in packs if isinstance(pack, Pack)}
        return self._read[language.code]

    def check(self, languages: Sequence[Language]) -> list[str]:
        """Say how each of the operator's files was read. Raises FileError for one that none of the languages reads."""
        files = [(file, languages) for file in self._files.values()]
        files += [(file, [each]) for each in languages if not is_bundled(each) for file in _own_files(each)]
        lines = []
        for file, candidates in files:
            tries = [_read(file, language) for language in candidates]
            pack = next((each for each in tries if isinstance(each, Pack)), tries[0])
            if not isinstance(pack, Pack):
                raise pack
            lines += [f"Pack {pack.name}: {pack.report[0]}", *pack.report[1:]]
        return lines


def _own_files(language: Language) -> list[Path]:
    return sorted(language.folder.glob(f"{FOLDER}/[!.]*.*"))


def _name_of(file: Path) -> str:
    name = "-".join(re.findall(r"[^\W_]+", tidy(file.stem).lower()))
    if not 0 < len(name) <= 40 or name == NO_PACK:
        raise FileError(file, f"a pack is called after its file, which needs 1 to 40 letters and cannot be {NO_PACK}")
    return name


def _read(file: Path, language: Language) -> Pack | FileError:
    try:
        name = _name_of(file)
        if file.is_file() and file.stat().st_size > MOST_BYTES:
            raise FileError(file, f"a pack can be {MOST_BYTES:,} bytes at most")
        found = read_entries(file, spelling_of(language), clues=True)
        clues = {word: tidy(clue) for word, clue in found.clues.items()}  # it makes three dots of …
        if long := [word for word, clue in clues.items() if len(clue) > LONGEST_CLUE]:
            raise FileError(file, f"the clue of {long[0]!r} is longer than the limit of {LONGEST_CLUE} characters")
    except FileError as error:
        return error
    words = {word: OwnWord(each.lower(), clues.get(word, "")) for word, each in found.entries.items()}
    unset = sum(len(word) > LONGEST_PUZZLE for word in words)
    notes = [f"  {unset:,} of over {LONGEST_PUZZLE} letters can be played, but are never dealt"] * bool(unset)
    return Pack(name, words, [*found.report, *notes])
