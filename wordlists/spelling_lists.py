"""The recipe of every language but English: spelling dictionaries, sifted by how often each word is written.

What differs between the languages is in `wordlists/<code>/recipe.toml`.
"""

import json
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from math import log10

from simplemma import lemmatize
from wordfreq import get_frequency_dict

from wordlists.curation import WORDFREQ, Curation, Tiers, require_none
from wordlists.hunspell import families
from wordlists.packages import Packages

SIMPLEMMA = "by Adrien Barbaresi, told base forms from inflections. MIT licence. https://github.com/adbar/simplemma"
LONGEST = 16  # the tiles of a board
LONGEST_UNSEEN = 11  # the longest middle word of a Shrink
KNOWN_ZIPF = 2.0
COMPOUND_ZIPF = 1.7
SHORT_PART_ZIPF = 4.3


@dataclass(frozen=True)
class Recipe:
    dictionaries: list[str]
    """Hunspell packages. Familiar words come from the first alone, so that a puzzle follows one spelling."""
    cuss: list[str]
    every_word_up_to: int
    """Longer words are accepted only if they, or the word that they are a form of, are seen in real text."""
    familiar_zipf: float
    wordle_zipf: float
    base_zipf: float
    plain_lists: list[str] = field(default_factory=list)
    nouns: str = ""
    """A package of declensions, for a language whose nouns have capitals, as names do, and form compounds."""


class Words:
    """What the sources hold, folded."""

    def __init__(self, code: str, recipe: Recipe, packages: Packages, curated: Curation) -> None:
        self._code, self._recipe, self._spelling = code, recipe, curated.spelling
        self.accepted: set[str] = set()
        self.written: dict[str, set[str]] = defaultdict(set)
        """How the first dictionary spells each word that is seen in real text."""
        self.in_use: set[str] = set()
        self.compounds: dict[str, set[str]] = {}
        """The two parts of each word that only its parts vouch for."""
        self.forms: dict[str, set[str]] = defaultdict(set)
        """The accepted forms of each dictionary entry."""
        nouns = dict(_declensions(packages[recipe.nouns]["dist/words.json"])) if recipe.nouns else {}
        for name in recipe.dictionaries:
            for entry, forms in families(packages[name]):
                # A name has only itself and a genitive.
                if entry.islower() or entry in nouns or (nouns and entry.istitle() and len(forms) > 2):
                    self._add(entry, forms, standard=name == recipe.dictionaries[0])
        for entry, forms in nouns.items():
            self._add(entry, forms, standard=True)
        if nouns:
            self.compounds = dict(self._compounds(curated.playable(set().union(*nouns.values()))))
            self.accepted |= self.compounds.keys()
        for name in recipe.plain_lists:
            for word in json.loads(packages[name]["index.json"]):
                self._add("", {word}, standard=False)  # it is a form of no known entry

    def zipf(self, word: str) -> float:
        return _zipf(self._code, word)

    def commonest(self, word: str) -> str:
        """PAPA stands for both papa and papá."""
        return max(sorted(self.written[word]), key=self.zipf)

    def is_base_form(self, word: str) -> bool:
        best = self.zipf(self.commonest(word))
        return any(lemmatize(each, self._code) == each for each in self.written[word] if self.zipf(each) == best)

    def with_forms(self, words: set[str]) -> set[str]:
        return (words & self.accepted).union(*(self.forms.get(word, ()) for word in words))

    def _compounds(self, nouns: set[str]) -> Iterator[tuple[str, set[str]]]:
        """No list has them all, so take what is seen in real text and reads as a word and then a noun."""

        def is_part(part: str) -> bool:
            return len(part) > 3 or (part in nouns and self.zipf(part) >= SHORT_PART_ZIPF)

        for word in _frequencies(self._code):
            if word not in self.accepted and len(word) <= LONGEST and self.zipf(word) >= COMPOUND_ZIPF:
                for cut in range(3, len(word) - 2):
                    heads, tail = {word[:cut], word[:cut].removesuffix("s")} & self.accepted, word[cut:]
                    if tail in nouns and is_part(tail) and any(map(is_part, heads)):
                        yield word, {*heads, tail}

    def _add(self, entry: str, forms: set[str], *, standard: bool) -> None:
        fold, recipe = self._spelling.fold, self._recipe
        entry_zipf, key = self.zipf(entry), fold(entry)
        longest_unseen = LONGEST_UNSEEN if entry_zipf >= KNOWN_ZIPF else recipe.every_word_up_to
        for form in forms:
            zipf = self.zipf(form)
            if len(form) <= (LONGEST if zipf else longest_unseen) and self._spelling.is_word(word := fold(form)):
                self.accepted.add(word)
                self.forms[key].add(word)
                if standard and zipf:
                    self.written[word].add(form)
                # A form of a rare word that is written often is something else, such as a name or an English word.
                if (
                    zipf >= recipe.familiar_zipf
                    and entry_zipf >= KNOWN_ZIPF
                    and (standard or form in self.written.get(word, ()))
                ):
                    self.in_use.add(word)


