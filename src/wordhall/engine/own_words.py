"""The words that a server plays with: its language's, less what staff have blocked, with what they have added."""

from dataclasses import dataclass, field
from functools import lru_cache

from wordhall.api import Note
from wordhall.engine.codec import decode_note
from wordhall.engine.packs import Pack
from wordhall.store.tables import Tables
from wordhall.words import Lexicon
from wordhall.words._own import OwnWord, WithOwnWords


@dataclass(frozen=True)
class AddedWords(Note):
    """Those of one server in one language. They are not among its settings, which are read for every line."""

    kind = "added words"

    clues: dict[str, str] = field(default_factory=dict)
    """By the word as staff wrote it. A clue may be empty."""


def owner_of(server: str, language: str) -> str:
    return f"{server} {language}"


@lru_cache(maxsize=256)
def hiding(lexicon: Lexicon, blocked: tuple[str, ...]) -> Lexicon:
    return lexicon.hiding(blocked) if blocked else lexicon


def with_own_words(lexicon: Lexicon, tables: Tables, server: str | None, pack: Pack | None) -> Lexicon:
    """`server` is None for one that has added no words."""
    row = server and tables.notes.get(owner_of(server, lexicon.language.code), AddedWords.kind)
    if not (row or pack):
        return lexicon
    return _extended(lexicon, (row.version, row.state) if row else None, pack)


@lru_cache(maxsize=256)
def _extended(lexicon: Lexicon, stored: tuple[int, str] | None, pack: Pack | None) -> Lexicon:
    clues = decode_note(AddedWords, *stored).clues if stored else {}
    added = {lexicon.language.fold(written): OwnWord(written, clue) for written, clue in clues.items()}
    puzzles = [word for word, own in added.items() if own.clue]
    return WithOwnWords(lexicon, {**added, **(pack.words if pack else {})}, puzzles)
