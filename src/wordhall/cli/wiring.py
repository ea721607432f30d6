"""Builds the engine that a configuration describes."""

import gc
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from datetime import tzinfo
from random import Random, SystemRandom

import click

from wordhall.api import Clock, Game, listed
from wordhall.cli.config import Config
from wordhall.cli.connections import configured
from wordhall.cli.extra_games import giving_way, translations_beside, with_extra_games
from wordhall.dictionaries.options import covers
from wordhall.engine.calendar import calendar_in
from wordhall.engine.commands import COMMON_COMMANDS
from wordhall.engine.engine import Engine
from wordhall.engine.languages import Languages, check_catalogue
from wordhall.engine.packs import Packs
from wordhall.engine.rulebook import Rulebook
from wordhall.games.wordle.options import WordleOptions
from wordhall.store.database import Database
from wordhall.words import Language
from wordhall.words._language import how_to_install, missing_package


def languages_of(config: Config) -> Languages:
    extra = {language.code: language for language in map(Language.from_folder, config.extra_languages)}
    codes = sorted({*extra, *Language.codes()})
    of_connections = {name: code for name, each in configured(config).items() if (code := each.options.speaks)}
    for code in (config.language, *of_connections.values()):
        if code not in codes and (package := missing_package(code)):
            raise click.ClickException(how_to_install(code, package))
        if code not in codes:
            raise click.ClickException(f"the language should be {listed(codes, 'or')}, not {code[:40]!r}")
    default = extra.get(config.language) or Language.bundled(config.language)
    if config.words.list:
        own = config.words
        default = default.with_words(config.words.list, own.encoding, format=own.format, column=own.column)
    languages = Languages(default, extra.values(), of_connections, translations_beside(config.extra_games))
    for language in extra.values():
        check_catalogue(language)
    return languages


def packs_of(config: Config, languages: Languages) -> Packs:
    packs = Packs(config.extra_packs)
    packs.check(languages.configured)
    return packs


def zone_of(config: Config) -> tzinfo:
    wordle: WordleOptions = vars(config.games)["wordle"]
    return wordle.zone


@asynccontextmanager
async def open_engine(
    config: Config, clock: Clock, seed: int | None = None, games: Sequence[Game] | None = None
) -> AsyncIterator[Engine]:
    """The caller connects its platforms and starts it. It is stopped on leaving."""
    games, languages = games or with_extra_games(config.extra_games), languages_of(config)
    _ = languages.default.lexicon  # loaded now, so that no player waits for it
    packs = packs_of(config, languages)
    with closing(Database(config.database)) as database:
        with database.transaction(alone=True) as tables:
            calendar = calendar_in(tables, zone_of(config), clock.now())
        rulebook = Rulebook(
            games,
            giving_way(COMMON_COMMANDS, games),
            languages,
            SystemRandom() if seed is None else Random(seed),
            config.prefix,
            {type(options): options for options in vars(config.games).values()},
            has_dictionary=lambda tongue: any(covers(name, tongue) for name in config.dictionary),
            packs=packs,
            calendar=calendar,
            history_days=config.history_days,
            spam_burst=config.spam.burst,
            spam_rate=config.spam.rate,
            payouts_to="webhook" if config.webhook else None,
        )
        # What is loaded by now lives for ever, and a batch makes many short-lived objects.
        gc.collect()
        gc.freeze()
        gc.set_threshold(100_000)
        # The engine gives up the interpreter at every query. Beside a slow job, it waits this long to get it back.
        sys.setswitchinterval(0.001)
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
