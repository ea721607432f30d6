"""Ratings always equal what the history gives when it is worked through from its start."""

import re
from collections import defaultdict
from random import Random

import pytest
from sqlalchemy import event, text

from tests.competition import record, rows, write_result
from tests.engine.test_results import link, play_worddle
from tests.kit import DAY
from wordhall.engine import ratings
from wordhall.engine.skill import Skill, after_game
from wordhall.store.statements import Driver


def stored(chat):
    query = text(
        "SELECT servers.server, game, name, mu, sigma, games FROM ratings "
        "JOIN players ON players.id = player JOIN servers ON servers.id = ratings.server WHERE games > 0"
    )
    found = chat.call(lambda batch: batch.tables.connection.execute(query).all())
    return {tuple(row[:3]): Skill(*row[3:]) for row in found}


def from_scratch(history, disqualified=()):
    skills = defaultdict(Skill)
    for game in history:
        counted = sorted(
            (each["place"], skills[key], key)
            for each in game["placings"]
            if (key := (game["server"], game["game"], each["name"]))[::2] not in disqualified
        )
        if len({place for place, _, _ in counted}) > 1:
            places, before, keys = zip(*counted, strict=True)
            skills.update(zip(keys, after_game(before, places), strict=True))
    return {key: skill for key, skill in skills.items() if skill.games}


def finish_replays(chat):
    for _ in range(2000):
        if not chat.count("memos WHERE owner = 'replays'"):
            return
    raise AssertionError("a replay never ends")


def play_many(chat, rng, names, games):
    def play(batch):
        for _ in range(games):
            points = {name: rng.randrange(4) for name in rng.sample(names, rng.randint(1, 4))}
            write_result(batch, chat.terminal.room, rng.choice(["worddle", "botgle"]), points)

    chat.call(play)


def test_a_result_says_how_ratings_moved(chat):
    play_worddle(chat, ann="cat", bob="train")
    chat.dialogue("""
        > !rating ann
        [#hall] Ratings of ann in home
        [#hall] Worddle: 1395?
        [#hall] A rating with ? is provisional, …
        > !ratings worddle
        [#hall] Ratings at Worddle in home
        [#hall] bob: 1605?
        [#hall] ann: 1395?
        [#hall] A rating with ? is provisional, …
    """)
    chat.type("/as you staff")
    chat.scramble()
    assert "Ratings: bob 1605? (+105), ann 1395? (-105)." in chat.type("/as ann", "scrambel", "/as bob", "scramble")
    assert rows(chat, "!rating") == ["Worddle: 1605?", "Scramble: 1605?"]
    assert "bob has no rating in away yet" in chat.type("/server away", "!rating")


def test_a_crowds_result_names_four(chat):
    chat.scramble()
    for name in "abcde":
        chat.type(f"/as {name}", "scrambel")
    (line,) = [line for line in chat.type("/as ann", "scramble").splitlines() if "Ratings:" in line]
    assert line.count("?") == 4
    assert line.endswith(" and others.")


def test_only_a_contest_is_rated(chat):
    record(chat, ann=5)
    record(chat, ann=2, bob=2)
    chat.win_wordle()
    chat.type("!wordle coop")
    chat.rig("wordle.coop", board={"answer": "those"})
    assert "Ratings" not in chat.type("geese", "/as bob", "those")
    assert stored(chat) == {}
    assert "Nobody has a rating at Worddle in home yet. Games with two" in chat.type("!ratings worddle")
    chat.type("!wordle race", "/as ann", "!wordle race", "/wait 15")
    assert "Ratings: ann 1605?" in chat.type(f"/dm {chat.match('wordle.race').answer}", "/wait 300")


def test_a_rating_settles_after_ten_games_and_then_comes_first(chat):
    record(chat, times=9, ann=3, bob=2, cy=1)
    assert [row[-1] for row in rows(chat, "!ratings worddle")] == ["?"] * 3
    record(chat, ann=3, bob=2, cy=1)
    assert "?" not in chat.type("!ratings worddle", "!rating ann")
    record(chat, new=1, ann=0)
    assert [row.split(":")[0] for row in rows(chat, "!ratings worddle")] == ["ann", "bob", "cy", "new"]


