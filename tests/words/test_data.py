"""The English word lists: their form, their tiers and their clues."""

import lzma
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from string import ascii_lowercase

import pytest
from wordfreq import zipf_frequency

from wordhall.words import SHRINK, TWIST, Lexicon, mask

ROOT = Path(__file__).parents[2]
DATA = ROOT / "src" / "wordhall" / "words" / "data" / "en"
RECIPE = ROOT / "wordlists" / "en"
ACCEPTED, FAMILIAR, HIDDEN, BASE = (f"{name}.txt.xz" for name in ("accepted", "familiar", "hidden", "base"))
WORDLE = "wordle.txt"
SUFFIXES = ("s", "es", "ed", "ing", "er", "or", "ist", "ly", "y", "al", "ic", "ion", "ness", "ment", "ful", "ous")


@cache
def text(name):
    content = (DATA / name).read_bytes()
    return (lzma.decompress(content) if name.endswith(".xz") else content).decode("ascii")


@cache
def words(name):
    return frozenset(text(name).split())


def clues():
    return dict(line.split("\t") for line in text("clues.tsv").splitlines())


def tokens(clue):
    return re.findall("[a-z]+", clue.lower())


def curated(name):
    return set(re.sub("#.*", "", (RECIPE / f"{name}.txt").read_text("utf-8")).split())


def reference(name):
    folder = os.environ.get("WORDHALL_REFERENCE")
    if not folder:
        pytest.skip("WORDHALL_REFERENCE is unset: point it at the folder of outside reference data")
    return {word for word in (Path(folder) / name).read_text("utf-8").lower().split() if len(word) >= 3}


@pytest.mark.parametrize(
    ("name", "pattern", "fewest", "most"),
    [
        (ACCEPTED, "[a-z]{3,}", 270_000, 280_000),
        (FAMILIAR, "[a-z]{3,}", 32_000, 35_000),
        (HIDDEN, "[a-z]{3,}", 700, 1_500),
        (BASE, "[a-z]{5,9}", 10_000, 12_000),
        (WORDLE, "[a-z]{5}", 2_200, 3_000),
        ("clues.tsv", "[a-z]{5,9}\t[ -~]{5,80}", 2_100, 12_000),
    ],
)
def test_a_list_is_sorted_well_formed_and_of_its_size(name, pattern, fewest, most):
    *lines, after_last = text(name).split("\n")
    assert after_last == ""
    assert [line for line in lines if not re.fullmatch(pattern, line)] == []
    assert lines == sorted(set(lines))
    assert fewest <= len(lines) <= most


def test_the_tiers_nest():
    assert words(FAMILIAR) | words(HIDDEN) <= words(ACCEPTED)
    assert not words(FAMILIAR) & words(HIDDEN)
    assert words(WORDLE) | words(BASE) <= words(FAMILIAR)
    assert clues().keys() <= words(BASE)


@pytest.mark.parametrize(
    ("names", "examples"),
    [
        ([ACCEPTED], "hell selfie cafe max bot admin colour color emoji blog naive wifi podcast"),
        ([ACCEPTED], "covid queso mochi vaper nerf gifs janky"),
        ([FAMILIAR], "idiot loser assessed assessing spiced spicy titled cocktail raccoon grape hoes jig"),
        ([HIDDEN], "fuck fucks fucked fucking shit shittier cunts faggots niggers kikes dykes spaz wanked"),
        ([WORDLE, BASE], "crane speed thing bless chaos early diver"),
        ([BASE], "morning pudding forest honest archer family scissors"),
    ],
)
def test_words_that_belong(names, examples):
    for name in names:
        assert set(examples.split()) - words(name) == set()


@pytest.mark.parametrize(
    ("names", "examples"),
    [
        ([ACCEPTED], "etc xxxi"),
        ([FAMILIAR], "hes mes pis yous wist lynch midget archest whens paltriest slave slaves suicide"),
        ([WORDLE, BASE], "lynch sperm fetus elves pends slave suicide cakes baked tried gibes"),
        ([BASE], "walking taller happiest quickly children forgot panicked quizzes"),
    ],
)
def test_words_that_do_not_belong(names, examples):
    for name in names:
        assert set(examples.split()) & words(name) == set()


