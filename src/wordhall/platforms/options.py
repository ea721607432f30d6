"""What the platforms' tables of the configuration have in common, such as the keys that start a game by itself."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from pydantic import create_model

from wordhall.api import Game, Options


def self_starting(games: Sequence[Game], *, on_feeds: bool) -> list[Game]:
    """The games that can start by themselves: either on every feed, or in the chat rooms that the operator lists."""
    return [game for game in games if game.autostart and game.on_feeds == on_feeds]


class PlatformOptions(Options):
    _autostart_keys: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def autostart_key(cls, game: Game) -> tuple[Any, Any] | None:
        """The type and the `Field` of the key that lists the rooms where a game starts by itself, if there is one."""
        return None

    @classmethod
    def for_games(cls, games: Sequence[Game]) -> type[Self]:
        """The whole table, which has such a key for each of these games that can use one, under the game's name."""
        keys: dict[str, Any] = {
            game.name: key for game in self_starting(games, on_feeds=False) if (key := cls.autostart_key(game))
        }
        if not keys:
            return cls
        table = create_model(cls.__name__, __base__=cls, **keys)
        table._autostart_keys = tuple(keys)
        return table

    @property
    def autostart(self) -> dict[str, tuple[Any, ...]]:
        """The rooms where each game starts by itself, by the game's name."""
        return {game: getattr(self, game) for game in self._autostart_keys}

    @property
    def speaks(self) -> str | None:
        """The code of the connection's own language, if it has one."""
        return None

    def findings(self) -> Iterable[str]:
        """Lines for `wordhall check`, found without using the network."""
        return ()