def test_a_win_that_is_no_news_says_nothing_of_ratings(chat):
    record(chat, "scramble", times=5, ann=1, bob=0)
    chat.scramble()
    said = chat.type("/as bob", "scrambel", "/as ann", "scramble")
    assert "ann got SCRAMBLE" in said
    assert "Ratings" not in said


def test_mydata_shows_ratings_and_forgetme_erases_them_and_their_effect(chat):
    record(chat, ann=2, bob=1)
    assert "Ratings: Worddle 1605? in home" in chat.type("/as ann", "!mydata")
    chat.type("!forgetme", "!forgetme confirm")
    assert (stored(chat), chat.count("ratings"), chat.count("placings WHERE mu IS NOT NULL")) == ({}, 1, 0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_whatever_happens_ratings_equal_a_recomputation(chat, monkeypatch, seed):
    monkeypatch.setattr(ratings, "SLICE", 20)
    monkeypatch.setattr("wordhall.engine.history.SLICE", 8)
    rng, names, disqualified = Random(seed), [f"p{n}" for n in range(12)], set()
    for server in ("away", "home"):
        chat.type(f"/server {server}")
        record(chat, **dict.fromkeys(names, 0))
    for deed in rng.sample(["disqualify", "reinstate", "link", "forgetme"] * 3, 12):
        chat.type("/as you staff", f"/server {(server := rng.choice(['home', 'away']))}")
        play_many(chat, rng, names, 12)
        one, other = rng.sample(names, 2)
        if deed == "disqualify":
            chat.type(f"!disqualify {one}")
            disqualified.add((server, one))
        elif deed == "reinstate" and disqualified:
            disqualified.remove(pardoned := min(disqualified))
            chat.type(f"/server {pardoned[0]}", f"!reinstate {pardoned[1]}")
        elif deed == "link":
            link(chat, one, other)
            names.remove(one)
            disqualified = {(place, other if name == one else name) for place, name in disqualified}
        elif deed == "forgetme":
            assert "Done." in chat.type(f"/as {one}", "/dm forgetme", "/dm forgetme confirm")
        assert stored(chat) == from_scratch(chat.history(), disqualified), deed


@pytest.fixture
def halfway(chat, monkeypatch):
    """p0 is disqualified, and the replay has stopped after its first slices."""
    play_many(chat, Random(1), [f"p{n}" for n in range(6)], 200)
    run_replays = ratings.run_replays
    with monkeypatch.context() as patch:
        patch.setattr(ratings, "run_replays", lambda *_: None)
        chat.type("!disqualify p0")
        for _ in range(2):
            chat.call(run_replays)
        assert "I'm working the ratings out again" in chat.type("/wait 1", "!ratings worddle")
    assert stored(chat) != from_scratch(chat.history(), {("home", "p0")})
    return chat


def test_a_restart_takes_up_a_replay(halfway):
    halfway.restart()
    finish_replays(halfway)
    assert stored(halfway) == from_scratch(halfway.history(), {("home", "p0")})
    assert "working" not in halfway.type("!ratings worddle")


def test_games_and_rulings_during_a_replay_are_taken_in(halfway):
    rng = Random(2)
    play_many(halfway, rng, ["p0", "p1", "p2", "new"], 5)
    halfway.call(ratings.run_replays)
    for _ in range(5):
        play_many(halfway, rng, ["p0", "p1", "p2", "new"], 2)
    halfway.type("!disqualify p1", "!reinstate p0")
    finish_replays(halfway)
    assert stored(halfway) == from_scratch(halfway.history(), {("home", "p1")})


def test_a_game_that_another_process_stored_late_is_rated_in_its_place(chat):
    record(chat, ann=2, bob=1)
    early = chat.call(lambda batch: batch.ids.next())
    record(chat, ann=1, bob=2)

    def store_late(batch):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(batch.ids, "next", iter([early, early + 1]).__next__)
            write_result(batch, chat.terminal.room, "worddle", {"ann": 3, "bob": 0})

    chat.call(store_late)
    finish_replays(chat)
    assert stored(chat) == from_scratch(chat.history())


# The history's age


def test_an_old_history_goes_and_all_that_came_of_it_stays(chat):
    names, asked = [f"p{n}" for n in range(6)], ("!leaderboard worddle", "!champions", "!stats worddle p1")
    play_many(chat, Random(1), names, 230)
    chat.restart(after=31 * DAY)
    play_many(chat, Random(2), names, 20)
    history, before, said = chat.history(), stored(chat), chat.type(*asked)
    chat.restart(history_days=3)
    chat.type(f"/wait {3 * DAY}")
    assert chat.history() == history[-20:]
    assert (stored(chat), chat.type(*asked)) == (before, said)
    chat.type("!disqualify p1", "!reinstate p1")
    assert stored(chat) == before
    chat.type(f"/wait {DAY}")
    assert (chat.count("results"), chat.count("placings")) == (0, 0)
    chat.type("!disqualify p1")
    assert "p1" not in chat.type("!ratings worddle")
    chat.type("!reinstate p1")
    play_many(chat, Random(3), names, 20)
    assert stored(chat) == from_scratch(history + chat.history())


def test_linked_accounts_with_no_history_left_keep_the_longer_record(open_chat):
    chat = open_chat(history_days=1)
    record(chat, times=3, old=2, bob=1)
    record(chat, new=1, bob=2)
    chat.type(f"/wait {2 * DAY}")
    longer = stored(chat)["home", "worddle", "old"]
    link(chat, "old", "new")
    assert stored(chat)["home", "worddle", "new"] == longer
    record(chat, new=1, bob=2)
    finish_replays(chat)
    assert stored(chat)["home", "worddle", "new"].games == 4


def test_the_history_waits_for_a_replay(halfway):
    history = halfway.history()
    halfway.type(f"/wait {3 * DAY}")
    halfway.restart(history_days=1)
    finish_replays(halfway)
    halfway.type(f"/wait {DAY}")
    assert (halfway.history(), stored(halfway)) == ([], from_scratch(history, {("home", "p0")}))


def test_nothing_scans_the_history_or_sorts_a_board(chat, monkeypatch):
    """PostgreSQL would rightly scan tables this small, so it is told to do that only where it has no choice."""
    play_many(chat, Random(1), [f"p{n}" for n in range(6)], 60)
    chat.restart(after=31 * DAY, history_days=100)
    asked, read = {}, Driver.read
    monkeypatch.setattr(
        Driver, "read", lambda self, sql, values: asked.update({sql: values}) or read(self, sql, values)
    )
    engine = chat.call(lambda batch: batch.tables.connection.engine)
    event.listen(engine, "before_cursor_execute", lambda _, __, sql, values, *rest: asked.update({sql: values}))
    record(chat, p1=1, p2=0)
    chat.type("!leaderboard worddle week", "!ratings worddle", "!rating p1", "!champions", "!profile p1")
    chat.type("!disqualify p1", f"/wait {DAY}", "/as p2", "!mydata", "!forgetme", "!forgetme confirm")
    link(chat, "p3", "p4")
    large = "results|placings|scores|ratings"
    queries = {sql: values for sql, values in asked.items() if re.search(rf"(?s)^SELECT.*FROM ({large})\b", sql)}

    def plans(batch):
        connection = batch.tables.connection
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")
        explain = "EXPLAIN" if connection.dialect.name == "postgresql" else "EXPLAIN QUERY PLAN"
        return {
            sql: " ".join(
                row[-1]
                for row in connection.exec_driver_sql(
                    f"{explain} {sql}", tuple(values) if isinstance(values, list) else values
                )
            )
            for sql, values in queries.items()
        }

    found = chat.call(plans)
    oldest_few = [sql for sql in found if re.search(r"FROM results ORDER BY results.id\s+LIMIT", sql)]
    assert len(oldest_few) == 1
    assert "results_rated" in str(found) and "ratings_by_skill" in str(found) and "scores_by_points" in str(found)
    for sql, plan in found.items():
        assert not re.search(r"Seq Scan|Sort|TEMP B-TREE", plan), sql
        assert sql in oldest_few or (re.search(r"SEARCH|Index Cond", plan) and "SCAN" not in plan), sql
