from itertools import product
from string import ascii_lowercase

import pytest

from wordhall.words import FileError, Lexicon
from wordhall.words._listfile import from_hunspell
from wordhall.words._ownlist import report_of

AFFIXES = """
REP 1
REP ( )
PFX U Y 1
PFX U 0 un .
PFX R N 1
PFX R 0 re .
SFX S Y 3
# a comment among the rules
SFX S y ies [^aeiou]y
SFX S 0 s [aeiou]y
SFX S 0 s [^y]
SFX E Y 1
SFX E 0 er/S .
NEEDAFFIX n
FORBIDDENWORD f
ONLYINCOMPOUND c
CIRCUMFIX x
PFX G Y 1
PFX G 0 ge/x .
SFX T Y 1
SFX T 0 t/Gx .
PFX O Y 1
PFX O 0 out/S .
"""


@pytest.fixture
def read(tmp_path):
    def read(stems, affixes=None, saved_as="utf-8"):
        (tmp_path / "mine.dic").write_bytes(stems.encode(saved_as))
        if affixes is not None:
            (tmp_path / "mine.aff").write_bytes(affixes.encode(saved_as))
        return Lexicon.from_file(tmp_path / "mine.dic")

    return read


def test_without_its_affix_file_the_stems_are_read(read):
    lexicon = read("3\n\ta comment\nhouse/MS\naback\nwater/S po:noun\ncrane\tnoun\n")
    assert list(lexicon) == ["aback", "crane", "house", "water"]
    assert report_of(lexicon)[0].endswith("mine.dic: hunspell, stems only, UTF-8; 4 words read, 0 skipped.")


@pytest.mark.parametrize(
    ("stems", "words"),
    [
        ("city/S day/S aback", "aback cities city day days"),
        ("lock/US", "lock locks unlock unlocks"),
        ("lock/RS", "lock locks relock"),
        ("lock/E", "lock locker lockers"),
        ("scissor/nS", "scissors"),
        ("sheep/S sheeps/f", "sheep"),
        ("aback arbeits/c", "aback"),
        ("mach/T", "gemacht mach"),
        ("law/O", "law outlaw outlaws"),
    ],
)
def test_the_affixes_give_the_other_forms(read, stems, words):
    assert list(read("\n".join(["9", *stems.split()]), AFFIXES)) == words.split()


@pytest.mark.parametrize(
    ("header", "flag", "flags"), [("FLAG long", "Aa", "BbAa"), ("FLAG num", "12", "7,12"), ("AF 1\nAF AB", "A", "1")]
)
def test_each_way_of_writing_flags(read, header, flag, flags):
    assert list(read(f"1\ncat/{flags}", f"{header}\nSFX {flag} Y 1\nSFX {flag} 0 s .")) == ["cat", "cats"]


@pytest.mark.parametrize(("named", "saved_as"), [("KOI8-R", "koi8-r"), ("microsoft-cp1251", "cp1251")])
def test_the_affix_file_names_the_encoding(read, named, saved_as):
    assert list(read("1\nкот/A", f"SET {named}\nSFX A Y 1\nSFX A 0 ы .", saved_as)) == ["кот", "коты"]


@pytest.mark.parametrize("rule", ["SFX A 0", "SFX A 0 s [ab", "SFX A 0 s (a+)+b", "SFX A 0 ( ."])
def test_a_broken_rule_is_named(read, rule):
    with pytest.raises(FileError, match=r"mine\.aff, line 3: this is not a valid line"):
        read("1\ncat/A", f"# mine\nSFX A Y 1\n{rule}")


def rules(flag, ending, condition="."):
    pairs = ["".join(pair) for pair in product(ascii_lowercase, repeat=2)]
    return f"SFX {flag} Y {len(pairs)}\n" + "".join(f"SFX {flag} 0 {pair}{ending} {condition}\n" for pair in pairs)


@pytest.mark.parametrize(
    ("stems", "affixes", "limit"),
    [
        (10, rules("A", "/B") + rules("B", ""), "2,000,000 forms"),
        (100_000, rules("A", "", "z"), "30,000,000 tries"),
    ],
    ids=["forms", "tries"],
)
def test_too_much_is_refused_before_it_is_made(read, stems, affixes, limit):
    with pytest.raises(FileError, match=f"past the limit of {limit}"):
        read("cat/A\n" * stems + "aback\n" * 3000, affixes)


def test_a_small_file_is_held_to_the_limit_too(read, monkeypatch):
    monkeypatch.setattr(from_hunspell, "MOST_FORMS", 1000)
    with pytest.raises(FileError, match="past the limit of 1,000 forms"):
        read("cat/A", rules("A", "/A"))
