import csv
import json
from pathlib import Path

import pytest

from tests.faults.audit import Audit
from tests.kit import DAY, NOON
from wordhall.api import SystemClock, User
from wordhall.cli.exchange.players import command, entries
from wordhall.engine.merging import merge

on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
in_both_forms = pytest.mark.parametrize("form", ["json", "csv"])
SERVER, ANN, BOB = "1" * 18, "287654321098765431", "387654321098765437"
DISCORD = ("--connection", "discord", "--server", SERVER)
IRC = '[irc.{}]\nhost = "127.0.0.1"\nchannels = ["#games"]\n'
HEADER = "player,name,connection,account,measure,game,scope,value\n"
OF_1_0_0 = f"""{HEADER}7,ann,terminal,ann,score,botgle points 2027-01,terminal home,30
7,ann,terminal,ann,score,botgle points 2027-02,terminal home,12
7,ann,terminal,ann,score,scramble,terminal home #a,5
7,ann,terminal,ann,score,scramble,terminal home #b,4
"""


@pytest.fixture(autouse=True)
def _noon(monkeypatch, request):
    """The command line has the bot's clock."""
    chat = request.getfixturevalue("chat") if "chat" in request.fixturenames else None
    monkeypatch.setattr(SystemClock, "now", lambda _: chat.clock.now() if chat else NOON)


@pytest.fixture
def bring(wordhall, database):
    def bring(text, *options, fails=False, db=database):
        Path("old.txt").write_text(text, encoding="utf-8")
        return wordhall("import", "players", "old.txt", "--db", db, *options, fails=fails)

    return bring


@pytest.fixture
def export(wordhall, database):
    return lambda form="json", db=database: wordhall("export", "--format", form, "--db", db)


@pytest.fixture
def figures(export):
    def figures(**where):
        rows = csv.DictReader(export("csv", **where).splitlines())
        keys = ("account", "measure", "game")
        return {" ".join(filter(None, map(row.get, keys))): int(row["value"]) for row in rows}

    return figures


def link(chat, *names):
    def work(batch):
        keep, absorb = (batch.players.find("terminal", User(name, name)).id for name in names)
        merge(batch, keep=keep, absorb=absorb)

    chat.call(work)


@on_both
def test_a_table_is_added_to_a_running_bot_once(chat, bring, figures, database):
    table = "nick;streak;best;coins\nAnn;10;20;1.500\nbob;;;7\n"
    chat.type("!economy on", "/as Ann")
    assert bring(table).splitlines()[:4] == [
        "old.txt: a table, UTF-8; 2 players read, 0 skipped.",
        "Columns: player 'nick', streak 'streak', best streak 'best', balance 'coins'.",
        "Connection terminal, server home, language en.",
        "Imported 1 streak, 1 best streak and 1,507 coins for 2 players (2 new); 0 unchanged.",
    ]
    assert "Streak: 11 days" in chat.win_wordle()
    chat.type("!pay bob 1400")
    for _ in range(3):  # until the streak has lapsed
        before = figures()
        assert "Imported nothing for 0 players (0 new); 2 unchanged." in bring(table)
        assert figures() == before
        chat.restart(after=DAY)
    assert (before["ann streak wordle"], before["bob balance"]) == (0, 1407)
    assert Audit(database).facts(0)["balance", "bob"] == 1407


@pytest.mark.parametrize(("days", "streak"), [(0, 11), (1, 11), (2, 1)])
def test_a_streak_goes_on_with_a_win_today_or_tomorrow(chat, bring, days, streak):
    bring("name,streak\nyou,10")
    for _ in range(days):
        chat.restart(after=DAY)
    assert f"Streak: {streak} day" in chat.win_wordle()


def test_the_day_is_the_operators_even_before_the_first_start(open_chat, bring):
    Path("wordhall.toml").write_text('[games.wordle]\ntimezone = "Pacific/Kiritimati"')  # it is 2 March there
    bring("name,streak,last played\nyou,10,2027-03-01\nlate,10,2027-02-28")
    chat = open_chat(games={"wordle": {"timezone": "Pacific/Kiritimati"}})
    chat.restart(after=DAY)
    assert "Streak: 11 days" in chat.win_wordle()
    assert "streak 0, best streak 10" in chat.type("!wordle stats late")


