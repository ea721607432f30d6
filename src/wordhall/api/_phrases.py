"""What the bot says: whole sentences that can be translated, and numbers, lists and times in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from functools import lru_cache
from math import ceil
from string import Formatter
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from wordhall.api._catalogue import ENGLISH, Catalogue
from wordhall.api._spans import Span, Style

if TYPE_CHECKING:
    from wordhall.api._views import Part

Argument: TypeAlias = "Part | float | date"
"""What fills a blank in a sentence: a number, a date, a string or span, or a list of strings and spans."""
Piece: TypeAlias = tuple[str, Style]
Clean: TypeAlias = Callable[[str, Style], str]
Template: TypeAlias = Callable[[Catalogue], str]

_FORMATTED = (int, float, date)
_PLAIN = Style.PLAIN  # reading a member from its enum is slow


class Phrase(str):
    """A string that reads as English, and remembers its message and arguments so that it can be translated.

    It may stand wherever a view takes a string. Joining or formatting it gives a plain string, which stays English.
    """

    __slots__ = ("_arguments", "_template")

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


def render(value: Argument, catalogue: Catalogue, clean: Clean, style: Style = Style.PLAIN) -> list[Piece]:
    """Put something into a language. All text that is not from the catalogue goes through `clean`."""
    pieces: list[Piece] = []
    _render(value, catalogue, clean, style, pieces)
    return pieces


def rendered_text(value: Phrase, catalogue: Catalogue, clean: Clean, style: Style = Style.PLAIN) -> str:
    """As `render`, where styles cannot be shown."""
    if not value._arguments:
        return value._template(catalogue)
    return "".join([words for words, _ in render(value, catalogue, clean, style)])


def _render(value: Argument, catalogue: Catalogue, clean: Clean, style: Style, pieces: list[Piece]) -> None:
    if isinstance(value, Span):
        style = style if value.style is _PLAIN else value.style
        value = value.text
    if isinstance(value, Phrase):
        template, arguments = value._template(catalogue), value._arguments
        if not arguments:
            pieces.append((template, style))
            return
        for words, name, pattern in _parsed(template):
            if words:
                pieces.append((words, style))
            if name is None:
                continue
            if isinstance(argument := arguments[name], _FORMATTED):
                pieces.append((_written(argument, pattern, catalogue), style))
            else:
                _render(argument, catalogue, clean, style, pieces)
    elif isinstance(value, str):
        if value:
            pieces.append((clean(value, style), style))
    else:
        for item in _items(value):
            _render(item, catalogue, clean, style, pieces)


@lru_cache(maxsize=4096)
def _parsed(template: str) -> list[tuple[str, str | None, str]]:
    return [(words, name, pattern or "") for words, name, pattern, _ in Formatter().parse(template)]


def _written(value: float | date, pattern: str, catalogue: Catalogue) -> str:
    return catalogue.date(value, pattern) if isinstance(value, date) else catalogue.number(value, pattern)


def _filled(template: str, arguments: Mapping[str, Argument]) -> str:
    filled = ""
    for words, name, pattern in _parsed(template):
        filled += words + _english(arguments[name], pattern) if name else words
    return filled


def _english(value: Argument, pattern: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Span):
        return value.plain()
    if isinstance(value, _FORMATTED):
        return _written(value, pattern, ENGLISH)
    return "".join([_english(item, "") for item in _items(value)])


def _items(value: object) -> Sequence[Argument]:
    if value is None or isinstance(value, (list, tuple)):
        return value or ()
    raise TypeError(f"a {type(value).__name__} cannot stand in a sentence")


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
