"""CSV, JSON and INI, each read by its library, and the report that every reader of a list or table gives."""

import configparser
import csv
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, NamedTuple, get_args

from wordhall.textfile import FileError

ListFormat = Literal["lines", "words", "csv", "json", "ini", "hunspell"]
"""Of word lists. They stand here so that the command line can name them without importing their readers."""
LIST_FORMATS: tuple[str, ...] = get_args(ListFormat)

TITLE_OR_HEADER = "a title or header"
"""A reason for skipping a line, which every reader gives."""

_EXAMPLES = 20  # of each kind of skipped entry
_SAMPLES = 5
_DEEPEST = 50
_SECTION = re.compile(r"\[(?P<header>.+)\]$")  # the library's own would take the nick in `[x]ann=5` for a section
# The library's own takes quadratic time over a run of spaces.
_OPTION = re.compile(r"(?P<option>[^=:]*)(?:(?P<vi>[=:])\s*(?P<value>.*))?")
_BLANK = re.compile(r"\s*")
# What people add to JSON, and the library refuses: comments, code fences and trailing commas. Strings pass unchanged.
_ADDED_TO_JSON = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|(?://|#|```).*|,(?=\s*+[\]}])')
_BEFORE_JSON = re.compile(r"(?:\s*+(?://|#|```).*+)*+\s*+")


class Row(NamedTuple):
    line: int | None
    """JSON has none."""
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass
class Report:
    """How a file was read. It keeps only the first few of what was skipped, since a list may skip millions."""

    path: str | os.PathLike[str]
    encoding: str
    format: str = ""
    notes: list[str] = field(default_factory=list)
    _skips: Counter[str] = field(default_factory=Counter)
    _examples: dict[str, list[str]] = field(default_factory=dict)

    def skip(self, reason: str, text: str, line: int | None) -> None:
        self._skips[reason] += 1
        if self._skips[reason] <= _EXAMPLES:
            self._examples.setdefault(reason, []).append(quoted(text) + (f" (line {line})" if line else ""))

    def lines(self, noun: str, count: int, entries: Iterable[str]) -> list[str]:
        """The entries are as they were written. Some are shown if the encoding may have been the wrong one."""
        read = f"{count:,} {noun}{'s' * (count != 1)} read, {self._skips.total():,} skipped"
        lines = [f"{self.path}: {self.format}, {self.encoding}; {read}.", *self.notes]
        if not self.encoding.upper().startswith("UTF"):
            telling = (entry for entry in entries if not entry.isascii())
            if samples := list(map(quoted, islice(telling, _SAMPLES))):
                advice = "If that is wrong, name the encoding, as in --encoding windows-1251."
                lines.append(f"Read as {self.encoding}: {', '.join(samples)}. {advice}")
        for reason, skips in self._skips.items():
            more = f" and {skips - _EXAMPLES:,} more" if skips > _EXAMPLES else ""
            lines.append(f"Skipped, {reason}: {', '.join(self._examples[reason])}{more}.")
        return lines


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:60]}...")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Unlike `split`, it does not hold all the lines at once."""
    return enumerate((line[0] for line in re.finditer("^.*", text, re.MULTILINE)), 1)


def csv_rows(path: str | os.PathLike[str], lines: Iterable[tuple[int, str]], delimiter: str) -> Iterator[Row]:
    record: list[tuple[int, str]] = []

    def fed() -> Iterator[str]:
        for line in lines:
            record.append(line)
            yield f"{line[1]}\n"

    try:
        for cells in csv.reader(fed(), delimiter=delimiter, skipinitialspace=True):
            # A quote that is never closed would swallow the rest of the file in silence.
            if len(record) > 1 and sum(text.count('"') for _, text in record) % 2:
                raise FileError(path, "a quotation mark is opened and never closed", record[0][0])
            yield Row(record[0][0], [cell.strip() for cell in cells])
            record.clear()
    except csv.Error:
        raise FileError(path, "an entry is far too long, or its quotation mark is never closed", record[0][0]) from None


