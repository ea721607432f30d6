"""Puts a mistake in the configuration into one line: the key, and what would be right."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from wordhall.api import Options, listed

_RIGHT = {
    "missing": "should be set",
    "tuple_type": 'should be a list in brackets, such as ["a", "b"]',
    "too_short": "should not be empty",
    "string_type": 'should be text in "quotes"',
    "path_type": 'should be a path in "quotes"',
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    "int_type": "should be a whole number",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
    "float_type": "should be a number",
    "float_parsing": "should be a number",
}


def dotted(key: Sequence[str | int]) -> str:
    parts = (
        f"[{part + 1}]" if isinstance(part, int) else f".{part if part.isprintable() else repr(part)}" for part in key
    )
    return "".join(part for part in parts if part != ".[key]").lstrip(".")


def explain(error: ValidationError, root: type[Options]) -> str:
    # A misspelt key also makes the right one missing, and is the better thing to report.
    mistake = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    key, kind = mistake["loc"], mistake["type"]
    if kind == "extra_forbidden" and key[-1] in root.model_fields:
        right = "belongs at the top of the file, before any [table]"
    elif kind == "extra_forbidden":
        known = list(_table_at(root, key[:-1]).model_fields)
        close = get_close_matches(str(key[-1]).lower(), known, n=1)
        right = f"unknown key; did you mean {close[0]}?" if close else f"unknown key; those here are {listed(known)}"
    elif kind in ("model_type", "dict_type"):
        named = get_origin(_table_at(root, key[:1])) is dict and len(key) <= 2
        right = (
            f"should stand in a named table, such as [{key[0]}.main]"
            if named
            else f"should be a table, [{dotted(key)}]"
        )
    else:
        right = remedy(mistake)
    return f"{dotted(key)}: {right}" if key else right


def remedy(mistake: ErrorDetails) -> str:
    return _RIGHT.get(mistake["type"]) or mistake["msg"].removeprefix("Value error, ").removeprefix("Input ")


def _table_at(table: Any, key: Sequence[str | int]) -> Any:
    for part in key:
        table = get_args(table)[1] if get_origin(table) is dict else table.model_fields[part].annotation
        table = next((option for option in get_args(table) if type(None) in get_args(table)), table)
    return table
