"""The words that may be played, set as a puzzle, or printed."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from wordhall.words._language import Language, around_harmless, lists_of, spelling_of
from wordhall.words._lookalike import Lookalikes
from wordhall.words._spelling import LETTERS, LONGEST_WORD, SHORTEST_WORD, sorted_letters
from wordhall.words._trie import Trie
from wordhall.words._wordlist import WordList

STARS = "****"
_LONGEST_WALK = 12  # with more letters than this, scanning the list is quicker than walking the trie


class Lexicon:
    """A word list in three tiers: accepted words may be played, familiar ones are dealt, hidden ones are not printed.

    In a list of your own every word is familiar, except its language's hidden and upsetting ones. Entries are folded,
    and those that are not 3 to 64 of its letters are skipped. The language is English unless one is given.
    """

    language: Language
    _blocked: frozenset[str] = frozenset()
    """The words that `hiding` was given."""
    _unlisted: frozenset[str] = frozenset()
    """Accepted words that the solvers' indexes lack."""

    def __init__(self, words: Iterable[str], language: Language | None = None) -> None:
        if isinstance(words, str):
            raise TypeError("Lexicon takes a collection of words; use Lexicon.from_file for a path")
        self.language = language or Language.bundled()
        spelling = spelling_of(self.language)
        accepted = sorted(filter(spelling.is_word, (spelling.fold(word).strip() for word in words)))
        self._hidden = lists_of(self.language).hidden
        unfit = {*self._hidden, *lists_of(self.language).upsetting}
        self._accepted = WordList.of(accepted)
        self._familiar = WordList.of(word for word in accepted if word not in unfit)

    @staticmethod
    def bundled() -> Lexicon:
        """Return the English lexicon that ships with Wordhall."""
        return Language.bundled().lexicon

    @staticmethod
    def from_file(
        path: str | os.PathLike[str],
        language: Language | None = None,
        encoding: str | None = None,
        *,
        format: str | None = None,
        column: str | int | None = None,
    ) -> Lexicon:
        """Read a word list file. Raises FileError if it cannot be used, or if it is unclear which the words are.

        A list that is mostly in letters which the language lacks gets a copy of the language with its own alphabet.
        """
        from wordhall.words._ownlist import FileLexicon  # that module imports this one

        return FileLexicon(path, language or Language.bundled(), encoding, format, column)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._accepted

    def __iter__(self) -> Iterator[str]:
        """Yield the accepted words in order."""
        return iter(self._accepted)

    def __len__(self) -> int:
        return len(self._accepted)

    def is_familiar(self, word: str) -> bool:
        return word in self._familiar

    def is_hidden(self, word: str) -> bool:
        return word in self._hidden

    def may_volunteer(self, word: str) -> bool:
        """Tell whether the word may be shown unasked. A hidden one may not, nor an upsetting one such as SUICIDE."""
        return not self.is_hidden(word) and word not in lists_of(self.language).upsetting

    def spelled(self, word: str) -> str:
        """Return a familiar word with the accents that folding took off. Any other word comes back as it is."""
        return lists_of(self.language).spellings.after(f"{word} ") or word

    def hiding(self, words: Iterable[str]) -> Lexicon:
        """Return this lexicon with more words hidden. They leave the pools, but ladders may still count on them."""
        spelling = spelling_of(self.language)
        more = set(filter(spelling.is_word, map(spelling.fold, words)))
        return _Hiding(self, more)

    def printable(self, word: str) -> str:
        """Return the word, or `****` if it is hidden."""
        return STARS if self.is_hidden(self.language.fold(word)) else word

    def censor(self, text: str) -> str:
        """Replace each hidden word in the text, in any case, by `****`. Longer words that contain one stay."""
        hidden, fold = self._hidden_set, spelling_of(self.language).fold
        if text.isascii():
            folded = fold(text)
            if folded not in hidden if text.isalpha() else hidden.isdisjoint(LETTERS.findall(folded)):
                return text
        starred = {word for word in set(LETTERS.findall(text)) if fold(word) in hidden}
        if not starred:
            return text
        parts = around_harmless(self.language, text)
        parts[::2] = (LETTERS.sub(lambda word: STARS if word[0] in starred else word[0], part) for part in parts[::2])
        return "".join(parts)

    def resembles_hidden(self, typed: str) -> bool:
        """Tell whether it is a hidden word, or no word at all but close to a hidden one, as a misspelling is."""
        word = self.language.fold(typed)
        return self.is_hidden(word) or (word not in self and word in self._lookalikes)

    @cached_property
    def _lookalikes(self) -> Lookalikes:
        return Lookalikes(self._hidden, self.language.alphabet)

    @cached_property
    def _hidden_set(self) -> frozenset[str]:
        return frozenset(self._hidden)

    @cached_property
    def wordle_answers(self) -> Sequence[str]:
        """The words that Wordle may set, in order."""
        return tuple(self._familiar.sized(5, 5))

    @cached_property
    def scramble_words(self) -> Sequence[str]:
        """The words that Scramble may set without a dictionary, in order."""
        return self.base_forms

    @cached_property
    def base_forms(self) -> Sequence[str]:
        """The words that Scramble may set when a dictionary supplies the clues, in order."""
        return tuple(self._familiar.sized(5, 9))

    def clue(self, word: str) -> str | None:
        """Return the language's own clue for a word, if it has one."""
        return lists_of(self.language).clues.get(word)

    def anagrams(self, letters: str) -> list[str]:
        """Return the accepted words made of exactly these letters, in order."""
        if not spelling_of(self.language).is_word(letters):
            return []
        if len(letters) <= _LONGEST_WALK:
            return trie_of(self, familiar=False).anagrams(letters)
        key = sorted_letters(letters)
        return [word for word in self._accepted.sized(len(key), len(key), key) if sorted_letters(word) == key]


