"""Dealing without repeats."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from wordhall.api import Note, Turn
from wordhall.words import ListTooSmall


def per_language(turn: Turn, name: str) -> str:
    """A key to store something under in the turn's language. English has the bare name, which is what 1.0.0 stored."""
    return name if turn.language.code == "en" else f"{name} {turn.language.code}"


@dataclass
class Deck(Note):
    """It holds the words dealt rather than those to come, so that it outlasts a change of word list."""

    kind = "deck"

    dealt: list[str] = field(default_factory=list)

    def draw(self, pool: Sequence[str], rng: Random) -> str:
        if not pool:
            raise ListTooSmall("there is no word to deal")
        dealt = set(self.dealt)
        # A few draws nearly always find a fresh word, and spare a pass over the pool.
        fresh = [word for word in rng.sample(pool, min(len(pool), 8)) if word not in dealt]
        fresh = fresh or [word for word in pool if word not in dealt]
        if not fresh:
            fresh = [word for word in pool if word != self.dealt[-1]] or list(pool)
            self.dealt.clear()
        self.dealt.append(rng.choice(fresh))
        return self.dealt[-1]
