"""One run of the bot: the real engine on a real database that fails on request."""

from contextlib import contextmanager
from enum import Enum

from wordhall.api import Platform
from wordhall.engine.engine import Engine
from wordhall.store.database import Database
from wordhall.store.errors import Conflict, StoreError


class Killed(BaseException):
    """The process dies here."""


class Fault(Enum):
    LOCKED = "a transaction that cannot begin"
    LOST = "a commit in doubt that did not take"
    IN_DOUBT = "a commit in doubt that took"
    KILLED_BEFORE = "a kill before a commit"
    KILLED_AFTER = "a kill between a commit and its delivery"


class FaultyDatabase(Database):
    def __init__(self, location, on_commit, seen):
        super().__init__(location)
        self.faults = []
        """One for each of the next transactions."""
        self.meanwhile = None
        """What another process does once the next transaction has taken its snapshot."""
        self.on_commit, self._seen = on_commit, seen

    def notices(self):
        """They come by a real socket at their own pace. Without them, processes find each other's posts by looking."""
        return

    @contextmanager
    def transaction(self, *, alone=False):
        fault = self.faults.pop(0) if self.faults else None
        if fault:
            self._seen["fault", fault.value] += 1
        if fault is Fault.LOCKED:
            raise StoreError("simulated")
        try:
            with super().transaction(alone=alone) as tables:
                if self.meanwhile and not alone:
                    tables.connection.exec_driver_sql("SELECT 1")
                    meanwhile, self.meanwhile = self.meanwhile, None
                    meanwhile()
                yield tables
                if fault in (Fault.LOST, Fault.KILLED_BEFORE):
                    raise StoreError("simulated") if fault is Fault.LOST else Killed
        except Conflict:
            self._seen["fault", "a conflict between two processes"] += 1
            raise
        self.on_commit()
        if fault:
            raise StoreError("simulated") if fault is Fault.IN_DOUBT else Killed


class Line(Platform):
    """Keeps the posts that it is given until the simulator says that they have gone out."""

    exclusive = False

    def __init__(self, hall, on_post):
        super().__init__(hall)
        self.unsent, self._on_post = [], on_post

    async def run(self):
        """The simulator submits the events."""

    def deliver(self, post):
        self._on_post(post)
        self.unsent.append(post)

    def send_all(self):
        posts, self.unsent = self.unsent, []
        for post in posts:
            self.hall.done(post)


class Web(Line):
    has_screens = True


class Feed(Line):
    catches_up = True


PLATFORMS = {"chat": Line, "web": Web, "feed": Feed, "webhook": Line}


class Process:
    def __init__(self, database, rulebook, clock, connections, on_post):
        self.database, self.engine = database, Engine(database, rulebook, clock)
        self.lines = {
            name: self.engine.connect(name, lambda hall, name=name: PLATFORMS[name](hall, on_post))
            for name in connections
        }
        self.waiting = []
        """The tasks and outcomes that the engine still owes."""
        self.alive = True

    def owns(self, executor):
        return executor is self.engine._thread

    def kill(self):
        self.alive = False
        self.engine._background.cancel()
        for task in filter(None, [self.engine._loop, *self.waiting]):
            task.cancel()
        self.waiting.clear()
        self.database.close()
