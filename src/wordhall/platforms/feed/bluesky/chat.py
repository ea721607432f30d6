"""Direct messages. They are a separate service, and the game goes on without it."""

from contextlib import suppress

import structlog

from wordhall.api import DAY, Hall, User
from wordhall.delivery.backoff import Backoff, Pause
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.bluesky.richtext import own_words
from wordhall.platforms.feed.bluesky.session import Session
from wordhall.platforms.feed.bluesky.shapes import ConvoAnswer, Log, Message, Messages, NewMessage, Profile
from wordhall.platforms.feed.network import Heard, note_try
from wordhall.platforms.feed.parsing import parse, well_formed

log = structlog.get_logger()

_MOST_PAGES = 20
_BACKOFF = Backoff(60, 60, longest_asked=DAY)
_CLOCK_SKEW = 5
_BEGINNING = "2222222222222"


class Chat:
    def __init__(self, hall: Hall, session: Session) -> None:
        self._hall = hall
        self._session = session
        self._pause = Pause(_BACKOFF, hall.clock.now)

    async def read(self, cursor: str | None, since: float) -> tuple[list[Heard], str | None]:
        """Whatever can be read now. The cursor stops at the first page that fails."""
        heard: list[Heard] = []
        if self._pause.left:
            return heard, cursor
        try:
            for _ in range(_MOST_PAGES):
                page = await self.log(cursor)
                for entry in well_formed(NewMessage, page.logs):
                    heard += await self._heard(entry, since)
                before, cursor = cursor, page.cursor or cursor or _BEGINNING
                if not page.logs or cursor == before:
                    break
            self._pause.reset()
        except (Later, Rejected) as why:
            if not self._pause.failures:
                log.warning("Direct messages cannot be read", connection=self._hall.connection, why=str(why))
            self._pause.begin(why.until if isinstance(why, Later) else None)
        return heard, cursor

    async def log(self, cursor: str | None) -> Log:
        """With no cursor, it starts from now."""
        return parse(Log, await self._session.query("chat.bsky.convo.getLog", cursor=cursor))

    async def send(self, key: str, to: User, text: str) -> str:
        """Chat has no idempotency keys, so a second try first looks for the message in the conversation."""
        answer = await self._session.query("chat.bsky.convo.getConvoForMembers", members=[to.id])
        convo = parse(ConvoAnswer, answer).convo.id
        tried_at, retry = await note_try(self._hall, key)
        if retry and await self._has_sent(convo, text, tried_at - _CLOCK_SKEW):
            return convo
        message = {"convoId": convo, "message": {"text": text}}
        await self._session.call("POST", "chat.bsky.convo.sendMessage", json=message)
        return convo

    async def _has_sent(self, convo: str, text: str, since: float) -> bool:
        page = parse(Messages, await self._session.query("chat.bsky.convo.getMessages", convoId=convo, limit=100))
        return any(
            (message.sender.did, message.text) == (self._session.did, text) and message.sent_at.timestamp() >= since
            for message in well_formed(Message, page.messages)
        )

    async def _heard(self, entry: NewMessage, since: float) -> list[Heard]:
        message, sent_at = entry.message, entry.message.sent_at.timestamp()
        if message.sender.did != self._session.did and sent_at >= since:
            # A conversation that is gone must not block those after it.
            with suppress(Rejected):
                answer = await self._session.query("chat.bsky.convo.getConvo", convoId=entry.convo_id)
                convo = parse(ConvoAnswer, answer).convo
                return [
                    Heard(f"{convo.id}/{message.id}", member.user, own_words(message), sent_at, True, convo.id)
                    for member in well_formed(Profile, convo.members)
                    if member.did == message.sender.did and not member.is_bot and convo.is_direct
                ]
        return []
