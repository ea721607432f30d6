"""Reads and checks a language's `language.toml`. The keys are listed in docs/word-data.md."""

import re
import tomllib
import unicodedata
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple, TypeVar

from wordhall.textfile import FileError, read_text
from wordhall.words._spelling import Spelling
from wordhall.words._trie import MOST_LETTERS

T = TypeVar("T")

FILE_NAME = "language.toml"

_MOST_BYTES = 100_000
_KEYS = (
    "code",
    "name",
    "locale",
    "alphabet",
    "folds",
    "keyboard",
    "dice",
    "qu",
    "real_names",
    "never_in_names",
    "lists_package",
)
_KINDS = {str: "text in quotes", bool: "true or false", list: "a list of texts", dict: "a table of texts"}
_DICE_SIZES = {"4x4": 4, "5x5": 5}
_KEYS_IN_A_ROW = 10


class LanguageFile(NamedTuple):
    code: str
    name: str
    locale: str
    spelling: Spelling
    keyboard: tuple[str, ...]
    dice: dict[int, list[str]]  # by the size of the board
    qu: bool
    real_names: frozenset[str]
    never_in_names: frozenset[str]
    lists_package: str


class _Mistake(Exception):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")


def read_language_file(folder: Path) -> LanguageFile:
    """Raises FileError for any mistake."""
    path = folder / FILE_NAME
    try:
        table = tomllib.loads(read_text(path, limit=_MOST_BYTES, encoding="UTF-8"))
    except (ValueError, RecursionError) as error:
        raise FileError(path, f"not valid TOML ({error})") from None
    try:
        return _checked(table, folder.name)
    except _Mistake as mistake:
        raise FileError(path, str(mistake)) from None


def _checked(table: dict[str, Any], folder_name: str) -> LanguageFile:
    for key in table:
        if key not in _KEYS:
            raise _Mistake(repr(key), f"no such key; there are {', '.join(_KEYS)}")
    code = _value(table, "code", folder_name)
    if not re.fullmatch(r"[a-z][a-z0-9-]{1,19}", code):
        raise _Mistake("code", f'should be 2 to 20 of a-z, 0-9 and -, such as "es" or "pt-br", not {code!r}')
    name = _value(table, "name", code)
    if not (name.strip() and name.isprintable() and len(name) <= 40):
        raise _Mistake("name", "should be one line of up to 40 characters")
    locale = _value(table, "locale", code.partition("-")[0])
    if not re.fullmatch(r"[a-z]{2,3}(_[A-Za-z0-9]{2,8}){0,3}", locale):
        raise _Mistake("locale", f'should be a locale such as "es" or "pt_BR", not {locale!r}')
    spelling = _spelling(_composed(_value(table, "alphabet", ascii_lowercase)), _value(table, "folds", {}))
    qu = _value(table, "qu", False)
    if qu and not spelling.spells("qu"):
        raise _Mistake("qu", "needs q and u in the alphabet")
    keyboard = _keyboard(_value(table, "keyboard", []), spelling.alphabet)
    dice = _dice(_value(table, "dice", {}), spelling)
    real, never = (frozenset(spelling.fold(_value(table, key, "")).split()) for key in ("real_names", "never_in_names"))
    package = _value(table, "lists_package", "")
    if not re.fullmatch(r"[a-z0-9_-]*", package):
        raise _Mistake("lists_package", f"should be the name of a Python package, not {package[:40]!r}")
    return LanguageFile(code, name, locale, spelling, keyboard, dice, qu, real, never, package)


def _value(table: dict[str, Any], key: str, default: T) -> T:
    """Return the key's value, which must be of the default's type. Lists and tables hold only text."""
    value: T = table.get(key, default)
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if type(value) is not type(default) or not all(isinstance(each, str) for each in inner):
        raise _Mistake(key, f"should be {_KINDS[type(default)]}")
    return value


def _spelling(alphabet: str, written_folds: dict[str, str]) -> Spelling:
    if not 2 <= len(alphabet) <= MOST_LETTERS:
        raise _Mistake("alphabet", f"should have 2 to {MOST_LETTERS} letters, not {len(alphabet)}")
    for letter in alphabet:
        if not letter.isalpha() or letter != letter.lower():
            raise _Mistake("alphabet", f"should have only lower-case letters, not {letter!r}")
        if alphabet.count(letter) > 1:
            raise _Mistake("alphabet", f"has {letter!r} twice")
    folds = {_composed(old): _composed(new) for old, new in written_folds.items()}
    for old, new in folds.items():
        if len(old) != 1 or not set(new) <= set(alphabet):
            raise _Mistake("folds", f"should turn one character into letters of the alphabet, not {old!r} into {new!r}")
    spelling = Spelling(alphabet, folds)
    for letter in alphabet:
        if spelling.fold(letter) != letter:
            raise _Mistake("folds", f"would change {letter!r}, which is in the alphabet")
    return spelling


def _keyboard(written: list[str], alphabet: str) -> tuple[str, ...]:
    if not written:
        return tuple(alphabet[start : start + _KEYS_IN_A_ROW] for start in range(0, len(alphabet), _KEYS_IN_A_ROW))
    rows = tuple(map(_composed, written))
    keys = "".join(rows)
    for letter in alphabet + keys:
        if keys.count(letter) != 1 or letter not in alphabet:
            raise _Mistake("keyboard", f"should have each letter of the alphabet once and no other; see {letter!r}")
    if not all(rows):
        raise _Mistake("keyboard", "has an empty row")
    return rows


def _dice(written: dict[str, str], spelling: Spelling) -> dict[int, list[str]]:
    sets = {}
    for key, text in written.items():
        if key not in _DICE_SIZES:
            raise _Mistake("dice", f"has the keys 4x4 and 5x5, not {key!r}")
        size, dice = _DICE_SIZES[key], _composed(text).split()
        if len(dice) != size * size:
            raise _Mistake(f"dice.{key}", f"should be {size * size} dice with spaces between them, not {len(dice)}")
        for die in dice:
            if len(die) != 6 or not spelling.spells(die):
                raise _Mistake(f"dice.{key}", f"each die should be six letters of the alphabet, not {die[:20]!r}")
        sets[size] = dice
    return sets


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
