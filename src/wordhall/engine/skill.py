"""How one game changes what is believed of its players' skill. docs/competition.md gives the reasons."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

SETTLED_AFTER = 10
"""Games, each counted by its weight."""
_MOST_AT_ONCE = 100
"""The model's work grows with the square of the players, so a crowd is rated in groups."""


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3
    """OpenSkill's estimate and its doubt, which start at these values."""
    games: float = 0
    run: int = 0
    """Games won in a row against the very same rivals."""

    @property
    def rating(self) -> int:
        return round(1500 + 40 * (self.mu - 25))

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_AFTER


def after_game(skills: Sequence[Skill], places: Sequence[int], *, rematch: bool) -> list[Skill]:
    """The players are best first. It is a `rematch` if the first has the same rivals as in their last game.

    Beating the same people again says less each time, so each win of a run weighs half as much as the one before.
    """
    alone_first = places[0] < places[1]
    run = skills[0].run if rematch and alone_first else 0
    after = []
    for index, (old, new) in enumerate(zip(skills, _rated(skills, places), strict=True)):
        # With more rivals, the rest still have their own contest.
        weight = 0.5**run if index == 0 or len(skills) == 2 else 1
        mu, sigma = old.mu + weight * (new.mu - old.mu), old.sigma + weight * (new.sigma - old.sigma)
        after.append(Skill(mu, sigma, old.games + weight, run + 1 if index == 0 and alone_first else 0))
    return after


def _rated(skills: Sequence[Skill], places: Sequence[int]) -> list[Any]:
    model, groups = _model(), -(-len(skills) // _MOST_AT_ONCE)
    rated = [model.rating(each.mu, each.sigma) for each in skills]
    for group in range(groups):
        teams = model.rate([[each] for each in rated[group::groups]], ranks=list(places[group::groups]))
        rated[group::groups] = [player for (player,) in teams]
    return rated


@cache
def _model() -> Any:
    from openskill.models import PlackettLuce  # a bot that has rated nothing yet starts sooner without it

    return PlackettLuce()
