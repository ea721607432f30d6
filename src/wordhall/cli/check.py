"""`wordhall check`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

import click

from wordhall.api import Clock, PlatformError, SystemClock, count, listed
from wordhall.cli.config import Config
from wordhall.cli.connections import configured, connections
from wordhall.cli.wiring import languages_of, open_engine
from wordhall.dictionaries.shelf import Shelf
from wordhall.engine.packs import Packs
from wordhall.platforms.registry import CheckedOnline
from wordhall.store.database import check_location
from wordhall.store.location import name_of
from wordhall.words._ownlist import report_of

FAILED = "Failed"


class _NoMemory:
    async def recall(self, key: str) -> str | None:
        return None

    async def remember(self, key: str, value: str | None, *, keep: float | None = None) -> None:
        """A check stores nothing."""


def report(config: Config, path: Path, *, online: bool) -> None:
    lines = [*findings(config), *(asyncio.run(online_findings(config, SystemClock())) if online else ())]
    click.echo("\n".join(lines))
    if any(line.startswith(FAILED) for line in lines):
        raise click.ClickException(f"{path} is valid, but not every account could sign in")
    click.echo(f"{path} is fine.")


def findings(config: Config) -> Iterator[str]:
    """What a valid configuration will do, and what may surprise its operator."""
    yield f"Database: {name_of(check_location(config.database))}"
    languages = languages_of(config)
    lexicon = languages.default.lexicon
    yield f"Words: {count(len(lexicon), 'word')} from {config.words.list or 'the bundled list'}"
    yield from (f"  {line}" for line in report_of(lexicon))
    for other in languages.configured[1:]:
        yield f"Words of {other.name}: {count(len(other.lexicon), 'word')} from {other.folder}"
    for each in languages.configured:
        for message in languages.catalogue(each).ignored:
            yield f"Warning: {each.name} stays English for {message!r}: its translation has other blanks"
    yield from Packs(config.extra_packs).check(languages.configured)
    yield f"Language: {languages.default.name}; staff can choose {listed(languages.codes, 'or')}"
    yield f"Clues: {', then '.join([*config.dictionary, 'the bundled ones'])}"
    yield f"Connections: {listed(list(connections(config)))}"
    for connection in configured(config).values():
        yield from connection.options.findings()
    for problem in Shelf(config.dictionary, config.dictionaries, _NoMemory(), SystemClock()).problems():
        yield f"Warning: {problem}"


async def online_findings(config: Config, clock: Clock) -> list[str]:
    """Sign in wherever a platform can. It opens the database, because a token that is renewed has to be stored."""
    lines = []
    async with open_engine(config, clock) as engine:
        await engine.start()
        for name, make in connections(config).items():
            if isinstance(platform := make(engine.hall(name)), CheckedOnline):
                try:
                    found = platform.check_online()
                    lines.append(f"{name}: signed in as {await anext(found)}")
                    lines += [f"Warning: {name}: {finding}" async for finding in found]
                except PlatformError as error:
                    lines.append(f"{FAILED}: {name}: {error}")
    return lines
