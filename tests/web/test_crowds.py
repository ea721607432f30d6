"""How the drawing of screens is shared out. The engine is a stand-in that draws when it is told to."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from tests.kit import NOON
from wordhall.api import ManualClock, Panel, Room, User, view
from wordhall.platforms.web.screens import SLICE, Scope, Screens
from wordhall.platforms.web.visitor import Visitor

ROOM = Room("web", "hall", "hall", "#hall", "Wordhall")
SHARED = Scope("chess", shared_only=True)


class Crowd:
    def __init__(self, size):
        self.clock, self.position, self.own_boards = ManualClock(NOON), "opening", False
        self.slices = []
        self.drawing = Screens(self)
        self.visitors = [Visitor(SimpleNamespace(user=User(str(n), str(n))), ROOM, None) for n in range(size)]
        self.frames = {visitor: [] for visitor in self.visitors}
        for visitor in self.visitors:
            visitor.send = self.frames[visitor].append

    async def screens(self, room, viewers, **scope):
        self.slices.append([viewer.id for viewer in viewers])
        position = self.position
        await asyncio.sleep(0)
        return [[Panel("chess", view(position + viewer.id * self.own_boards))] for viewer in viewers]

    def change(self, position, scope=SHARED):
        self.position = position
        self.drawing.refresh(self.visitors, scope)

    async def finish(self):
        await asyncio.gather(*self.drawing._drawing.values())
        slices, self.slices = self.slices, []
        return slices

    def sees(self, visitor):
        return json.loads(self.frames[visitor][-1])["panels"][0]["view"][0]["spans"][0]["text"]


@pytest.fixture
async def crowd(monkeypatch):
    monkeypatch.setattr("wordhall.platforms.web.screens.REST", 0)
    crowd = Crowd(500)
    crowd.change("opening", Scope())
    assert max(map(len, await crowd.finish())) <= 4
    return crowd


async def test_any_number_of_changes_draws_each_visitor_once_in_slices(crowd):
    for move in range(100):
        crowd.change(f"move {move}")
    slices = await crowd.finish()
    assert sum(map(len, slices)) == 500 and 50 < max(map(len, slices)) <= 120
    assert {crowd.sees(visitor) for visitor in crowd.visitors} == {"move 99"}


async def test_large_screens_of_their_own_make_the_slices_small(crowd):
    crowd.own_boards = True
    for letter in "ab":
        crowd.change(letter * (SLICE // 4))
        slices = await crowd.finish()
    assert max(map(len, slices)) == 3


async def test_whoever_moved_does_not_wait_for_the_crowd(crowd):
    crowd.change("check")
    await crowd.drawing.drawn(mover := crowd.visitors[-1])
    assert crowd.sees(mover) == "check" and crowd.slices[0] == [mover.user.id]
    await crowd.finish()


async def test_a_stream_of_moves_leaves_nobody_behind(crowd):
    for move in range(20):
        crowd.change(f"move {move}")
        await crowd.drawing.drawn(crowd.visitors[0])
    assert "opening" not in {crowd.sees(visitor) for visitor in crowd.visitors}
    await crowd.finish()
    assert {crowd.sees(visitor) for visitor in crowd.visitors} == {"move 19"}


async def test_nothing_is_drawn_for_somebody_who_has_left(crowd):
    crowd.change("check")
    crowd.drawing.forget(gone := crowd.visitors[-1])
    await crowd.drawing.drawn(gone)
    assert sum(map(len, await crowd.finish())) == 499
