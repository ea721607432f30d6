"""Blanks out whatever would give a word away in its definition."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from wordhall.words._language import ENGLISH, Language
from wordhall.words._spelling import LETTERS, LONGEST_WORD
from wordhall.words._stems import PREFIXES, is_common, stems

_STARS = "***"
_SHORTEST_STEM = 4
_LONGEST_ENDING = 2


def mask(word: str, text: str, language: Language | None = None) -> str:
    """Replace the word, its inflections, its stem and longer words built on it by `***`.

    This goes by spelling, so a look-alike such as CORN for CORNER is masked too. Only English has rules for its stems.
    In another language, the words that begin like this one or contain it are masked.
    """
    language = language or Language.bundled()
    fold = language.fold
    word = fold(word)
    if not word:
        return text
    is_relative = _english_relatives(word) if language.code == ENGLISH else partial(_begins_alike, word)
    # The word itself may be written apart: "sun-set", "ice cream".
    pieces = set()
    for head, tail in pairwise(LETTERS.finditer(text)):
        if tail.start() - head.end() == 1 and fold(head[0] + tail[0]) == word:
            pieces |= {fold(head[0]), fold(tail[0])}

    def gives_away(other: str) -> bool:
        return other in pieces or (word in other if len(other) > LONGEST_WORD else is_relative(other))

    return LETTERS.sub(lambda found: _STARS if gives_away(fold(found[0])) else found[0], text)


def _begins_alike(word: str, other: str) -> bool:
    """Tell whether the two agree up to the ending of the shorter one, or the other is a compound of the word."""
    stem = max(_SHORTEST_STEM, min(len(word), len(other)) - _LONGEST_ENDING)
    return other.startswith(word[:stem]) or (len(word) >= _SHORTEST_STEM and word in other)


def _english_relatives(word: str) -> Callable[[str], bool]:
    own_stems = stems(word)
    roots = {stem for stem in own_stems if stem == word or len(stem) >= 6 or is_common(stem)}
    roots.update(*(halves for halves in _halves(word) if min(map(len, halves)) >= 4))
    return lambda other: other in own_stems or _is_built_on(other, word, roots) or _differ_only_at_the_end(other, word)


def _is_built_on(other: str, word: str, roots: set[str]) -> bool:
    forms = stems(other)
    if any(root in other or root == word or is_common(root) for root in roots & forms):
        return True
    # Five letters are often inside a stranger (oRANGE), but seldom start one.
    if len(word) >= 5 and any(form.startswith(word) or (len(word) >= 6 and word in form) for form in forms):
        return True
    for form in forms:
        before, found, after = form.partition(word)
        if found and len(word) >= 4 and _can_join(before) and _can_join(after):
            return True
    return False


def _can_join(part: str) -> bool:
    return not part or part in PREFIXES or is_common(part)


def _halves(word: str) -> list[tuple[str, str]]:
    """Return the ways to read a word as a compound of two others."""
    cuts = ((word[:cut], word[cut:]) for cut in range(3, min(len(word), LONGEST_WORD) - 2))
    return [(head, tail) for head, tail in cuts if is_common(head) and is_common(tail)]


def _differ_only_at_the_end(a: str, b: str) -> bool:
    """Catch relatives that no rule covers, such as MEDICINE and MEDICINAL."""
    shared = max(min(len(a), len(b)) - 1, 6)
    return len(a) >= shared and a[:shared] == b[:shared]
