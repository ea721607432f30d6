"""The real engine behind the terminal room, on the manual clock, driven line by line."""

import asyncio
import json
import re
from contextlib import AsyncExitStack
from datetime import datetime
from textwrap import dedent
from uuid import uuid4

from sqlalchemy import text

from wordhall.api import Action, ManualClock, Message, Offline, Online, User, plain
from wordhall.cli.config import Config
from wordhall.cli.history import finished_games
from wordhall.cli.play import connect_terminal
from wordhall.cli.wiring import open_engine
from wordhall.engine.codec import decode_note, encode
from wordhall.platforms.terminal.platform import target_of
from wordhall.store.schema import PlayerRow

NOON = datetime.fromisoformat("2027-03-01T12:00:00Z").timestamp()
MINUTE, HOUR, DAY = 60, 3600, 86_400

# A board with words of every length:   S T R A
#                                       E N I Qu
#                                       D G H T
#                                       O O C A
BOARD = "straeniqdghtooca"


def player_row(number):
    return PlayerRow(number, f"p{number}", f"p{number}", "terminal", f"p{number}", True, None)


class Chat:
    """One run of the bot after another on the same database."""

    holds_back = False

    def __init__(self, database, *, seed=1, at=NOON, offered=None, **config):
        self.settings = {"database": database, **config}
        self.clock = ManualClock(at)
        self.seed, self.games = seed, offered
        self.posts = []
        self._runner = asyncio.Runner()
        self._stack = None
        self.start()

    def run(self, awaitable):
        async def wait():
            return await awaitable

        return self._runner.run(wait())

    def start(self):
        async def start():
            self._stack = AsyncExitStack()
            opening = open_engine(Config.model_validate(self.settings), self.clock, self.seed, self.games)
            self.engine = await self._stack.enter_async_context(opening)
            self.terminal = connect_terminal(self.engine, self)
            await self.engine.start()

        self.at_start = self._said_during(start())
        return self.submit(Online())

    def stop(self):
        self.submit(Offline())
        self.run(self._stack.aclose())
        self._stack = None

    def restart(self, after=0, **config):
        """Returns what the bot says on its return."""
        self.stop()
        self.clock.time += after
        self.settings |= config
        return self.start()

    def close(self):
        if self._stack:
            self.stop()
        self._runner.close()

    def show(self, post, terminal):
        self.posts.append(post)

    def _said_during(self, work):
        self.posts = []
        self.run(work)
        return "\n".join(f"[{target_of(post)}] {line}" for post in self.posts for line in plain(post.view).splitlines())

    def type(self, *lines):
        """Returns what the bot says, each line headed by where it goes."""

        async def type_all():
            for line in lines:
                await self.terminal.type(line)

        return self._said_during(type_all())

    def submit(self, *events):
        """Several events land in one batch."""

        async def submit_all():
            outcomes = [self.terminal.hall.submit(event) for event in events]
            await self.engine.settle()
            self.outcomes = [await outcome for outcome in outcomes]

        return self._said_during(submit_all())

    def acts_on(self, line, **details):
        """Say a line that has an id, and return what the bot does to it."""
        acts, deliver = [], self.terminal.deliver
        self.terminal.deliver = lambda post: (acts.append(post.act), deliver(post))
        self.submit(Message(self.terminal.user, line, self.terminal.room, id=uuid4().hex, **details))
        del self.terminal.deliver
        return [act for act in acts if act != "say"]

    def dialogue(self, script):
        """Each `> line` is typed, and must be answered by exactly the lines under it. `…` stands for any text."""
        for exchange in re.split(r"^> ", dedent(script), flags=re.MULTILINE)[1:]:
            line, _, expected = exchange.strip().partition("\n")
            said = self.type(line)
            pattern = "\n".join(
                r"(?s:.*)" if row == "…" else ".*".join(map(re.escape, row.split("…"))) for row in expected.splitlines()
            )
            assert re.fullmatch(pattern, said), f"> {line}\n--- expected\n{expected}\n--- said\n{said}"

    def screens(self, name):
        return self.run(self.terminal.hall.screens(self.terminal.room, [User(name, name)]))[0]

    def panel(self, name, kind):
        """A match in progress comes before a finished one."""
        return next(panel for panel in self.screens(name) if panel.screen and panel.screen.kind == kind)

    def act(self, name, **action):
        self.posts = []
        return self.run(self.terminal.hall.act(Action(User(name, name), self.terminal.room, **action)))

    def move(self, name, screen, kind, id=None, **fields):
        return self.act(name, id=id, match=self.panel(name, screen).match, move={"kind": kind, **fields})

    def refusal(self, name, screen, kind, **fields):
        answer = self.move(name, screen, kind, **fields)
        assert not answer.accepted
        return plain(answer.view)

    def history(self):
        return self.call(lambda batch: list(finished_games(batch.tables.connection)))

    def count(self, rows):
        return self.call(lambda batch: batch.tables.connection.scalar(text(f"SELECT count(*) FROM {rows}")))

    def call(self, work):
        """Run a function of the batch, inside a transaction."""

        async def call():
            return await self.engine.enqueue("terminal", work)

        return self.run(call())

    def rows(self):
        return self.call(lambda batch: batch.tables.matches_on("terminal"))

    def match(self, kind):
        """A copy of the latest match of a kind, or None."""
        rows = sorted((row for row in self.rows() if row.kind == kind), key=lambda row: row.stepped_at)
        return decode_note(self.engine.rulebook.match_kinds[kind], rows[-1].version, rows[-1].state) if rows else None

    def rig(self, kind, **fields):
        """Swap the puzzle of every match of a kind for a known one. A dict updates a nested one."""

        def rig(batch):
            for row in batch.tables.matches_on("terminal"):
                if row.kind == kind:
                    state = json.loads(row.state)
                    state |= {name: state[name] | new if isinstance(new, dict) else new for name, new in fields.items()}
                    match = decode_note(batch.rulebook.match_kinds[kind], row.version, json.dumps(state))
                    batch.tables.matches.put(row._replace(state=encode(match)))

        self.call(rig)

    def wordle(self, answer=None, command="!wordle"):
        """Start a Wordle, and return its answer."""
        self.type(command)
        if answer:
            self.rig("wordle", board={"answer": answer})
        return self.match("wordle").board.answer

    def win_wordle(self, guesses=1):
        answer = self.wordle()
        misses = [word for word in ("aahed", "abaci", "abaft", "abamp", "abeam") if word != answer]
        self.type(*misses[: guesses - 1])
        return self.type(answer)

    def scramble(self, word="scramble", jumbled="remlabsc", clue="To mix up in a hurry"):
        """Swap the round's word for a known one, starting the loop if need be."""
        if not self.match("scramble"):
            self.type("!scramble")
        self.rig("scramble", round={"word": word, "jumbled": jumbled, "clue": clue})
