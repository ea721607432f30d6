"""The languages that this process offers. Each one's words and translations are loaded at first use."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from wordhall.api._catalogue import Catalogue
from wordhall.api._phrases import render
from wordhall.words import Language

CATALOGUE_FILE = "messages.po"


def tongue_of(language: Language) -> str:
    """The code by which the world knows it: `pt` for Brazilian Portuguese, whatever code the operator gave that."""
    return language.locale.partition("_")[0]


class Languages:
    def __init__(
        self,
        default: Language,
        extra: Iterable[Language] = (),
        of_connections: Mapping[str, str] | None = None,
        of_games: Mapping[str, Sequence[Path]] | None = None,
    ) -> None:
        """`of_connections` has the code of each connection that names one, `of_games` the games' own translations."""
        self.default = default
        self._loaded = {language.code: language for language in (*extra, default)}
        self.configured = tuple(self._loaded[code] for code in {default.code: "", **self._loaded})
        """The default, and then the operator's own."""
        self._of_connections = of_connections or {}
        self._of_games = of_games or {}
        self.on_first_use: Callable[[Language], object] = lambda language: None
        """Called, from any thread, when the bot first speaks a language."""
        self._catalogues: dict[str, Catalogue] = {}
        self.codes = tuple(sorted({*self._loaded, *Language.codes()}))

    def __getitem__(self, code: str | None) -> Language:
        """The default stands in for a language that was chosen once and has since been removed."""
        if code in self._loaded:
            return self._loaded[code]
        return self._loaded.setdefault(code, Language.bundled(code)) if code in self.codes else self.default

    @property
    def in_use(self) -> list[Language]:
        """Those that the configuration names, and those that have been spoken."""
        codes = [*(each.code for each in self.configured), *self._of_connections.values(), *list(self._catalogues)]
        return [self[code] for code in dict.fromkeys(codes)]

    def on(self, connection: str, chosen: str | None = None) -> Language:
        """What staff have chosen, or else what the configuration gives the connection."""
        return self[chosen or self._of_connections.get(connection)]

    def translate(self, text: str, code: str | None) -> str:
        return _translated(text, self.catalogue(self[code]))

    def translations(self, texts: Sequence[str]) -> dict[str, list[str]]:
        """The texts in every language that can say them, by `tongue_of`. No language stays loaded for this."""
        found = {}
        for language in map(self.__getitem__, self.codes):
            if tongue_of(language) == "en" or self._files_of(language):
                catalogue = self._catalogues.get(language.code) or Catalogue(language.locale, self._files_of(language))
                found[tongue_of(language)] = [_translated(text, catalogue) for text in texts]
        return found

    def catalogue(self, language: Language) -> Catalogue:
        if language.code not in self._catalogues:
            self._catalogues[language.code] = Catalogue(language.locale, self._files_of(language))
            self.on_first_use(language)
        return self._catalogues[language.code]

    def _files_of(self, language: Language) -> list[Path]:
        """The bot's own comes first, so that no game can change what the bot says."""
        return [*_own_file(language), *self._of_games.get(language.code, ())]


def check_catalogue(language: Language) -> None:
    """Raises FileError now for a file that would otherwise fail in the middle of a game."""
    Catalogue(language.locale, _own_file(language)).lookup("")


def _own_file(language: Language) -> list[Path]:
    file = language.folder / CATALOGUE_FILE
    return [file] if file.is_file() else []


def _translated(text: str, catalogue: Catalogue) -> str:
    return "".join([words for words, _ in render(text, catalogue, lambda words, style: words)])
