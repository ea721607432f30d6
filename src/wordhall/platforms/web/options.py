"""The `[web]` table of the configuration."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr, model_validator

from wordhall.api import Game, HttpUrl, Listen, Token
from wordhall.platforms.options import PlatformOptions

ROOM_NAME = "[a-z0-9][a-z0-9-]{0,29}"


def _room(name: str) -> str:
    if not re.fullmatch(ROOM_NAME, name := name.removeprefix("#").lower()):
        raise ValueError("should be the name of a room: up to 30 letters, digits and dashes")
    return name


def _root(url: str) -> str:
    if urlsplit(url).path:
        raise ValueError('should have no path, as in "https://games.example.org"')
    return url.lower()


def _fit_for_a_link(secret: SecretStr) -> SecretStr:
    if not re.fullmatch("[A-Za-z0-9_-]{16,200}", secret.get_secret_value()):
        raise ValueError("should be 16 to 200 letters, digits, dashes and underscores")
    return secret


class WebOptions(PlatformOptions):
    listen: Listen = Field(default="127.0.0.1:8080", description="The address and port to listen on.")
    url: Annotated[HttpUrl, AfterValidator(_root)] | None = Field(
        default=None, description="The address that players use. `screen` needs it, and so does any name but localhost."
    )
    hall: bool = Field(default=True, description="With false, only the screens for other platforms' rooms are served.")
    behind_proxy: bool = Field(default=False, description="Take a player's address from the proxy's X-Forwarded-For.")
    name: str = Field(default="Wordhall", min_length=1, max_length=40, description="What the hall is called.")
    staff_secret: Annotated[Token, AfterValidator(_fit_for_a_link)] | None = Field(
        default=None,
        description="The end of the staff link. Any change ends all staff rights. Left out, each start prints a link.",
    )
    ranked: bool = Field(
        default=True, description="Whether the hall's players appear on leaderboards that span all servers."
    )
    connections_per_address: int = Field(default=30, ge=1, description="How many tabs one address may have open.")

    @model_validator(mode="after")
    def _serves_something(self) -> Self:
        if not (self.hall or self.url):
            raise ValueError("with hall = false only screens are served, and they need url")
        return self

    def findings(self) -> Iterator[str]:
        if self.url:
            yield f"Screens: at {self.url}{'' if self.hall else ', without the hall'}"

    @classmethod
    def autostart_key(cls, game: Game) -> tuple[Any, Any]:
        about = f"The rooms where {game.title} starts by itself."
        return tuple[Annotated[str, AfterValidator(_room)], ...], Field(default=(game.name,), description=about)
