"""Several dictionaries, consulted as one."""

import asyncio
import re
from collections.abc import Sequence
from functools import partial

import structlog

from wordhall.api import DAY, Clock, Definition, Memory, tidy
from wordhall.delivery.backoff import Backoff, Pause
from wordhall.delivery.errors import Later
from wordhall.dictionaries import dictionaryapi, wiktionary
from wordhall.dictionaries.cache import Cache
from wordhall.dictionaries.fetcher import Fetcher
from wordhall.dictionaries.options import DictionaryOptions, SourceName, covers
from wordhall.dictionaries.source import Senses, Source
from wordhall.dictionaries.wordnet import WordNet

_ALL_SOURCES_SECONDS = 12  # Scramble shows its clue 20 seconds after asking.
_BACKOFF = Backoff(120, 3_600, longest_asked=DAY)
_HEADWORD = re.compile(r"[^\W_](?:[^\W_]|[ '-]){0,63}")
_REACHABLE = re.compile(r"\w@[\w-]+\.\w|https?://\w|\bUser:\S")
"""What Wikimedia takes for a contact: an email address, a URL or a wiki account."""

log = structlog.get_logger()


class Shelf:
    """A `Dictionary` that tries the named sources in order, until one has a usable sense."""

    def __init__(self, names: Sequence[SourceName], options: DictionaryOptions, memory: Memory, clock: Clock) -> None:
        self._contact = options.contact
        self._clock = clock
        self._cache = Cache(memory)
        self._fetcher = Fetcher(options.contact, clock)
        self._wordnet = WordNet(options.wordnet_path)
        known: dict[SourceName, Source] = {
            "wiktionary": partial(self._ask_wiktionary, options.wiktionary_url),
            "dictionaryapi": lambda word, _: self._fetcher.look_up(options.dictionaryapi_url, dictionaryapi.read, word),
            "wordnet": lambda word, _: self._wordnet.look_up(word),
        }
        self._sources = {name: known[name] for name in names}
        self._pauses = {name: Pause(_BACKOFF, clock.now) for name in names}
        # Equal shares, so that slow sources cannot use up the last one's turn.
        self._timeout = min(options.timeout, _ALL_SOURCES_SECONDS / max(len(self._sources), 1))
        self._searches: dict[tuple[str, str], asyncio.Task[Senses]] = {}
        self._closed = False

    async def define(self, word: str, language: str = "en") -> Sequence[Definition]:
        """The senses of a language's word, the most used first, or none. It does not raise."""
        word = tidy(word).lower().replace("’", "'")
        if self._closed or not _HEADWORD.fullmatch(word):
            return ()
        search = self._searches.get((word, language))
        if search is None:
            search = self._searches[word, language] = asyncio.create_task(self._search(word, language))
            search.add_done_callback(lambda _: self._searches.pop((word, language)))
        # Unlike a plain await, this keeps a cancelled caller and a cancelled search from cancelling each other.
        await asyncio.wait([search])
        return () if search.cancelled() else search.result()

    async def close(self) -> None:
        """Drop the connections. Look-ups in progress, and any later ones, find nothing."""
        self._closed = True
        searches = list(self._searches.values())
        for search in searches:
            search.cancel()
        await asyncio.gather(*searches, return_exceptions=True)
        await self._fetcher.close()

    def problems(self) -> list[str]:
        """One-line warnings about the set-up, found without using the network."""
        found = []
        if "wiktionary" in self._sources and not _REACHABLE.search(self._contact):
            found.append(
                "Wiktionary allows a bot with no contact 10 look-ups a minute instead of 200, and may block it: "
                "set dictionaries.contact to your email address or the full URL of your web page"
            )
        if "wordnet" in self._sources and (problem := self._wordnet.problem()):
            found.append(problem)
        return found

    async def _search(self, word: str, language: str) -> Senses:
        for name in (name for name in self._sources if covers(name, language)):
            senses = await self._cache.get(name, _entry(word, language))
            if senses is None:
                senses = await self._ask(name, word, language)
            if senses:
                return senses
        return ()

    async def _ask_wiktionary(self, url: str, word: str, language: str) -> Senses:
        ask = partial(self._fetcher.look_up, url, partial(wiktionary.read, language=language))
        # Its titles tell capitals apart, and a German noun has one.
        return await ask(word) or (() if language == "en" else await ask(word.capitalize()))

    async def _ask(self, name: SourceName, word: str, language: str) -> Senses:
        pause = self._pauses[name]
        if pause.left:
            return ()
        try:
            async with asyncio.timeout(self._timeout):
                senses = await self._sources[name](word, language)
        except Exception as error:
            seconds = pause.begin(error.until if isinstance(error, Later) else None)
            log.info("dictionary rested", source=name, reason=_reason(error), seconds=seconds)
            return ()
        pause.reset()
        await self._cache.put(name, _entry(word, language), senses)
        return senses


def _entry(word: str, language: str) -> str:
    return word if language == "en" else f"{language}:{word}"


def _reason(error: Exception) -> str:
    """Why a source failed. Other errors' texts may quote the reply, or a URL that holds the round's answer."""
    if isinstance(error, TimeoutError):
        return "timed out"
    return str(error) if isinstance(error, Later) else type(error).__name__
