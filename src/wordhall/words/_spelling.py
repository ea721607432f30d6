"""What counts as a word, and how other spellings are brought to that form."""

import re
import unicodedata
from collections.abc import Mapping
from string import ascii_lowercase

SHORTEST_WORD = 3
LONGEST_WORD = 64

_PIECE = 64
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060]")

# A run of letters in running text, with any accents and invisible characters among them.
LETTERS = re.compile(rf"[^\W\d_](?:[^\W\d_]|{_ACCENTS_AND_INVISIBLES.pattern})*")


def fold(text: str) -> str:
    """Return the text in lower case, without accents, ligatures or full-width forms."""
    if text.isascii():
        return text.lower()
    return _ACCENTS_AND_INVISIBLES.sub("", _decomposed(text)).casefold().translate(_LIGATURES)


class Spelling:
    """One language's letters. It folds as `fold` does, except for its own letters and its extra folds."""

    def __init__(self, alphabet: str, folds: Mapping[str, str]) -> None:
        self.alphabet = alphabet
        self.described = "a to z" if alphabet == ascii_lowercase else alphabet
        """What follows "the letters" in an error."""
        self._run = re.compile(f"[{alphabet}]+")
        exceptions = {letter: letter for letter in alphabet if fold(letter) != letter} | dict(folds)
        capitals = {old.upper(): new for old, new in exceptions.items() if len(old.upper()) == 1}
        # Text is searched in its decomposed form, so it does not matter how an accent was typed.
        self._exceptions = {_decomposed(old): new for old, new in (capitals | exceptions).items()}
        longest_first = sorted(self._exceptions, key=len, reverse=True)
        self._exception = re.compile(f"({'|'.join(map(re.escape, longest_first))})")
        self._ascii_is_plain = not any(map(str.isascii, self._exceptions))

    def fold(self, text: str) -> str:
        if text.isascii() and self._ascii_is_plain:
            return text.lower()
        if not self._exceptions:
            return fold(text)
        parts = self._exception.split(_decomposed(text))  # every second part is an exception
        parts[::2] = map(fold, parts[::2])
        parts[1::2] = map(self._exceptions.__getitem__, parts[1::2])
        return "".join(parts)

    def spells(self, text: str) -> bool:
        return self._run.fullmatch(text) is not None

    def is_word(self, text: str) -> bool:
        return SHORTEST_WORD <= len(text) <= LONGEST_WORD and self._run.fullmatch(text) is not None


def sorted_letters(word: str) -> str:
    """Return the key that a word shares with its anagrams."""
    return "".join(sorted(word))


def _decomposed(text: str) -> str:
    if len(text) <= _PIECE:
        return unicodedata.normalize("NFKD", text)
    # Python takes quadratic time to put a long run of accents in order, so a long text goes in pieces.
    return "".join(_decomposed(text[start : start + _PIECE]) for start in range(0, len(text), _PIECE))


def composed(text: str) -> str:
    """With each accent joined to its letter, and full-width letters made ordinary."""
    return unicodedata.normalize("NFC", _decomposed(text))
