"""Passes over somebody who keeps the bot talking: commands, and wrong answers that get a reply in a room.

Their moves still count, so that nobody loses a game by it.
"""

from collections.abc import Hashable
from enum import Enum, auto

from wordhall.api import RELAYED, Allowance, Message

PAUSE = 60
"""Seconds, counted from the last line that came too fast."""
_MOST_PAUSED = 10_000
_RELAY_BURSTS = 3
"""All the people behind one relay may use this many people's bursts, since their names cost nothing."""


class Verdict(Enum):
    ANSWER = auto()
    WARN = auto()
    PASS_OVER = auto()


class Flood:
    def __init__(self, lines_at_once: int, lines_a_second: float) -> None:
        """An answer costs the room more than a line does. An operator who allows more lines allows more answers too."""
        self._now = self._seen_at = 0.0
        burst, rate = max(10, lines_at_once / 3), max(0.3, lines_a_second / 10)
        self._people = Allowance(burst, rate, lambda: self._now)
        self._relays = Allowance(_RELAY_BURSTS * burst, rate, lambda: self._now)
        self._paused_at: dict[Hashable, float] = {}

    def judge(self, connection: str, message: Message, now: float) -> Verdict:
        author, address = message.author, message.mask.partition("!")[2]
        # The allowance must not see the clock go back, or it would turn everybody away until it had caught up.
        self._now += max(0, now - self._seen_at)
        self._seen_at = now
        if not author.id.startswith(RELAYED):
            # A new nick is a new user, but it keeps its user@host.
            return self._judge(self._people, (connection, (not author.logged_in and address) or author.id))
        verdict = self._judge(self._people, (connection, author.id))
        return self._judge(self._relays, (connection, RELAYED, address)) if verdict is Verdict.ANSWER else verdict

    def _judge(self, allowance: Allowance, person: Hashable) -> Verdict:
        paused = self._now - self._paused_at.get(person, -PAUSE) < PAUSE
        if allowance.take(person):
            return Verdict.PASS_OVER if paused else Verdict.ANSWER
        if len(self._paused_at) > _MOST_PAUSED:
            self._paused_at = {each: at for each, at in self._paused_at.items() if self._now - at < PAUSE}
        self._paused_at[person] = self._now
        return Verdict.PASS_OVER if paused else Verdict.WARN
