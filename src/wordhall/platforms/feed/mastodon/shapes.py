"""The parts of Mastodon's entities that the bot reads."""

from typing import Annotated, NamedTuple

from pydantic import AliasPath, AwareDatetime, BaseModel, Field

from wordhall.delivery.errors import Later
from wordhall.platforms.feed.parsing import Shape, well_formed

Id = Annotated[str, Field(pattern=r"^[\w-][\w.:~-]*$", max_length=200)]
"""Opaque, and safe in a path."""


class Entity(BaseModel):
    id: Id


class Account(Entity):
    acct: str = Field(pattern=r"^[^\s@]+(@[^\s@]+)?$", max_length=400)
    """With its domain, unless it is on the bot's own server."""
    bot: bool | None = None
    locked: bool | None = None


class Version(BaseModel):
    content: str = Field(max_length=100_000)


class Status(Entity, Version):
    account: Account
    visibility: str = Field(pattern=r"^\w+$")
    created_at: AwareDatetime
    edited_at: AwareDatetime | None = None
    in_reply_to_id: str | None = None


class Notification(Entity):
    type: str
    created_at: AwareDatetime
    """When this server received it. The time in a status is whatever its author's server claims."""
    status: object = None


class Limits(BaseModel):
    status: int = Field(500, ge=100, validation_alias=AliasPath("configuration", "statuses", "max_characters"))
    link: int = Field(
        23, ge=0, le=1000, validation_alias=AliasPath("configuration", "statuses", "characters_reserved_per_url")
    )


class Application(BaseModel):
    scopes: list[str]


class Ref(NamedTuple):
    """What it takes to answer a status."""

    id: str = ""
    visibility: str = ""
    handle: str = ""
    """Of the player whom an answer mentions."""

    @classmethod
    def read(cls, ref: str | None) -> "Ref":
        return cls(*(ref or "").split())

    def __str__(self) -> str:
        return " ".join(self)


def each(shape: type[Shape], body: object) -> list[Shape]:
    """The sound items of an answer that should be a list."""
    if not isinstance(body, list):
        raise Later("a garbled answer")
    return well_formed(shape, body)
