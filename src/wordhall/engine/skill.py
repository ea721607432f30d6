"""How one game changes what is believed of its players' skill. docs/competition.md gives the reasons."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

SETTLED_AFTER = 10
"""Games."""
OUTCLASSED_BY = 300
"""Rating points. Beating somebody who is further behind than this is no news."""
_MOST_AT_ONCE = 100
"""The model's work grows with the square of the players, so a crowd is rated in groups."""


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3
    """OpenSkill's estimate and its doubt, which start at these values."""
    games: int = 0

    @property
    def rating(self) -> int:
        return round(1500 + 40 * (self.mu - 25))

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_AFTER


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The players are best first.

    Where all who finished ahead outclass all who finished behind, each side is rated as a game of its own. So nobody
    climbs far on accounts that are there to lose.
    """
    ratings = [skill.rating for skill in skills]
    worst_up_to, best_from = list(accumulate(ratings, min)), list(accumulate(reversed(ratings), max))[::-1]
    cuts = [
        cut
        for cut in range(1, len(skills))
        if places[cut - 1] < places[cut] and worst_up_to[cut - 1] - best_from[cut] > OUTCLASSED_BY
    ]
    sides = pairwise([0, *cuts, len(skills)])
    return [skill for start, end in sides for skill in by_the_model(skills[start:end], places[start:end])]


def by_the_model(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """If nobody beat anybody, the game is only counted."""
    model, groups = _model(), -(-len(skills) // _MOST_AT_ONCE)
    rated = [model.rating(each.mu, each.sigma) for each in skills]
    for group in range(groups) if places[0] < places[-1] else ():
        teams = model.rate([[each] for each in rated[group::groups]], ranks=list(places[group::groups]))
        rated[group::groups] = [player for (player,) in teams]
    return [Skill(new.mu, new.sigma, old.games + 1) for old, new in zip(skills, rated, strict=True)]


@cache
def _model() -> Any:
    from openskill.models import PlackettLuce  # a bot that has rated nothing yet starts sooner without it

    return PlackettLuce()
