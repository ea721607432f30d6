"""A crowd that plays every game on the real engine, through a platform that renders each post and sends it nowhere."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from random import Random

from wordhall.api import Hall, Message, Online, Platform, Post, Room, SystemClock, User, plain
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.engine.engine import Engine
from wordhall.engine.places import room_id
from wordhall.words import Grid

GAMES = ("wordle practice", "worddle", "botgle", "scramble", "wordshrink", "wordtwist")
# Long clocks keep every match live for the whole run. Scramble deals again a second after each win.
_TIMINGS = {
    "worddle": {"lobby": 0, "duration": 3600},
    "botgle": {"duration": 3600},
    "wordle": {"idle": 3600},
    "scramble": {"pause": 1},
}


class Sink(Platform):
    limits_spam = False

    def __init__(self, hall: Hall) -> None:
        super().__init__(hall)
        self.latest = ""

    async def run(self) -> None:
        self.hall.submit(Online())

    def deliver(self, post: Post) -> None:
        self.latest = plain(post.view)
        self.hall.done(post)


@dataclass
class Table:
    game: str
    room: Room
    players: list[User]
    moves: list[str]
    made: int = 0


class Crowd:
    """One match in each room, the six games in equal shares. Every line has an id, as on Discord."""

    def __init__(self, engine: Engine, connection: str) -> None:
        self.engine = engine
        self.sink = engine.connect(connection, Sink)
        self.tables: list[Table] = []
        self._rng = Random(1)
        self._ids = count()

    async def seat(self, matches: int) -> None:
        connection, first = self.sink.hall.connection, len(self.tables)
        for number in range(first, first + matches):
            game = GAMES[number % len(GAMES)]
            room = Room(connection, f"s{number // 10}", f"r{number}", f"#r{number}", f"Server {number // 10}")
            players = [User(f"u{number}-{seat}", f"player{number}{'abc'[seat]}") for seat in range(3)]
            self.tables.append(table := Table(game, room, players[:1] if game == GAMES[0] else players, []))
            for player in table.players if game == "worddle" else players[:1]:
                self.sink.hall.submit(self._line(player, f"!{game}", room))
            if number % 200 == 199:
                await self.engine.settle()
        await self.engine.settle()
        await self._read_the_puzzles(self.tables[first:])

    async def _read_the_puzzles(self, tables: list[Table]) -> None:
        lexicon = self.engine.rulebook.languages.default.lexicon
        rows = await self.engine.enqueue("", lambda batch: batch.tables.matches_on(self.sink.hall.connection))
        states = {row.room: row.state for row in rows}
        for table in tables:
            state = json.loads(states[room_id(table.room)])
            if "letters" in state:
                table.moves = Grid(state["letters"]).words(lexicon)[:40]
                self._rng.shuffle(table.moves)
            elif "solution" in state:
                table.moves = [f"{state['solution'][1]} > {word}" for word in ("wrong", "guess", "again")]
            elif table.game == "scramble":
                word = state["round"]["word"]
                table.moves = [word[::-1]] * 8 + [word]
            else:
                table.moves = [*self._rng.sample(lexicon.wordle_answers, 6), "!wordle practice"]

    def move(self) -> Message:
        table = self._rng.choice(self.tables)
        text, player = table.moves[table.made % len(table.moves)], self._rng.choice(table.players)
        table.made += 1
        return self._line(
            player, text, None if table.game == "worddle" else table.room, addressed=table.game == "botgle"
        )

    def chatter(self) -> Message:
        table = self._rng.choice(self.tables)
        return self._line(self._rng.choice(table.players), "lmao anybody up for pizza tomorrow evening?", table.room)

    def _line(self, player: User, text: str, room: Room | None, *, addressed: bool = False) -> Message:
        return Message(
            player, text, room, id=str(next(self._ids)), addressed=addressed, staff_in={room.server} if room else ()
        )


@asynccontextmanager
async def crowd_on(database: str, matches: int, connection: str = "bench") -> AsyncIterator[Crowd]:
    async with open_engine(Config.model_validate({"database": database, "games": _TIMINGS}), SystemClock()) as engine:
        crowd = Crowd(engine, connection)
        await engine.start()
        await crowd.sink.run()
        await crowd.seat(matches)
        yield crowd
