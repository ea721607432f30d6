"""Simulated games: how well ratings find the order of players of known skill, and what cheating gains."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count, islice
from random import Random
from statistics import correlation, mean

from wordhall.engine.skill import Skill, after_game, by_the_model

Rule = Callable[[Sequence[Skill], Sequence[int]], list[Skill]]
Game = tuple[Hashable, ...]
"""Its players, best first."""

PLAYERS = 30
GAMES_EACH = (5, 10, 30, 100)
SEEDS = range(20)
FIXED_GAMES = 1000
_NEW = Skill().rating


def winner_only(rule: Rule) -> Rule:
    """As in Scramble and the ladders, where all the others tie."""
    return lambda skills, places: rule(skills, [min(place, 1) for place in places])


def _play(rule: Rule, skills: dict[Hashable, Skill], games: Iterable[Game]) -> None:
    for game in games:
        skills.update(zip(game, rule([skills[player] for player in game], range(len(game))), strict=True))


def _ranks(values: Sequence[float]) -> list[int]:
    return [sorted(values).index(value) for value in values]


def honest(rule: Rule, at_a_table: int, seed: int) -> Iterator[tuple[float, int]]:
    """Spearman's correlation of ratings with true skill, and the best rating, after each of `GAMES_EACH`.

    A player's form in one game varies as much as skill does between players.
    """
    rng, skills, played = Random(seed), defaultdict[Hashable, Skill](Skill), 0
    truth = [rng.gauss() for _ in range(PLAYERS)]

    def game() -> Game:
        return tuple(sorted(rng.sample(range(PLAYERS), at_a_table), key=lambda player: -rng.gauss(truth[player])))

    for each in GAMES_EACH:
        _play(rule, skills, (game() for _ in range((each - played) * PLAYERS // at_a_table)))
        played = each
        ratings = [skills[player].rating for player in range(PLAYERS)]
        yield correlation(_ranks(truth), _ranks(ratings)), max(ratings)


def _in_tiers() -> Iterator[Game]:
    for number in count():
        yield from [(f"middle {number}", f"fresh {number} {win}") for win in range(4)]
        yield "cheat", f"middle {number}"


TRICKS: dict[str, Callable[[], Iterator[Game]]] = {
    "one feeder": lambda: (("cheat", "feeder") for _ in count()),
    "one feeder, throwing every fifth game": lambda: (
        ("cheat", "feeder") if number % 5 else ("feeder", "cheat") for number in count(1)
    ),
    "two accounts that win in turns": lambda: (
        ("cheat", "feeder") if number % 2 else ("feeder", "cheat") for number in count(1)
    ),
    "two feeders in turn": lambda: (("cheat", number % 2) for number in count()),
    "a fresh feeder each game": lambda: (("cheat", number) for number in count()),
    "fresh feeders that have each been fed four wins": _in_tiers,
}


def gain(rule: Rule, trick: str, games: int = FIXED_GAMES) -> int:
    """At the cheat's best moment, since they can stop when they like."""
    skills, best = defaultdict[Hashable, Skill](Skill), _NEW
    for game in islice(TRICKS[trick](), games):
        _play(rule, skills, [game])
        best = max(best, skills["cheat"].rating)
    return best - _NEW


def _means(rule: Rule, at_a_table: int) -> tuple[str, str]:
    stages = list(zip(*(honest(rule, at_a_table, seed) for seed in SEEDS), strict=True))
    agreement = ", ".join(f"{mean(rho for rho, _ in stage):.2f}" for stage in stages)
    return agreement, f"{mean(best for _, best in stages[-1]) - _NEW:+.0f}"


def run() -> Iterator[tuple[str, str, str]]:
    stages = ", ".join(map(str, GAMES_EACH))
    rules: list[Rule] = [after_game, by_the_model]
    for kind, seats, told in [
        ("two to a game", 2, rules),
        ("four to a game", 4, rules),
        ("four to a game with only a winner", 4, [*map(winner_only, rules)]),
    ]:
        (ours, lead), (plain, plain_lead) = (_means(rule, seats) for rule in told)
        yield f"Rank correlation after {stages} games each, {kind}", f"{ours} (OpenSkill: {plain})", ""
        yield "The best of those players, at the end", f"{lead} (OpenSkill: {plain_lead})", ""
    for trick in TRICKS:
        yield f"Gained by {trick}", f"{gain(after_game, trick):+} (OpenSkill: {gain(by_the_model, trick):+})", ""
