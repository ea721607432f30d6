"""One language's translations, and its way of writing numbers, dates and lists."""

import gettext
from collections.abc import Sequence
from datetime import date
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Literal

# Babel is imported where it is used: most of what the bot says needs none of it, and it would slow every start.
# Every phrase is first written in English, so its usual numbers and lists do without: Babel's data takes 6 MB.
_BRITISH = "en_GB"


class Catalogue:
    def __init__(self, locale: str, file: Path | None = None) -> None:
        self._locale = locale
        self._file = file

    def lookup(self, message: str) -> str:
        """The translation, or the English if there is none."""
        return self._translations.gettext(message) if self._file else message

    def lookup_plural(self, one: str, many: str, count: int) -> str:
        return self._translations.ngettext(one, many, count)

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

    @cached_property
    def page_words(self) -> dict[str, tuple[str, ...]]:
        """The translations of the messages that stand in the web hall's scripts."""
        if self._file is None:
            return {}
        from babel.messages import pofile

        with self._file.open("rb") as source:
            messages = [each for each in pofile.read_po(source, self._locale) if each.id and not each.fuzzy]
        forms = (
            (_all(each.id)[0], _all(each.string or ""))
            for each in messages
            if any(file.endswith(".js") for file, _ in each.locations)
        )
        return {message: translated for message, translated in forms if all(translated)}

    @cached_property
    def _translations(self) -> gettext.NullTranslations:
        """Compiled in memory, so that no compiled file can fall behind its source."""
        if self._file is None:
            return gettext.NullTranslations()
        from babel.messages import mofile, pofile

        with self._file.open("rb") as source:
            mofile.write_mo(compiled := BytesIO(), pofile.read_po(source, self._locale), use_fuzzy=False)
        return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


def _all(forms: str | Sequence[str]) -> tuple[str, ...]:
    return (forms,) if isinstance(forms, str) else tuple(forms)


@lru_cache(maxsize=4096, typed=True)
def _number(value: float, pattern: str, locale: str) -> str:
    from babel.numbers import format_decimal, format_percent

    return format_percent(value, locale=locale) if pattern == "%" else format_decimal(value, pattern or None, locale)


@lru_cache(maxsize=256)
def _list_template(length: int, style: Literal["standard", "or"], locale: str) -> str:
    from babel.lists import format_list

    return format_list([f"{{{index}}}" for index in range(length)], style, locale)


ENGLISH = Catalogue(_BRITISH)
