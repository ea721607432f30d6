"""`wordhall check`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

import click

from wordhall.api import Clock, PlatformError, SystemClock, count, listed
from wordhall.cli.config import Config
from wordhall.cli.connections import connections
from wordhall.cli.wiring import lexicon_of, open_engine
from wordhall.dictionaries.shelf import Shelf
from wordhall.platforms.discord.options import LEAST_PERMISSIONS, MANAGE_MESSAGES
from wordhall.store.database import check_location
from wordhall.store.location import name_of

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
    yield f"Words: {count(len(lexicon_of(config)), 'word')} from {config.words.list or 'the bundled list'}"
    yield f"Clues: {', then '.join([*config.dictionary, 'the bundled ones'])}"
    yield f"Connections: {listed(list(connections(config)))}"
    if config.discord and (link := config.discord.invite_link(LEAST_PERMISSIONS)):
        yield f"Invite the bot to Discord: {link}"
        yield f"Or let it delete Wordle guesses too: {config.discord.invite_link(LEAST_PERMISSIONS | MANAGE_MESSAGES)}"
    elif config.discord:
        yield "Warning: discord.token does not look like a bot's token, which has three parts joined by dots"
    for problem in Shelf(config.dictionary, config.dictionaries, _NoMemory(), SystemClock()).problems():
        yield f"Warning: {problem}"


async def online_findings(config: Config, clock: Clock) -> list[str]:
    """Sign in to each social account. It opens the database, because a token that is renewed has to be stored."""
    from wordhall.delivery.errors import Later, Rejected
    from wordhall.platforms.feed.platform import FeedPlatform

    lines = []
    async with open_engine(config, clock) as engine:
        await engine.start()
        for name, make in connections(config).items():
            if isinstance(platform := make(engine.hall(name)), FeedPlatform):
                try:
                    lines.append(f"{name}: signed in as {await platform.network.sign_in()}")
                    lines += [f"Warning: {name}: {finding}" for finding in await platform.network.findings()]
                except (PlatformError, Later, Rejected) as error:
                    lines.append(f"{FAILED}: {name}: {error}")
                finally:
                    await platform.network.http.close()
    return lines
