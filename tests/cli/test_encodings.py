"""An encoding named on the command line or in the configuration reaches the file's reader."""

import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _files(wordhall):
    Path("polish.txt").write_bytes("ślimak".encode("cp1250"))  # read as Windows-1252, it would be "oelimak"
    Path("plain.txt").write_bytes("ślimak".encode())


@pytest.mark.parametrize(
    ("configured", "options"),
    [
        ("", "--words polish.txt --encoding cp1250"),
        ('list = "polish.txt"', "--encoding cp1250"),
        ('list = "polish.txt"\nencoding = "cp1250"', ""),
        ('list = "polish.txt"\nencoding = "utf-8"', "--encoding cp1250"),
        ('list = "polish.txt"\nencoding = "cp1250"', "--words plain.txt"),
    ],
)
def test_play_reads_the_list_in_its_encoding(configured, options):
    Path("wordhall.toml").write_text(f"[words]\n{configured}")
    command = [sys.executable, "-m", "wordhall", "play", *options.split()]
    said = subprocess.run(command, input=b"!scramble\n", capture_output=True, check=True).stdout
    assert sorted(re.search(rb"Unscramble ---> ((?:\w ?)+)", said)[1].split()) == sorted(b"s l i m a k".split())


def test_play_refuses_an_encoding_without_a_list(wordhall):
    assert "name one with --words" in wordhall("play", "--encoding", "cp1250", fails=True)


def test_the_configured_encoding_is_checked(wordhall):
    Path("wordhall.toml").write_text('[words]\nlist = "polish.txt"\nencoding = "base64"')
    assert "words.encoding: should be a text encoding" in wordhall("check", fails=True)


def test_scores_are_imported_in_their_encoding(wordhall):
    Path("scores.txt").write_bytes("Иван;120".encode("cp1251"))
    line = "import scores scores.txt --server home --room #hall --dry-run --encoding windows-1251"
    assert "Иван: +120" in wordhall(*line.split())
