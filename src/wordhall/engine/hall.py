"""`Hall`: the engine, as one connection sees it."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING

from wordhall.api import Event, Message, Outcome, Panel, Post, Room, User, View
from wordhall.engine.batch import Batch
from wordhall.engine.codec import place_of
from wordhall.engine.router import Router
from wordhall.engine.turn import GameTurn
from wordhall.store.schema import MemoRow

if TYPE_CHECKING:
    from wordhall.engine.engine import Engine


class ConnectionHall:
    def __init__(self, engine: Engine, connection: str) -> None:
        self._engine = engine
        self.connection = connection
        self.clock = engine.clock
        self.games = engine.rulebook.games
        self.commands = list(engine.rulebook.commands.values())

    @property
    def healthy(self) -> bool:
        return self._engine.healthy

    def submit(self, event: Event) -> Awaitable[Outcome]:
        return self._engine.enqueue(self.connection, event)

    def done(self, post: Post) -> None:
        self._engine.done(post)

    async def recall(self, key: str) -> str | None:
        row: MemoRow | None = await self._engine.enqueue("", lambda batch: batch.tables.memos.get(self._own(key)))
        return row.value if row and (row.expires_at is None or row.expires_at > self.clock.now()) else None

    async def remember(self, key: str, value: str | None, *, keep: float | None = None) -> None:
        def write(batch: Batch) -> None:
            if value is None:
                batch.tables.memos.delete(self._own(key))
            else:
                batch.tables.memos.put(MemoRow(self._own(key), value, None if keep is None else batch.now + keep))

        await self._engine.enqueue("", write)

    async def glance(self, room: Room, viewers: Sequence[User]) -> list[list[Panel]]:
        panels: list[list[Panel]] = await self._engine.enqueue(
            self.connection, lambda batch: [_panels(batch, room, viewer) for viewer in viewers]
        )
        return panels

    async def ask(self, room: Room, command: str) -> View:
        def answer(batch: Batch) -> View:
            earlier = len(batch.posts)
            with batch.step(keep=False):
                Router(batch, self.connection, Message(User("", "?"), command, room, command=True)).route()
                return tuple(block for post in batch.posts[earlier:] for block in post.view)

        view: View = await self._engine.enqueue(self.connection, answer)
        return view

    def translate(self, text: str, language: str = "") -> str:
        return str(text)

    def _own(self, key: str) -> str:
        return f"{self.connection} {key}"


def _panels(batch: Batch, room: Room, viewer: User) -> list[Panel]:
    turn = GameTurn(batch, room, Message(viewer, "", room, confidential=True))
    player = turn.viewer
    panels = []
    for row in batch.matches.rows_for([room.key] if player is None else [room.key, place_of(player)]):
        with batch.contained(row.kind, room), batch.step(keep=False):
            live = batch.matches.open(row.place, row.slot)
            if live and (shown := turn.printable(live.match.view(turn.at(live.match)))):
                panels.append(Panel(batch.rulebook.game_of_kind[row.kind].name, shown))
    return panels
