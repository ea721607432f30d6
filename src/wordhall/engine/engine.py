"""One queue and one thread: take what is queued, commit it, and only then send."""

import asyncio
import math
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import structlog

from wordhall.api import Clock, Dictionary, Event, Hall, ManualClock, Message, Outcome, Platform, Post, Room, view
from wordhall.engine import outbox, waking
from wordhall.engine.actions import ScreenAnswer, ScreenMessage
from wordhall.engine.admission import Admission, TurnedAway
from wordhall.engine.background import Background
from wordhall.engine.batch import Batch
from wordhall.engine.chatter import ChatterFilter
from wordhall.engine.committer import Committed, Committer, InDoubt, Work
from wordhall.engine.dispatcher import Arrival, Call
from wordhall.engine.hall import ConnectionHall
from wordhall.engine.health import Health
from wordhall.engine.peers import Peers
from wordhall.engine.rulebook import Rulebook
from wordhall.ids import MatchId
from wordhall.store.database import Database
from wordhall.store.errors import StoreError

log = structlog.get_logger()
P = TypeVar("P", bound=Platform)
T = TypeVar("T")
Queued = tuple[Arrival, asyncio.Future[Any]]

QUEUE_LIMIT = 20_000
BATCH_LIMIT = 1_000
IDLE_WAKE = 0.5
"""Seconds. An idle engine still has heartbeats to write, sent posts to forget and other processes' posts to collect."""
RETRY_PAUSE = 0.5


