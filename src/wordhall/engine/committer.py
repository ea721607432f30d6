"""Takes a batch of events through one transaction. It is synchronous, and runs on the engine's thread."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy.exc import IntegrityError

from wordhall.api import DAY, Message, Outcome, Platform, Post, Room
from wordhall.engine import outbox
from wordhall.engine.actions import ScreenAnswer
from wordhall.engine.batch import Batch, SlowJob
from wordhall.engine.changes import Changes, changes_in
from wordhall.engine.chatter import Listeners, listeners_in
from wordhall.engine.dispatcher import Arrival, Dispatcher, Presence, prefetch_places
from wordhall.engine.flood import Flood
from wordhall.engine.places import room_id
from wordhall.engine.rulebook import Rulebook
from wordhall.store.database import Database
from wordhall.store.errors import Conflict, StoreError
from wordhall.store.ids import Ids
from wordhall.store.pruning import prune
from wordhall.store.schema import COMMITS, MemoRow
from wordhall.store.tables import Tables

COLLECT_SECONDS = 0.2
"""Between looks for the posts that other processes have left for this one."""


@dataclass(frozen=True, slots=True)
class Work:
    arrivals: Sequence[Arrival]
    sent: Sequence[int]
    """The posts that have gone out."""
    now: float
    away_since: float | None
    """Set if the engine has been unable to work since then."""
    watched: bool = False
    """Whether any screen wants to know which matches change."""
    collect: bool = False
    """Another process has left posts for this one."""


@dataclass(frozen=True, slots=True)
class Committed:
    answers: list[Any]
    """For each arrival, its outcome or what its call returned."""
    posts: list[Post]
    slow_jobs: list[SlowJob]
    next_wake: float
    listeners: Mapping[Room, Listeners]
    """Of the rooms that saw chatter."""
    screen_answers: list[ScreenAnswer]
    changes: Changes


class InDoubt(StoreError):
    """The database failed during the commit, and cannot yet say whether it took. `Committer.find_out` asks again."""


@dataclass(frozen=True, slots=True)
class _State:
    """What the committer knows between batches. It changes only with a commit."""

    presence: Presence
    commits: int = 0
    pruned_on: int | None = None
    collected_at: float = 0


class Committer:
    def __init__(self, database: Database, rulebook: Rulebook, platforms: Mapping[str, Platform]) -> None:
        self._database = database
        self._rulebook = rulebook
        self._platforms = platforms
        self._ids = Ids()
        self._state = _State(Presence())
        self._flood = Flood(rulebook.spam_burst, rulebook.spam_rate)
        # Each commit is counted under this key. It tells whether a commit took, and whether a backup was restored.
        self._counter = secrets.token_hex(8)
        self._unsure: tuple[_State, Committed] | None = None

    def process(self, work: Work) -> Committed:
        """Handle the arrivals and every deadline up to now, forget the posts that were sent, and commit."""
        try:
            return self._transact(work, alone=False)
        except Conflict:
            pass
        try:
            return self._transact(work, alone=True)
        except Conflict as conflict:
            # Nobody else was writing, so a broken key is a fault of this batch, which waiting would never mend.
            raise conflict.__cause__ if isinstance(conflict.__cause__, IntegrityError) else conflict from None

    def is_online(self, connection: str) -> bool:
        return connection in self._state.presence.online

    def find_out(self) -> Committed | None:
        """The result of the commit that was in doubt, or None if it did not take."""
        if self._unsure is None:
            return None
        state, committed = self._unsure
        if state.commits != self._state.commits:
            # Alone, so as to wait for a commit that the server may still be making.
            with self._database.transaction(alone=True) as tables:
                if self._commits_in(tables) == state.commits:
                    self._state, self._unsure = state, None
                    return committed
        self._unsure = None
        return None

    def _transact(self, work: Work, *, alone: bool) -> Committed:
        self._unsure = None
        try:
            with self._database.transaction(alone=alone) as tables:
                state, committed = self._play(tables, work)
                self._unsure = state, committed
        except IntegrityError:
            self._unsure = None
            raise
        except StoreError as error:
            if self._unsure and not isinstance(error, Conflict):
                raise InDoubt(str(error)) from error
            raise
        self._state, self._unsure = state, None
        return committed

    def _play(self, tables: Tables, work: Work) -> tuple[_State, Committed]:
        before, calendar = self._state, self._rulebook.calendar
        today = calendar.day_of(work.now)
        is_pruned = before.pruned_on == today or prune(
            tables, today, min(work.now, calendar.end_of(today - 1)), self._rulebook.history_days
        )
        pruned_on = today if is_pruned else None
        restored = self._commits_in(tables) != before.commits
        batch = Batch(tables, self._rulebook, self._ids, work.now, self._platforms)
        _prefetch(batch, work.arrivals)
        prefetch_places(tables, work.arrivals)
        dispatcher = Dispatcher(batch, presence := before.presence.copy(), self._flood)
        if restored or work.away_since is not None:
            dispatcher.recover(
                None if restored else work.away_since, work.arrivals[0].at if work.arrivals else work.now
            )
        answers = [dispatcher.handle(arrival) for arrival in work.arrivals]
        next_wake = dispatcher.close(work.now)
        ignored = (each.event for each, answer in zip(work.arrivals, answers, strict=True) if answer is Outcome.IGNORED)
        rooms = {event.room for event in ignored if isinstance(event, Message) and event.room}
        listeners = listeners_in(batch, rooms)
        if tables.mark() == len(batch.posts) and all(map(self._needs_no_storing, batch.posts)):
            tables.undo(0)  # each post is one change, so there was no other
        tables.forget_posts(work.sent)
        collecting = work.collect or abs(work.now - before.collected_at) >= COLLECT_SECONDS
        posts = [*(outbox.collect(tables, self._platforms) if collecting else ()), *batch.posts]
        commits = before.commits + bool(tables.mark() or restored)
        if commits != before.commits:
            tables.memos.put(MemoRow(COMMITS, self._counter, str(commits), work.now + 2 * DAY))
        tables.flush()
        changes = changes_in(batch, watched=work.watched)
        state = _State(presence, commits, pruned_on, work.now if collecting else before.collected_at)
        return state, Committed(answers, posts, batch.slow_jobs, next_wake, listeners, batch.answers, changes)

    def _needs_no_storing(self, post: Post) -> bool:
        """If nothing else has changed, an answer that a crash loses can be asked for again. That spares the disk."""
        return post.is_reply and post.connection in self._platforms

    def _commits_in(self, tables: Tables) -> int:
        row = tables.memos.get(COMMITS, self._counter)
        return int(row.value) if row else 0


def _prefetch(batch: Batch, arrivals: Sequence[Arrival]) -> None:
    """Read what the messages will need in a few queries, instead of a few for each."""
    tables = batch.tables
    messages = [(each.connection, each.event) for each in arrivals if isinstance(each.event, Message)]
    if len(messages) < 2:
        return
    tables.accounts.load(message.author.id for _, message in messages)
    accounts = [tables.accounts.get(message.author.id, connection) for connection, message in messages]
    authors = {account.player for account in accounts if account and account.player}
    rooms = {message.room for _, message in messages if message.room}
    tables.players.load(authors)
    tables.seats.load(authors)
    tables.sanctions.load(authors)
    tables.former_selves.load(message.author.id for _, message in messages)
    tables.matches.load_where("held_by_player", authors)
    tables.matches.load_where("held_by_room", map(room_id, rooms))
    # A private message is about the rooms where its author last played or has a seat.
    private = [a.player for a, (_, message) in zip(accounts, messages, strict=True) if a and not message.room]
    seats = [seat.match for player in private if player for seat in tables.seats.group(player)]
    tables.matches.load(seats)
    elsewhere = [*map(tables.players.get, filter(None, private)), *map(tables.matches.get, seats)]
    tables.rooms.load({*map(room_id, rooms), *(row.room for row in elsewhere if row and row.room)})
    tables.notes.load({room.server_key for room in rooms})
    tables.inbox.load(message.id for _, message in messages if message.id is not None)
