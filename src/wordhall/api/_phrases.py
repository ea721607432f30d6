"""What the bot says: whole sentences that can be translated, and numbers, lists and times in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from functools import lru_cache
from math import ceil
from string import Formatter
from typing import Any, Self, TypeAlias

from wordhall.api._catalogue import ENGLISH, Catalogue
from wordhall.api._spans import Span, Style

Argument: TypeAlias = "str | Span | float | date | Sequence[Argument] | None"
"""What fills a blank in a sentence. The items of a sequence follow each other with nothing in between."""
Clean: TypeAlias = Callable[[Span], Span]
Template: TypeAlias = Callable[[Catalogue], str]


class Phrase(str):
    """A string that reads as English, and remembers its message and arguments so that it can be translated.

    It may stand wherever a view takes a string. Joining or formatting it gives a plain string, which stays English.
    """

    _template: Template
    _arguments: Mapping[str, Argument]

    def __new__(cls, template: Template, arguments: Mapping[str, Argument]) -> Self:
        english = template(ENGLISH)
        self = super().__new__(cls, _filled(english, arguments) if arguments else english)
        self._template, self._arguments = template, arguments
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def phrase(message: str, /, **arguments: Argument) -> Phrase:
    """A whole sentence or label from the catalogue: `phrase("{player} got it!", player=turn.name(winner))`."""
    return Phrase(lambda catalogue: catalogue.lookup(message), arguments)


def plural(one: str, many: str, count: int, /, **arguments: Argument) -> Phrase:
    """A phrase whose wording depends on a number, which is its argument `count`."""
    return Phrase(lambda catalogue: catalogue.lookup_plural(one, many, count), {"count": count, **arguments})


def spans_of(value: Argument, catalogue: Catalogue, clean: Clean, style: Style = Style.PLAIN) -> list[Span]:
    """Put something into a language. All text that is not from the catalogue goes through `clean`."""
    if isinstance(value, Phrase):
        template = value._template(catalogue)
        if not value._arguments:
            return [Span(template, style)]
        spans = []
        for words, name, pattern in _parsed(template):
            if words:
                spans.append(Span(words, style))
            if name is not None:
                argument = value._arguments[name]
                if isinstance(argument, int | float | date):
                    spans.append(Span(_written(argument, pattern, catalogue), style))
                else:
                    spans += spans_of(argument, catalogue, clean, style)
        return spans
    if isinstance(value, str):
        return [clean(Span(value, style))] if value else []
    if isinstance(value, Span):
        return spans_of(value.text, catalogue, clean, style if value.style is Style.PLAIN else value.style)
    if isinstance(value, int | float | date):
        return [Span(_written(value, "", catalogue), style)]
    return [span for item in value or () for span in spans_of(item, catalogue, clean, style)]


@lru_cache(maxsize=4096)
def _parsed(template: str) -> list[tuple[str, str | None, str]]:
    return [(words, name, pattern or "") for words, name, pattern, _ in Formatter().parse(template)]


def _written(value: float | date, pattern: str, catalogue: Catalogue) -> str:
    return catalogue.date(value, pattern) if isinstance(value, date) else catalogue.number(value, pattern)


def _filled(template: str, arguments: Mapping[str, Argument]) -> str:
    parts = _parsed(template)
    return "".join([words + _english(arguments[name], pattern) if name else words for words, name, pattern in parts])


def _english(value: Argument, pattern: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Span):
        return value.plain()
    if isinstance(value, int | float | date):
        return _written(value, pattern, ENGLISH)
    return "".join([_english(item, "") for item in value or ()])


def count(number: int, singular: str, plural: str = "") -> str:
    """`1 point`, `1,200 points`, in English only. In a game, `plural` can be translated."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def listed(items: Sequence[str | Span], conjunction: str = "and") -> str:
    """`a, b and c`. With `and` or `or`, it is a phrase."""
    numbered = _numbered(items)
    if conjunction in ("and", "or"):
        length = len(numbered)
        return Phrase(lambda words: words.list_template(length, "or" if conjunction == "or" else "standard"), numbered)
    words = [_english(item, "") for item in items]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def _numbered(items: Iterable[Argument]) -> dict[str, Argument]:
    return {str(index): item for index, item in enumerate(items)}


def duration(seconds: float) -> str:
    """`90 seconds`, `3 minutes`, `5 hours 52 minutes`, rounded up. It is a phrase."""
    whole = max(0, ceil(round(seconds, 1)))
    if whole < 120 and whole != 60:
        return plural("{count} second", "{count} seconds", whole)
    hours, minutes = divmod(ceil(whole / 60), 60)
    in_hours = plural("{count} hour", "{count} hours", hours)
    in_minutes = plural("{count} minute", "{count} minutes", minutes)
    if hours and minutes:
        return phrase("{hours} {minutes}", hours=in_hours, minutes=in_minutes)
    return in_hours if hours else in_minutes


def percent(part: int, whole: int) -> str:
    """`67%`. It is a phrase."""
    return Phrase(lambda _: "{share:%}", {"share": round(part / whole * 100) / 100 if whole else 0.0})


def clock_time(moment: float) -> str:
    """`14:00 UTC`."""
    return f"{datetime.fromtimestamp(moment, UTC):%H:%M} UTC"