class Engine:
    def __init__(self, database: Database, rulebook: Rulebook, clock: Clock) -> None:
        self.rulebook = rulebook
        self.clock = clock
        self.dictionary: Dictionary | None = None
        self.platforms: dict[str, Platform] = {}
        self.counts: Counter[tuple[str, str]] = Counter()
        """What has happened, for the metrics: by what, and its kind."""
        self.on_commit: Callable[[float], None] = lambda seconds: None
        self.unsent: set[int] = set()
        self._database = database
        self._committer = Committer(database, rulebook, self.platforms)
        self._admission = Admission(self.platforms, rulebook.languages, rulebook.spam_burst, rulebook.spam_rate)
        self._chatter = ChatterFilter()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="engine")
        self._queue: deque[Queued] = deque()
        self._queued = asyncio.Event()
        self._sent: list[int] = []
        self._background = Background(partial(self.enqueue, ""))
        self._next_wake = math.inf
        self._health = Health(clock.now())
        self._suspects = 0
        """How many events are still to be taken one at a time, after their batch failed."""
        self._in_hand = 0
        """Events that have left the queue and are not committed yet, such as a receipt for the batch before."""
        self._loop: asyncio.Task[None] | None = None
        self._collect = False
        self.peers = Peers(self, database.notices())

    @property
    def healthy(self) -> bool:
        return self.database_up and not self._health.stuck

    @property
    def database_up(self) -> bool:
        return self._health.database_up

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def is_online(self, connection: str) -> bool:
        return self._committer.is_online(connection)

    def look_again(self, room: Room | None = None) -> None:
        """Another process has left posts for this one, or has changed a room's games and so perhaps their deadlines."""
        self._chatter.forget(room)
        self._collect = True
        self._queued.set()

    def hall(self, connection: str) -> Hall:
        return ConnectionHall(self, connection)

    def connect(self, connection: str, make: Callable[[Hall], P]) -> P:
        platform = make(self.hall(connection))
        if platform.exclusive:
            self._database.claim(connection, shared=bool(platform.shards))
            for shard in platform.shards:
                self._database.claim(f"{connection} shard {shard}")
        self.platforms[connection] = platform
        return platform

    async def start(self) -> None:
        """Begin work, and hand the platforms what was committed but not sent before the last stop."""
        self._loop = asyncio.create_task(self._run())
        self.peers.start()
        for post in await self.enqueue("", lambda batch: outbox.collect(batch.tables, self.platforms, all_unsent=True)):
            self._deliver(post)

    async def stop(self) -> None:
        """Commit what is queued, then stop."""
        self._background.cancel()
        if self._loop:
            await self.settle()
            self._loop.cancel()
            await asyncio.wait([self._loop])
        await self.peers.stop()
        self._thread.shutdown()

    def enqueue(self, connection: str, event: Event | Call) -> asyncio.Future[Any]:
        queued: Queued = Arrival(connection, event, self.clock.now()), asyncio.get_running_loop().create_future()
        if isinstance(event, Message) and self._chatter.drops(event, queued[0].at):
            self.counts["chatter", connection] += 1
            queued[1].set_result(Outcome.IGNORED)
        elif isinstance(event, Message) and self._admission.is_spam(connection, event):
            self._refuse(queued, TurnedAway.SPAM)
        elif isinstance(event, Message) and len(self._queue) >= QUEUE_LIMIT:
            self._refuse(queued, TurnedAway.FULL)
        else:
            self._queue.append(queued)
            self._queued.set()
        return queued[1]

    def done(self, post: Post) -> None:
        self.unsent.discard(post.id)
        self._sent.append(post.id)
        if post.receipt:
            self.enqueue("", partial(_tell_of_delivery, MatchId(int(post.receipt[1]))))

    async def settle(self) -> None:
        """Return once all that is queued or due has been committed and delivered, or refused for a failing database."""
        while await self.enqueue("", _flush) and (self._queue or self._sent or self._in_hand):
            pass

    async def fast_forward(self, seconds: float, patience: float = 2) -> None:
        """Move the manual clock, stopping at each deadline on the way.

        Slow jobs take real time, so they are given `patience` real seconds in all to keep up.
        """
        clock, loop = self.clock, asyncio.get_running_loop()
        if not isinstance(clock, ManualClock):
            raise TypeError("only a manual clock can be moved")
        goal, impatient_at = clock.time + seconds, loop.time() + patience
        await self.settle()
        while clock.time < goal:
            if self._background.running and loop.time() < impatient_at:
                await asyncio.wait(self._background.running, timeout=impatient_at - loop.time())
                await self.settle()
            clock.time = min(goal, self._next_wake) if self.database_up else goal
            await self.settle()

    async def _run(self) -> None:
        while True:
            if not (self._queue or self._collect):
                self._queued.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(IDLE_WAKE, self._next_wake - self.clock.now())):
                        await self._queued.wait()
            await self._step()
            await asyncio.sleep(0)  # those who were just answered act first, and what they ask joins the next batch

    async def _step(self) -> None:
        taken = [self._queue.popleft() for _ in range(min(len(self._queue), 1 if self._suspects else BATCH_LIMIT))]
        self._suspects = max(0, self._suspects - 1)
        sent, self._sent = self._sent, []
        # Deadlines must not overtake the input that is still queued.
        now = self._queue[0][0].at if self._queue else self.clock.now()
        began, started = self.clock.now(), time.monotonic()
        collect, self._collect = self._collect, False
        arrivals, away_since = [arrival for arrival, _ in taken], self._health.away_since(self.clock)
        work = Work(arrivals, sent, now, away_since, self.peers.watched, collect)
        self._in_hand = len(taken)
        try:
            committed = await self._commit(work)
        except Exception as error:
            self._sent += sent
            await self._after_failure(error, taken)
            return
        finally:
            self._in_hand = 0
        self._health.committed(began)
        self.on_commit(time.monotonic() - started)
        self._publish(committed, taken)

    async def _commit(self, work: Work) -> Committed:
        try:
            return await self._on_thread(partial(self._committer.process, work))
        except InDoubt as doubt:
            # Until it is known, these messages can be neither acknowledged nor refused.
            while True:
                try:
                    committed = await self._on_thread(self._committer.find_out)
                    break
                except StoreError as error:
                    await self._wait_out(error)
            if committed is None:
                raise StoreError(str(doubt)) from doubt
            return committed

    async def _on_thread(self, work: Callable[[], T]) -> T:
        with self._health.working():
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def _after_failure(self, error: Exception, taken: list[Queued]) -> None:
        if isinstance(error, StoreError):
            self._queue.extendleft(reversed(taken))
            await self._wait_out(error)
        elif len(taken) > 1:
            # One of them is to blame. Taken one at a time, the others get through.
            self._queue.extendleft(reversed(taken))
            self._suspects = len(taken)
        else:
            log.error("An event could not be handled and was dropped", exc_info=error)
            for arrival, future in taken:
                if not callable(arrival.event):
                    _resolve(future, Outcome.REFUSED)
                elif not future.done():
                    future.set_exception(error)
            await asyncio.sleep(0 if taken else RETRY_PAUSE)

    async def _wait_out(self, error: StoreError) -> None:
        self.counts["failures", "database"] += 1
        self._health.failed(error)
        if self._health.out_of_patience:
            for _ in range(len(self._queue)):
                arrival, future = queued = self._queue.popleft()
                if isinstance(arrival.event, Message):
                    self._refuse(queued, TurnedAway.OUTAGE)
                elif arrival.event is not _flush:
                    self._queue.append(queued)
                else:
                    _resolve(future, False)
        await asyncio.sleep(RETRY_PAUSE)

    def _refuse(self, queued: Queued, why: TurnedAway) -> None:
        arrival, future = queued
        self.counts["refusals", why.name.lower()] += 1
        message = arrival.event
        if isinstance(message, ScreenMessage):
            message.answers.append(ScreenAnswer(message, view(self._admission.reason(message, why)), turned_down=True))
        elif isinstance(message, Message) and (
            notice := self._admission.notice(arrival.connection, message, why, self.clock.now())
        ):
            self._deliver(notice)
        _resolve(future, Outcome.REFUSED)

    def _publish(self, committed: Committed, taken: list[Queued]) -> None:
        self._next_wake = committed.next_wake
        busy = {arrival.event.room for arrival, _ in self._queue if isinstance(arrival.event, Message)}
        self._chatter.learn(committed.listeners, busy, committed.posts, self.clock.now())
        for post in committed.posts:
            self._deliver(post)
        self.peers.publish(committed.changes, committed.posts)
        for said in committed.screen_answers:
            said.to.answers.append(said)
        answering = {id(job.answers): self._background.start(job, self.dictionary) for job in committed.slow_jobs}
        for (arrival, future), answer in zip(taken, committed.answers, strict=True):
            if isinstance(arrival.event, Message):
                self.counts["moves" if answer is Outcome.HANDLED else "chatter", arrival.connection] += 1
            # A platform takes the outcome to mean that the answer has been delivered.
            if later := answering.get(id(arrival.event)):
                later.add_done_callback(partial(_resolve, future, answer))
            else:
                _resolve(future, answer)

    def _deliver(self, post: Post) -> None:
        if (platform := self.platforms.get(post.connection)) and post.id not in self.unsent:
            self.unsent.add(post.id)
            self.counts["posts", post.connection] += 1
            self._admission.posted(post)
            try:
                platform.deliver(post)
            except Exception:
                log.exception("A post could not be delivered", connection=post.connection)
                self.done(post)


def _tell_of_delivery(match: MatchId, batch: Batch) -> None:
    waking.step_match(batch, match, lambda match, turn: match.delivered(turn))


def _flush(batch: Batch) -> bool:
    return True


def _resolve(future: asyncio.Future[Any], answer: Any, _job: object = None) -> None:
    if not future.done():
        future.set_result(answer)
