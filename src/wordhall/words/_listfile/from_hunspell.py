"""Hunspell dictionaries. spylls parses the two files, and the affixes are put on the stems here."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from wordhall.fileformats import numbered_lines, quoted
from wordhall.textfile import FileError, read_bytes, read_text
from wordhall.words._listfile.source import Found, Source
from wordhall.words._spelling import LONGEST_WORD

MOST_FORMS = 2_000_000
MOST_TRIES = 30_000_000
"""Of a rule on a word: rules that never fit make no forms, but take time."""

_MOST_AFFIX_BYTES = 8_000_000
_PIECE = 2000  # lines; spylls builds indexes that are not needed here, and they go with each piece
_TRIAL = 50  # every fiftieth stem shows whether the whole would pass a limit
_SET = re.compile(rb"^(?:\xef\xbb\xbf)?SET[ \t]+(?:microsoft-)?([!-~]+)", re.MULTILINE)
# The other directives serve suggestions and compounds.
_NEEDED = re.compile(r"(?:FLAG|AF|PFX|SFX|IGNORE|NEEDAFFIX|PSEUDOROOT|CIRCUMFIX|FORBIDDENWORD|ONLYINCOMPOUND)\s")
# spylls makes a regular expression of a condition. These are all that Hunspell has, and none can backtrack.
_CONDITION = re.compile(r"(?:\[[^\]\\]+\]|[^\[\]\\*+?{}|])*")


def affix_file(path: Path) -> Path | None:
    return next((each for each in map(path.with_suffix, (".aff", ".AFF")) if each != path and each.is_file()), None)


def declared_encoding(affixes: Path) -> str | None:
    """The affix file names the encoding of both files."""
    found = _SET.search(read_bytes(affixes, _MOST_AFFIX_BYTES))
    return found[1].decode().replace("TIS620-2533", "TIS-620") if found else None


def hunspell_entries(source: Source, encoding: str | None) -> Iterator[Found]:
    path = Path(source.path)
    affixes = affix_file(path)
    rules = _Rules(affixes, encoding)
    if affixes is None:
        source.report.format = "hunspell, stems only"
        source.report.notes.append(f"There is no {path.with_suffix('.aff').name} beside it to give the other forms.")
    else:
        source.report.format = f"hunspell with {affixes.name}"
        if source.text.count("\n") > _PIECE:
            trial = islice(_stem_lines(source), 0, None, _TRIAL)
            for _ in _forms(source, rules, trial, share=1.25 / _TRIAL):
                pass
    forbidden = rules.forbidden(source)
    for line, form in _forms(source, rules, _stem_lines(source), share=1):
        if form not in forbidden:
            yield line, form, ""


def _stem_lines(source: Source) -> Iterator[tuple[int, str]]:
    """The first line counts the stems, and a line that starts with a tab is a comment."""
    for number, line in numbered_lines(source.text):
        if line.strip() and line[0] not in "\t#" and not (number == 1 and line.lstrip()[0].isdecimal()):
            yield number, line.strip()


def _forms(
    source: Source, rules: "_Rules", lines: Iterator[tuple[int, str]], share: float
) -> Iterator[tuple[int, str]]:
    rules.tries = made = 0
    for line, stem, flags in rules.stems(source, lines):
        for form in rules.forms(stem, flags):
            made += form is not None
            if made > MOST_FORMS * share or rules.tries > MOST_TRIES * share:
                limit = f"{MOST_FORMS:,} forms" if made > MOST_FORMS * share else f"{MOST_TRIES:,} tries of a rule"
                cause = f"its affixes take it past the limit of {limit}; without the .aff file, the stems are read"
                raise FileError(source.path, cause)
            if form:
                yield line, form


class _Lines:
    """What spylls reads an affix file from. The text is decoded already."""

    def __init__(self, text: str) -> None:
        self._lines = ((number, line.strip()) for number, line in numbered_lines(text) if _NEEDED.match(line.lstrip()))
        self.number = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str]:
        self.number, line = next(self._lines)
        fields = line.split()
        if fields[0] in ("PFX", "SFX") and len(fields) > 4 and not _CONDITION.fullmatch(fields[4]):
            raise ValueError(line)
        return self.number, line

    def reset_encoding(self, encoding: str) -> None:
        pass


class _Rules:
    """An affix file. A form has at most one prefix and two suffixes, as in Hunspell; compounds are not made."""

    def __init__(self, path: Path | None, encoding: str | None) -> None:
        from spylls.hunspell.readers import read_aff  # most lists need no spylls

        lines = _Lines(read_text(path, limit=_MOST_AFFIX_BYTES, encoding=encoding) if path else "")
        try:
            self._aff, self._context = read_aff(lines)
        except (ValueError, TypeError, LookupError, re.error):
            raise FileError(path or "", "this is not a valid line of a Hunspell affix file", lines.number) from None
        self._no_word = {self._aff.FORBIDDENWORD, self._aff.ONLYINCOMPOUND}
        self._suffixes: dict[tuple[str, str], list[Any]] = {}
        self.tries = 0

    def stems(self, source: Source, lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str, set[str]]]:
        from spylls.hunspell.readers import read_dic

        while piece := list(islice(lines, _PIECE)):
            try:
                # What follows a tab or a field's name describes the word, and spylls would compile some of it.
                stems = ((0, re.split(r"\t| \w\w:", line, maxsplit=1)[0].rstrip()) for _, line in piece)
                words = read_dic(stems, aff=self._aff, context=self._context).words
            except (ValueError, LookupError) as error:
                cause = f"a stem from this line on has flags that the affix file lacks: {quoted(str(error))}"
                raise FileError(source.path, cause, piece[0][0]) from None
            for (line, _), word in zip(piece, words, strict=True):
                yield line, word.stem, word.flags

    def forbidden(self, source: Source) -> set[str]:
        """The forms that the rules would make, and that the dictionary lists as wrong."""
        flag = self._aff.FORBIDDENWORD
        lines = (
            line for line in (_stem_lines(source) if flag else ()) if self._aff.AF or flag in line[1].partition("/")[2]
        )
        return {stem for _, stem, flags in self.stems(source, lines) if flag in flags}

    def forms(self, stem: str, flags: set[str]) -> Iterator[str | None]:
        """Yield None for work that gave no form, so that the caller can keep it within bounds."""
        if not self._no_word.isdisjoint(flags):
            return
        if len(stem) > LONGEST_WORD or not flags:
            yield stem
            return
        for form, suffixes in self._suffixed(stem, flags):
            yield form if self._is_whole(flags, None, suffixes) else None
            if all(suffix.crossproduct for suffix in suffixes):
                for prefix in self._prefixes(form, flags.union(*(suffix.flags for suffix in suffixes))):
                    if prefix.crossproduct or not suffixes:
                        whole = self._is_whole(flags, prefix, suffixes)
                        yield prefix.add + form[len(prefix.strip) :] if whole else None
        for prefix in self._prefixes(stem, flags):  # it may allow suffixes that the stem does not
            for form, suffixes in self._suffixed(stem, prefix.flags - flags):
                whole = bool(suffixes) and self._is_whole(flags, prefix, suffixes)
                yield prefix.add + form[len(prefix.strip) :] if whole else None

    def _suffixed(self, stem: str, flags: set[str]) -> Iterator[tuple[str, tuple[Any, ...]]]:
        yield stem, ()
        for form, first in self._with_a_suffix(stem, flags):
            yield form, (first,)
            for longer, second in self._with_a_suffix(form, first.flags):
                yield longer, (first, second)

    def _with_a_suffix(self, word: str, flags: Iterable[str]) -> Iterator[tuple[str, Any]]:
        for flag in flags:
            # A flag may have a thousand rules, of which few take off the word's last letters.
            key = flag, word[-3:]
            if key not in self._suffixes:
                rules = self._aff.SFX.get(flag, ())
                self.tries += len(rules)
                self._suffixes[key] = [rule for rule in rules if word.endswith(rule.strip[-3:])]
            self.tries += 1 + len(self._suffixes[key])
            for rule in self._suffixes[key]:
                if word.endswith(rule.strip) and rule.cond_regexp.search(word):
                    yield word[: len(word) - len(rule.strip)] + rule.add[:LONGEST_WORD], rule

    def _prefixes(self, word: str, flags: Iterable[str]) -> Iterator[Any]:
        for flag in flags:
            for rule in self._aff.PFX.get(flag, ()):
                self.tries += 1
                if word.startswith(rule.strip) and len(rule.add) <= LONGEST_WORD and rule.cond_regexp.match(word):
                    yield rule

    def _is_whole(self, flags: set[str], prefix: Any, suffixes: tuple[Any, ...]) -> bool:
        """Tell whether the stem with these affixes is a word by itself."""
        aff, affixes = self._aff, (prefix, *suffixes) if prefix else suffixes
        if not affixes:
            return aff.NEEDAFFIX not in flags
        if not any(affix.flags for affix in affixes):
            return True
        return (
            all(self._no_word.isdisjoint(affix.flags) for affix in affixes)
            and not all(aff.NEEDAFFIX in affix.flags for affix in affixes)
            and bool(prefix and aff.CIRCUMFIX in prefix.flags) == any(aff.CIRCUMFIX in each.flags for each in suffixes)
        )
