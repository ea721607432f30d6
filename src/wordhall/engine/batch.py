"""The working state of one transaction."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import structlog
from sqlalchemy.exc import DBAPIError

from wordhall.api import Dictionary, Message, Platform, Post, Result, Room
from wordhall.engine.actions import ScreenAnswer
from wordhall.engine.codec import encode
from wordhall.engine.matches import Matches
from wordhall.engine.players import Players
from wordhall.engine.rulebook import Rulebook
from wordhall.engine.timers import Timers
from wordhall.store.ids import Ids
from wordhall.store.schema import OutboxRow
from wordhall.store.streaks import Streaks
from wordhall.store.tables import Tables

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class SlowJob:
    """Slow work that starts after the commit, and the turn that follows it."""

    work: Callable[[Dictionary | None], Awaitable[Any]]
    then: Callable[["Batch", Any], None]
    answers: Message | None
    """The message whose author is waiting for it."""


@dataclass(slots=True)
class Containment:
    """As a context, it logs a fault in a game's code and carries on. A failing database still fails the whole batch."""

    what: str
    room: Room | None
    failed: bool = False

    def __enter__(self) -> "Containment":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        self.failed = isinstance(error, Exception) and not isinstance(error, DBAPIError)
        if self.failed:
            log.error("A step failed and was undone", step=self.what, room=self.room and self.room.key, exc_info=error)
        return self.failed


class Batch:
    def __init__(
        self, tables: Tables, rulebook: Rulebook, ids: Ids, now: float, platforms: Mapping[str, Platform]
    ) -> None:
        self.tables = tables
        self.rulebook = rulebook
        self.ids = ids
        self.now = now
        """When the event in hand arrived."""
        self.timers = Timers(tables, until=now)
        self.matches = Matches(tables, rulebook, ids, self.timers.watch)
        self.players = Players(tables, self.matches, ids)
        self.posts: list[Post] = []
        self.slow_jobs: list[SlowJob] = []
        self.answers: list[ScreenAnswer] = []
        self.results: list[Result] = []
        """Those that the games have yet to be told of."""
        self.erased: list[tuple[str, str]] = []
        """The connection and user id of each account of the players who were forgotten."""
        self.platforms = platforms
        self._streaks: Streaks | None = None

    @property
    def today(self) -> int:
        return self.rulebook.calendar.day_of(self.now)

    @property
    def day_ends_at(self) -> float:
        return self.rulebook.calendar.end_of(self.today)

    @property
    def streaks(self) -> Streaks:
        if self._streaks is None or self._streaks.today != self.today:
            self._streaks = Streaks(self.tables, self.today)
        return self._streaks

    def post(self, post: Post) -> None:
        self.posts.append(post)
        self.tables.outbox.add(
            OutboxRow(post.id, post.connection, encode(post), self.now, post.connection in self.platforms)
        )

    @contextmanager
    def step(self, *, keep: bool = True) -> Iterator[None]:
        """All that is done inside happens, or if it raises, none of it."""
        mark, posts, slow_jobs = self.tables.mark(), len(self.posts), len(self.slow_jobs)
        answers, results, erased = len(self.answers), len(self.results), len(self.erased)
        kept = False
        try:
            yield
            if keep:
                self.matches.store(self.now)
                kept = True
        finally:
            if not kept:
                self.tables.undo(mark)
                self.matches.discard_changes()
                del self.posts[posts:], self.slow_jobs[slow_jobs:], self.answers[answers:], self.results[results:]
                del self.erased[erased:]

    def contained(self, what: str, room: Room | None) -> Containment:
        return Containment(what, room)
