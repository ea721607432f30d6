"""A language's own adjustments to its recipe, and the tiers that a recipe ends in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from wordhall.words._spelling import Spelling
from wordlists.packages import HERE, BuildError, Files

WORDFREQ = (
    "by Robyn Speer, chose the familiar words. Its data is under CC BY-SA 4.0. https://github.com/rspeer/wordfreq"
)


class Curation:
    """The files in `wordlists/<code>/`."""

    def __init__(self, code: str, spelling: Spelling) -> None:
        self.folder, self.spelling = HERE / code, spelling

    def written(self, name: str) -> set[str]:
        """The words of a file as they stand there. They are separated by white space, and # starts a comment."""
        path = self.folder / f"{name}.txt"
        words = set(re.sub("#.*", "", path.read_text("utf-8-sig")).split()) if path.exists() else set()
        require_none(
            {word for word in words if not self.playable([word])}, f"{path}: not a word of three letters or more"
        )
        return words

    def __getitem__(self, name: str) -> set[str]:
        return self.playable(self.written(name))

    def playable(self, entries: Iterable[str]) -> set[str]:
        """Fold, then drop possessives, phrases and words of under three letters."""
        return set(filter(self.spelling.is_word, map(self.spelling.fold, entries)))

    def clues(self) -> dict[str, str]:
        """By the word as it is written."""
        path, clues = self.folder / "clues.tsv", {}
        for number, line in enumerate(path.read_text("utf-8-sig").splitlines() if path.exists() else (), 1):
            word, _, clue = line.partition("\t")
            if not clue.strip() or "\t" in clue or word in clues:
                raise BuildError(f"{path}, line {number}: expected a new word, one tab and a clue")
            clues[word] = clue.strip()
        return clues


@dataclass
class Tiers:
    accepted: set[str]
    familiar: set[str]
    hidden: set[str]
    upsetting: set[str]
    wordle: set[str]
    base: set[str]
    clues: dict[str, str]
    notice: bytes
    spellings: set[str] = field(default_factory=set)

    def files(self) -> Files:
        """The content of each shipped file, before compression."""
        require_none(self.clues.keys() - self.base, "clues.tsv: not in the base list")
        files = {
            f"{name}.txt.xz": lines(getattr(self, name))
            for name in ("accepted", "familiar", "hidden", "upsetting", "base", "spellings")
            if getattr(self, name)
        }
        clues = lines(f"{word}\t{clue}" for word, clue in self.clues.items())
        return files | {"wordle.txt": lines(self.wordle), "clues.tsv": clues, "NOTICE": self.notice}


def lines(entries: Iterable[str]) -> bytes:
    return "".join(f"{entry}\n" for entry in sorted(entries)).encode()


def require_none(words: set[str], complaint: str) -> None:
    if words:
        raise BuildError(f"{complaint}: {' '.join(sorted(words))}")
