"""Day after day of all six games in one process, on the manual clock."""

import gc
import sys
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from tests.faults.audit import Audit
from tests.faults.players import MISSES
from tests.kit import DAY, HOUR, NOON, Chat
from wordhall.api import Message, User
from wordhall.words import Grid, Lexicon

GAMES = {"wordle", "worddle", "botgle", "scramble", "wordshrink", "wordtwist"}
TABLES = ("inbox", "outbox", "matches", "attempts", "memos")
WARM_UP = 10
"""Days in which caches fill and the inbox reaches its full week."""
MOST_GROWTH = 500
"""Allocated blocks a day after that, of about 490,000. The caches of pydantic and `re` take long to fill."""


class _Community:
    """Every message has an id, as on Discord."""

    def __init__(self, chat, rng, size):
        self._chat, self._rng = chat, rng
        self._users = [User(f"p{number}", f"p{number}") for number in range(size)]
        self._ids = count()
        self.messages = 0

    def say(self, lines, *, private=False, **details):
        room = None if private else self._chat.terminal.room
        messages = [Message(user, line, room, id=str(next(self._ids)), **details) for user, line in lines]
        self.messages += len(messages)
        self._chat.submit(*messages)

    def everybody(self, line, **details):
        self.say(((user, line) for user in self._users), **details)

    def somebody(self, line):
        self.say([(self._rng.choice(self._users), line)])

    def spend_a_day(self):
        self._wordle()
        self._worddle()
        self._scramble()
        for ladder in ("wordshrink", "wordtwist"):
            self.somebody(f"!{ladder}")
            self.somebody(" > ".join(self._chat.match(ladder).solution))
        self._botgle()
        self.say((user, f"!pay {self._rng.choice(self._users).name} 5") for user in self._users)
        # What a platform keeps for a while, such as the id of a message that it may edit.
        for _ in self._users:
            self._chat.run(self._chat.terminal.hall.remember(f"sent {next(self._ids)}", "1", keep=2 * DAY))

    def _wordle(self):
        """Most win, and the rest walk away from an open game."""
        self.everybody("!wordle")
        answer = self._chat.match("wordle").board.answer
        self.everybody(self._rng.choice(MISSES), private=True)
        self.say(((user, answer) for user in self._users if self._rng.random() < 0.8), private=True)
        self._chat.type("/wait 200")

    def _worddle(self):
        self.everybody("!worddle")
        self._chat.type("/wait 16")
        self.say(self._finds("worddle"), private=True)
        self._chat.type("/wait 100")

    def _botgle(self):
        """On the latest scheduled board. The day's other three go untouched."""
        self._chat.type(f"/wait {2 * HOUR}")
        self.say(self._finds("botgle"), addressed=True)

    def _scramble(self):
        self._chat.type("!scramble")
        self.somebody(self._chat.match("scramble").round.word)
        self._chat.type("/wait 100", "!stop")

    def _finds(self, kind):
        words = Grid(self._chat.match(kind).letters).words(Lexicon.bundled())
        return [(user, self._rng.choice(words)) for user in self._users]


def _resident_megabytes():
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return round(int(status["VmRSS"].split()[0]) / 1024, 1)


def soak(database, *, days, players, seed):
    audit, most, memory = Audit(database), Counter(), {}
    with closing(Chat(database, seed=seed)) as chat:
        community = _Community(chat, Random(seed), players)
        chat.type("!economy on", "!botgle schedule on")
        for day in range(1, days + 1):
            community.spend_a_day()
            chat.type(f"/wait {NOON + day * DAY - chat.clock.time}")
            rows = {table: audit.count(table) for table in TABLES}
            most |= Counter(rows)
            limits = {
                "inbox": 8 * community.messages / day,
                "outbox": 0,
                "matches": 2 * len(GAMES),  # one in progress, and the last that was finished
                "attempts": 8 * players,
                "memos": 4 * players + 1,  # kept for two days, pruned within two more, and the engine has one
            }
            assert all(rows[table] <= limits[table] for table in TABLES), f"day {day}: {rows} against {limits}"
            if day in (WARM_UP, days):
                gc.collect()
                memory[day] = sys.getallocatedblocks(), _resident_megabytes()
    blocks, megabytes = zip(memory[WARM_UP], memory[days], strict=True)
    assert blocks[1] - blocks[0] <= MOST_GROWTH * (days - WARM_UP), f"allocated blocks rose: {blocks}"
    [won] = audit.rows("SELECT DISTINCT game FROM stats WHERE won > 0")
    assert {game for (game,) in won} == GAMES
    audit.facts(day=0)
    return {
        "days": days,
        "messages": community.messages,
        f"allocated blocks on days {WARM_UP} and {days}": list(blocks),
        f"resident MB on days {WARM_UP} and {days}": list(megabytes),
        "most rows at the end of a day": {table: most[table] for table in TABLES},
        "rows at the end": rows,
        "ledger rows": audit.count("ledger"),
    }
