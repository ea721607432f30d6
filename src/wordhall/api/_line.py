"""Forgiving reading of what players type."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from wordhall.words import Language

_IRC_COLOUR = r"\x03(?:\d\d?(?:,\d\d?)?)?|\x04(?:[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?)?"
_INVISIBLE = r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
_NOISE = re.compile(f"{_IRC_COLOUR}|{_INVISIBLE}")
_RAISED_DIGITS = re.compile("[²³¹⁰⁴-⁹₀-₉]+")  # normalised, 10² would read as 102
# Python takes quadratic time to put a long run of accents in order, so text is normalised in pieces. Where it can, a
# piece ends before an ASCII character, which never combines with the one before it.
_PIECE = re.compile(r".{1,64}(?![^\x00-\x7f])|.{64}", re.DOTALL)
MARKUP = "*_~`|"
"""The marks of chat markdown, which players may put around what they type."""
_OPENING = MARKUP + "\"'“‘"
_CLOSING = MARKUP + "\"'”’.,!?;:。、"


def tidy(typed: str) -> str:
    """The text with colour codes and invisible characters gone, wide letters narrowed, and single spaces."""
    return " ".join("".join(_normalised(typed)).split())


def tidy_within(typed: str, most: int) -> str | None:
    """None if the text is longer than that, or becomes so: tidying can make one character into eighteen."""
    if len(typed) > most:
        return None
    text = ""
    for piece in _normalised(typed):
        if len(text := text + piece) > most:
            return None
    return " ".join(text.split())


def _normalised(typed: str) -> Iterable[str]:
    visible = typed if typed.isascii() and typed.isprintable() else _NOISE.sub("", typed)
    if visible.isascii():
        return (visible,)
    return (unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(_RAISED_DIGITS.sub(r"^\g<0>", visible)))


def bare(token: str) -> str:
    """A word in lower case, without markdown, quotes or end punctuation.

    Other leading marks stay: `.quote` is some other bot's command, not a guess.
    """
    return token.lstrip(_OPENING).rstrip(_CLOSING).lower()


def without_mention(text: str, name: str) -> tuple[str, bool]:
    """The text without the bot's name, and whether that was there: as the first word, or anywhere after an @."""
    name = re.escape(name)
    mention = rf"^[{MARKUP}]*@?{name}(?![^\s:,{MARKUP}])[:,{MARKUP}]*|(?<!\S)@{name}\b[:,]?"
    rest, mentions = re.subn(mention, " ", text, flags=re.IGNORECASE)
    return rest, bool(mentions)


@dataclass(frozen=True, slots=True)
class Line:
    """Chat that may be a move."""

    text: str
    """Tidied, in lower case."""
    words: tuple[str, ...]
    """Folded as the word lists of the language are, so `Naïve!` is `naive` in English."""
    private: bool
    addressed: bool
    language: Language = field(default_factory=Language.bundled, compare=False)
    aside: bool = False
    """It replies to or names another person."""

    @classmethod
    def read(cls, tidied: str, *, private: bool, addressed: bool, language: Language | None = None) -> "Line":
        language = language or Language.bundled()
        words = tuple(filter(None, map(bare, language.fold(tidied).replace(",", " ").split())))
        return cls(tidied.lower(), words, private, addressed, language)

    @property
    def word(self) -> str:
        """The only word of a line that is one word of letters, and otherwise empty."""
        return self.words[0] if len(self.words) == 1 and self.language.spells(self.words[0]) else ""


def is_word(token: str) -> bool:
    """Whether it is made of English letters. For any language, there is `turn.language.spells`."""
    return token.isascii() and token.isalpha()
