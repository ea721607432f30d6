"""`wordhall db`, and upgrades."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.kit import player_row
from wordhall.store import schema
from wordhall.store.database import Database, check_location
from wordhall.store.errors import StoreError
from wordhall.store.schema import MemoRow, OutboxRow, ScoreRow
from wordhall.store.source import Source, reading

on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)


def put(location, **rows):
    with closing(Database(location)) as database, database.transaction() as tables:
        for number in (1, 2):
            tables.players.put(player_row(number))
        for table, some in rows.items():
            for row in some:
                getattr(tables, table).put(row)


def score(points):
    return [ScoreRow(1, "scramble", "here", points)]


def contents(location):
    with reading(check_location(str(location))) as source:
        return {name: set(source.connection.execute(table.select())) for name, table in schema.metadata.tables.items()}


def files():
    return sorted(path.name for path in Path().iterdir() if not path.name.startswith("wordhall.db"))


@on_both
def test_a_backup_in_mid_game_is_a_private_database_that_plays_on(wordhall, database, open_chat):
    chat = open_chat()
    chat.wordle("crane")
    wordhall("db", "backup", "saved ?#%.db", "--db", database)
    assert files() == ["saved ?#%.db"]
    assert Path("saved ?#%.db").stat().st_mode & 0o777 == 0o600
    assert contents("saved ?#%.db") == contents(database)
    open_chat(database="saved ?#%.db").type("crane")
    assert [row[2:] for row in contents("saved ?#%.db")["stats"]] == [(1, 1)]


@on_both
def test_a_backup_is_of_one_moment_and_blocks_no_writer(wordhall, database, monkeypatch):
    put(database, scores=score(1))
    copy = Source.copy

    def copy_while_playing(source, table, target):
        if table.name == "players":
            put(database, scores=score(2))
        return copy(source, table, target)

    monkeypatch.setattr(Source, "copy", copy_while_playing)
    wordhall("db", "backup", "saved.db", "--db", database)
    assert (contents("saved.db")["scores"], contents(database)["scores"]) == ({*score(1)}, {*score(2)})


def test_a_backup_overwrites_only_when_asked_and_never_the_database(wordhall):
    put("wordhall.db", scores=score(1))
    Path("saved.db").write_text("precious")
    assert "already exists" in wordhall("db", "backup", "saved.db", fails=True)
    assert Path("saved.db").read_text() == "precious"
    assert "database itself" in wordhall("db", "backup", "./wordhall.db", "--force", fails=True)
    assert "does not exist" in wordhall("db", "backup", "nowhere/saved.db", fails=True)
    assert "not a file" in wordhall("db", "backup", ".", "--force", fails=True)
    wordhall("db", "backup", "saved.db", "--force")
    assert contents("saved.db")["scores"] == {*score(1)}


def test_a_backup_that_comes_up_short_leaves_the_old_one(wordhall, monkeypatch):
    put("wordhall.db", scores=score(1))
    Path("saved.db").write_text("precious")
    monkeypatch.setattr(Source, "batches", lambda *_: [])
    assert "has 1 rows but its copy 0" in wordhall("db", "backup", "saved.db", "--force", fails=True)
    assert (files(), Path("saved.db").read_text()) == (["saved.db"], "precious")


@on_both
@pytest.mark.parametrize("command", [("db", "backup", "saved.db"), ("export",)])
def test_reading_creates_no_database(wordhall, database, command):
    for _ in range(2):
        assert any(cause in wordhall(*command, "--db", database, fails=True) for cause in ("no such file", "is empty"))
    assert list(Path().iterdir()) == []


@on_both
def test_restore_replaces_the_rows_but_not_tokens_or_the_outbox(wordhall, database):
    memos = [
        MemoRow("x", "token", "old", None),
        MemoRow("x", "cursor", "1", None),
        MemoRow(schema.COMMITS, "a", "1", None),
    ]
    put("saved.db", scores=score(1), memos=memos, outbox=[OutboxRow(1, "c", "sent long ago", 0, False)])
    live = [MemoRow("x", "token", "new", None), MemoRow("x", "commit b", "1", None)]
    scores = [*score(2), ScoreRow(2, "scramble", "here", 5)]
    put(
        database,
        scores=scores,
        memos=[*live, MemoRow(schema.COMMITS, "b", "1", None)],
        outbox=[OutboxRow(2, "c", "due", 0, False)],
    )
    before = contents(database)
    said = wordhall("db", "restore", "saved.db", "--db", database)
    restored = {"scores": {*score(1)}, "tallies": {("scramble", "here", 1, 1)}, "memos": {*live, memos[1]}}
    assert contents(database) == before | restored
    [saved] = Path().glob("*.before-restore-*.db")
    assert saved.name in said
    assert contents(saved) == before


@on_both
def test_a_running_bot_plays_on_from_what_was_restored(wordhall, database, open_chat):
    chat = open_chat()
    chat.wordle("crane")
    wordhall("db", "backup", "saved.db", "--db", database)
    chat.type("crane")
    wordhall("db", "restore", "saved.db", "--db", database)
    assert contents(database)["stats"] == set()
    chat.type("!help", "crane")
    assert [row[2:] for row in contents(database)["stats"]] == [(1, 1)]


def test_restore_builds_a_lost_database_anew(wordhall):
    put("saved.db", scores=score(1))
    assert wordhall("db", "restore", "saved.db") == "Restored wordhall.db from saved.db.\n"
    assert contents("wordhall.db") == contents("saved.db")


def _run(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no such file"),
        (lambda path: path.write_text(""), "is empty"),
        (lambda path: path.write_text("my notes " * 99), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:-9000]), "malformed"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"p1p1", b"p1q1")), "damaged"),
        (lambda path: _run(path, "DROP TABLE uptime"), "no such table"),
        (lambda path: _run(path, "UPDATE alembic_version SET version_num = '9999'"), "newer Wordhall"),
        (lambda path: _run(path, "UPDATE alembic_version SET version_num = 'ae1027a6acf'"), "another program"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(wordhall, spoil, cause):
    put("saved.db", scores=score(1))
    put("wordhall.db", scores=score(2))
    spoil(Path("saved.db"))
    said = wordhall("db", "restore", "saved.db", fails=True)
    assert said.startswith("Error: saved.db: ")
    assert cause in said
    assert contents("wordhall.db")["scores"] == {*score(2)}


def test_an_older_database_is_read_and_restored_through_an_upgraded_copy(wordhall, next_version):
    put("old.db", scores=score(1))
    written = Path("old.db").read_bytes()
    next_version()
    wordhall("export", "--db", "old.db")
    wordhall("db", "backup", "saved.db", "--db", "old.db")
    wordhall("db", "restore", "old.db")
    assert contents("wordhall.db")["scores"] == {*score(10)}
    assert contents("saved.db")["scores"] == {*score(1)}
    assert Path("old.db").read_bytes() == written


def test_copy_fills_an_empty_postgresql_once(wordhall, open_chat, postgres, postgres_url):
    chat = open_chat()
    chat.win_wordle()
    chat.scramble()
    said = wordhall("db", "copy", postgres_url)
    assert contents(postgres_url) == contents("wordhall.db")
    assert f"Copied {sum(map(len, contents('wordhall.db').values()))} rows" in said
    refusal = wordhall("db", "copy", postgres_url, fails=True)
    assert "already holds data" in refusal
    wrong = wordhall("db", "backup", "x.db", "--db", f"{postgres_url}_missing", fails=True)
    assert postgres.password not in said + refusal + wrong
    assert "postgresql://" in wordhall("db", "copy", "other.db", fails=True)


@on_both
def test_an_upgrade_leaves_a_backup_that_the_old_version_opens(wordhall, database, next_version, logs):
    put(database, scores=score(1))
    go_back = next_version()
    put(database)
    put(database)
    assert contents(database)["scores"] == {*score(10)}
    [backup] = Path().glob("*.before-upgrade-*.db")
    assert [entry["backup"] for entry in logs if "backup" in entry] == [str(backup.absolute())]
    go_back()
    with pytest.raises(StoreError, match=r"newer Wordhall \(format 9000"):
        Database(database)
    put(str(backup))
    assert contents(backup)["scores"] == {*score(1)}


@on_both
def test_a_failed_upgrade_changes_nothing(wordhall, database, next_version):
    put(database, scores=score(1))
    go_back = next_version("DELETE FROM nowhere")
    with pytest.raises(StoreError, match="nowhere"):
        Database(database)
    assert list(Path().glob("*.before-*")) == []
    go_back()
    next_version()
    put(database)
    assert contents(database)["scores"] == {*score(10)}


def test_there_is_no_upgrade_without_a_backup(wordhall, next_version, monkeypatch):
    def full_disk(**_):
        raise OSError(28, "No space left on device")

    put("wordhall.db", scores=score(1))
    next_version()
    monkeypatch.setattr("tempfile.mkstemp", full_disk)
    with pytest.raises(StoreError, match=r"is unchanged.*No space left"):
        Database("wordhall.db")
    assert contents("wordhall.db")["scores"] == {*score(1)}


def test_help_imports_nothing_slow():
    script = "import sys, wordhall.cli; print({'sqlalchemy', 'pydantic', 'alembic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("cut", [1, 7, 100, 512, 4095])
def test_a_file_that_was_cut_short_is_refused_wherever_it_is_opened(wordhall, cut):
    put("wordhall.db", scores=score(1))
    wordhall("db", "backup", "saved.db")
    Path("saved.db").write_bytes(Path("saved.db").read_bytes()[:-cut])
    for command in (["db", "restore", "saved.db"], ["export", "--db", "saved.db"], ["play", "--db", "saved.db"]):
        assert "saved.db: this file is damaged" in wordhall(*command, fails=True)
    assert contents("wordhall.db")["scores"] == {*score(1)}


def test_a_prize_that_is_won_again_after_a_restore_has_the_same_id(wordhall, database, open_chat):
    chat = open_chat(webhook={"url": "http://127.0.0.1:1/", "secret": "s" * 32})
    chat.type("!economy on", "/as bob")
    wordhall("db", "backup", "saved.db", "--db", database)
    chat.win_wordle()
    wordhall("db", "restore", "saved.db", "--db", database)
    chat.win_wordle(3)
    chat.type("/as cy")
    chat.win_wordle()
    posts = (json.loads(row[2]) for row in sorted(contents(database)["outbox"]) if row[1] == "webhook")
    first, again, other = (json.loads(post["data"])["id"] for post in posts)
    assert first == again != other
