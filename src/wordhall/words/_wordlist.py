"""A sorted word list kept as one string, at a tenth of the memory of a set."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self, TypeVar, cast

_Index = TypeVar("_Index")

_PAGE = 384  # characters that one look-up scans


class WordList:
    """Distinct lines in the order of their code points. In `text`, a newline stands before and after each."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._page_starts = [0]
        while (start := text.find("\n", self._page_starts[-1] + _PAGE, -1)) != -1:
            self._page_starts.append(start)
        self._guide_words = [text[start + 1 : text.index("\n", start + 1)] for start in self._page_starts[1:]]
        self._page_starts.append(len(text))
        self._indexes: dict[tuple[object, ...], object] = {}

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        return cls("\n".join(["", *sorted(set(words)), ""]))

    def __contains__(self, word: str) -> bool:
        page = bisect_right(self._guide_words, word)
        starts = self._page_starts
        return self.text.find(f"\n{word}\n", starts[page], starts[page + 1] + 1) != -1 and "\n" not in word

    def __iter__(self) -> Iterator[str]:
        return (line[0] for line in re.finditer(".+", self.text))

    def __bool__(self) -> bool:
        return len(self.text) > 1

    def __len__(self) -> int:
        return self.text.count("\n") - 1

    def after(self, prefix: str) -> str | None:
        """Return the rest of the line that starts with the prefix, which at most one line may do."""
        page = bisect_right(self._guide_words, prefix)
        # The line may be the first of the next page.
        found = self.text.find(f"\n{prefix}", self._page_starts[page], self._page_starts[page + 1] + len(prefix) + 1)
        if found == -1:
            return None
        start = found + len(prefix) + 1
        return self.text[start : self.text.index("\n", start)]

    def end_of(self, prefix: str) -> int:
        """Return the offset of the newline that follows the last word with this prefix. There must be such a word."""
        page = bisect_left(self._guide_words, prefix[:-1] + chr(ord(prefix[-1]) + 1))
        last = self.text.rfind(f"\n{prefix}", self._page_starts[page], self._page_starts[page + 1])
        return self.text.index("\n", last + 1)

    def sized(self, shortest: int, longest: int, letters: str = "") -> list[str]:
        """Scan for the words within these lengths. If letters are given, a word may use no others."""
        letter = f"[{letters}]" if letters else "."
        return re.findall(f"\n({letter}{{{shortest},{longest}}}+)(?=\n)", self.text)

    def by_initial(self, size: int) -> Iterator[list[str]]:
        """Yield the words of one length, in a list for each first letter."""
        pattern, start = re.compile(f"\n(.{{{size}}})(?=\n)"), 0
        while start + 1 < len(self.text):
            end = self.end_of(self.text[start + 1])
            yield pattern.findall(self.text, start, end + 1)
            start = end

    def without(self, others: Iterable[str]) -> Self:
        unwanted = set(others)
        if not any(word in self for word in unwanted):
            return self
        return self.of(word for word in self if word not in unwanted)

    def has_index(self, build: Callable[..., object], *args: Any) -> bool:
        return (build, *args) in self._indexes

    def index(self, build: Callable[..., _Index], *args: Any) -> _Index:
        """Return `build(self, *args)`, which is made at first use and lives as long as the list."""
        key = (build, *args)
        if key not in self._indexes:
            self._indexes[key] = build(self, *args)
        return cast(_Index, self._indexes[key])
