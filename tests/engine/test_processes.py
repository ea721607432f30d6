"""Several engines on one database."""

from contextlib import closing

import pytest

from tests.kit import BOARD, player_row
from wordhall.api import Message, Online, Platform, Room, User, plain
from wordhall.engine.dispatcher import Dispatcher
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
    assert second.type("/dm cat") == "[@you] Accepted: cat."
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
            tables.players.add(player_row(1))
            tables.scores.put(ScoreRow(1, "b", "s", 10))
        with pytest.raises(Conflict), first.transaction() as slow:
            slow.scores.put(ScoreRow(1, "b", "s", slow.scores.get(1, "b", "s").points - 10))
            with second.transaction() as quick:
                quick.scores.put(ScoreRow(1, "b", "s", 3))
        with first.transaction() as tables:
            assert tables.scores.get(1, "b", "s").points == 3


def at_once(monkeypatch, slow, slow_line, quick, quick_line):
    """The quick process commits after the slow one has read its rows, and before that one writes."""
    close, waiting = Dispatcher.close, [quick_line]

    def interrupted(dispatcher, now):
        next_wake = close(dispatcher, now)
        if dispatcher._batch.rulebook is slow.engine.rulebook and dispatcher._tables.mark() and waiting:
            quick.type(waiting.pop())
        return next_wake

    monkeypatch.setattr(Dispatcher, "close", interrupted)
    said = slow.type(slow_line)
    assert waiting == []
    return said


@pytest.mark.sqlite_only  # it brings its own PostgreSQL
@pytest.mark.parametrize("payer_is_slow", [True, False])
@pytest.mark.parametrize("leaving", ["link", "forgetme"])
def test_coins_paid_to_somebody_who_is_being_erased_are_not_lost(
    postgres_url, open_chat, monkeypatch, leaving, payer_is_slow
):
    payer, other = open_chat(database=postgres_url), open_chat(database=postgres_url)
    payer.type("!economy on", "!give you 100")
    code = other.type("/as old", "!forgetme", "/dm link").split("!link ")[1].split()[0]
    if leaving == "link":
        other.type("/as new", "!help")
    race = [(payer, "!pay old 100"), (other, f"/dm link {code}" if leaving == "link" else "!forgetme confirm")]
    at_once(monkeypatch, *race[not payer_is_slow], *race[payer_is_slow])
    richest = payer.type("!richest").splitlines()[1:]
    # A payment that comes second finds nobody of that name.
    assert richest == (
        ["[#hall] you: 100 coins"] if payer_is_slow else ["[#hall] new: 100 coins"] * (leaving == "link")
    )
    assert payer.count("ledger WHERE player NOT IN (SELECT id FROM players)") == 0
