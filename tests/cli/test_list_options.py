"""The format and the column reach the file's reader, and its report reaches the operator."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from wordhall.cli import main

REPORT = [
    "quiz.csv: csv with commas, words in column 'Antwort', UTF-8; 2 words read, 1 skipped.",
    "Skipped, a title or header: 'Thema Antwort' (line 1).",
]


@pytest.fixture(autouse=True)
def _files(wordhall):
    Path("quiz.csv").write_text("Thema,Antwort\nObst,Apfel\nTier,Pferd\n")


def test_solve_reports_beside_its_answer():
    result = CliRunner().invoke(main, ["solve", "anagram", "fleap", "--words", "quiz.csv", "--column", "antwort"])
    assert (result.stdout, result.stderr.splitlines()) == ("apfel\n", REPORT)


def test_solve_takes_a_format(wordhall):
    assert wordhall("solve", "anagram", "bost", "--words", "quiz.csv", "--format", "words") == "obst\n"


def test_check_asks_and_then_reports(wordhall):
    Path("wordhall.toml").write_text('[words]\nlist = "quiz.csv"\n')
    assert "words.column" in wordhall("check", fails=True)
    Path("wordhall.toml").write_text('[words]\nlist = "quiz.csv"\ncolumn = "Antwort"\n')
    assert wordhall("check").splitlines()[1:4] == ["Words: 2 words from quiz.csv", *(f"  {line}" for line in REPORT)]
    Path("wordhall.toml").write_text('[words]\nlist = "quiz.csv"\nformat = "csv"\ncolumn = 1\n')
    assert "words in column 1" in wordhall("check")


@pytest.mark.parametrize("command", ["play", "solve anagram cat"])
@pytest.mark.parametrize("option", ["--format=csv", "--column=2"])
def test_they_need_a_list(wordhall, command, option):
    assert "name one with --words" in wordhall(*command.split(), option, fails=True)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("nick,wins,games\nann,12,340", "--column wins"),
        ("team,who,score\nred,ann,12", "--name-column who"),
        ("[#hall]\nann=12\n[#other]\nann=5", ""),
        ("[#hall]\nann=5\n[#other]\nann=12", "--section #other"),
        ("ann=12", "--format ini"),
    ],
)
def test_import_takes_its_options(wordhall, text, options):
    Path("old.txt").write_text(text)
    assert "ann: +12 " in wordhall(*f"import scores old.txt --server home --room #hall --dry-run {options}".split())
