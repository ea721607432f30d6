"""Forgiving reading of what players type."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import regex

from wordhall.api._decoration import core_of, sigil_of, without_pictures, words_in
from wordhall.words import Language

_IRC_COLOUR = r"\x03(?:\d\d?(?:,\d\d?)?)?|\x04(?:[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?)?"
_INVISIBLE = r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
_NOISE = re.compile(f"{_IRC_COLOUR}|{_INVISIBLE}")
_RAISED_DIGITS = re.compile("[²³¹⁰⁴-⁹₀-₉]+")  # normalised, 10² would read as 102
# Normalised, ™ and ℹ️ would become letters of the word beside them.
_SIGNS = regex.compile(r"(?V1)((?:[\p{So}--\p{Alphabetic}--\p{Decomposition_Type=None}]|[ℹⓂ]\ufe0f)+)")
_MOST_SIGNS = 100  # each one costs a step, and only a line made to be slow has more
# Python takes quadratic time to put a long run of accents in order, so text is normalised in pieces. Where it can, a
# piece ends before an ASCII character, which never combines with the one before it.
_PIECE = re.compile(r".{1,64}(?![^\x00-\x7f])|.{64}", re.DOTALL)
MARKUP = "*_~`|"
"""The marks of chat markdown, which players may put around what they type."""


def tidy(typed: str) -> str:
    """The text with colour codes and invisible characters gone, wide letters narrowed, and single spaces."""
    return " ".join("".join(_normalised(typed)).split())


def tidy_within(typed: str, most: int) -> str | None:
    """None if the text is longer than that, or becomes so: tidying can make one character into eighteen."""
    if len(typed) > most:
        return None
    pieces, length = [], 0
    for piece in _normalised(typed):
        pieces.append(piece)
        if (length := length + len(piece)) > most:
            return None
    return " ".join("".join(pieces).split())


def _normalised(typed: str) -> Iterable[str]:
    visible = typed if typed.isascii() and typed.isprintable() else _NOISE.sub("", typed)
    if visible.isascii():
        return (visible,)
    # Some keyboards have ´ where others have an apostrophe, and normalising would put a space before it.
    return _pieces(_RAISED_DIGITS.sub(r"^\g<0>", visible).replace("´", "’"))


def _pieces(text: str) -> Iterator[str]:
    for place, part in enumerate(_SIGNS.split(text, maxsplit=_MOST_SIGNS, concurrent=False)):
        if place % 2:
            yield part
        else:
            yield from (unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(part))


def bare(token: str) -> str:
    """A word in lower case, without the marks, emoji and smileys around it.

    A single mark such as `.` or `-` straight before it stays: `.quote` is some other bot's command, not a guess.
    """
    plain = without_pictures(token)
    return sigil_of(plain) + core_of(plain).lower()


def without_mention(text: str, name: str) -> tuple[str, bool]:
    """The text without the bot's name, and whether that was there: as the first word, or anywhere after an @."""
    name = re.escape(name)
    ending = rf"(?:[.!?]+(?!\S)|(?![^\s:,{MARKUP}])[:,{MARKUP}]*)"
    mention = rf"^[{MARKUP}¡¿\u200e\u200f]*@?{name}{ending}|(?<!\S)@{name}\b[:,]?"
    rest, mentions = re.subn(mention, " ", text, flags=re.IGNORECASE)
    return rest, bool(mentions)


@dataclass(frozen=True, slots=True)
class Line:
    """Chat that may be a move."""

    text: str
    """Tidied, in lower case."""
    words: tuple[str, ...]
    """Folded as the word lists of the language are, so `Naïve!` is `naive` in English.

    Emoji, smileys and the marks around each word are left out. Marks inside one stay, as in `can't`. So do the `@` of a
    name and, in a room, the first mark of what may be another bot's command, such as `.quote`.
    """
    private: bool
    addressed: bool
    language: Language = field(default_factory=Language.bundled, compare=False)
    aside: bool = False
    """It replies to or names another person."""

    @classmethod
    def read(cls, tidied: str, *, private: bool, addressed: bool, language: Language | None = None) -> "Line":
        language = language or Language.bundled()
        plain = without_pictures(tidied)
        words = words_in(plain, language)
        if words and not (private or addressed or tidied[0].isalnum()) and sigil_of(tidied):
            words[0] = sigil_of(plain) + words[0]
        return cls(tidied.lower(), tuple(words), private, addressed, language)

    @property
    def word(self) -> str:
        """The only word of a line that is one word of letters, and otherwise empty."""
        return self.words[0] if len(self.words) == 1 and self.language.spells(self.words[0]) else ""


def is_word(token: str) -> bool:
    """Whether it is made of English letters. For any language, there is `turn.language.spells`."""
    return token.isascii() and token.isalpha()
