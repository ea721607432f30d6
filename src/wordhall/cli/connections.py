"""The platforms that a configuration asks for. Each is imported only when it is used."""

from collections.abc import Callable
from typing import NamedTuple

from wordhall.api import Hall, Platform
from wordhall.cli.config import Config
from wordhall.cli.extras import require
from wordhall.games import GAMES
from wordhall.platforms.options import PlatformOptions
from wordhall.platforms.registry import DEFAULT, PLATFORMS, Registration


class Connection(NamedTuple):
    platform: Registration
    options: PlatformOptions


def configured(config: Config, *, chat: bool = True) -> dict[str, Connection]:
    """The chat connections, or else the others, by the name under which their players and servers are stored."""
    found: dict[str, Connection] = {}
    for platform in PLATFORMS:
        if platform.chat == chat and (table := getattr(config, platform.table)):
            if platform.named:
                found |= {f"{platform.table}.{name}": Connection(platform, each) for name, each in table.items()}
            else:
                found[platform.table] = Connection(platform, table)
    return found


def connections(config: Config, *, chat: bool = True) -> dict[str, Callable[[Hall], Platform]]:
    """What makes each of them. If no chat connection is configured, there is the default one."""
    found = configured(config, chat=chat)
    if chat and not found:
        found = {DEFAULT.table: Connection(DEFAULT, DEFAULT.options.for_games(GAMES)())}
    for platform, _ in found.values():
        if platform.extra:
            require(platform.extra.name)
    return {name: platform.load_maker(options) for name, (platform, options) in found.items()}
