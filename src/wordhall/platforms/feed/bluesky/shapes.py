"""The parts of Bluesky's lexicons that the bot reads. Other fields are ignored."""

from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from wordhall.api import User
from wordhall.platforms.feed.parsing import well_formed

POST = "app.bsky.feed.post"
MENTION = "app.bsky.richtext.facet#mention"

Did = Annotated[str, Field(pattern=r"^did:[a-z]+:[\w.:%-]+$")]
Jwt = Annotated[str, Field(pattern=r"^[!-~]+$", repr=False)]


class CamelCase(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, frozen=True)


class Label(CamelCase):
    val: str
    neg: bool = False


class Profile(CamelCase):
    did: Did
    handle: str
    labels: list[Any] = Field(default_factory=list)

    @property
    def is_bot(self) -> bool:
        return any(label.val == "bot" and not label.neg for label in well_formed(Label, self.labels))

    @property
    def user(self) -> User:
        # Every account whose handle has lapsed is shown under this same one.
        return User(self.did, self.did if self.handle == "handle.invalid" else self.handle)


class ByteSlice(CamelCase):
    byte_start: int = Field(ge=0)
    byte_end: int = Field(ge=0)


class Facet(CamelCase):
    index: ByteSlice
    features: list[dict[str, Any]]


class RichText(CamelCase):
    text: str
    facets: list[Any] | None = None


class StrongRef(CamelCase):
    uri: str
    cid: str


class ReplyRef(CamelCase):
    root: StrongRef
    parent: StrongRef


class PostRecord(RichText):
    reply: ReplyRef | None = None


class Indexed(CamelCase):
    uri: str
    indexed_at: AwareDatetime


class Notification(Indexed):
    cid: str
    author: Profile
    reason: str
    record: PostRecord


class Notifications(CamelCase):
    notifications: list[Any]
    cursor: str | None = None


class Posts(CamelCase):
    posts: list[Any]


class Uploaded(CamelCase):
    blob: dict[str, Any]


class Sender(CamelCase):
    did: Did


class Message(RichText):
    id: str
    sender: Sender
    sent_at: AwareDatetime


class Messages(CamelCase):
    messages: list[Any]


class NewMessage(CamelCase):
    type: str = Field(alias="$type", pattern="#logCreateMessage$")
    convo_id: str
    message: Message


class Log(CamelCase):
    logs: list[Any]
    cursor: str | None = None


class Convo(CamelCase):
    id: str
    members: list[Any]
    kind: dict[str, Any] | None = None

    @property
    def is_direct(self) -> bool:
        """A group may have two members, or list only two. A service from before groups gives no kind."""
        if self.kind is None:
            return len(self.members) == 2
        return self.kind.get("$type") == "chat.bsky.convo.defs#directConvo"


class ConvoAnswer(CamelCase):
    convo: Convo


class Service(CamelCase):
    id: str
    service_endpoint: str


class DidDocument(CamelCase):
    service: list[Any]


class Account(CamelCase):
    did: Did
    handle: str
    did_doc: Any = None
    active: bool = True


class Tokens(Account):
    access_jwt: Jwt
    refresh_jwt: Jwt
