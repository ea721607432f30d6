"""What matters in X's answers. Its reference spells some names with `post`, and its guides with `tweet`."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, AwareDatetime, BaseModel, Field

from wordhall.platforms.feed.parsing import Shape, parse

Id = Annotated[str, Field(pattern=r"^[0-9]{1,19}$")]


class Account(BaseModel):
    id: Id
    username: str
    description: str | None = None
    protected: bool = False


class Reference(BaseModel):
    type: str = ""
    id: Id


class Entry(BaseModel):
    """A post or a private message."""

    id: Id
    author_id: Id = Field(validation_alias=AliasChoices("author_id", "sender_id"))
    created_at: AwareDatetime
    text: str = Field(
        validation_alias=AliasChoices(AliasPath("note_tweet", "text"), AliasPath("note_post", "text"), "text")
    )
    versions: list[Id] = Field([], validation_alias=AliasChoices("edit_history_tweet_ids", "edit_history_post_ids"))
    references: list[Reference] = Field([], validation_alias=AliasChoices("referenced_tweets", "referenced_posts"))
    dm_conversation_id: str | None = None

    @property
    def in_group(self) -> bool:
        """The id of a conversation between two people is their own ids, joined by a dash."""
        return self.dm_conversation_id is not None and "-" not in self.dm_conversation_id

    @property
    def sent_at(self) -> float:
        return self.created_at.timestamp()

    def referenced(self, how: str) -> str | None:
        return next((each.id for each in self.references if each.type == how), None)


class Meta(BaseModel):
    next_token: str | None = None


class Page(BaseModel):
    meta: Meta
    data: list[Any] = []
    users: list[Any] = Field([], validation_alias=AliasPath("includes", "users"))


class Created(BaseModel):
    id: Id = Field(validation_alias=AliasChoices("id", "dm_event_id"))


def parse_data(shape: type[Shape], body: object) -> Shape:
    return parse(shape, body.get("data") if isinstance(body, dict) else None)


def timestamp(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
