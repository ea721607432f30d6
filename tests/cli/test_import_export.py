import csv
import json
from pathlib import Path

import pytest

from tests.kit import DAY
from wordhall.api import SystemClock, User
from wordhall.engine.merging import merge

on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
HALL = ("--server", "Home", "--room", "Hall")
GAMES = ("--server", "libera", "--room", "#Games")
IRC = '[irc.{}]\nhost = "127.0.0.1"\nchannels = ["#games"]\n'
SERVER, CHANNEL, MEMBER = "1" * 18, "2" * 18, "3" * 18


@pytest.fixture
def bring(wordhall, database):
    def bring(text, *options, fails=False):
        Path("old.txt").write_text(text, encoding="utf-8")
        return wordhall("import", "scores", "old.txt", "--db", database, *options, fails=fails)

    return bring


@pytest.fixture
def players(wordhall, database):
    return lambda: json.loads(wordhall("export", "--db", database))["players"]


@pytest.fixture
def scores(players):
    return lambda: {
        (each["account"], row["scope"]): row["points"]
        for each in players()
        for row in each["scores"]
        if row["board"] == "scramble"
    }


@on_both
def test_an_import_adds_to_a_running_game_and_only_once(chat, bring, scores):
    chat.scramble("scramble")
    chat.type("/as Alice", "scramble")
    said = bring("ALICE,12\nBob,5\nidle,0", *HALL)
    assert said.splitlines() == [
        "Connection terminal, room #Hall of Home.",
        "old.txt: lines, UTF-8; 3 scores read, 0 skipped.",
        "Added 17 points for 2 players (1 new); 1 unchanged.",
    ]
    assert "Added 0 points" in bring("alice,12\nbob,5", *HALL)
    assert scores() == {("alice", "terminal home #hall"): 13, ("bob", "terminal home #hall"): 5}
    bring("alice,10\nbob,7", *HALL)
    assert list(scores().values()) == [11, 7]
    top = str(chat.type("!top10"))
    assert top.index("Alice") < top.index("11") < top.index("Bob")


def link(chat, *names):
    def work(batch):
        keep, absorb = (batch.players.find("terminal", User(name, name)).id for name in names)
        merge(batch, keep=keep, absorb=absorb)

    chat.call(work)


@pytest.mark.parametrize("earlier", ["ann,1\nbob,1", "ann,10\nbob,5"])
def test_two_names_that_were_linked_bring_their_sum_once(chat, bring, scores, earlier):
    bring(earlier, *HALL)
    link(chat, "ann", "bob")
    for _ in range(3):
        bring("ann,10\nbob,5", *HALL)
        assert list(scores().values()) == [15]


def test_a_link_keeps_the_memory_of_the_imports_of_both_accounts(chat, bring, scores):
    tables = {"ann,10": HALL, "bob,5": ("--server", "Home", "--room", "Attic")}
    for table, room in tables.items():
        bring(table, *room)
    link(chat, "ann", "bob")
    for table, room in tables.items():
        bring(table, *room)
    assert sorted(scores().values()) == [5, 10]


def test_a_dry_run_changes_and_creates_nothing(bring, scores, database):
    assert "  a: +5 (new player)\nWould add 5 points" in bring("a,5", *HALL, "--dry-run")
    assert not Path(database).exists()
    bring("a,5", *HALL)
    assert "  a: +2\nWould add 2 points" in bring("a,7", *HALL, "--dry-run")
    assert list(scores().values()) == [5]


def test_a_restore_takes_back_the_memory_of_an_import_too(wordhall, bring, scores):
    bring("a,5", *HALL)
    wordhall("db", "backup", "saved.db")
    bring("a,7", *HALL)
    wordhall("db", "restore", "saved.db")
    bring("a,7", *HALL)
    assert list(scores().values()) == [7]


def test_on_irc_points_go_to_the_account_and_follow_a_nick_that_logs_in(chat, bring, scores):
    def log_in(name):
        user = User(f"account:{name}", name, inherits=f"nick:{name}")
        chat.call(lambda batch: batch.players.enrol("irc.libera", user))

    Path("wordhall.toml").write_text(IRC.format("libera") + IRC.format("oftc"))
    log_in("alice")
    assert bring("Alice 12\n@Bob 5", *GAMES).startswith("Connection irc.libera, room #Games.")
    room = "irc.libera #games #games"
    assert scores() == {("account:alice", room): 12, ("nick:bob", room): 5}
    log_in("bob")
    bring("Alice 12\nBob 6", *GAMES)
    assert scores() == {("account:alice", room): 12, ("account:bob", room): 6}


