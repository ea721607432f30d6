"""Tells screens what has changed, and asks a room's platform about a player, in this process or in another.

Processes that share a PostgreSQL database talk through its LISTEN and NOTIFY. A process only sends the changes of the
rooms and players that another has asked about, and those of rooms that it does not run itself.
"""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Coroutine, Iterable
from typing import TYPE_CHECKING, Annotated, Literal

import structlog
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from wordhall.api import Clearance, Post, Room, User
from wordhall.api._console import Watcher
from wordhall.engine.changes import AccountChange, Changes, MatchChange
from wordhall.engine.passes import SCREEN_SECONDS

if TYPE_CHECKING:
    from wordhall.engine.engine import Engine
    from wordhall.store.notices import Notices

log = structlog.get_logger()

ASK_AGAIN_AFTER = 1
"""Seconds. A question goes unanswered if it was lost, or if the bot is still on its way back to the room."""


class _Notice(BaseModel, defer_build=True):
    sender: str = ""


class _Hello(_Notice):
    """Its sender has just begun to listen. It may know of no screen, and its earlier notices may have been lost."""

    kind: Literal["hello"] = "hello"


class _Changed(_Notice):
    kind: Literal["changed"] = "changed"
    match: MatchChange | None = None
    account: AccountChange | None = None
    posts_for: str = ""


class _Question(_Notice):
    kind: Literal["question"] = "question"
    id: str
    user: User
    room: Room


class _Reply(_Notice):
    kind: Literal["reply"] = "reply"
    id: str
    clearance: Clearance


_AnyNotice = Annotated[_Hello | _Changed | _Question | _Reply, Field(discriminator="kind")]


class Peers:
    def __init__(self, engine: Engine, notices: Notices | None) -> None:
        self._engine = engine
        self._notices = notices
        self._name = secrets.token_hex(8)
        self.watchers: list[Watcher] = []
        self._asked_about: dict[Room | tuple[str, str], float] = {}
        """Rooms and accounts, each with the time until which another process may have a screen for it."""
        self._replies: dict[str, asyncio.Future[Clearance]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def watched(self) -> bool:
        return bool(self._asked_about) or any(each.has_screens for each in self._engine.platforms.values())

    def start(self) -> None:
        if self._notices:
            self._reader: TypeAdapter[_AnyNotice] = TypeAdapter(_AnyNotice)
            self._start(self._notices.run(self._hear, self._began_listening))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def publish(self, changes: Changes, posts: Iterable[Post]) -> None:
        for change in changes.matches:
            self._show(change)
            if self._notices and self._concerns_others(change):
                self._send(_Changed(match=change))
        for account in changes.accounts:
            for watcher in self.watchers:
                watcher.account_changed(*account)
            if self._notices:
                self._send(_Changed(account=account))
        if self._notices:
            for connection in {post.connection for post in posts} - self._engine.platforms.keys():
                self._send(_Changed(posts_for=connection))

    async def clearance(self, user: User, room: Room, patience: float) -> Clearance | None:
        """None if no process has been in touch with the room for `patience` seconds."""
        question = _Question(id=secrets.token_hex(8), user=user, room=room)
        reply: asyncio.Future[Clearance] = asyncio.get_running_loop().create_future()
        self._replies[question.id] = reply
        try:
            async with asyncio.timeout(patience):
                while not reply.done():
                    if own := await self._own_clearance(user, room):
                        return own
                    self._send(question)
                    await asyncio.wait([reply], timeout=ASK_AGAIN_AFTER)
                return reply.result()
        except TimeoutError:
            return None
        finally:
            del self._replies[question.id]

    async def _own_clearance(self, user: User, room: Room) -> Clearance | None:
        platform = self._engine.platforms.get(room.connection)
        if platform and self._engine.is_online(room.connection) and platform.serves(room):
            return await platform.clearance(user, room)
        return None

    def _concerns_others(self, change: MatchChange) -> bool:
        subject = (change.connection, change.user_id) if change.user_id else change.room
        here = self._engine.platforms
        return subject in self._asked_about or change.connection not in here or change.room.connection not in here

    def _show(self, change: MatchChange) -> None:
        if (platform := self._engine.platforms.get(change.connection)) and platform.has_screens:
            platform.match_changed(change.game, change.room, change.user_id)
        else:
            for watcher in self.watchers:
                watcher.match_changed_elsewhere(*change)

    def _send(self, notice: _Notice) -> None:
        if self._notices:
            notice.sender = self._name
            self._notices.send(notice.model_dump_json())

    def _began_listening(self) -> None:
        self._send(_Hello())
        self._make_up_for_lost_notices()

    def _make_up_for_lost_notices(self) -> None:
        self._engine.look_again()
        for watcher in self.watchers:
            watcher.may_have_missed_changes()

    def _hear(self, text: str) -> None:
        try:
            notice = self._reader.validate_json(text)
        except ValidationError:
            log.warning("A notice from another process could not be read")
            return
        match notice:
            case _ if notice.sender == self._name:
                pass
            case _Hello():
                self._make_up_for_lost_notices()
            case _Changed():
                self._take(notice)
            case _Question() if notice.room.connection in self._engine.platforms:
                self._start(self._reply(notice))
            case _Reply() if (reply := self._replies.get(notice.id)) and not reply.done():
                reply.set_result(notice.clearance)

    def _take(self, news: _Changed) -> None:
        if news.match:
            self._show(news.match)
            if news.match.room.connection in self._engine.platforms:
                self._engine.look_again(news.match.room)
        if news.posts_for in self._engine.platforms:
            self._engine.look_again()
        if news.account:
            for watcher in self.watchers:
                watcher.account_changed(*news.account)

    def _note_interest(self, question: _Question) -> None:
        """The entries stand in the order in which they run out."""
        now, known = self._engine.clock.now(), self._asked_about
        for subject in (question.room, (question.room.connection, question.user.id)):
            known.pop(subject, None)
            known[subject] = now + SCREEN_SECONDS
        while known[oldest := next(iter(known))] < now:
            del known[oldest]

    async def _reply(self, question: _Question) -> None:
        was_watched = self.watched
        self._note_interest(question)
        if not was_watched:
            await self._engine.enqueue("", lambda batch: None)  # the batch in hand is not noting its changes
        if clearance := await self._own_clearance(question.user, question.room):
            self._send(_Reply(id=question.id, clearance=clearance))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