@pytest.mark.parametrize("name", [ACCEPTED, FAMILIAR, HIDDEN])
def test_a_tier_follows_its_curation_files(name):
    tier = name.partition(".")[0]
    assert curated(f"{tier}-add") <= words(name)
    if name != ACCEPTED:
        assert not curated(f"{tier}-remove") & words(name)


def test_the_pools_follow_their_curation_files():
    assert not curated("puzzle-remove") & (words(WORDLE) | words(BASE))
    assert curated("wordle-add") <= words(WORDLE)
    assert sorted((RECIPE / "clues.tsv").read_text("utf-8").splitlines()) == text("clues.tsv").splitlines()


def test_clues_spread_over_lengths_and_first_letters():
    lengths = Counter(map(len, clues()))
    assert min(lengths[length] for length in range(5, 10)) >= 250
    assert {word[0] for word in clues()} == set(ascii_lowercase)


def test_no_two_words_share_a_clue():
    assert [clue for clue, count in Counter(clues().values()).items() if count > 1] == []


def test_no_clue_holds_a_hidden_word():
    assert {word: clue for word, clue in clues().items() if not words(HIDDEN).isdisjoint(tokens(clue))} == {}


def test_masking_changes_no_clue():
    assert {word: masked for word, clue in clues().items() if (masked := mask(word, clue)) != clue} == {}


def roots(word):
    """The word and what is left of it without a suffix. Cruder than `mask`, and shares no code with it."""
    bare = {word.removesuffix(suffix) for suffix in SUFFIXES if word.endswith(suffix)}
    spellings = {word} | {form for stem in bare for form in (stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem))}
    return {form for form in spellings if form == word or form in words(FAMILIAR)}


def leaks(word, clue):
    cuts = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
    parts = {part for halves in cuts if words(FAMILIAR).issuperset(halves) for part in halves}
    telling = (roots(word) | parts) - {"the", "for", "and"}
    return [token for token in tokens(clue) if word in token or token[:5] == word[:5] or roots(token) & telling]


@pytest.mark.parametrize(
    ("word", "clue"),
    [("guitarist", "Plays the guitar"), ("baker", "One who bakes"), ("sunset", "When the sun goes down")],
)
def test_the_leak_check_sees_stems_and_compounds(word, clue):
    assert leaks(word, clue)


def test_no_clue_leaks_its_word():
    assert {word: found for word, clue in clues().items() if (found := leaks(word, clue))} == {}


def test_the_notice_carries_every_licence():
    notice = (DATA / "NOTICE").read_text("utf-8")
    for holder in ("Sindre Sorhus", "Kevin Atkinson", "Titus Wormer", "Shutterstock", "Princeton", "Geoff Kuenning"):
        assert holder in notice
    assert notice.count("Permission is hereby granted") == 2
    assert "Creative Commons Attribution 4.0 International Public License" in notice


def test_the_build_refuses_a_package_with_the_wrong_checksum(tmp_path):
    (tmp_path / "word-list-4.1.0.tgz").write_bytes(b"something else")
    command = [sys.executable, "-m", "wordlists", "en", "--check", "--cache", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 2
    assert "word-list-4.1.0.tgz does not have the pinned SHA-256" in result.stderr


@pytest.mark.parametrize(("name", "share"), [("enable2k.txt", 0.997), ("sgb-words.txt", 0.97)])
def test_accepted_words_cover_an_outside_list(name, share):
    outside = reference(name)
    assert len(outside & words(ACCEPTED)) / len(outside) >= share


@pytest.mark.parametrize("ladder", [SHRINK, TWIST])
def test_ladders_begin_and_end_on_words_that_people_use(ladder):
    rng = Random(1)
    dealt = [ladder.deal(Lexicon.bundled(), rng, level) for level in ladder.lengths for _ in range(50)]
    ends = [word for puzzle in dealt for word in (puzzle.first, puzzle.last)]
    assert sum(zipf_frequency(word, "en") < 2 for word in ends) < 0.02 * len(ends)
