"""The `[telegram]` table of the configuration."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from wordhall.api import Game, HttpUrl, Token
from wordhall.platforms.options import PlatformOptions


def _place(written: object) -> str:
    if not re.fullmatch(r"-[1-9][0-9]{0,15}(/[1-9][0-9]{0,15})?", str(written)):
        raise ValueError("should be a group's id, such as -1001234567890, or a topic's, such as \"-1001234567890/7\"")
    return str(written)


Place = Annotated[str, BeforeValidator(_place)]


class TelegramOptions(PlatformOptions):
    token: Token = Field(description="The bot's token, from @BotFather.")
    masters: tuple[Annotated[int, Field(gt=0)], ...] = Field(
        default=(), description="The ids of users who are staff in every group."
    )
    api_url: HttpUrl = Field(
        default="https://api.telegram.org", description="For a Bot API server of your own, or a test server."
    )

    @classmethod
    def autostart_key(cls, game: Game) -> tuple[Any, Any]:
        about = f'The ids of groups, or of topics as `"GROUP/TOPIC"`, where {game.title} starts by itself.'
        return tuple[Place, ...], Field(default=(), description=about)

    def findings(self) -> Iterator[str]:
        if re.fullmatch(r"[0-9]+:[\w-]+", self.token.get_secret_value()):
            yield "Telegram: `wordhall check --online` prints the link that adds the bot to a group"
        else:
            yield "Warning: telegram.token does not look like a bot's token, which is a number, a colon and letters"
