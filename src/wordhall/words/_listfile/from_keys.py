"""Word lists in the formats that have keys: `json` and `ini`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from wordhall.fileformats import Row, ini_sections, json_rows, json_text, json_value, quoted
from wordhall.words._listfile.columns import Columns, evident_layout, stated_layout, table_entries
from wordhall.words._listfile.source import (
    CLUE_HEADING,
    COLUMN_OPTION,
    SAMPLE,
    WORD_HEADING,
    Found,
    Source,
    bare,
    is_one_word,
)

KEYS, VALUES = "keys", "values"


def json_entries(source: Source) -> Iterator[Found]:
    source.report.format = "json"
    return _entries(source, json_value(source.path, source.text))


def ini_entries(source: Source) -> Iterator[Found]:
    rows = [row for section in ini_sections(source.path, source.text).values() for row in section]
    if source.column is None:
        for row in rows:
            if WORD_HEADING.fullmatch(row.cells[0]) and row.cells[1]:
                raise _which_key(source, [row.cells[0]], row.line)
    source.report.format = f"ini, words in the {source.column or KEYS}"
    for line, (key, value) in rows:
        if source.column in (None, KEYS):
            yield line, bare(key), value
        elif source.column in (VALUES, key):
            yield from ((line, bare(entry), "") for entry in value.split(",") if entry.strip())
        else:
            source.report.skip("another key", key, line)


def _entries(source: Source, value: Any) -> Iterator[Found]:
    if isinstance(value, dict):
        return _object(source, value)
    items = value if isinstance(value, list) else [value]
    if not any(isinstance(item, dict | list) for item in items):
        return ((None, json_text(item), "") for item in items if json_text(item))
    sample = list(islice(json_rows(items), SAMPLE))
    if any(isinstance(item, dict) for item in items[:100]) and not source.column:
        source = replace(source, column=_word_key(source, sample))
    if layout := stated_layout(source, sample) or evident_layout(source, sample):
        return table_entries(source, json_rows(items), layout)
    return ((None, cell, "") for row in json_rows(items) for cell in row.filled)


def _word_key(source: Source, sample: list[Row]) -> str:
    """In a list of objects, the words are under the key that says so, or the only one that holds words."""
    keys = sample[0].cells
    fitting = [key for key in keys if WORD_HEADING.fullmatch(key)][:1] or [
        keys[index] for index in Columns.of(sample[1:]).words if index < len(keys)
    ]
    if len(fitting) != 1:
        cause = f"the words may be under {', '.join(map(quoted, keys[:8]))}; choose with {COLUMN_OPTION}"
        raise source.unclear(cause, None)
    return fitting[0]


def _object(source: Source, members: dict[str, Any]) -> Iterator[Found]:
    nested = [key for key, value in members.items() if isinstance(value, dict | list)]
    if source.column == VALUES:
        source.report.format += ", words in the values"
        return (found for value in members.values() for found in _entries(replace(source, column=None), value))
    if source.column == KEYS or not (source.column or nested):
        _refuse_a_record(source, members)
        source.report.format += ", words in the keys"
        return ((None, key.strip(), _clue(value)) for key, value in members.items())
    if source.column in members:
        chosen, source = [source.column], replace(source, column=None)
    else:
        # Beside many other keys, "word" is one of the words.
        headed = [key for key in nested if WORD_HEADING.fullmatch(key) and len(nested) < 5]
        chosen = headed or [key for key in nested if len(nested) == 1 and _holds_a_list(members[key])]
    if len(chosen) != 1:
        raise _which_key(source, nested or list(members), None)
    source.report.format += f", under {quoted(chosen[0])}"
    for key in members:
        if key != chosen[0]:
            source.report.skip("another key", key, None)
    return _entries(source, members[chosen[0]])


def _refuse_a_record(source: Source, members: dict[str, Any]) -> None:
    """In {"word": "apple"} or {"words": "cold, ward"}, the key is not the word."""
    if source.column is None and len(members) < 5:
        for key, value in members.items():
            if WORD_HEADING.fullmatch(key) and isinstance(value, str) and (is_one_word(value) or key.endswith("s")):
                raise _which_key(source, [key], None)


def _holds_a_list(value: Any) -> bool:
    return isinstance(value, list) or any(isinstance(inner, list) for inner in value.values())


def _clue(value: Any) -> str:
    if isinstance(value, dict):
        value = next((inner for key, inner in value.items() if CLUE_HEADING.fullmatch(key)), None)
    return value if isinstance(value, str) else ""


def _which_key(source: Source, keys: list[str], line: int | None) -> Exception:
    under = " or ".join(map(quoted, keys[:5]))
    cause = f"the words may be the {KEYS!r}, all the {VALUES!r}, or those under {under}; choose with {COLUMN_OPTION}"
    return source.unclear(cause, line)
