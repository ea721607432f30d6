"""A short form of `python -m benchmarks ratings`."""

from statistics import mean

import pytest

from benchmarks.ratings import gain, honest, winner_only
from wordhall.engine.skill import Skill, after_game


@pytest.mark.parametrize(("rule", "seats"), [(after_game, 2), (after_game, 4), (winner_only(after_game), 4)])
def test_ratings_find_the_order_of_known_skill(rule, seats):
    stages = zip(*(honest(rule, seats, seed) for seed in range(2)), strict=True)
    agreement = [mean(correlation for correlation, _ in stage) for stage in stages]
    assert 0.5 < agreement[0] < agreement[-1]
    assert agreement[-1] > 0.88


@pytest.mark.parametrize(
    ("trick", "most"),
    [
        ("one feeder", 200),
        ("one feeder, throwing every fifth game", 220),
        ("two accounts that win in turns", 120),
        ("two feeders in turn", 280),
        ("a fresh feeder each game", 350),
    ],
)
def test_being_fed_wins_gains_little_however_long_it_goes_on(trick, most):
    assert gain(after_game, trick, 50) == gain(after_game, trick, 500) < most


def test_a_tie_with_an_accomplice_or_a_crowd_of_feeders_gains_no_more():
    pair, alone = [Skill()] * 2, Skill()
    for _ in range(100):
        pair = after_game([*pair, Skill()], [1, 1, 3])[:2]
        alone = after_game([alone, *[Skill()] * 9], [1, *[2] * 9])[0]
    assert max(skill.rating for skill in (*pair, alone)) < 1900


def test_the_outclassed_still_have_their_own_contest_and_an_upset_counts():
    master = Skill(40, 2, 50)
    first, second, third = after_game([master, Skill(), Skill()], [1, 2, 3])
    assert (first, second.rating, third.rating) == (master._replace(games=51), 1605, 1395)
    assert after_game([Skill(), master], [1, 2])[1].rating < master.rating


@pytest.mark.parametrize("size", [100, 101, 250])
def test_a_crowd_is_rated_in_order(size):
    after = after_game([Skill()] * size, range(size))
    assert after[0].mu > after[size * 3 // 4].mu > after[-1].mu
    assert {skill.games for skill in after} == {1}
