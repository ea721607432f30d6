"""`Hall`: the engine, as one connection sees it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING

from wordhall.api import Action, Answer, Event, Message, Offer, Outcome, Panel, Post, Room, User, View
from wordhall.api._console import Console
from wordhall.api._honours import Honours
from wordhall.engine.actions import ScreenMessage
from wordhall.engine.batch import Batch
from wordhall.engine.console import EngineConsole
from wordhall.engine.honours import EngineHonours
from wordhall.engine.places import room_at
from wordhall.engine.router import Router
from wordhall.engine.screens import Panels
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
        self.console: Console = EngineConsole(engine, connection)
        self.honours: Honours = EngineHonours(engine, connection)

    @property
    def healthy(self) -> bool:
        return self._engine.healthy

    def submit(self, event: Event) -> Awaitable[Outcome]:
        return self._engine.enqueue(self.connection, event)

    def done(self, post: Post) -> None:
        self._engine.done(post)

    async def recall(self, key: str) -> str | None:
        row: MemoRow | None = await self._engine.enqueue("", lambda batch: batch.tables.memos.get(self.connection, key))
        return row.value if row and (row.expires_at is None or row.expires_at > self.clock.now()) else None

    async def remember(self, key: str, value: str | None, *, keep: float | None = None) -> None:
        def write(batch: Batch) -> None:
            if value is None:
                batch.tables.memos.delete(self.connection, key)
            else:
                batch.tables.memos.put(MemoRow(self.connection, key, value, None if keep is None else batch.now + keep))

        await self._engine.enqueue("", write)

    async def glance(self, room: Room, viewers: Sequence[User]) -> list[list[Panel]]:
        return await self._draw(lambda batch: Panels(batch, room).in_blocks(viewers))

    async def rooms_of(self, user: User) -> Sequence[Room]:
        def find(batch: Batch) -> list[Room]:
            player = batch.players.find(self.connection, user)
            places = [player.room, *(row.room for row in batch.matches.of_player(player.id))] if player else []
            rooms = (room_at(batch.tables, place) for place in dict.fromkeys(places) if place)
            return [room for room in rooms if room.id and room.connection == self.connection]

        rooms: list[Room] = await self._engine.enqueue("", find)
        return rooms

    async def offer(self, room: Room) -> Offer:
        def read(batch: Batch) -> Offer:
            turn = GameTurn(batch, room)
            games = (
                [] if turn.settings.is_silent(room) else [game.name for game in self.games if turn.offers(game.name)]
            )
            return Offer(tuple(games), turn.language.code, batch.rulebook.languages.catalogue(turn.language).page_words)

        offer: Offer = await self._engine.enqueue("", read)
        return offer

    async def screens(
        self, room: Room, viewers: Sequence[User], *, game: str | None = None, shared_only: bool = False
    ) -> list[list[Panel]]:
        return await self._draw(lambda batch: Panels(batch, room).with_screens(viewers, game, shared_only))

    def _draw(self, draw: Callable[[Batch], list[list[Panel]]]) -> Awaitable[list[list[Panel]]]:
        return self._engine.enqueue(self.connection, draw)

    async def act(self, action: Action) -> Answer:
        message = ScreenMessage.of(action)
        return message.answer(await self.submit(message))

    async def ask(self, room: Room, command: str) -> View:
        def answer(batch: Batch) -> View:
            earlier = len(batch.posts)
            with batch.step(keep=False):
                Router(batch, self.connection, Message(User("", "?"), command, room, command=True)).route()
                return tuple(block for post in batch.posts[earlier:] for block in post.view)

        view: View = await self._engine.enqueue(self.connection, answer)
        return view

    def translate(self, text: str, language: str = "") -> str:
        return self._engine.rulebook.languages.translate(text, language)

    def translations(self, texts: Sequence[str]) -> dict[str, list[str]]:
        return self._engine.rulebook.languages.translations(texts)
