"""One language's translations, and its way of writing numbers, dates and lists."""

import gettext
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from wordhall.textfile import FileError, read_text

# Babel is imported where it is used: most of what the bot says needs none of it, and it would slow every start.
# Every phrase is first written in English, so its usual numbers and lists do without: Babel's data takes 6 MB.
_BRITISH = "en_GB"
_MOST_BYTES = 4_000_000
_BLANK = re.compile(r"{(\w+)(?::[^{}]*)?}")


@dataclass(slots=True)
class _Translations:
    forms: dict[str, tuple[str, ...]] = field(default_factory=dict)
    plural_rules: dict[str, Callable[[int], int]] = field(default_factory=dict)
    """For each message, which of its forms goes with a number. Each file has a rule of its own."""
    page_words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)


class Catalogue:
    def __init__(self, locale: str, files: Sequence[Path] = ()) -> None:
        """Where two files translate one message, the earlier counts."""
        self._locale = locale
        self._files = files

    def lookup(self, message: str) -> str:
        """The translation, or the English if there is none."""
        return self._translations.forms.get(message, (message,))[0] if self._files else message

    def lookup_plural(self, one: str, many: str, count: int) -> str:
        if self._files and (forms := self._translations.forms.get(one)):
            return forms[min(self._translations.plural_rules[one](count), len(forms) - 1)]
        return one if count == 1 else many

    def number(self, value: float, pattern: str = "") -> str:
        if isinstance(value, int) and abs(value) < 1000:
            return str(value)
        if self._locale == _BRITISH and isinstance(value, int) and not pattern:
            return f"{value:,}"
        if self._locale == _BRITISH and pattern == "%":
            return f"{value:,.0%}"
        return _number(value, pattern, self._locale)

    def date(self, value: date, pattern: str) -> str:
        from babel.dates import format_date

        return format_date(value, pattern or "long", self._locale)

    def list_template(self, length: int, style: Literal["standard", "or"]) -> str:
        """Such as `{0}, {1} and {2}`."""
        if self._locale != _BRITISH:
            return _list_template(length, style, self._locale)
        blanks = [f"{{{index}}}" for index in range(length)]
        return (" or " if style == "or" else " and ").join(filter(None, [", ".join(blanks[:-1]), *blanks[-1:]]))

    @property
    def page_words(self) -> dict[str, tuple[str, ...]]:
        """The translations of the messages that stand in the web hall's scripts."""
        return self._translations.page_words

    @property
    def ignored(self) -> list[str]:
        """The messages whose translation has a blank that the English lacks. Raises FileError for a broken file."""
        return self._translations.ignored

    @cached_property
    def _translations(self) -> _Translations:
        """Read from the source, so that no compiled file can fall behind it."""
        found = _Translations()
        for file in self._files:
            _read(file, found)
        return found


def _read(path: Path, found: _Translations) -> None:
    import polib  # Babel's reader would load 3 MB of data that it needs only for a header

    try:
        file = polib.pofile(read_text(path, limit=_MOST_BYTES, encoding="UTF-8"), encoding="utf-8")
        rule = gettext.c2py(file.metadata.get("Plural-Forms", "").partition("plural=")[2].strip("; ") or "n != 1")
    except (OSError, ValueError) as error:
        raise FileError(path, str(error)) from None
    for entry in file.translated_entries():
        forms = tuple(entry.msgstr_plural.values()) or (entry.msgstr,)
        names = {*_BLANK.findall(entry.msgid + entry.msgid_plural), *["count"] * bool(entry.msgid_plural)}
        if any(not names.issuperset(_BLANK.findall(form)) or re.search("[{}]", _BLANK.sub("", form)) for form in forms):
            found.ignored.append(entry.msgid)
        elif entry.msgid not in found.forms:
            found.forms[entry.msgid], found.plural_rules[entry.msgid] = forms, rule
            if any(source.endswith(".js") for source, _ in entry.occurrences):
                found.page_words[entry.msgid] = forms


@lru_cache(maxsize=4096, typed=True)
def _number(value: float, pattern: str, locale: str) -> str:
    from babel.numbers import format_decimal, format_percent

    return format_percent(value, locale=locale) if pattern == "%" else format_decimal(value, pattern or None, locale)


@lru_cache(maxsize=256)
def _list_template(length: int, style: Literal["standard", "or"], locale: str) -> str:
    from babel.lists import format_list

    return format_list([f"{{{index}}}" for index in range(length)], style, locale)


ENGLISH = Catalogue(_BRITISH)
