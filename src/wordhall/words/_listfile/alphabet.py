"""Takes the alphabet from a list that is written in letters which its language lacks."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from wordhall.words._listfile.source import is_one_word, mostly
from wordhall.words._spelling import Spelling, fold
from wordhall.words._trie import MOST_LETTERS

_SAMPLE = 2000
_PIECE = 10_000
# Unicode makes these of another letter and an accent, but to their readers they are letters of their own.
_OWN_LETTERS = "йёїўѓќӑӗӂӝӟӣӥӧӯӱӳӵӹӓ"
# Hebrew and Arabic are typed without their vowel points. The vowel signs of Hindi or Thai are letters like any other.
_POINTS = {
    point: ""
    for point in map(chr, [*range(0x591, 0x5C8), *range(0x64B, 0x660), 0x670])
    if unicodedata.category(point) == "Mn"
} | {"\u0640": ""}
_BESIDE = {"ё": "е", "є": "е", "ґ": "г", "і": "и", "ї": "и", "ў": "у"}  # Unicode has them after я


def lacks_the_letters(spelling: Spelling, entries: Sequence[str]) -> bool:
    """Tell whether most of the words cannot be spelled, even with their accents folded."""
    words = map(spelling.fold, entries[:: len(entries) // _SAMPLE + 1])
    return mostly([not spelling.spells(word) for word in words if is_one_word(word)])


def spelling_for(entries: Sequence[str]) -> Spelling:
    """Return the commonest letters of the list's main script, so that a stray word in another adds no keys."""
    written: Counter[str] = Counter()
    for start in range(0, len(entries), _PIECE):
        written.update("".join(_composed(entry) for entry in entries[start : start + _PIECE]))
    letters: Counter[str] = Counter()
    for character, uses in written.items():
        for letter in character.lower() if character.lower() in _OWN_LETTERS else fold(character):
            if is_one_word(letter) and letter not in _POINTS:
                letters[letter] += uses
    scripts: Counter[str] = Counter()
    for letter, uses in letters.items():
        scripts[_script(letter)] += uses
    main = max(scripts, key=scripts.__getitem__, default="")
    kept = [
        letter for letter, _ in letters.most_common() if _script(letter) in (main, "COMBINING", "KATAKANA-HIRAGANA")
    ]
    alphabet = "".join(sorted(kept[:MOST_LETTERS], key=lambda letter: _BESIDE.get(letter, "") + letter))
    return Spelling(alphabet or "a", _POINTS if main in ("HEBREW", "ARABIC") else {})


def _composed(entry: str) -> str:
    return unicodedata.normalize("NFC", entry[:200])  # a long run of accents would take quadratic time


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