def test_streaks_are_ranked_though_the_bot_starts_a_day_later(open_chat, bring):
    bring("name,streak,best\n" + "".join(f"old{n},0,50\n" for n in range(25)) + "ann,3,3")
    assert "ann" in open_chat(at=NOON + DAY).type("!wordle leaderboard")


@pytest.mark.parametrize(
    ("row", "streak", "best"),
    [("1,1,", 2, 2), ("1,9,", 2, 9), ("5,5,", 5, 5), ("5,5,2027-03-01", 6, 6), ("5,5,2027-02-01", 2, 5)],
)
def test_the_longer_streak_stands(chat, bring, figures, row, streak, best):
    chat.win_wordle()
    chat.restart(after=DAY)
    chat.win_wordle()
    bring(f"name,streak,best streak,last played\nyou,{row}")
    assert (figures()["you streak wordle"], figures()["you best streak wordle"]) == (streak, best)


def test_a_win_today_on_the_old_bot_is_not_counted_twice(chat, bring):
    bring("name,streak,last played\nyou,10,01/03/2027", "--date-format", "%d/%m/%Y")
    assert "You've played today's Wordle" in chat.type("!wordle")
    chat.restart(after=DAY)
    assert "Streak: 11 days" in chat.win_wordle()


def test_streaks_are_in_the_servers_language_unless_another_is_named(chat, bring, figures):
    chat.type("!set language es")
    bring("name,streak\nann,3")
    bring("name,streak\nann,4", "--language", "en")
    assert (figures()["ann streak wordle es"], figures()["ann streak wordle"]) == (3, 4)


def test_a_correction_books_the_difference_and_takes_nothing_spent(chat, bring, figures, database):
    bring("name,balance\nyou,100\nbob,5")
    chat.type("!economy on", "!pay bob 90")
    bring("name,balance\nyou,50\nbob,8")
    assert figures() == {"you balance": 0, "bob balance": 98}
    assert Audit(database).facts(0)["balance", "bob"] == 98


def test_a_second_run_knows_who_has_linked_or_been_forgotten(chat, bring, figures):
    table = "name,balance\nann,100\nbob,5\ncy,1"
    bring(table)
    link(chat, "ann", "bob")
    chat.call(lambda batch: batch.players.forget(batch.players.find("terminal", User("cy", "cy")).id, batch.now))
    assert "Left out: 1 player" in bring(table)
    assert figures() == {"ann balance": 105}


@pytest.mark.parametrize(
    "text", ["nick,balance\nBob,5", f"{HEADER}7,Bob,irc.libera,nick:bob,balance,,irc.libera #games,5"]
)
def test_on_irc_an_import_follows_a_nick_that_logs_in(chat, bring, figures, text):
    Path("wordhall.toml").write_text(IRC.format("libera"))
    options = ("--server", "#Games") if text.startswith("nick") else ()
    bring(text, *options)
    chat.call(lambda batch: batch.players.enrol("irc.libera", User("account:bob", "bob", inherits="nick:bob")))
    assert "1 unchanged" in bring(text, *options)
    assert figures() == {"account:bob balance": 5}


def test_on_discord_the_id_is_the_player_and_the_name_is_shown(bring, export):
    said = bring(f"Username\tDiscord ID\tLevel\tBalance\nAnn B\t{ANN}\t3\t5\n\t<@{ANN[:15]}000>\t1\t6", *DISCORD)
    assert "Columns that were not read: 'Level'." in said
    [ann, other] = json.loads(export())["players"]
    assert (ann["name"], ann["account"], other["account"]) == ("Ann B", ANN, f"{ANN[:15]}000")
    assert ann["balances"] == [{"server": f"discord {SERVER}", "amount": 5}]
    assert "1 unchanged" in bring(f"id,balance\n{ANN[:15]}000,6", *DISCORD, "--exact-ids")


@on_both
@pytest.mark.parametrize(("connection", "account"), [("telegram", "5000000000"), ("matrix.main", "@ann:example.org")])
def test_on_telegram_and_matrix_too_the_id_is_the_player(bring, export, connection, account):
    bring(f"id,name,streak\n{account},Ann,3\n", "--connection", connection)
    assert [(each["name"], each["account"]) for each in json.loads(export())["players"]] == [("Ann", account)]


