"""What a released version stored opens, whole, in this one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, create_engine

from tests.competition import record, rows
from tests.kit import DAY, HOUR, NOON
from wordhall.api import Message
from wordhall.store.formats import upgrade
from wordhall.store.location import parse_location


def load(database, revision, more=""):
    """On PostgreSQL, the released migration makes the tables and the rows of the same file fill them."""
    script = Path(__file__).with_name("formats").joinpath(f"{revision}.sql").read_text(encoding="utf-8") + more
    on_postgres = database.startswith("postgresql")
    with closing(sqlite3.connect(":memory:" if on_postgres else database)) as old:
        old.executescript(script)
        if on_postgres:
            engine = create_engine(parse_location(database))
            with engine.begin() as connection:
                upgrade(connection, revision)
                (tables := MetaData()).reflect(connection, only=lambda name, _: name != "alembic_version")
                old.row_factory = sqlite3.Row
                for table in tables.sorted_tables:
                    for row in old.execute(f"SELECT * FROM {table.name}"):
                        connection.execute(table.insert().values(dict(row)))
            engine.dispose()


@pytest.fixture(autouse=True)
def _backups_go_to_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_what_format_0001_packed_into_strings_is_unpacked(open_chat, database):
    room = '{"connection":"terminal","server":"home","id":"#hall","name":"#hall","server_name":"home"}'
    board = f'{{"id":7,"connection":"terminal","room":{room},"receipt":["terminal home #hall","wordgame"]}}'
    load(
        database,
        "0001",
        f"""
        INSERT INTO memos VALUES ('terminal user a b', 'kept', NULL);
        INSERT INTO inbox VALUES ('terminal seen', 1803988830);
        INSERT INTO outbox VALUES (7, 'terminal', '{board}', 1803988830, 1);
        INSERT INTO scores VALUES (5, 'scramble', 'terminal home #hall', 9, NULL);
        INSERT INTO tallies VALUES ('scramble', 'terminal home #hall', 9, 1);
        INSERT INTO ledger VALUES (5, 'pay 1 in', 'terminal home', 9, 0);
        INSERT INTO notes VALUES ('player 5', 'link', 1, '{{}}');
        INSERT INTO accounts VALUES ('terminal ghost', NULL, 5);
        """,
    )
    chat = open_chat(at=NOON + DAY + 60)
    assert chat.run(chat.terminal.hall.recall("user a b")) == "kept"
    assert chat.submit(Message(chat.terminal.user, "!help", chat.terminal.room, id="seen")) == ""
    assert "number 1 with 1 point" in chat.type("!rank alice")
    assert "played 1, won 1" in chat.type("!stats botgle alice")
    assert "alice: 1 day" in chat.type("!wordle guildleaderboard")
    assert "cat" in chat.type("/as bob", "/dm cat").partition("Not")[0]
    assert [chat.count(table) for table in ("players", "accounts", "ledger", "outbox")] == [3, 3, 1, 0]


def test_format_0001_plays_on(open_chat, database):
    load(database, "0001")
    chat = open_chat(at=NOON + DAY + 60)
    assert "alice: 1" in chat.at_start
    assert "Unscramble" not in chat.type("/as alice")
    assert chat.match("scramble").round
    assert "Solved in 2. Astonishing! Streak: 2 days. Prize: 1,620 gems." in chat.type("those")
    assert chat.type("!balance") == "[#hall] alice: 2,400 gems"
    assert "played 2, won 100%" in chat.type("!wordle stats")
    assert "alice took dog for" in chat.type("cat dog")
    assert "WordShrink: alice got it" in chat.type("/join #b", "sight hits")
    assert "WordTwist: alice got it" in chat.type("/join #c", "cot dot")
    assert "duration 120" in chat.type("!settings")
    assert "Blocked: 1 word" in chat.type("!settings")
    later = chat.type(f"/wait {2 * HOUR}")
    for news in ("bob: 2 points (train)", "alice: 2 points", "[@you] Botgle starts in 10 minutes", "TIME FOR BOGGLE"):
        assert news in later
    assert "alice: 13 points" in chat.type("!botgle season")


def test_format_0001_keeps_its_boards_and_its_season(open_chat, database):
    alice, bob = 129862659678722259, 129862660488222931
    load(
        database,
        "0001",
        f"""
        DELETE FROM matches WHERE kind <> 'botgle.season';
        INSERT INTO scores VALUES ({bob}, 'botgle points 2027-02', 'terminal home', 30, NULL);
        INSERT INTO scores VALUES ({alice}, 'botgle points 2027-02', 'terminal home', 5, NULL);
        INSERT INTO scores VALUES ({alice}, 'scramble', 'terminal home #b', 4, NULL);
        INSERT INTO scores VALUES ({bob}, 'scramble 2027-02', 'terminal home #b', 1, 1806000000);
        """,
    )
    chat = open_chat(at=NOON + DAY + 60)
    assert [rows(chat, f"!top10 {period}") for period in ("week", "month", "")] == [["alice: 1"]] * 3
    assert [rows(chat, f"!leaderboard scramble {period}") for period in ("week", "all")] == [["alice: 1"], ["alice: 5"]]
    assert rows(chat, "!leaderboard botgle") == ["bob: 30", "alice: 16"]
    assert chat.type("!champions") == "[#hall] February 2027\n[#hall] Botgle: bob (30 points)"
    record(chat, "botgle", alice=2, bob=1)
    assert rows(chat, "!botgle season") == ["alice: 13 points", "bob: 1 point", "alice: 2 wins"]
    ending = chat.type(f"/wait {30 * DAY}")
    assert ending.startswith("[#hall] The Botgle season of March 2027 is over!\n[#hall] Most points\n[#hall] alice: 13")
    assert ending.count("is over!") == 1
    assert rows(chat, "!champions scramble") == ["March 2027: alice (1 point)"]


def test_format_0002_plays_on(open_chat, database):
    load(database, "0002")
    chat = open_chat(at=NOON + DAY + 60)
    assert "Solved in 2. Astonishing! Streak: 2 days. Prize: 1,620 gems." in chat.type("/as alice", "woozy")
    assert chat.type("!balance") == "[#hall] alice: 2,320 gems"
    assert "1605" in chat.type("!rating")
    assert rows(chat, "!leaderboard botgle") == ["alice: 3", "bob: 1"]
    assert "WordShrink: alice got it" in chat.type("/join #b", "sight hits")
    assert "WordTwist: alice got it" in chat.type("/join #c", "cot dot")
    assert "Solved" in chat.type("/join #e", "tweet")
    assert "alice took dog for" in chat.type("/join #g", "cat dog")
    assert "Solved" in chat.type("/wait 15", "/as erin", "/dm pluck")
    assert chat.type("/as pest", "!help") == ""
    assert "Resuelto" in chat.type("/server casa", "/join #f", "/as fay", "latex")
    staff = chat.type("/server home", "/join #hall", "/as you staff", "!stop", "!settings", "!addedwords", "!audit")
    for kept in ("duration 120", "Blocked: 1 word", "ZORBL", "ignore pest"):
        assert kept.lower() in staff.lower()
    later = chat.type(f"/wait {3 * DAY + 8 * HOUR}")
    for news in (
        "bob: 2 points (train)",
        "[#d] Tournament: Next: Scramble",
        "[@alice] Botgle starts in",
        "[#hall] Tournament",
    ):
        assert news in later
    assert "The Botgle season of March 2027 is over" in chat.type(f"/wait {27 * DAY}")
