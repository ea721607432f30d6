"""Faults that the simulator must catch. Each is one line of the product, changed in memory for the length of a run."""

import inspect
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import dedent

from wordhall.engine import merging
from wordhall.engine.committer import Committer
from wordhall.engine.players import Players
from wordhall.engine.ratings import Ratings
from wordhall.games.wordle.solo import Solo


@dataclass(frozen=True)
class Plant:
    what: str
    function: object
    right: str
    wrong: str
    promise: str
    """The one that it must be caught breaking."""
    seed: int
    """One that catches it. Any change to the bot or the simulator may move that, so the search goes on from here."""

    @contextmanager
    def planted(self):
        source = dedent(inspect.getsource(self.function))
        assert source.count(self.right) == 1, f"{self.function.__qualname__} no longer has {self.right!r}"
        scope, original = dict(vars(sys.modules[self.function.__module__])), self.function.__code__
        exec("from __future__ import annotations\n" + source.replace(self.right, self.wrong), scope)
        self.function.__code__ = scope[self.function.__name__].__code__
        try:
            yield
        finally:
            self.function.__code__ = original


PLANTS = (
    Plant(
        "A link keeps one of the two balances",
        merging._add_totals,
        "score.points + (mine.points if mine else 0)",
        "score.points + (mine.points if mine and score.board != 'balance' else 0)",
        "coins equal the ledger",
        seed=4,
    ),
    Plant(
        "Being forgotten gives a second daily attempt",
        Players._new_player,
        "in json.loads(played.value)",
        "in ()",
        "one attempt a day",
        seed=2,
    ),
    Plant(
        "Onlookers see the guesses at the daily word",
        Solo.screen,
        "(in_the_open and not self.daily)",
        "in_the_open",
        "no secret is shown",
        seed=1,
    ),
    Plant(
        "A replay of the ratings starts from the stale ones",
        Ratings._before,
        "if row.result < result:",
        "if True:",
        "ratings equal the history",
        seed=1,
    ),
    Plant(
        "A commit in doubt is taken to have failed",
        Committer.find_out,
        "self._commits_in(tables) == state.commits",
        "False",
        "every post is delivered",
        seed=2,
    ),
)
