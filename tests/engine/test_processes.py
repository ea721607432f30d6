"""Several engines on one database."""

from contextlib import closing

import pytest

from tests.kit import BOARD
from wordhall.api import Message, Online, Platform, Room, User, plain
from wordhall.engine.waking import wake
from wordhall.store.database import Database
from wordhall.store.errors import Conflict, StoreError
from wordhall.store.schema import ScoreRow


class Elsewhere(Platform):
    def __init__(self, hall):
        super().__init__(hall)
        self.said = []

    async def run(self):
        raise NotImplementedError

    def deliver(self, post):
        self.said.append(plain(post.view))
        self.hall.done(post)


def test_a_reply_leaves_through_the_process_that_runs_its_connection(open_chat):
    here, there = open_chat(), open_chat()
    irc = there.engine.connect("irc", Elsewhere)
    room = Room("irc", "#a", "#a", "#a", "#a")

    async def start():
        irc.hall.submit(Online())
        await irc.hall.submit(Message(User("ann", "ann"), "!worddle", room))

    there.run(start())

    def wake_it(batch):
        wake(batch, batch.tables.matches_on("irc")[0])

    here.call(wake_it)
    assert here.posts == []
    there.type("/wait 1", "/wait 1")
    assert sum("Go!" in said for said in irc.said) == 2


def test_any_process_can_step_any_match(open_chat):
    first, second = open_chat(), open_chat(seed=2)
    first.type("!worddle")
    first.rig("worddle", letters=BOARD)
    first.type("/wait 15")
    assert second.type("/dm cat") == "[@you] Taken: cat."
    assert "you: 1 point" in first.type("/wait 90")
    word = first.wordle()
    assert "Solved in 1" in second.type(word)
    assert "played today's" in first.type("!wordle")


def test_two_processes_cannot_run_one_connection_but_can_share_its_shards(database):
    with closing(Database(database)) as second, closing(Database(database)) as first:
        first.claim("irc.libera")
        first.claim("discord", shared=True)
        second.claim("discord", shared=True)
        with pytest.raises(StoreError, match=r"another process is already running irc\.libera"):
            second.claim("irc.libera")
        with closing(Database(database)) as third, pytest.raises(StoreError):
            third.claim("discord")


def test_the_loser_of_a_race_writes_nothing(postgres_url):
    with closing(Database(postgres_url)) as first, closing(Database(postgres_url)) as second:
        with first.transaction() as tables:
            tables.scores.put(ScoreRow(1, "b", "s", 10))
        with pytest.raises(Conflict), first.transaction() as slow:
            slow.scores.put(ScoreRow(1, "b", "s", slow.scores.get(1, "b", "s").points - 10))
            with second.transaction() as quick:
                quick.scores.put(ScoreRow(1, "b", "s", 3))
        with first.transaction() as tables:
            assert tables.scores.get(1, "b", "s").points == 3
