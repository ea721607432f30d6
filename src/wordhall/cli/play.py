"""`wordhall play`."""

import asyncio
import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import click

from wordhall.api import Clock, ManualClock, SystemClock
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.engine.engine import Engine
from wordhall.platforms.terminal.pipes import JsonScreen, PlainScreen
from wordhall.platforms.terminal.platform import Screen, Terminal
from wordhall.words._ownlist import report_of


def clock_at(written: str | None) -> Clock:
    if written is None:
        return SystemClock()
    with suppress(ValueError):
        moment = datetime.fromisoformat(written)
        if 1970 < moment.year < 9000:
            return ManualClock(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    raise click.BadParameter("should be a time such as 2027-03-01T12:00:00Z", param_hint="--at")


def connect_terminal(engine: Engine, screen: Screen) -> Terminal:
    wait = engine.fast_forward if isinstance(engine.clock, ManualClock) else asyncio.sleep
    return engine.connect("terminal", partial(Terminal, screen=screen, settle=engine.settle, wait=wait))


def play_in_terminal(config: Config, clock: Clock, seed: int | None, as_json: bool) -> None:
    async def play() -> None:
        async with open_engine(config, clock, seed) as engine:
            for line in report_of(engine.rulebook.languages.default.lexicon):
                click.echo(line, err=True)
            terminal = connect_terminal(engine, _screen(config, as_json))
            await engine.start()
            await terminal.run()

    with suppress(KeyboardInterrupt):
        asyncio.run(play())


def _screen(config: Config, as_json: bool) -> Screen:
    if not (sys.stdin and sys.stdout):
        raise click.ClickException("play needs standard input and output")
    if as_json:
        return JsonScreen()
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return PlainScreen()

    from wordhall.platforms.terminal.prompt import PromptScreen

    return PromptScreen(config.prefix)
