"""Reads a file of words, with their clues if it has any. Each `from_` module reads some of the formats."""

import json
import os
import re
import unicodedata
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wordhall.fileformats import LIST_FORMATS, Report, is_section, opens_with, quoted
from wordhall.textfile import FileError, read_file
from wordhall.words._listfile.alphabet import lacks_the_letters, spelling_for
from wordhall.words._listfile.from_hunspell import affix_file, declared_encoding, hunspell_entries
from wordhall.words._listfile.from_keys import ini_entries, json_entries
from wordhall.words._listfile.from_text import content_lines, text_entries
from wordhall.words._listfile.source import (
    COLUMN_OPTION,
    FORMAT_OPTION,
    MOST_BYTES,
    MOST_ENTRIES,
    SAMPLE,
    Found,
    Source,
    is_one_word,
)
from wordhall.words._spelling import LONGEST_WORD, SHORTEST_WORD, Spelling

_JSON = re.compile(r"\{|\[\s*[\[{]")
_STEM_AND_FLAGS = re.compile(r"[^\s/,;]*[^\W\dA-Z_]/(?=.*[A-Z\d])[^\s/]+")


@dataclass(frozen=True)
class ListFile:
    entries: dict[str, str]
    """For each folded word, in the file's order, how it was first written."""
    clues: dict[str, str]
    """By folded word, if they were asked for. Of two clues, the first is kept."""
    spelling: Spelling
    """The one that was given, unless the list brought its own alphabet."""
    report: list[str]


def read_entries(
    path: str | os.PathLike[str],
    spelling: Spelling,
    encoding: str | None = None,
    *,
    clues: bool = False,
    format: str | None = None,
    column: str | int | None = None,
    own_alphabet: bool = False,
) -> ListFile:
    """Raises FileError if the file has no words, or if it is unclear which they are.

    With `own_alphabet`, a list that is mostly in letters which the spelling lacks is read in its own.
    """
    if format not in (None, *LIST_FORMATS):
        raise FileError(path, f"the format should be one of {', '.join(LIST_FORMATS)}, not {quoted(str(format))}")
    report, found = _read(path, encoding, format, None if column is None else str(column), clues)
    # The alphabet is known only after the last entry. Until then they wait in these, which take less room than tuples.
    lines, entries, hints = array("I"), list[str](), dict[int, str]()
    for line, entry, clue in found:
        if clues and clue:
            hints[len(entries)] = " ".join(clue.split())
        lines.append(line or 0)
        entries.append(entry)
        if len(entries) > MOST_ENTRIES:
            raise FileError(path, f"more than the limit of {MOST_ENTRIES:,} entries")
    if own_alphabet and lacks_the_letters(spelling, entries):
        spelling = spelling_for(entries)
        if lacks_the_letters(spelling, entries):
            raise FileError(path, f"its words need more than the limit of {len(spelling.alphabet)} different letters")
        report.notes.append(f"The alphabet, dice and keyboard come from the list: {' '.join(spelling.alphabet)}")

    words, word_clues = dict[str, str](), dict[str, str]()
    for place, entry in enumerate(entries):
        word = spelling.fold(entry)
        if not spelling.is_word(word):
            report.skip(_why_not(word, spelling), entry, lines[place])
            continue
        if word not in words:
            written = entry if entry.isascii() else unicodedata.normalize("NFC", entry[: 4 * LONGEST_WORD])
            # To save room, the entry's own string is kept wherever it equals the word or its written form.
            words[entry if entry == word else word] = entry if entry == written else written
        elif not report.format.startswith("hunspell"):  # where many rules lead to the same form
            report.skip("a repeat", entry, lines[place])
        if place in hints:
            word_clues.setdefault(word, hints[place])
    if not words:
        raise _no_words(report, spelling, entries[0] if entries else None, lines[0] if lines else 0)
    _note_folding(report, words)
    return ListFile(words, word_clues, spelling, report.lines("word", len(words), entries))


def _read(
    path: str | os.PathLike[str], encoding: str | None, format: str | None, column: str | None, clues: bool
) -> tuple[Report, Iterator[Found]]:
    if format is None and Path(path).suffix.lower() == ".dic" and not column:
        format = "hunspell"
    if format == "hunspell" and encoding is None and (affixes := affix_file(Path(path))):
        encoding = declared_encoding(affixes)
    text, encoding_used = read_file(path, limit=MOST_BYTES, encoding=encoding)
    if text.count("\n") > MOST_ENTRIES:
        raise FileError(path, f"more than the limit of {MOST_ENTRIES:,} lines")
    source = Source(path, text, column, clues, Report(path, encoding_used))
    format = format or _format_of(source)
    if column and format in ("lines", "words", "hunspell"):
        raise FileError(path, f"the format {format} has no columns; leave out {COLUMN_OPTION}")
    if format == "hunspell":
        return source.report, hunspell_entries(source, encoding)
    if format == "json":
        return source.report, json_entries(source)
    if format == "ini":
        return source.report, ini_entries(source)
    return source.report, text_entries(source, format)


def _format_of(source: Source) -> str | None:
    """Return the format that the file's start announces, or None for plain text."""
    lines = [line for _, line in islice(content_lines(source), SAMPLE)]
    if opens_with(_JSON, source.text) or (lines and lines[0].startswith("[") and _is_json(source.text)):
        return "json"
    if lines and is_section(lines[0]) and "," not in lines[0] and not all(map(is_section, lines)):
        return "ini"
    has_flags = any(map(_STEM_AND_FLAGS.fullmatch, lines))
    return "hunspell" if has_flags or (lines and lines[0].isdecimal() and any("/" in line for line in lines)) else None


def _is_json(text: str) -> bool:
    """A bracket also opens `[cold, ward]` and `['cold', 'ward']`, which are words between commas."""
    try:
        return isinstance(json.loads(text), list)
    except (ValueError, RecursionError):
        return False


def _why_not(word: str, spelling: Spelling) -> str:
    if not is_one_word(word[:200]):
        return "not one word"
    if not spelling.spells(word):
        return "letters outside the alphabet"
    return f"not {SHORTEST_WORD} to {LONGEST_WORD} letters"


def _note_folding(report: Report, entries: dict[str, str]) -> None:
    for word, written in entries.items():
        if not written.isascii() and word != written.lower():
            report.notes.append(f"Accents are folded: {quoted(written)} is played as {quoted(word)}.")
            return


def _no_words(report: Report, spelling: Spelling, first: str | None, line: int) -> FileError:
    cause = f"no words found; a word has {SHORTEST_WORD} to {LONGEST_WORD} letters from {spelling.described}"
    if first is not None:
        cause += f". It was read as {report.format} in {report.encoding}, and starts with {quoted(first)}"
        cause += f"{f' on line {line}' if line else ''}; see {FORMAT_OPTION}, and {COLUMN_OPTION}"
    return FileError(report.path, cause)
