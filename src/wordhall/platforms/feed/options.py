"""The `[mastodon.NAME]`, `[bluesky.NAME]` and `[x.NAME]` tables of the configuration."""

from typing import Annotated

from pydantic import Field

from wordhall.api import HttpUrl, Token
from wordhall.platforms.options import PlatformOptions

Poll = Annotated[float, Field(gt=0, le=300, description="Seconds between looks for new mentions.")]


class FeedOptions(PlatformOptions):
    language: str | None = Field(default=None, description="The account's language. Left out, it is the bot's.")

    @property
    def speaks(self) -> str | None:
        return self.language


class MastodonOptions(FeedOptions):
    url: HttpUrl = Field(description="The account's server.")
    token: Token = Field(description="An access token with the scopes `read` and `write`.")
    poll: Poll = 10


class BlueskyOptions(FeedOptions):
    url: HttpUrl = Field(default="https://bsky.social", description="The account's server.")
    handle: str = Field(min_length=1, description="The account's handle, such as `wordhall.bsky.social`.")
    password: Token = Field(description="An app password. For reminders it needs access to direct messages.")
    poll: Poll = 10


class XOptions(FeedOptions):
    url: HttpUrl = Field(default="https://api.x.com", description="The API's address.")
    client_id: str = Field(min_length=1, description="The app's OAuth 2.0 client id.")
    client_secret: Token | None = Field(default=None, description="Its secret, if it is a confidential client.")
    refresh_token: Token = Field(description="The account's refresh token. It works once; its successors are stored.")
    favourite: bool = Field(default=False, description="Like good plays. Ordinary accounts may not.")
    poll: Poll = 20
