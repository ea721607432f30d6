"""The word lists in a language's folder, each read at first use."""

import lzma
import mmap
import shutil
from collections.abc import Iterator
from functools import cached_property
from io import BytesIO
from pathlib import Path

from wordhall.textfile import FileError, decode_text, read_bytes
from wordhall.words._spelling import Spelling, composed
from wordhall.words._wordlist import WordList

_MOST_BYTES = 64_000_000


class Lists:
    """Somebody's own lists: they are folded, sorted and checked against each other. A mistake raises FileError.

    Only the accepted list must exist. The pools are None if their files do not.
    """

    def __init__(self, folder: Path, spelling: Spelling) -> None:
        self._folder = folder
        self._spelling = spelling
        if (accepted := self._find("accepted.txt")) is None:
            raise FileError(folder, "a language needs its words in accepted.txt or accepted.txt.xz")
        self._accepted_path = accepted

    def check(self) -> None:
        """Read every list now, so that no mistake comes to light in the middle of a game."""
        _ = self.accepted, self.familiar, self.wordle, self.base, self.clues, self.spellings

    @cached_property
    def accepted(self) -> WordList:
        words = self._read(self._accepted_path, playable=False)
        if not words:
            raise FileError(self._accepted_path, "no words found; a list has one word a line")
        return words

    @cached_property
    def hidden(self) -> WordList:
        path = self._find("hidden.txt")
        return self._read(path, playable=False) if path else WordList.of(())

    @cached_property
    def upsetting(self) -> WordList:
        path = self._find("upsetting.txt")
        return self._read(path, playable=False) if path else WordList.of(())

    @cached_property
    def spellings(self) -> WordList:
        """For each word that is written otherwise than it is played: the folded word, a space, the written one."""
        path = self._find("spellings.txt")
        return self._read_spellings(path) if path else WordList.of(())

    @cached_property
    def familiar(self) -> WordList:
        if path := self._find("familiar.txt"):
            return self._read(path)
        return self.accepted.without([*self.hidden, *self.upsetting])

    @cached_property
    def wordle(self) -> WordList | None:
        path = self._find("wordle.txt")
        return self._read(path, size=5) if path else None

    @cached_property
    def base(self) -> WordList | None:
        path = self._find("base.txt")
        return self._read(path) if path else None

    @cached_property
    def clues(self) -> dict[str, str]:
        path = self._find("clues.tsv")
        return self._read_clues(path) if path else {}

    def _find(self, name: str) -> Path | None:
        found = [path for path in (self._folder / name, self._folder / f"{name}.xz") if path.exists()]
        if len(found) > 1:
            raise FileError(self._folder, f"has both {name} and {name}.xz; keep one")
        return found[0] if found else None

    def _read(self, path: Path, *, playable: bool = True, size: int | None = None) -> WordList:
        """With `playable`, each word must be an accepted one, and the hidden and upsetting ones are left out."""
        words = []
        for line, entry in _entries(path):
            word = self._folded(entry, path, line)
            if size and len(word) != size:
                raise FileError(path, f"{entry[:40]!r} should have {size} letters", line)
            if self._spelling.is_word(word) and (not playable or self._may_be_dealt(word, path, line)):
                words.append(word)
        return WordList.of(words)

    def _read_clues(self, path: Path) -> dict[str, str]:
        clues = {}
        for line, entry in _entries(path):
            written, _, clue = entry.partition("\t")
            if not clue or "\t" in clue:
                raise FileError(path, "should be a word, one tab and a clue", line)
            word = self._folded(written.strip(), path, line)
            if word in clues:
                raise FileError(path, f"{word!r} has a clue already", line)
            if self._may_be_dealt(word, path, line):
                clues[word] = clue.strip()
        return clues

    def _read_spellings(self, path: Path) -> WordList:
        """A line may leave the folded word out."""
        written = ((line, entry.split()[-1]) for line, entry in _entries(path))
        by_word = {self._folded(each, path, line): composed(each).lower() for line, each in written}
        return WordList.of(f"{word} {each}" for word, each in by_word.items())

    def _folded(self, entry: str, path: Path, line: int) -> str:
        word = self._spelling.fold(entry)
        if not self._spelling.spells(word):
            raise FileError(path, f"{entry[:40]!r} should be one word of the letters {self._spelling.described}", line)
        return word

    def _may_be_dealt(self, word: str, path: Path, line: int) -> bool:
        if word in self.hidden or word in self.upsetting:
            return False
        if word not in self.accepted:
            raise FileError(path, f"{word[:40]!r} is not an accepted word", line)
        return True


class BundledLists(Lists):
    """The lists in the package. They are built folded and sorted, and tested, so loading takes them as they are."""

    def check(self) -> None:
        pass

    def _read(self, path: Path, *, playable: bool = True, size: int | None = None) -> WordList:
        if path.suffix == ".xz":
            # It is unpacked into mapped memory, which goes back to the system. Python would keep what its own copies
            # took, and the process would stay several megabytes larger.
            with lzma.open(path) as file, mmap.mmap(-1, _MOST_BYTES) as scratch:
                scratch.write(b"\n")
                shutil.copyfileobj(file, scratch)
                return WordList(str(memoryview(scratch)[: scratch.tell()], "utf-8"))
        return WordList.of(path.read_text("utf-8").split())  # a checkout on Windows may have changed the line endings

    def _read_spellings(self, path: Path) -> WordList:
        return self._read(path)

    def _read_clues(self, path: Path) -> dict[str, str]:
        rows = (entry.partition("\t") for _, entry in _entries(path))
        return {word: clue for word, _, clue in rows}


def _entries(path: Path) -> Iterator[tuple[int, str]]:
    """Yield the lines that are neither blank nor comments, with their numbers."""
    data = read_bytes(path, _MOST_BYTES)
    text = decode_text(path, _unpacked(path, data) if path.suffix == ".xz" else data, "UTF-8")
    for number, line in enumerate(text.split("\n"), 1):
        if (entry := line.strip()) and not entry.startswith("#"):
            yield number, entry


def _unpacked(path: Path, data: bytes) -> bytes:
    try:
        with lzma.open(BytesIO(data)) as file:
            unpacked = file.read(_MOST_BYTES + 1)
    except (lzma.LZMAError, EOFError):
        raise FileError(path, "not an xz file, or a damaged one") from None
    if len(unpacked) > _MOST_BYTES:
        raise FileError(path, f"larger than the limit of {_MOST_BYTES:,} bytes once unpacked")
    return unpacked
