"""Builds the engine that a configuration describes."""

import gc
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from random import Random, SystemRandom

from wordhall.api import Clock, Game
from wordhall.cli.config import Config
from wordhall.cli.extra_games import with_extra_games
from wordhall.engine.commands import COMMON_COMMANDS
from wordhall.engine.engine import Engine
from wordhall.engine.rulebook import Rulebook
from wordhall.store.database import Database
from wordhall.words import Lexicon


def lexicon_of(config: Config) -> Lexicon:
    return (
        Lexicon.from_file(config.words.list, encoding=config.words.encoding) if config.words.list else Lexicon.bundled()
    )


@asynccontextmanager
async def open_engine(
    config: Config, clock: Clock, seed: int | None = None, games: Sequence[Game] | None = None
) -> AsyncIterator[Engine]:
    """The caller connects its platforms and starts it. It is stopped on leaving."""
    rulebook = Rulebook(
        games or with_extra_games(config.extra_games),
        COMMON_COMMANDS,
        lexicon_of(config),
        SystemRandom() if seed is None else Random(seed),
        config.prefix,
        {type(options): options for options in vars(config.games).values()},
        has_dictionary=bool(config.dictionary),
        spam_burst=config.spam.burst,
        spam_rate=config.spam.rate,
        payouts_to="webhook" if config.webhook else None,
    )
    with closing(Database(config.database)) as database:
        # What is loaded by now lives for ever, and a batch makes many short-lived objects.
        gc.freeze()
        gc.set_threshold(20_000)
        engine = Engine(database, rulebook, clock)
        shelf = None
        if config.dictionary:
            from wordhall.dictionaries.shelf import Shelf

            shelf = engine.dictionary = Shelf(config.dictionary, config.dictionaries, engine.hall("dictionary"), clock)
        try:
            yield engine
        finally:
            if shelf:
                await shelf.close()
            await engine.stop()
