"""How the lines are shared out at the default pace, with the real engine, on a simulated clock."""

import re

import pytest

from benchmarks._channels import Channels
from benchmarks.budget import PLAYERS, crowded_worddle, waits_beside_scramble
from tests.irc.bots import BOARD, JUMBLE, unscrambled

ROW = r"(?:[A-Z][u ] ){3}[A-Z]u?"


async def test_forty_silent_channels_delay_no_answer_and_all_get_their_turn():
    waits, rounds = await waits_beside_scramble(40, questions=40)
    assert max(waits) <= 1 and min(rounds) >= 1


async def test_an_unwatched_round_waits_and_then_keeps_its_times():
    async with Channels.open(scramble=10) as irc:
        await irc.wait(200)
        puzzle, *rest = irc.heard("#s9")
        assert puzzle.at - irc.said[0].at > 60 and "Unscramble" in puzzle.text
        clue, answer = (next(line for line in rest if words in line.text) for words in ("Clue", "Time's up"))
        assert 20 <= clue.at - puzzle.at <= 24 and 60 <= answer.at - puzzle.at <= 75


async def test_a_channel_where_somebody_speaks_is_next_and_one_that_plays_never_waits():
    async with Channels.open(scramble=40) as irc:
        await irc.wait(30)
        irc.plan(0, "ann", "#s39", "anybody here?")
        await irc.wait(20)
        (puzzle,) = irc.heard("#s39", "Unscramble")
        irc.plan(0, "ann", "#s39", unscrambled(re.search(JUMBLE, puzzle.text)[1]))
        await irc.wait(16)
        assert len(irc.heard("#s39", "Unscramble")) == 2


async def test_a_word_that_never_went_out_is_not_played():
    async with Channels.open(scramble=60) as irc:
        await irc.wait(1000)
        assert all("Unscramble" in irc.heard(f"#s{number}")[0].text for number in range(60))


@pytest.mark.parametrize("targets", [20, 4, 1])
async def test_ten_players_are_warned_truly_and_cost_another_channel_no_hint(targets):
    game = await crowded_worddle(targets)
    assert len(game.warning_errors) == 10 and max(game.warning_errors) <= 1
    assert game.late_answers == 0 and game.results_delay <= 2
    assert game.warning_delay <= 2 or targets == 1
    assert game.other_room[:4] == ["Unscramble", "Clue:", "Hint:", "Hint:"]


@pytest.mark.parametrize(
    ("configured", "chosen", "players", "shape"),
    [
        ("auto", None, 0, [ROW] * 4),
        ("auto", None, 2, [BOARD]),
        ("auto", "rows", 2, [ROW] * 4),
        ("auto", "line", 0, [BOARD]),
        ("line", None, 0, [BOARD]),
        ("line", "rows", 0, [ROW] * 4),
    ],
)
async def test_a_grid_has_lines_of_its_own(configured, chosen, players, shape):
    async with Channels.open(scramble=0, grid=configured) as irc:
        if chosen:
            irc.plan(0, "op", "#games", f"!set grid {chosen}")
        for nick in PLAYERS[:players] or ["ann"]:
            irc.plan(10, nick, "#games", "!worddle" if players else "!botgle")
        await irc.wait(60)
        for to in ("#games", *PLAYERS[:players]):
            assert re.fullmatch("\n".join(shape), "\n".join(line.text for line in irc.heard(to)[-len(shape) :]))


async def test_with_no_room_for_two_lines_the_grid_comes_first():
    async with Channels.open(scramble=0, targets=1) as irc:
        for nick in PLAYERS:
            irc.plan(0, nick, "#games", "!worddle")
        await irc.wait(60)
        assert all(re.match(f"{BOARD} · Go! ", irc.heard(nick)[-1].text) for nick in PLAYERS)


async def test_nothing_comes_between_the_rows_of_a_grid():
    async with Channels.open(scramble=0, grid="rows") as irc:
        irc.plan(0, "ann", "#games", "!botgle")
        irc.plan(0.5, "bob", "#games", "!wordtwist")
        await irc.wait(20)
        assert re.search("\n".join([ROW] * 4), "\n".join(line.text for line in irc.heard("#games")))
