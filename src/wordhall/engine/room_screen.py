"""A screen for a room of another connection. Before each move, that room's platform is asked about the player."""

from __future__ import annotations

import asyncio
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from wordhall.api import Action, Answer, Clearance, Room, User, phrase, view
from wordhall.engine.access import Access, Shut, shut_out_of
from wordhall.engine.actions import ScreenMessage
from wordhall.engine.batch import Batch
from wordhall.engine.passes import Passes
from wordhall.engine.turn import GameTurn
from wordhall.store.schema import PassRow

if TYPE_CHECKING:
    from wordhall.engine.engine import Engine

PATIENCE_AT_THE_DOOR = 3
"""Seconds. Another process may have to ask its chat service."""
PATIENCE_WITH_A_MOVE = 20
"""After a restart a page is back, with the moves that it kept, before the bot has rejoined the room."""


class RoomScreen:
    def __init__(self, engine: Engine, row: PassRow, room: Room) -> None:
        self._engine = engine
        self._row = row
        self._in_order = asyncio.Lock()
        self._wearers: dict[str, bool] = {"": True}
        """For each host that has been seen with the owner's name, whether it is the owner's."""
        self._language = ""
        self.user = User(row.user_id, row.name, row.logged_in)
        self.room = room
        self.expires_at = row.expires_at
        self.hall = engine.hall(room.connection)

    async def refusal(self) -> str | None:
        """While the room cannot be reached, its board may still be looked at."""
        clearance = await self._clearance(PATIENCE_AT_THE_DOOR) or Clearance(None)
        message = await self._message(Action(self.user, self.room), clearance)

        def judge(batch: Batch) -> tuple[str | None, str]:
            access = Access(batch, self.room.connection, message, batch.players.find(self.room.connection, self.user))
            turn, shut = GameTurn(batch, self.room), access.shut(self.room)
            why = None if shut in (None, Shut.SILENT) else turn.wording.text(shut_out_of(self.room, shut))
            return why, turn.language.code

        verdict: tuple[str | None, str] = await self._engine.enqueue("", judge)
        why, self._language = verdict
        return why

    async def act(self, action: Action, line: tuple[str, str] | None = None) -> Answer:
        give_up_at = time.monotonic() + PATIENCE_WITH_A_MOVE
        async with self._in_order:
            if (clearance := await self._clearance(give_up_at - time.monotonic())) is None:
                away = phrase("I can't reach {room} just now, so its games are paused.", room=self.room.full_name)
                return Answer(False, view(self.hall.translate(away, self._language)))
            message = await self._message(action, clearance)
            if line:
                message = replace(message, game=line[0], text=line[1], command=False)
            outcome = self.hall.submit(message)
        return message.answer(await outcome)

    async def _clearance(self, patience: float) -> Clearance | None:
        return await self._engine.peers.clearance(self.user, self.room, patience)

    async def _message(self, action: Action, clearance: Clearance) -> ScreenMessage:
        if (host := clearance.host) not in self._wearers:
            self._wearers[host] = await self._engine.enqueue(
                "", lambda batch: Passes(batch.tables, batch.now).is_worn_by(self._row, host)
            )
        may_enter = self._wearers[host] and clearance.may_enter
        return replace(
            ScreenMessage.of(replace(action, author=self.user, room=self.room, staff_in=())),
            may_enter=None if may_enter is None else [self.room] * may_enter,
            host=host or action.host,
            mask=clearance.mask,
            pass_key=self._row.key,
        )
