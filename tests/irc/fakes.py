"""Stand-ins for the engine, for tests of the platform alone."""

import asyncio

from irctokens import tokenise

from tests.irc.clients import PATIENCE
from wordhall.api import ManualClock, Outcome
from wordhall.platforms.irc.roster import Roster


class FakeHall:
    connection = "irc.test"

    def __init__(self):
        self.clock = ManualClock(1_000.0)
        self.finished = []
        self._events = asyncio.Queue()

    def submit(self, event):
        self._events.put_nowait(event)
        outcome = asyncio.get_running_loop().create_future()
        outcome.set_result(Outcome.HANDLED)
        return outcome

    def done(self, post):
        self.finished.append(post)

    def translate(self, text, language=""):
        return str(text)

    async def next_event(self):
        return await asyncio.wait_for(self._events.get(), PATIENCE)


def roster_after(*lines, clock=None):
    """The roster of a bot that has read these lines."""
    roster = Roster(FakeHall.connection, clock or ManualClock(0), "wordhall")
    for line in lines:
        roster.follow(tokenise(line))
    return roster
