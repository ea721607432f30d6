"""The recipe of the English lists."""

import re

from wordfreq import zipf_frequency

from wordlists.curation import WORDFREQ, Curation, Tiers, require_none
from wordlists.packages import Files, Packages

SCOWL_LIST = re.compile(r"usr/share/dict/scowl/(?P<spelling>\w+)-words\.(?P<level>\d+)")
LEAST_ZIPF = 2.0
"""SCOWL's level 35 has every inflection, down to ARCHEST and WHENS. Below this, only a puzzle's word is familiar."""


def scowl_words(scowl: Files, level: int, spellings: tuple[str, ...] | None = None) -> list[str]:
    words: list[str] = []
    for path, content in scowl.items():
        name = SCOWL_LIST.fullmatch(path)
        if name and int(name["level"]) <= level and (spellings is None or name["spelling"] in spellings):
            words += filter(str.islower, content.decode().split())
    return words


def suffixed(word: str, suffix: str) -> set[str]:
    """The regular spellings of a word with -ed, -ing, -er or -est."""
    if word.endswith("e"):
        return {word[:-1] + suffix, word + suffix} if suffix == "ing" else {word[:-1] + suffix}
    if word.endswith("ic"):
        return {word + "k" + suffix}
    if re.search("[^aeiou]y$", word) and suffix != "ing":
        return {word[:-1] + "i" + suffix}
    if re.search("(qu|[^aeiou]|^)[aeiou][^aeiouwxy]$", word):
        doubled = word + word[-1] + suffix
        # One syllable always doubles its consonant: HOPED is no form of HOP.
        return {doubled} if len(re.findall("[aeiouy]+", word)) == 1 else {doubled, word + suffix}
    return {word + suffix}


def plurals(word: str) -> set[str]:
    if re.search("[^aeiou]y$", word):
        return {word[:-1] + "ies"}
    if re.search("([sxz]|sh)$", word):
        return {word + "es"}
    return {word + "s", word + "es"} if word.endswith(("o", "ch")) else {word + "s"}


def inflections(words: set[str], known: set[str]) -> set[str]:
    """The known words that are regular inflections of the given ones."""
    forms: set[str] = set()
    for word in words:
        forms |= plurals(word) | suffixed(word, "ed") | suffixed(word, "ing")
        # Only an adjective has a superlative, which tells TALLER from TELLER.
        if superlatives := suffixed(word, "est") & known:
            forms |= superlatives | suffixed(word, "er")
    return forms & known


def adverbs(words: set[str]) -> set[str]:
    """Adverbs in -ly, which dictionaries define by their adjective."""
    endings = (("", "ly"), ("y", "ily"), ("le", "ly"), ("ic", "ically"), ("ll", "lly"))
    return {word.removesuffix(old) + new for word in words for old, new in endings if word.endswith(old)}


def english(packages: Packages, curated: Curation) -> Tiers:
    playable, clues = curated.playable, curated.clues()
    accepted = playable(packages["word-list"]["words.txt"].decode().split() + scowl_words(packages["scowl"], 60))
    accepted |= curated["accepted-add"] | curated["hidden-add"]

    harmless = curated["hidden-remove"]
    blocked = ((playable(packages.profanity(["index.js"], "en.json")) | curated["hidden-add"]) & accepted) - harmless
    hidden = (blocked | inflections(blocked, accepted)) - harmless
    upsetting = curated["upsetting"] & accepted
    upsetting = (upsetting | inflections(upsetting, accepted)) - hidden - curated["upsetting-remove"]

    promoted = curated["familiar-add"]
    require_none(promoted - (accepted - hidden - upsetting), "familiar-add.txt: hidden, upsetting or not accepted")
    common = playable(scowl_words(packages["scowl"], 35, ("english", "american"))) | promoted
    known = common - hidden - upsetting - curated["familiar-remove"]

    inflected = (inflections(common, known) | curated["irregular"]) - curated["base-forms"]
    fit = known - inflected - curated["puzzle-remove"]
    wordle = {word for word in fit | (known & curated["wordle-add"]) if len(word) == 5}
    familiar = {word for word in known if zipf_frequency(word, "en") >= LEAST_ZIPF} | wordle | (clues.keys() & fit)
    base = {word for word in (fit & familiar) - (adverbs(common) - curated["base-forms"]) if 5 <= len(word) <= 9}
    return Tiers(accepted, familiar, hidden, upsetting, wordle, base, clues, packages.notice({"wordfreq": WORDFREQ}))
