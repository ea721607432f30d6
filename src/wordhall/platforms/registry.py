"""Every platform that can be configured. The command line knows platforms only from this list.

Code is named as `module:name` and imported when it is needed, so that a platform which is not used costs nothing.
"""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from wordhall.api import Hall, Platform
from wordhall.platforms.discord.options import DiscordOptions
from wordhall.platforms.feed.options import BlueskyOptions, MastodonOptions, XOptions
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.matrix.options import MatrixOptions
from wordhall.platforms.options import PlatformOptions
from wordhall.platforms.telegram.options import TelegramOptions
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.webhook.options import WebhookOptions

if TYPE_CHECKING:
    from wordhall.platforms.ids import Ids


class Extra(NamedTuple):
    """An optional dependency, as pyproject.toml declares it."""

    name: str
    module: str
    requirement: str


@dataclass(frozen=True)
class Registration:
    table: str
    """Its name in the configuration. Players and servers are stored under it."""
    options: type[PlatformOptions]
    maker: str
    """What makes the `Platform` from a hall and the options."""
    ids: str = "ids:Ids"
    """How it identifies rooms and players."""
    named: bool = False
    """There may be several connections, each with a table `[table.NAME]`."""
    extra: Extra | None = None
    chat: bool = True
    """People play on it. The bot stops when no such connection is left."""

    def load_maker(self, options: PlatformOptions) -> Callable[[Hall], Platform]:
        return partial(resolve_name(f"wordhall.platforms.{self.maker}"), options=options)

    def load_ids(self) -> "type[Ids]":
        ids: type[Ids] = resolve_name(f"wordhall.platforms.{self.ids}")
        return ids


DEFAULT = Registration("web", WebOptions, "web.platform:WebPlatform", "web.ids:WebIds")
"""What runs if the configuration has no chat connection."""

PLATFORMS = (
    DEFAULT,
    Registration("irc", IrcOptions, "irc.platform:IrcPlatform", "irc.ids:IrcIds", named=True),
    Registration(
        "matrix",
        MatrixOptions,
        "matrix.platform:MatrixPlatform",
        "matrix.ids:MatrixIds",
        named=True,
        extra=Extra("matrix", "vodozemac", "matrix-nio[e2e]>=0.26,<0.27"),
    ),
    Registration(
        "discord",
        DiscordOptions,
        "discord.platform:DiscordPlatform",
        "discord.ids:DiscordIds",
        extra=Extra("discord", "discord", "discord.py>=2.6,<2.8"),
    ),
    Registration(
        "telegram",
        TelegramOptions,
        "telegram.platform:TelegramPlatform",
        "telegram.ids:TelegramIds",
        extra=Extra("telegram", "telegram", "python-telegram-bot>=22.2,<23"),
    ),
    Registration("mastodon", MastodonOptions, "feed.mastodon.client:platform", named=True),
    Registration("bluesky", BlueskyOptions, "feed.bluesky.client:platform", named=True),
    Registration("x", XOptions, "feed.x.client:platform", named=True),
    Registration("webhook", WebhookOptions, "webhook.platform:WebhookPlatform", chat=False),
)


@runtime_checkable
class CheckedOnline(Protocol):
    """A platform that `wordhall check --online` can try."""

    def check_online(self) -> AsyncIterator[str]:
        """Sign in without posting. It yields the account's name and then any warnings, or raises `PlatformError`."""
