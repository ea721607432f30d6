"""Builds, soon after the start, what the first player to need it would otherwise make every room wait for."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import partial

from wordhall.api import Post
from wordhall.api._catalogue import Catalogue
from wordhall.engine import codec
from wordhall.engine.languages import CATALOGUE_FILE
from wordhall.engine.rulebook import Rulebook
from wordhall.words import Language
from wordhall.words._warming import warming_steps

PAUSE = 0.05
"""Seconds before each step, in which the connections and the engine have the interpreter to themselves."""


async def keep_warm(rulebook: Rulebook) -> None:
    """After the start, go on to each language that a server takes up."""
    loop, taken_up = asyncio.get_running_loop(), asyncio.Queue[Language]()
    rulebook.languages.on_first_use = partial(loop.call_soon_threadsafe, taken_up.put_nowait)
    try:
        await warm_up(rulebook)
        while True:
            await _take(_steps_of(rulebook, await taken_up.get()), PAUSE)
    finally:
        rulebook.languages.on_first_use = lambda language: None


async def warm_up(rulebook: Rulebook, pause: float = PAUSE) -> None:
    """Nothing depends on it: whatever is needed sooner is built there and then."""
    await _take([partial(_prepare_codecs, rulebook)], pause)
    for language in rulebook.languages.in_use:
        await _take(_steps_of(rulebook, language), pause)


async def _take(steps: Iterable[Callable[[], object]], pause: float) -> None:
    for step in steps:
        await asyncio.sleep(pause)
        await asyncio.to_thread(step)


def _steps_of(rulebook: Rulebook, language: Language) -> Iterator[Callable[[], object]]:
    if language.locale != Language.bundled().locale or (language.folder / CATALOGUE_FILE).is_file():
        yield partial(_load, rulebook.languages.catalogue(language))
    yield partial(_read_words, language)
    yield from warming_steps(language.lexicon)


def _load(catalogue: Catalogue) -> None:
    catalogue.lookup("")
    catalogue.number(0.5, "%")
    catalogue.date(date.min, "")
    catalogue.list_template(2, "standard")


def _prepare_codecs(rulebook: Rulebook) -> None:
    for kind in (Post, *rulebook.match_kinds.values()):
        codec.prepare(kind)


def _read_words(language: Language) -> None:
    language.lexicon.spelled("")
