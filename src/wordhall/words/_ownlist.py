"""A lexicon from an operator's own file."""

import os
import re

from wordhall.words._dice import derived_dice
from wordhall.words._language import Language, spelling_of
from wordhall.words._lexicon import Lexicon
from wordhall.words._listfile import read_entries
from wordhall.words._spelling import Spelling

_KEYS_IN_A_ROW = 11


class FileLexicon(Lexicon):
    def __init__(
        self,
        path: str | os.PathLike[str],
        language: Language,
        encoding: str | None,
        format: str | None,
        column: str | int | None,
    ) -> None:
        file = read_entries(path, spelling_of(language), encoding, format=format, column=column, own_alphabet=True)
        spelling, words, self._report = file.spelling, "\n".join(file.entries), file.report
        del file  # as one string, two million words take a tenth of the room while the lexicon is built
        is_respelled = spelling is not spelling_of(language)
        super().__init__(
            (word[0] for word in re.finditer(".+", words)), _respelled(language, spelling) if is_respelled else language
        )
        if is_respelled:
            self.language._dice = {size: derived_dice(self._accepted, size) for size in (4, 5)}
            self.language.lexicon = self


def report_of(lexicon: Lexicon) -> list[str]:
    """Return the lines that say how the lexicon's file was read, if it has one."""
    return lexicon._report if isinstance(lexicon, FileLexicon) else []


def _respelled(language: Language, spelling: Spelling) -> Language:
    """The bot goes on speaking the language, and hiding its hidden words, but plays in other letters."""
    other = Language(language.folder)
    alphabet = spelling.alphabet
    other._spelling, other.alphabet, other._qu = spelling, alphabet, False
    other.keyboard = tuple(alphabet[at : at + _KEYS_IN_A_ROW] for at in range(0, len(alphabet), _KEYS_IN_A_ROW))
    return other
