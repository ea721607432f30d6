"""Makes dice for a language that brings none."""

from collections import Counter

from wordhall.words._wordlist import WordList

_FACES = 6


def derived_dice(words: WordList, size: int) -> list[str]:
    """Return dice for a board of this size, on which each letter is about as common as it is in the words."""
    count = size * size
    uses = Counter(words.text.replace("\n", ""))
    faces: Counter[str] = Counter()
    for _ in range(count * _FACES):
        # Each face goes to the letter that is furthest below its share, as seats do under the Sainte-Laguë method.
        faces[max(uses, key=lambda letter: uses[letter] / (2 * faces[letter] + 1))] += 1
    letters = "".join(faces.elements())
    return [letters[die::count] for die in range(count)]
