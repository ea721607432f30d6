"""`Console`: the services behind the web hall's profile, leaderboards, staff and room screens, and Discord's setup."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from wordhall.api import Action, Answer, Game, Message, Period, Refusal, Room, User
from wordhall.api._console import (
    Leaderboards,
    Member,
    Penalty,
    Profile,
    SetUp,
    StaffAction,
    Standing,
    Watcher,
    WordFilter,
)
from wordhall.engine import audit, overview
from wordhall.engine.actions import ScreenMessage
from wordhall.engine.batch import Batch
from wordhall.engine.leaders import leaderboards_of
from wordhall.engine.passes import Passes
from wordhall.engine.places import room_at
from wordhall.engine.profiles import profile_of
from wordhall.engine.room_screen import RoomScreen
from wordhall.engine.sanctions import Sanctions
from wordhall.engine.staff import Staff
from wordhall.engine.turn import GameTurn

if TYPE_CHECKING:
    from wordhall.engine.engine import Engine

T = TypeVar("T")


class EngineConsole:
    def __init__(self, engine: Engine, connection: str) -> None:
        self._engine = engine
        self._connection = connection
        self.calendar = engine.rulebook.calendar

    def watch(self, watcher: Watcher) -> None:
        self._engine.peers.watchers.append(watcher)

    async def recall_all(self, prefix: str, limit: int) -> Mapping[str, str]:
        rows = await self._call(lambda batch: batch.tables.memos_starting(self._connection, prefix, batch.now, limit))
        return {row.key.removeprefix(prefix): row.value for row in rows}

    async def standing(self, user_id: str, room: Room) -> Standing:
        def read(batch: Batch) -> Standing:
            player = batch.players.find(self._connection, User(user_id, "?"))
            if player is None:
                return Standing()
            accounts = (row.user_id for row in batch.tables.accounts_of(player.id) if row.connection == room.connection)
            return Standing(tuple(accounts), Sanctions(batch.tables, batch.now).ends_in(room, player.id))

        return await self._call(read)

    async def word_filter(self, room: Room) -> WordFilter:
        return await self._call(lambda batch: GameTurn(batch, room).wording)

    async def profile(self, user: User, room: Room) -> Profile:
        def read(batch: Batch) -> Profile:
            turn = GameTurn(batch, room, Message(user, "", room))
            return Profile() if turn.viewer is None else profile_of(turn, turn.viewer)

        return await self._call(read)

    async def leaderboards(self, user: User | None, rooms: Sequence[Room], game: Game, period: Period) -> Leaderboards:
        message = Message(user, "", rooms[0]) if user else None
        return await self._call(lambda batch: leaderboards_of(GameTurn(batch, rooms[0], message), game, period, rooms))

    # Staff

    async def members(self, room: Room, users: Collection[User]) -> tuple[Member, ...]:
        return await self._call(lambda batch: overview.members(GameTurn(batch, room), users))

    async def set_up(self, room: Room) -> SetUp:
        return await self._call(lambda batch: overview.set_up(GameTurn(batch, room)))

    async def audit(self, room: Room, limit: int) -> tuple[StaffAction, ...]:
        return await self._call(lambda batch: audit.latest(GameTurn(batch, room), limit))

    async def run(self, action: Action, arguments: Mapping[str, str | User]) -> Answer:
        message = replace(ScreenMessage.of(action), arguments=arguments)
        return message.answer(await self._engine.enqueue(self._connection, message))

    async def impose(self, actor: Action, user: User, penalty: Penalty, seconds: float | None, here: bool) -> Answer:
        def impose(turn: GameTurn) -> None:
            Staff(turn).penalise(turn.batch.players.enrol(self._connection, user), penalty, seconds, here=here)

        return await self._as(actor, impose)

    async def lift(self, actor: Action, user: User, penalty: Penalty) -> Answer:
        return await self._as(
            actor, lambda turn: Staff(turn).pardon(turn.batch.players.enrol(self._connection, user), penalty)
        )

    async def note(self, actor: Action, what: str) -> None:
        await self._as(actor, lambda turn: audit.note(turn, what))

    async def _as(self, actor: Action, work: Callable[[GameTurn], None]) -> Answer:
        def attempt(batch: Batch) -> Answer:
            turn = GameTurn(batch, actor.room, ScreenMessage.of(actor))
            try:
                with batch.step():
                    work(turn)
            except Refusal as refusal:
                return Answer(False, turn.printable(refusal.parts))
            return Answer(True, ())

        return await self._call(attempt)

    # Screens for the rooms of other connections

    async def offer_screens(self, url: str | None) -> None:
        await self._call(lambda batch: Passes(batch.tables, batch.now).offer_at(self._connection, url))

    async def language_of_link(self, tag: str, link_secret: str) -> str | None:
        def find(batch: Batch) -> str | None:
            row = Passes(batch.tables, batch.now).find(tag, link_secret, opened=False)
            return GameTurn(batch, room_at(batch.tables, row.room)).language.code if row else None

        return await self._call(find)

    async def open_screen(self, tag: str, link_secret: str) -> str | None:
        return await self._call(lambda batch: Passes(batch.tables, batch.now).open(tag, link_secret))

    async def screen(self, tag: str, secret: str) -> RoomScreen | None:
        def find(batch: Batch) -> RoomScreen | None:
            row = Passes(batch.tables, batch.now).find(tag, secret, opened=True)
            return row and RoomScreen(self._engine, row, room_at(batch.tables, row.room))

        return await self._call(find)

    async def _call(self, work: Callable[[Batch], T]) -> T:
        result: T = await self._engine.enqueue(self._connection, work)
        return result
