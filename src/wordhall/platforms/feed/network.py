"""What the feed adapter needs from a social network."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from wordhall.api import DAY, Hall, LetterGrid, User
from wordhall.delivery.backoff import Backoff
from wordhall.delivery.budgets import WindowBudget
from wordhall.platforms.feed.http import Http
from wordhall.platforms.picture import alt_text

BACKOFF = Backoff(5, 300)


@dataclass(frozen=True, slots=True)
class Heard:
    """A mention, a reply or a private message, from somebody who is neither this bot nor another."""

    id: str
    """The same however often it is read or edited."""
    author: User
    """Named by their handle, with no leading @."""
    text: str
    """Only what they wrote: no handles, links, hashtags or quoted posts."""
    sent_at: float
    """When the server received it."""
    private: bool
    ref: str
    """Whatever the client needs in order to answer or favourite it."""


@dataclass(frozen=True, slots=True)
class Draft:
    key: str
    """The same each time that this draft is tried, also after a restart. It must not be published twice."""
    text: str
    picture: LetterGrid | None = None
    reply_to: str | None = None
    """The `ref` of something heard or published."""
    to: User | None = None
    """Whom it answers, or its recipient if it is private."""
    private: bool = False
    language: str = "en"
    """The code of the language that it is in."""

    @property
    def language_tag(self) -> str:
        """As networks take it. An operator's own language may have any code, and is then tagged as undetermined."""
        return found[1] if (found := re.match(r"([a-z]{2,3})(?:[-_]|$)", self.language)) else "und"

    def alt_text(self, hall: Hall) -> str:
        return alt_text(self.picture, partial(hall.translate, language=self.language)) if self.picture else ""

    @property
    def after_mention(self) -> str:
        """The text as it reads after a mention of `to`, which stands in for their name at its start."""
        return re.sub(rf"^{re.escape(self.to.name)}:? ", "", self.text) if self.to else self.text


class Action(Enum):
    """The kinds of writing that a network limits separately."""

    POST = auto()
    PRIVATE_MESSAGE = auto()
    FAVOURITE = auto()


class Network(ABC):
    """A call raises `Later` if it is worth repeating, `Rejected` if it is not, and `PlatformError` if locked out."""

    answers_once = False
    """A post can be replied to only once, so a reply cannot be a thread."""
    may_write_first = True
    """Its rules allow a private message to somebody who has never sent the bot one."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.http = Http(hall.clock)
        self.budgets: dict[Action, WindowBudget] = {}
        """Two kinds may share one. The adapter spends from them, and the client corrects them from headers."""

    @abstractmethod
    async def sign_in(self) -> str:
        """Get ready, and return the account's handle. It publishes nothing."""

    @abstractmethod
    async def findings(self) -> Sequence[str]:
        """After `sign_in`, warnings about the account's permissions and settings. It changes nothing."""

    @abstractmethod
    async def fetch(self, cursor: str | None, since: float) -> tuple[Sequence[Heard], str]:
        """All that came after a cursor, and the next cursor. With none, all since a time. Overlap is harmless."""

    @abstractmethod
    def fits(self, draft: Draft) -> bool:
        """By the network's own way of counting, with any mention that `publish` will add."""

    @abstractmethod
    async def publish(self, draft: Draft) -> str:
        """Returns its `ref`."""

    @abstractmethod
    async def favourite(self, key: str, ref: str) -> None: ...

    async def has_message_from(self, user: User) -> bool:
        """Whether it can show a private message of theirs to the bot. Asked only where the bot may not write first."""
        return False


async def note_try(hall: Hall, key: str) -> tuple[float, bool]:
    """When a draft was first tried, and whether this is a retry. It is stored before anything is sent."""
    if (noted := await hall.recall(f"tried {key}")) is not None:
        return float(noted), True
    await hall.remember(f"tried {key}", str(now := hall.clock.now()), keep=7 * DAY)
    return now, False
