"""Makes dice for a language that brings none."""

from collections import Counter

from wordhall.words._wordlist import WordList

_FACES = 6
_RAREST = 1 / 400
"""A letter with at least this share of the text has a face, so that Ñ and Ö do come up."""


def derived_dice(words: WordList, size: int) -> list[str]:
    """Return dice for a board of this size, on which each letter is about as common as it is in the words."""
    count = size * size
    uses = Counter(words.text.replace("\n", ""))
    least = uses.total() * _RAREST
    faces = Counter(letter for letter, times in uses.most_common(count * 2) if times >= least)
    for _ in range(count * _FACES - faces.total()):
        # Each face goes to the letter that is furthest below its share, as seats do under the Sainte-Laguë method.
        faces[max(uses, key=lambda letter: uses[letter] / (2 * faces[letter] + 1))] += 1
    letters = "".join(faces.elements())
    return [letters[die::count] for die in range(count)]