class FolderLexicon(Lexicon):
    """The lists in a language's folder. A pool that has no list is chosen by length, as in a list of your own."""

    def __init__(self, language: Language) -> None:
        self.language = language
        lists = lists_of(language)
        lists.check()
        self._accepted, self._familiar, self._hidden = lists.accepted, lists.familiar, lists.hidden

    @cached_property
    def wordle_answers(self) -> Sequence[str]:
        words = lists_of(self.language).wordle
        return super().wordle_answers if words is None else tuple(words)

    @cached_property
    def scramble_words(self) -> Sequence[str]:
        return tuple(sorted(lists_of(self.language).clues)) or self.base_forms

    @cached_property
    def base_forms(self) -> Sequence[str]:
        words = lists_of(self.language).base
        return super().base_forms if words is None else tuple(words)


class _Hiding(Lexicon):
    """Another lexicon, with more words hidden. Each pool is sifted only when it is first dealt from."""

    def __init__(self, whole: Lexicon, more: set[str]) -> None:
        self.language, self._accepted, self._familiar = whole.language, whole._accepted, whole._familiar
        self._hidden = WordList.of({*whole._hidden, *more})
        self._whole, self._blocked = whole, whole._blocked | more

    @cached_property
    def wordle_answers(self) -> Sequence[str]:
        return self._sifted(self._whole.wordle_answers)

    @cached_property
    def scramble_words(self) -> Sequence[str]:
        return self._sifted(self._whole.scramble_words)

    @cached_property
    def base_forms(self) -> Sequence[str]:
        return self._sifted(self._whole.base_forms)

    def _sifted(self, pool: Sequence[str]) -> Sequence[str]:
        return tuple(word for word in pool if word not in self._blocked)


def tier(lexicon: Lexicon, *, familiar: bool) -> WordList:
    """Return the familiar or the accepted words, for the solvers in this package."""
    return lexicon._familiar if familiar else lexicon._accepted


def trie_of(lexicon: Lexicon, *, familiar: bool) -> Trie:
    return tier(lexicon, familiar=familiar).index(Trie, lexicon.language.alphabet)


def unlisted(lexicon: Lexicon) -> frozenset[str]:
    return lexicon._unlisted


def runs_in(letters: str) -> Iterator[str]:
    """Yield whatever could be read as a word in a run of letters."""
    return (
        letters[start:end]
        for start in range(len(letters))
        for end in range(start + SHORTEST_WORD, min(len(letters), start + LONGEST_WORD) + 1)
    )
