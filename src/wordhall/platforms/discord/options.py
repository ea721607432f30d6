"""The `[discord]` table of the configuration."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from wordhall.api import Game, HttpUrl, Token
from wordhall.platforms.options import PlatformOptions

Snowflake = Annotated[int, Field(gt=0, lt=2**64)]

# Add Reactions, View Channels, Send Messages, Embed Links, Attach Files, Read Message History, Send Messages in Threads
LEAST_PERMISSIONS = sum(1 << bit for bit in (6, 10, 11, 14, 15, 16, 38))
MANAGE_MESSAGES, MANAGE_ROLES = 1 << 13, 1 << 28


class DiscordOptions(PlatformOptions):
    token: Token = Field(description="The bot's token.")
    masters: tuple[Snowflake, ...] = Field(default=(), description="The ids of users who are staff in every server.")
    shard_count: int | None = Field(default=None, ge=1, description="Shards in all. Left out, Discord chooses.")
    shard_ids: tuple[Annotated[int, Field(ge=0)], ...] = Field(
        default=(), description="The shards that this process runs, counting from 0. Left out, all of them."
    )
    api_url: HttpUrl = Field(default="https://discord.com/api/v10", description="For a proxy or a test server.")
    gateway_url: str | None = Field(
        default=None, pattern=r"^wss?://\S+$", description="Likewise. Left out, the API names it."
    )

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("shard_ids needs a shard_count that is greater than each of them")
        return self

    @classmethod
    def autostart_key(cls, game: Game) -> tuple[Any, Any]:
        about = f"The ids of channels where {game.title} starts by itself."
        return tuple[Snowflake, ...], Field(default=(), description=about)

    def findings(self) -> Iterator[str]:
        if link := self.invite_link(LEAST_PERMISSIONS):
            yield f"Invite the bot to Discord: {link}"
            yield f"Or let it delete players' guesses too: {self.invite_link(LEAST_PERMISSIONS | MANAGE_MESSAGES)}"
            with_roles = self.invite_link(LEAST_PERMISSIONS | MANAGE_MESSAGES | MANAGE_ROLES)
            yield f"Or let it give roles as rewards as well: {with_roles}"
        else:
            yield "Warning: discord.token does not look like a bot's token, which has three parts joined by dots"

    def invite_link(self, permissions: int) -> str | None:
        """A token begins with the bot's id, in base 64. None if this one does not."""
        with suppress(ValueError):
            client = int(base64.urlsafe_b64decode(self.token.get_secret_value().partition(".")[0] + "==="))
            scope = "bot+applications.commands"
            return f"https://discord.com/oauth2/authorize?client_id={client}&scope={scope}&permissions={permissions}"
        return None