def test_a_dry_run_changes_and_creates_nothing(bring, figures, database):
    assert "  a: balance +5, streak 2, best streak 2 (new player)\n" in bring("name,streak,coins\na,2,5", "--dry-run")
    assert not Path(database).exists()
    bring("name,coins\na,5")
    assert "  a: balance +2, streak 2, best streak 2\nWould import" in bring("name,streak,coins\na,2,7", "--dry-run")
    assert figures() == {"a balance": 5}


def test_a_large_file_goes_in_several_transactions_up_to_the_limit(bring, figures, monkeypatch):
    monkeypatch.setattr(command, "ROWS_AT_ONCE", 8)
    monkeypatch.setattr(entries, "MOST_PLAYERS", 3)
    assert "limit of 3 players" in bring("name,coins\na,1\nb,2\nc,3\nd,4", fails=True)
    bring("name,coins\na,1\nb,2\nc,3")
    assert figures() == {"a balance": 1, "b balance": 2, "c balance": 3}


@pytest.mark.parametrize(
    "text",
    [
        "Our players\n\nName , Current Streak , Balance,,\r\nann , 3 , 1200,,\r\n,,,,\r\n",
        '\ufeffsep=;\n"balance";"nick";"streak"\n"1 200";"ann";"3,0"\n# the end',
        "```\nname;streak;balance;last played\nann;3;1\u00a0200;28.02.2027\n```",
        'name,streak,balance\nann,3,"1,200"\nname,streak,balance\nTotal,,1200',
    ],
)
def test_a_table_may_be_saved_in_many_ways(bring, figures, text):
    bring(text)
    assert figures() == {"ann balance": 1200, "ann streak wordle": 3, "ann best streak wordle": 3}


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("ann,3,5", (), "line 1: 'ann,3,5' is no header"),
        ("ann,3\nname,streak\nbob,1", (), "line 1: this line stands above the header"),
        ("name,coins\na,1\nb,1,200", (), "line 3: it has 3 cells and the header 2"),
        ("name,streak,coins\na,1", (), "line 2: it has 2 cells and the header 3"),
        ("name,coins\na,1\nA,2", (), "line 3: 'A': the account 'a' is on line 2 too"),
        ("name,coins\na,-1", (), "line 2: 'a': the balance '-1' should be a whole number"),
        ("name,coins\na,12.000", (), "thousands or decimals"),
        ("name,coins\na,1\n,2", (), "line 3: this line names no player"),
        ("name,coins\na,1\ntotal,2", (), "line 3: 'total' may be a total or a player"),
        ("name,coins,balance\na,1,2", (), "'coins' or 'balance' may be the balance"),
        ("name,streak,best\na,5,2", (), "line 2: 'a': streak is 5 but best streak only 2"),
        ("name,streak,last played\na,5,01/02/2027", (), "--date-format"),
        ("name,streak,last played\na,5,2027-04-01", (), "2027-04-01 is in the future"),
        (f"discord id,streak\n{ANN},1", (), "not for the connection terminal"),
        (f"id,streak\n{ANN},1", (), "give --connection discord"),
        (f"id,coins\n{ANN},1", DISCORD[:2], "name it with --server"),
        (f"id,coins\n{ANN},1\n1.23E+17,2", DISCORD, "line 3: a spreadsheet has made the id '1.23E+17' into a number"),
        (f"id,coins\n{ANN},1\n{BOB[:15]}000,2", DISCORD, "line 3: the id '387654321098765000' looks rounded"),
        ("id,coins\n" + "".join(f"1234567890{n}2345680,1\n" for n in "13579"), DISCORD, "(so do 4 more)"),
        ("name,coins\nann,1", DISCORD, "anyone on Discord can take the name"),
        ("name,coins\nann,1", ("--connection", "irc.libera", "--server", "libera"), "--server '#games'"),
        ("name,coins\nann,1", ("--connection", "web"), "a name cannot identify"),
        (OF_1_0_0, ("--server", "x"), "leave out --server"),
        (OF_1_0_0 + "7,ann,terminal,ann,karma,,,1", (), "line 6: 'ann': the measure 'karma'"),
        (OF_1_0_0 + "7,ann,terminal,ann,score,balance,terminal home,1", (), "line 6: 'ann': a score cannot be"),
        (OF_1_0_0 + "7,bob,terminal,bob,won,wordle,,1", (), "line 6: player 7 has another name"),
        (OF_1_0_0.replace("7,ann", "1.3E+17,ann"), (), "line 2: a spreadsheet"),
        (f"{HEADER}7,a,discord,{ANN[:15]}000,won,wordle,,1", (), "looks rounded"),
        ('{"players": [{"player": "7"}]}', (), "entry 1 of its players has no 'name'"),
        ('{"players": [7]}', (), "entry 1 of its players has a key twice, or a value of the wrong kind"),
        ('{"ann": 5}', (), "this is not one export"),
    ],
)
def test_what_is_in_doubt_stops_it_before_it_writes(bring, database, text, options, cause):
    assert cause in bring(text, *options, fails=True)
    assert not Path(database).exists()


