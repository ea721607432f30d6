"""Takes a batch of events through one transaction. It is synchronous, and runs on the engine's thread."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wordhall.api import DAY, Match, Message, Outcome, Platform, Post, Room, day_of
from wordhall.engine import outbox
from wordhall.engine.batch import Batch, SlowJob
from wordhall.engine.codec import place_of
from wordhall.engine.dispatcher import Arrival, Dispatcher, Presence
from wordhall.engine.players import account_key
from wordhall.engine.rulebook import Rulebook
from wordhall.store.database import Database
from wordhall.store.errors import Conflict, StoreError
from wordhall.store.ids import Ids
from wordhall.store.pruning import prune
from wordhall.store.schema import COMMIT_MEMO, MemoRow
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


@dataclass(frozen=True, slots=True)
class Committed:
    answers: list[Any]
    """For each arrival, its outcome or what its call returned."""
    posts: list[Post]
    slow_jobs: list[SlowJob]
    next_wake: float
    chatty: Mapping[Room, Sequence[Match]]
    """The matches of the rooms that saw chatter."""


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
        # Each commit is counted under this key. It tells whether a commit took, and whether a backup was restored.
        self._counter = COMMIT_MEMO + secrets.token_hex(8)
        self._unsure: tuple[_State, Committed] | None = None

    def process(self, work: Work) -> Committed:
        """Handle the arrivals and every deadline up to now, forget the posts that were sent, and commit."""
        try:
            return self._transact(work, alone=False)
        except Conflict:
            return self._transact(work, alone=True)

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
                tables.flush()
                self._unsure = state, committed
        except StoreError as error:
            if self._unsure and not isinstance(error, Conflict):
                raise InDoubt(str(error)) from error
            raise
        self._state, self._unsure = state, None
        return committed

    def _play(self, tables: Tables, work: Work) -> tuple[_State, Committed]:
        before, today = self._state, day_of(work.now)
        pruned_on = today if before.pruned_on == today or prune(tables, today) else None
        restored = self._commits_in(tables) != before.commits
        batch = Batch(tables, self._rulebook, self._ids, work.now, self._platforms)
        _prefetch(batch, work.arrivals)
        dispatcher = Dispatcher(batch, presence := before.presence.copy(), self._platforms)
        if restored or work.away_since is not None:
            dispatcher.recover(
                None if restored else work.away_since, work.arrivals[0].at if work.arrivals else work.now
            )
        answers = [dispatcher.handle(arrival) for arrival in work.arrivals]
        next_wake = dispatcher.close(work.now)
        ignored = (each.event for each, answer in zip(work.arrivals, answers, strict=True) if answer is Outcome.IGNORED)
        rooms = {event.room for event in ignored if isinstance(event, Message) and event.room}
        chatty = {room: batch.matches.in_room(room) for room in rooms}
        tables.forget_posts(work.sent)
        collecting = abs(work.now - before.collected_at) >= COLLECT_SECONDS
        posts = [*(outbox.collect(tables, self._platforms) if collecting else ()), *batch.posts]
        commits = before.commits + bool(tables.mark() or restored)
        if commits != before.commits:
            tables.memos.put(MemoRow(self._counter, str(commits), work.now + 2 * DAY))
        state = _State(presence, commits, pruned_on, work.now if collecting else before.collected_at)
        return state, Committed(answers, posts, batch.slow_jobs, next_wake, chatty)

    def _commits_in(self, tables: Tables) -> int:
        row = tables.memos.get(self._counter)
        return int(row.value) if row else 0


def _prefetch(batch: Batch, arrivals: Sequence[Arrival]) -> None:
    """Read what the messages will need in a few queries, instead of a few for each."""
    tables = batch.tables
    messages = [(each.connection, each.event) for each in arrivals if isinstance(each.event, Message)]
    keys = {account_key(connection, message.author.id) for connection, message in messages}
    tables.accounts.load(keys)
    ids = {account.player for key in keys if (account := tables.accounts.get(key)) and account.player}
    tables.players.load(ids)
    seats = {seat for player in ids if (row := tables.players.get(player)) for seat in row.seats.splitlines()}
    rooms = {message.room for _, message in messages if message.room}
    tables.matches.load({room.key for room in rooms} | seats | set(map(place_of, ids)))
    tables.notes.load({room.server_key for room in rooms})
    tables.inbox.load(account_key(connection, message.id) for connection, message in messages if message.id is not None)