def from_spelling_lists(code: str, packages: Packages, curated: Curation) -> Tiers:
    recipe = Recipe(**tomllib.loads((curated.folder / "recipe.toml").read_text("utf-8")))
    words, fold, clues = Words(code, recipe, packages, curated), curated.spelling.fold, curated.clues()
    words.accepted |= curated["accepted-add"] | curated["hidden-add"]
    words.accepted -= curated["accepted-remove"]
    accepted = words.accepted

    harmless = curated["hidden-remove"]
    blocked = (curated.playable(packages.profanity(recipe.cuss, f"{code}.json")) | curated["hidden-add"]) - harmless
    hidden = (words.with_forms(blocked) & accepted) - harmless
    upsetting = (words.with_forms(curated["upsetting"]) & accepted) - hidden - curated["upsetting-remove"]

    unfit = hidden | upsetting
    rude = {word for word, parts in words.compounds.items() if parts & unfit} & accepted
    upsetting |= rude - hidden - curated["upsetting-remove"] - curated["accepted-add"]

    chosen = {fold(word): word for word in sorted(curated.written("familiar-add") | curated.written("wordle-add"))}
    chosen |= {fold(word): word for word in clues}
    require_none(
        chosen.keys() - (accepted - hidden - upsetting), "added or clued, but hidden, upsetting or not accepted"
    )
    in_use = {word for word in words.in_use & accepted if not _is_borrowed(words, word)}
    in_use -= hidden | upsetting | curated["familiar-remove"]
    familiar = in_use | chosen.keys()

    fit = {
        word: words.zipf(words.commonest(word))
        for word in in_use - curated["puzzle-remove"]
        if words.is_base_form(word)
    }
    wordle = {word for word, zipf in fit.items() if len(word) == 5 and zipf >= recipe.wordle_zipf}
    wordle |= curated["wordle-add"]
    base = {word for word, zipf in fit.items() if 5 <= len(word) <= 9 and zipf >= recipe.base_zipf}
    base |= set(map(fold, clues))
    require_none({word for word in wordle if len(word) != 5}, "wordle-add.txt: not five letters")

    written = {word: words.commonest(word) for word in in_use} | chosen
    spellings = {f"{word} {each.lower()}" for word, each in written.items() if each.lower() != word}
    folded_clues = {fold(word): clue for word, clue in clues.items()}
    notice = packages.notice({"wordfreq": WORDFREQ, "simplemma": SIMPLEMMA})
    return Tiers(accepted, familiar, hidden, upsetting, wordle, base, folded_clues, notice, spellings)


def _is_borrowed(words: Words, word: str) -> bool:
    """TIME is a form of the Spanish verb timar, but owes its frequency to English."""
    written = words.commonest(word)
    return _zipf("en", written) > words.zipf(written) + 0.7 and not words.is_base_form(word)


def _declensions(table: bytes) -> Iterator[tuple[str, set[str]]]:
    for noun, cases in json.loads(table).items():
        if noun.istitle():
            yield noun, {noun, *(form for case in cases.values() if isinstance(case, dict) for form in case.values())}


def _zipf(code: str, word: str) -> float:
    """As wordfreq's `zipf_frequency`, without its tokenizer, which would take minutes for millions of forms."""
    frequency = _frequencies(code).get(word.casefold())
    return round(log10(frequency) + 9, 2) if frequency else 0.0


@cache
def _frequencies(code: str) -> dict[str, float]:
    return get_frequency_dict(code)
