from dataclasses import dataclass

import pytest
from sqlalchemy import text

from wordhall.api import Backlog, ManualClock, Message, Note, Post, Rejoined, Room, Urgency, User, plain
from wordhall.engine.codec import Unreadable, decode_note


def test_a_post_that_was_not_sent_is_delivered_after_a_restart(chat):
    chat.terminal.deliver = lambda post: None
    chat.type("!top10")
    chat.restart()
    assert "Nobody has scored" in chat.at_start
    chat.restart()
    assert chat.at_start == ""


def test_a_deadline_runs_before_later_input(chat):
    chat.wordle("those")
    chat.clock.time += 180
    assert "Out of time" in chat.type("those")


def test_many_messages_share_one_commit(chat):
    commits = []
    process = chat.engine._committer.process
    chat.engine._committer.process = lambda work: commits.append(len(work.arrivals)) or process(work)
    chat.submit(*(Message(User(str(n), f"p{n}"), "!wordle", chat.terminal.room) for n in range(50)))
    assert max(commits) >= 50
    assert len(chat.rows()) == 50


@pytest.mark.sqlite_only
def test_idle_chatter_writes_nothing(chat):
    chat.type("!scramble", "!botgle", "!wordtwist", "!wordle")

    def changes():
        return chat.call(lambda batch: batch.tables.connection.scalar(text("SELECT total_changes()")))

    before = changes()
    chat.submit(*(Message(User(str(n), "new"), "nice day, isn't it", chat.terminal.room, id=str(n)) for n in range(20)))
    assert changes() == before


def test_a_glance_shows_each_viewer_only_their_own(chat):
    chat.wordle("those")
    chat.type("crane", "!wordtwist")
    mine, theirs = chat.run(chat.terminal.hall.glance(chat.terminal.room, [chat.terminal.user, User("new", "new")]))
    assert [panel.game for panel in mine] == ["wordtwist", "wordle"]
    assert "CRANE" in plain(mine[1].view)
    assert theirs == mine[:1]


def test_a_platform_remembers_across_restarts_and_for_a_time(chat):
    chat.run(chat.terminal.hall.remember("cursor", "17"))
    chat.run(chat.terminal.hall.remember("token", "x", keep=10))
    chat.restart(after=10)
    assert [chat.run(chat.terminal.hall.recall(key)) for key in ("cursor", "token")] == ["17", None]


def test_an_older_note_is_upgraded_and_a_newer_one_refused():
    @dataclass
    class Tally(Note):
        kind, version = "tally", 2
        total: int

        @classmethod
        def upgrade(cls, stored, version):
            return {"total": sum(stored["parts"])}

    assert decode_note(Tally, 1, '{"parts": [1, 2]}') == Tally(3)
    with pytest.raises(Unreadable):
        decode_note(Tally, 3, '{"total": 3}')


class Hall:
    def __init__(self):
        self.clock = ManualClock(100)
        self.dropped = []

    def done(self, post):
        self.dropped.append(post.id)


def drained(*posts):
    hall = Hall()
    backlog = Backlog(hall)
    for number, (room, manner) in enumerate(posts):
        backlog.add(Post(number, "test", Room("test", room, room, room, room), **manner))
    return [post.id for post in iter(backlog.take, None)], hall.dropped


def test_rooms_take_turns():
    assert drained(("a", {}), ("a", {}), ("a", {}), ("b", {})) == ([0, 3, 1, 2], [])


def test_urgency_goes_first_but_a_room_keeps_its_order():
    assert drained(("a", {}), ("b", {}), ("b", {"urgency": Urgency.TIMED})) == ([1, 2, 0], [])


def test_hints_expire_boards_collapse_and_results_wait():
    assert drained(("a", {"slot": "x"}), ("a", {"expires_at": 100}), ("a", {}), ("a", {"slot": "x"})) == (
        [2, 3],
        [0, 1],
    )


def test_games_wait_while_the_bot_is_out_of_their_room(chat):
    chat.wordle("those")
    chat.terminal.serves = lambda room: False
    assert chat.type("/wait 1000") == ""
    del chat.terminal.serves
    assert "You have 3 minutes" in chat.submit(Rejoined("home", "#hall"))
