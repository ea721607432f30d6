"""A language: its alphabet, folding, words, dice and keyboard."""

from __future__ import annotations

import os
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from wordhall.textfile import FileError
from wordhall.words._dice import derived_dice
from wordhall.words._languagefile import FILE_NAME, read_language_file
from wordhall.words._lists import BundledLists, Lists
from wordhall.words._spelling import Spelling

if TYPE_CHECKING:
    from wordhall.words._lexicon import Lexicon

ENGLISH = "en"

_BUNDLED = Path(__file__).resolve().with_name("data")
_loaded: dict[str, Language] = {}


class Language:
    """What a word is. A language is a folder of data, as docs/word-data.md describes."""

    code: str
    name: str
    locale: str
    alphabet: str
    """In lower case, in the language's own order."""
    keyboard: tuple[str, ...]
    folder: Path

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(os.path.abspath(folder))  # noqa: PTH100 - Path.resolve would follow a link to another name
        file = read_language_file(self.folder)
        self.code, self.name, self.locale, self.keyboard = file.code, file.name, file.locale, file.keyboard
        self.alphabet = file.spelling.alphabet
        self._spelling, self._dice, self._qu = file.spelling, file.dice, file.qu
        self._name_rules = file.real_names, file.never_in_names
        lists = _package_folder(file.lists_package) if file.lists_package else self.folder
        if lists is None:
            raise FileError(self.folder, f"its words are in the package {file.lists_package}, which is not installed")
        self._lists = (BundledLists if is_bundled(self) else Lists)(lists, file.spelling)

    @classmethod
    def bundled(cls, code: str = ENGLISH) -> Language:
        """Return a language that ships with Wordhall, loaded once. Raises ValueError for an unknown code."""
        if code not in _loaded:
            if package := missing_package(code):
                raise ValueError(how_to_install(code, package))
            if code not in cls.codes():
                raise ValueError(f"the language is one of {', '.join(cls.codes())}, not {code[:40]!r}")
            _loaded.setdefault(code, Language(_BUNDLED / code))
        return _loaded[code]

    @staticmethod
    def codes() -> tuple[str, ...]:
        """Return the codes of the bundled languages whose words are installed, in order."""
        return tuple(code for code, missing in _bundled().items() if not missing)

    @classmethod
    def from_folder(cls, path: str | os.PathLike[str]) -> Language:
        """Read a language's `language.toml`. A mistake raises FileError: here, or for a list when `lexicon` is read."""
        return cls(path)

    @cached_property
    def lexicon(self) -> Lexicon:
        """The language's words, loaded at first use."""
        from wordhall.words._lexicon import FolderLexicon  # that module imports this one

        return FolderLexicon(self)

    def fold(self, text: str) -> str:
        """Return the text in lower case, without the accents and ligatures that are not letters of this language."""
        return self._spelling.fold(text)

    def spells(self, text: str) -> bool:
        """Tell whether the text is one or more letters of the alphabet. It is not folded first."""
        return self._spelling.spells(text)

    def with_words(
        self,
        path: str | os.PathLike[str],
        encoding: str | None = None,
        *,
        format: str | None = None,
        column: str | int | None = None,
    ) -> Language:
        """Return this language with a word list of your own as its lexicon. Raises FileError if it cannot be used."""
        from wordhall.words._lexicon import Lexicon  # that module imports this one

        other = Language(self.folder)
        other._lists.check()  # its hidden words and clues stay in use
        lexicon = Lexicon.from_file(path, other, encoding, format=format, column=column)
        lexicon.language.lexicon = lexicon
        return lexicon.language

    def __repr__(self) -> str:
        return f"<Language {self.code}>"

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """A lexicon that is copied or pickled must not take all of its bundled language's words along."""
        if _loaded.get(self.code) is self:
            return Language.bundled, (self.code,)
        return super().__reduce_ex__(protocol)


def missing_package(code: str) -> str:
    """Return the package that a bundled language is waiting for, if it is. A list under the GPL ships apart."""
    return _bundled().get(code, "")


def how_to_install(code: str, package: str) -> str:
    return f"the language {code} needs the package {package}: in Wordhall's folder, pip install ./languages/{package}"


@cache
def _bundled() -> dict[str, str]:
    folders = sorted(path.parent for path in _BUNDLED.glob(f"*/{FILE_NAME}"))
    packages = {folder.name: read_language_file(folder).lists_package for folder in folders}
    return {code: "" if package and _package_folder(package) else package for code, package in packages.items()}


def _package_folder(package: str) -> Path | None:
    spec = find_spec(package.replace("-", "_"))
    return Path(spec.origin).parent if spec and spec.origin else None


# The rest of this package reaches a language's private parts through these.


def is_bundled(language: Language) -> bool:
    return language.folder.parent == _BUNDLED


def spelling_of(language: Language) -> Spelling:
    return language._spelling


def lists_of(language: Language) -> Lists:
    return language._lists


def name_rules_of(language: Language) -> tuple[frozenset[str], frozenset[str]]:
    return language._name_rules


def has_qu(language: Language) -> bool:
    return language._qu


def dice_of(language: Language, size: int) -> list[str]:
    if size not in language._dice:
        language._dice[size] = derived_dice(language._lists.accepted, size)
    return language._dice[size]
