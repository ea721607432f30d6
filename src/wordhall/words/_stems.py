"""Finds the simpler words that an English word may be built on.

A search engine's stemmer will not do here: it leaves GUITARIST, UNHAPPY and FROZEN as they are.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from wordhall.words._irregular import BASES
from wordhall.words._language import Language, lists_of

_PREFIXES = "a anti be co counter de dis em en fore il im in inter ir mid mis non out over pre re sub super un under up"
# These attach even to three-letter words.
_EVERYDAY_SUFFIXES = (
    "s es ed ing er est y ly ness ful less ish able ment en hood like age ance ard ation ee eous ion ity ive let or "
    "ous ster ture yer"
)
_LEARNED_SUFFIXES = (
    "al ally ancy ant ar ary ate ative ator dom eer ence ency ent ery ess ette ial ian ible ic ical ier ify ile ious "
    "ise ism ist ition itive ize ling ory ry ship some th ty ual ular uous ure ward wise"
)
# Endings that take the place of another: ABSENCE from ABSENT, CACTI from CACTUS.
_SWAPPED_ENDINGS = (
    "ves>f ves>fe ve>f men>man ices>ex ices>ix ses>sis i>us a>um a>on ae>a eaux>eau ly>le bility>ble bilize>ble "
    "nce>nt ncy>nt acy>ate acy>acious acity>acious ocity>ocious osity>ous ice>ise ense>end sion>de sion>d sion>t "
    "sive>de sive>d sible>de ssion>t ssive>t ption>be ption>e ception>ceive ceptive>ceive uction>uce ution>ve "
    "ention>end ent>end ention>ain ulsion>el ulsive>el ition>ish ication>y ation>ate ator>ate ant>ate able>ate "
    "ular>le ry>er rous>er rance>er rant>er ress>er ress>or ral>er ric>er ic>y ic>ia ic>is ical>y ist>y ize>y ify>y "
    "ous>y eous>y ous>a ious>ion ious>ium ist>ism ist>ize ist>o ize>ism ize>is yze>ysis ntist>nce tic>sis tic> "
    "cian>cs ial>y al>us al>a al>um inal>e inal>en cked>c cking>c cky>c"
)
# Words such as THING and BUTTER only look as if they were built on these.
_GRAMMAR = "the and for not but off her his its are was has had can may any all one who how with that this they then"

PREFIXES = frozenset(_PREFIXES.split())
_SUFFIXES = dict.fromkeys(_EVERYDAY_SUFFIXES.split(), 3) | dict.fromkeys(_LEARNED_SUFFIXES.split(), 4)
_SWAPS = [swap.split(">") for swap in _SWAPPED_ENDINGS.split()]
_GRAMMAR_WORDS = PREFIXES.union(_GRAMMAR.split()) - {"counter"}
_ONE_SHORT_SYLLABLE = re.compile("(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_DEPTH = 3  # affixes, as in UN-HELP-FUL-NESS


def is_common(word: str) -> bool:
    """Tell whether this is an everyday word with a meaning of its own."""
    return word not in _GRAMMAR_WORDS and word in lists_of(Language.bundled()).familiar


@lru_cache(maxsize=1024)  # definitions keep using the same small words
def stems(word: str) -> frozenset[str]:
    """Return the word and whatever is left as its affixes come off. Not all of these are real words."""
    found = layer = {word}
    for _ in range(_DEPTH):
        layer = {stem for form in layer for stem in _one_affix_off(form) if len(stem) >= 3} - found - _GRAMMAR_WORDS
        found = found | layer
        # Going on from a non-word would soon relate everything to everything.
        layer = {stem for stem in layer if len(stem) >= 6 or is_common(stem)}
    return frozenset(found)


def _one_affix_off(word: str) -> Iterator[str]:
    for cut in (0, *range(2, len(word) - 2)):  # DREW, and WITH-DREW
        yield from (word[:cut] + base for base in BASES.get(word[cut:], ()))
    for suffix, shortest in _SUFFIXES.items():
        if word.endswith(suffix):
            yield from (stem for stem in _respelled(word.removesuffix(suffix), suffix) if len(stem) >= shortest)
    for ending, original in _SWAPS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + original) >= 4:
            yield stem
    for prefix in PREFIXES:
        if word.startswith(prefix):
            rest = word.removeprefix(prefix)
            if len(rest) >= 4 or len(prefix) >= 3 or prefix == "un":
                yield rest


def _respelled(rest: str, suffix: str) -> Iterator[str]:
    """Undo what a suffix does to spelling: HAPPI-NESS, HOP-ING, HOPP-ING."""
    if rest.endswith("i"):
        yield rest[:-1] + "y"
    if suffix[0] not in "aeiouy":
        if not (suffix == "s" and rest.endswith("s")):
            yield rest
        if rest.endswith(("u", "dg")):
            yield rest + "e"
        return
    yield rest + "e"
    if not _ONE_SHORT_SYLLABLE.fullmatch(rest) or rest.endswith("s"):  # CARING is not from CAR
        yield rest
    if len(rest) > 1 and rest[-1] == rest[-2]:
        yield rest[:-1]
