"""The languages that this process offers. Each one's words and translations are loaded at first use."""

from collections.abc import Iterable

from wordhall.api._catalogue import Catalogue
from wordhall.api._phrases import render
from wordhall.words import Language

CATALOGUE_FILE = "messages.po"


class Languages:
    def __init__(self, default: Language, extra: Iterable[Language] = ()) -> None:
        self.default = default
        self._loaded = {language.code: language for language in (*extra, default)}
        self.configured = tuple(self._loaded.values())
        """The default, and the operator's own."""
        self._catalogues: dict[str, Catalogue] = {}
        self.codes = tuple(sorted({*self._loaded, *Language.codes()}))

    def __getitem__(self, code: str | None) -> Language:
        """The default stands in for a language that was chosen once and has since been removed."""
        if code in self._loaded:
            return self._loaded[code]
        return self._loaded.setdefault(code, Language.bundled(code)) if code in self.codes else self.default

    def translate(self, text: str, code: str | None) -> str:
        return "".join([words for words, _ in render(text, self.catalogue(self[code]), lambda words, style: words)])

    def catalogue(self, language: Language) -> Catalogue:
        if language.code not in self._catalogues:
            file = language.folder / CATALOGUE_FILE
            self._catalogues[language.code] = Catalogue(language.locale, file if file.is_file() else None)
        return self._catalogues[language.code]