@pytest.mark.parametrize(("casemapping", "account"), [("rfc1459", "nick:bob{m}"), ("ascii", "nick:bob[m]")])
def test_a_nick_that_networks_fold_differently_needs_the_casemapping(bring, scores, casemapping, account):
    options = (*GAMES, "--connection", "irc.libera")
    assert "old.txt, line 2: networks differ" in bring("a 1\nBob[m] 5", *options, fails=True)
    bring("Bob[m] 5", *options, "--casemapping", casemapping)
    assert scores() == {(account, "irc.libera #games #games"): 5}


def test_on_discord_only_an_id_is_a_player(bring, scores):
    options = ("--connection", "discord", "--server", SERVER, "--room", CHANNEL)
    assert "line 1: anyone on Discord can take the name 'alice'" in bring("alice,5", *options, fails=True)
    bring(f"{MEMBER},5", *options)
    assert scores() == {(MEMBER, f"discord {SERVER} {CHANNEL}"): 5}


@pytest.mark.parametrize(
    ("config", "text", "options", "cause"),
    [
        ("", "a,1\nb,2\nA,3", HALL, "old.txt, line 3: A is on line 1 too"),
        ("", "Mary Ann,1\nb,2", HALL, "old.txt, line 1: 'Mary Ann' cannot be a player"),
        ("", "a,1", ("--server", "my server", "--room", "x"), "one word"),
        ("", "a,1", (*HALL, "--connection", "x.main"), "a name cannot identify"),
        ("", "a,1", (*HALL, "--connection", "discord"), "are ids"),
        ("[web]", "a,1", ("--server", "hall", "--room", "lobby"), "a name cannot identify"),
        (IRC.format("libera"), "a,1", (*GAMES, "--connection", "irc.libra"), "irc.libera or terminal"),
        (IRC.format("a") + IRC.format("b"), "a,1", ("--server", "#games", "--room", "#games"), "irc.a and irc.b"),
    ],
)
def test_a_refused_import_touches_nothing(bring, database, config, text, options, cause):
    Path("wordhall.toml").write_text(config)
    assert cause in bring(text, *options, fails=True)
    assert not Path(database).exists()


@on_both
def test_export_shows_the_standings_as_they_are_today(chat, wordhall, database, players, monkeypatch):
    monkeypatch.setattr(SystemClock, "now", lambda _: chat.clock.now())
    chat.type("!economy on")
    chat.win_wordle()
    [you] = players()
    [balance] = you["balances"]
    assert you == {
        "player": you["player"],
        "name": "you",
        "connection": "terminal",
        "account": "you",
        "scores": [
            {"board": board, "scope": "terminal home", "points": 6}
            for board in ("wordle leaderboard", "wordle leaderboard 2027-03")
        ],
        "balances": [{"server": "terminal home", "amount": balance["amount"]}],
        "records": [{"game": "wordle", "played": 1, "won": 1}],
        "streaks": [{"game": "wordle", "current": 1, "best": 1}],
    }
    assert f"{balance['amount']:,}" in str(chat.type("!balance"))
    chat.restart(after=DAY)
    chat.restart(after=DAY)
    rows = csv.DictReader(wordhall("export", "--format", "csv", "--db", database).splitlines())
    figures = {row["measure"]: int(row["value"]) for row in rows}
    assert figures == {"score": 6, "balance": balance["amount"], "played": 1, "won": 1, "streak": 0, "best streak": 1}


def test_in_csv_no_name_becomes_a_formula(bring, wordhall, players):
    names = {"=1+1": "'=1+1", "+a": "'+a", "-a": "'-a", "@a": "'@a", "a;=1": "a;'=1", "a-b": "a-b"}
    bring("".join(f'"{name}",1\n' for name in names), *HALL)
    rows = csv.DictReader(wordhall("export", "--format", "csv").splitlines())
    rows = [row for row in rows if row["game"] == "scramble"]
    assert [row["name"] for row in rows] == [row["account"] for row in rows] == list(names.values())
    assert [each["name"] for each in players()] == list(names)


def test_the_history_is_one_object_a_line_oldest_first(wordhall, database, open_chat):
    chat = open_chat()
    chat.type("/as Zoë")
    chat.win_wordle(2)
    chat.type("/wait 60", "!wordle practice", "give up")
    games = [json.loads(line) for line in wordhall("export", "--history", "--db", database).splitlines()]
    assert [(game["ended_at"], game["placings"]) for game in games] == [
        ("2027-03-01T12:00:00Z", [{"name": "Zoë", "place": 1, "points": 5}]),
        ("2027-03-01T12:01:00Z", [{"name": "Zoë", "place": 1, "points": 0}]),
    ]