def column_of(headings: Row, column: str) -> int | None:
    """Return the index of the column with this heading, in any case, or this number, counting from 1."""
    if column.isdecimal():
        return int(column) - 1 if len(column) < 6 and 0 < int(column) <= len(headings.cells) else None
    labels = [cell.casefold() for cell in headings.cells]
    return labels.index(column.casefold()) if column.casefold() in labels else None


class JsonObject(dict[str, Any]):
    """It remembers a key that was given twice, of which a plain `dict` would keep the last value in silence."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.repeated = Counter(key for key, _ in pairs).most_common(1)[0][0] if len(self) < len(pairs) else None


def opens_with(pattern: re.Pattern[str], text: str) -> bool:
    """Tell whether the text starts so, after any comments."""
    comments = _BEFORE_JSON.match(text)
    return pattern.match(text, comments.end() if comments else 0) is not None


def json_value(
    path: str | os.PathLike[str], text: str, advice: str = "correct it, or name another format with --format"
) -> Any:
    """Several values, as in JSON Lines, are returned as one list."""
    text = _ADDED_TO_JSON.sub(lambda found: found[1] or "", text)
    decoder, values, place = json.JSONDecoder(object_pairs_hook=JsonObject), [], 0
    try:
        while (blank := _BLANK.match(text, place)) and blank.end() < len(text):
            value, place = decoder.raw_decode(text, blank.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise FileError(path, f"not valid JSON ({error.msg.lower()}); {advice}", error.lineno) from None
    except (RecursionError, ValueError):
        raise FileError(path, "this JSON is nested too deeply, or has a number that is far too long") from None
    whole = values[0] if len(values) == 1 else values
    if _is_too_deep(whole):
        raise FileError(path, f"this JSON is nested too deeply: the limit is {_DEEPEST} objects, one inside another")
    return whole


def _is_too_deep(value: Any) -> bool:
    """The readers call themselves for an object inside an object. None of them does so inside a list."""
    level = [value]
    for _ in range(_DEEPEST):
        level = [inner for each in level if isinstance(each, dict) for inner in each.values()]
    return any(isinstance(each, dict) for each in level)


def json_rows(records: list[Any]) -> Iterator[Row]:
    """Return a list of objects or of lists as a table. The keys of the first objects make its header."""
    keys = list({key: None for record in records[:100] if isinstance(record, dict) for key in record})
    if keys:
        yield Row(None, keys)
    for record in records:
        cells = map(record.get, keys) if isinstance(record, dict) else record if isinstance(record, list) else [record]
        yield Row(None, list(map(json_text, cells)))


def json_text(value: Any) -> str:
    """What is no text or number is put in brackets, so that `true` is never taken for a word."""
    if value is None or isinstance(value, str):
        return (value or "").strip()
    if isinstance(value, bool | list | dict):
        return f"({json.dumps(value) if isinstance(value, bool) else 'nested'})"
    return str(value)


def is_section(line: str) -> bool:
    return _SECTION.match(line) is not None


def ini_sections(path: str | os.PathLike[str], text: str) -> dict[str, list[Row]]:
    """Return each section's rows of a key and its value. Keys above the first section are in the section ""."""
    place = 0

    def fed() -> Iterator[str]:
        nonlocal place
        yield "[\0]"
        for place, line in numbered_lines(text):  # noqa: B007 - the parser below reads it
            yield "" if line.lstrip().startswith("//") else line.strip()  # an indented line would continue a value

    class Parser(configparser.RawConfigParser):
        SECTCRE, OPTCRE_NV = _SECTION, _OPTION

        def optionxform(self, optionstr: str) -> str:
            """The library keeps no line numbers, and only the last of two equal keys."""
            if not optionstr:  # it would go on and list every such line, in quadratic time
                raise FileError(path, "not valid INI: a key is missing", place)
            return f"{place} {optionstr}"

    parser = Parser(allow_no_value=True, strict=False, default_section="\n", inline_comment_prefixes=(";", "# "))
    parser.read_file(fed())
    sections: dict[str, list[Row]] = {}
    for section in parser.sections():
        for numbered_key, value in parser.items(section):
            line, _, key = numbered_key.partition(" ")
            sections.setdefault(section.strip("\0 "), []).append(Row(int(line), [key, value or ""]))
    return sections
