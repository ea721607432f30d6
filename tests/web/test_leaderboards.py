"""What the Leaderboards screen and the profile's ratings are drawn from."""

import pytest

from tests.web.hall import blocks
from tests.web.scores import record
from wordhall.api import DAY

CROWD = {f"p{number}": 100 - number for number in range(12)}


async def boards(tab, game, period="all", room="hall"):
    return (await tab.read(f"leaderboards.json?game={game}&period={period}", room))["boards"]


def rows(leaders, *fields):
    return [tuple(each[field] for field in fields or ("place", "name", "value")) for each in leaders]


async def test_every_game_has_every_period_and_nothing_else_is_found(hall):
    ann = await hall.join("ann")
    for game in hall.platform.hall.games:
        await record(hall, game.name, {"ann": 5, "bob": 0}, mode="daily")
        for period in ("week", "month", "all"):
            expected = [(1, "ann", 1 if game.ranking.by_wins else 5)]
            assert rows((await boards(ann, game.name, period))["scores"]) == expected, (game.name, period)
    for query in ("game=chess", "game=", "period=year", "game=wordle%00"):
        assert (await ann.get(f"leaderboards.json?{query}")).status == 404


async def test_periods_pass_and_champions_are_kept(hall):
    ann = await hall.join("ann")
    await record(hall, "botgle", {"ann": 7, "bob": 7, "cy": 2})
    month = await boards(ann, "botgle", "month")
    assert [row[0] for row in rows(month["scores"])] == [1, 1, 3]
    assert (sum(each["wins"] for each in month["scores"]), month["champions"]) == (1, {})
    hall.clock.time += 32 * DAY
    week, ever = await boards(ann, "botgle", "week"), await boards(ann, "botgle")
    (champions,) = week["champions"].values()
    assert (week["scores"], len(ever["scores"])) == ([], 3)
    assert sorted(rows(champions, "name", "you", "value")) == [("ann", True, 7), ("bob", False, 7)]


async def test_the_viewer_is_known_by_identity_and_follows_the_top(hall):
    ann = await hall.join("ann")
    await record(hall, "worddle", {"ann#2": 200, **CROWD, "ann": 1})
    for period, place in [("all", 14), ("month", 14), ("week", None)]:
        listed = rows((await boards(ann, "worddle", period))["scores"], "place", "name", "you")
        assert (len(listed), listed[0], listed[-1]) == (11, (1, "ann", False), (place, "ann", True))
    ratings = rows((await boards(ann, "worddle"))["ratings"], "place", "you", "provisional")
    assert (len(ratings), ratings[0], ratings[-1]) == (11, (1, False, True), (None, True, True))
    stranger = await (await hall.request("/r/hall/leaderboards.json?game=worddle")).json()
    assert rows(stranger["boards"]["scores"], "you") == [(False,)] * 10


async def test_the_disqualified_are_left_out_and_blocked_words_are_starred(hall):
    host, ann = await hall.join_as_staff("host"), await hall.join("ann")
    await record(hall, "worddle", {"ann": 9, "Turnip": 5, "bob": 1})
    await host.order("run", ann, command="disqualify")
    await host.press("block turnip")
    seen = await boards(ann, "worddle")
    assert rows(seen["scores"], "place", "name") == rows(seen["ratings"], "place", "name") == [(1, "****"), (2, "bob")]


@pytest.mark.parametrize(("ranked", "everywhere"), [(True, [(1, "ann", 1)]), (False, [])])
async def test_streaks_and_balances(open_hall, ranked, everywhere):
    ann = await (await open_hall(ranked=ranked)).join_as_staff("ann")
    assert (await boards(ann, "wordle"))["balances"] is None
    await ann.press("economy on shells")
    await ann.win_wordle()
    seen = await boards(ann, "wordle")
    assert (rows(seen["streaks"]), rows(seen["streaks_everywhere"])) == ([(1, "ann", 1)], everywhere)
    assert (rows(seen["scores"]), rows(seen["balances"]), seen["currency"]) == (
        [(1, "ann", 6)],
        [(1, "ann", 2600)],
        "shells",
    )


async def test_a_room_shows_the_boards_of_scrambles_own_rooms_unless_they_are_private(hall):
    host = await hall.join_as_staff("host", "scramble")
    await record(hall, "scramble", {"bob": 3}, room="scramble")
    rooms = (await boards(host, "scramble"))["rooms"]
    assert {name: rows(leaders) for name, leaders in rooms.items()} == {"#hall": [], "#scramble": [(1, "bob", 3)]}
    await host.order("make private", room="scramble")
    assert list((await boards(host, "scramble"))["rooms"]) == ["#hall"]


async def test_an_extra_game_keeps_the_rankings_that_it_draws_itself(hall, tmp_path):
    (path := tmp_path / "darts.py").write_text(
        "from wordhall.api import Entry, Game, Table, command\n"
        "top = command('darts', 'The best')(lambda turn: turn.reply(Table('Bullseyes', (Entry('bob', '3'),))))\n"
        "GAME = Game('darts', 'Darts', 'Throw.', (top,), (), leaderboards=('darts',))\n"
    )
    hall.tables["extra_games"] = [path]
    await hall.restart()
    (view,) = (await (await hall.request("/r/hall/leaderboards.json?game=darts")).json())["views"]
    assert rows(blocks(view, "table")[0]["rows"], "name", "value") == [("bob", "3")]


async def test_the_profile_has_each_rating_and_its_latest_moves(hall, monkeypatch):
    ann, began = await hall.join("ann"), hall.clock.now()
    for points in (9, 0, 0):
        await record(hall, "worddle", {"ann": points, "bob": 5})
        hall.clock.time += 60
    await record(hall, "botgle", {"ann": 5})
    (rating,) = (await ann.read("me.json"))["profile"]["ratings"]
    times, values = zip(*rating["history"], strict=True)
    assert (rating["game"], rating["provisional"]) == ("worddle", True)
    assert times == (began, began, began + 60, began + 120)
    assert values[0] == 1500 < values[1] > values[2] > values[3] == rating["rating"]
    monkeypatch.setattr("wordhall.engine.profiles.GAMES_DRAWN", 2)
    assert (await ann.read("me.json"))["profile"]["ratings"][0]["history"] == rating["history"][-2:]