@in_both_forms
def test_an_export_moves_whole_and_never_into_its_own_database(chat, bring, export, figures, form):
    chat.type("!economy on")
    chat.win_wordle(2)  # or CSV would have no row for them
    chat.type("/as =1+1;@a")
    chat.win_wordle()
    chat.scramble()
    chat.type("scramble", "/as you staff", "!set language es", "/as Zoë")
    chat.type(chat.wordle())
    text, before = export(form), figures()
    assert before["zoë streak wordle es"] == 1
    for _ in range(2):
        bring(text, db="new.db")
        old, new = (json.loads(each)["players"] for each in (export(), export(db="new.db")))
        assert [player | {"player": ""} for player in new] == [player | {"player": ""} for player in old]
    Audit("new.db").facts(0)
    assert "exported from this database" in bring(text)
    assert "exported from this database" in bring(export(form, db="new.db"), db="new.db")
    assert figures() == figures(db="new.db") == before


def test_a_later_export_adds_the_difference_and_an_old_one_revives_no_streak(chat, bring, export, figures):
    chat.win_wordle()
    first = export()
    chat.restart(after=DAY)
    chat.win_wordle()
    second = export()
    chat.restart(after=DAY)
    assert "The export is of 2027-03-01: 1 streak had lapsed." in bring(first, db="new.db")
    assert (figures(db="new.db")["you streak wordle"], figures(db="new.db")["you best streak wordle"]) == (0, 1)
    bring(first, "--streaks", "keep", db="new.db")
    assert figures(db="new.db")["you streak wordle"] == 1
    bring(second, db="new.db")
    assert figures(db="new.db") == figures()


def test_a_file_without_dates_says_so_and_its_streaks_can_be_dropped(bring, figures):
    text = f"{HEADER}7,a,web,f00d,streak,wordle,,4\n7,a,web,f00d,best streak,wordle,,6"
    said = bring(text, "--dry-run")
    assert "With no date to go by, 1 streak can go on" in said
    assert "no browser is signed in as them" in said
    bring(text, "--streaks", "drop")
    assert figures() == {"f00d streak wordle": 0, "f00d best streak wordle": 6}


def test_an_export_of_the_first_release_gets_the_boards_and_seasons_of_an_upgrade(chat, bring, figures):
    bring(OF_1_0_0)
    assert (figures()["ann score botgle points"], figures()["ann score scramble leaderboard"]) == (42, 9)
    assert "January 2027" in chat.type("!champions")


def test_an_export_gives_a_player_under_a_borrowed_nick_their_own_account(chat, export):
    chat.type("/as bob", "!wordle", "/as ann", "!wordle")
    chat.call(lambda batch: batch.players.rename("terminal", User("ann", "ann", logged_in=False), User("bob", "bob")))
    assert [player["account"] for player in json.loads(export())["players"]] == ["bob", "ann"]


@in_both_forms
def test_import_scores_points_an_export_to_import_players(bring, export, wordhall, form):
    bring(OF_1_0_0)
    Path("ours").write_text(export(form) + " " * 1_000_000)
    assert "wordhall import players" in wordhall("import", "scores", "ours", "--server", "a", "--room", "b", fails=True)
