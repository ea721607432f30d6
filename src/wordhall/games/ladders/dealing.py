"""Where a ladder comes from: a deal, or two words that a player chose."""

from contextlib import suppress
from functools import partial
from random import Random

from wordhall.api import Refusal, Turn, phrase
from wordhall.games.ladders.puzzle import Puzzle
from wordhall.games.ladders.screen import MOST_COUNTED
from wordhall.words import LadderPuzzle, Lexicon, ListTooSmall, SearchTooLong

MOST_DEALS = 10
LONGEST_CHAIN = 12

Chains = list[tuple[str, ...]]


def deal(kind: type[Puzzle], lexicon: Lexicon, seed: int, level: str) -> LadderPuzzle | Refusal:
    """It needs no turn, so it can run on another thread. Staff may have blocked a word that is otherwise familiar."""
    rng = Random(seed)
    with suppress(ListTooSmall):
        for _ in range(MOST_DEALS):
            dealt = kind.ladder.deal(lexicon, rng, level)
            if not any(map(lexicon.is_hidden, dealt.solution)):
                return dealt
    return Refusal(phrase("The word list is too small for that game."))


def _no_chain(first: str, last: str, length: int | None) -> str:
    if length is None:
        return phrase("There is no chain from {first} to {last}.", first=first, last=last)
    return phrase("There is no chain of {length} words from {first} to {last}.", length=length, first=first, last=last)


def check_ends(turn: Turn, first: str, last: str) -> None:
    # The solver knows the language's words, and not those that staff added.
    if first not in turn.language.lexicon or turn.lexicon.is_hidden(first):
        raise Refusal(phrase("The first word is not one that I can set."))
    if last not in turn.language.lexicon or turn.lexicon.is_hidden(last):
        raise Refusal(phrase("The last word is not one that I can set."))


def one_to_show(turn: Turn, chains: Chains) -> tuple[str, ...]:
    """The ends are the player's own choice, but the words between them are the bot's."""
    fit = [chain for chain in chains if all(map(turn.lexicon.may_volunteer, chain[1:-1]))]
    if not fit:
        raise Refusal(phrase("Every chain between those has a word that I don't bring up."))
    return turn.rng.choice(fit)


def own_chains(kind: type[Puzzle], lexicon: Lexicon, level: str, first: str, last: str) -> Chains | Refusal:
    """The solutions of a player's puzzle, or why it cannot be set. It is too slow for the engine's thread."""
    search = partial(kind.ladder.chains, lexicon, first, last)
    try:
        some = next(filter(None, (search(length, limit=1) for length in kind.lengths(level))), None)
        if some is None:
            return Refusal(_no_chain(first, last, kind.lengths(level)[-1]), kind.step_rule)
        length = len(some[0])
        if not 2 < length <= LONGEST_CHAIN:
            return Refusal(
                phrase("A chain has 3 to {most} words, and that one has {length}.", most=LONGEST_CHAIN, length=length)
            )
        # Where familiar words make no chain, the rarer ones are counted: 0 would read as unsolvable.
        return search(length, familiar=True, limit=MOST_COUNTED) or search(length, limit=MOST_COUNTED)
    except SearchTooLong:
        return Refusal(phrase("The way from {first} to {last} is too long for me to work out.", first=first, last=last))
