"""One rule for people's names, which is stricter than that for chat and still lets real names through."""

import re
from functools import lru_cache
from itertools import pairwise

from wordhall.words._language import name_rules_of
from wordhall.words._lexicon import STARS, Lexicon

_RUN = re.compile(r"(?:[^\W_]|[@$](?=\w)|(?<=\w)\$)+")
_LETTERS = re.compile(r"[^\W\d_]+")
_STAND_INS = str.maketrans("013457@$", "oieastas")


@lru_cache(maxsize=4096)
def censor_name(lexicon: Lexicon, name: str) -> str:
    """Star the parts that are hidden words, also if they are spelt with digits, run together or spaced out."""
    starred = _RUN.sub(lambda run: STARS if _offends(lexicon, run[0]) else run[0], name)
    runs = _RUN.findall(name)
    spaced_out = starred == name and len(runs) > 2 and all(len(run) == 1 for run in runs)
    return STARS if spaced_out and _offends(lexicon, "".join(runs)) else starred


def _offends(lexicon: Lexicon, run: str) -> bool:
    language = lexicon.language
    real, never = name_rules_of(language)
    whole = language.fold(run).translate(_STAND_INS) if _LETTERS.search(run) else ""
    # A capital begins a new word, as in BigWords.
    humps = "".join(f" {now}" if before.islower() and now.isupper() else now for before, now in pairwise(f" {run}"))
    words = {whole, *map(language.fold, _LETTERS.findall(humps))}
    # A real name stays hidden where a server's staff have blocked it.
    excused = {word for word in words & real if word not in lexicon._blocked}
    if any(map(lexicon.is_hidden, words - excused)):
        return True
    return whole not in real and any(part in whole for part in never)
