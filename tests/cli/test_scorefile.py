import pytest

from wordhall.cli.scorefile import LARGEST_FILE, MOST_NAMES, read_scores
from wordhall.textfile import FileError


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "old.txt").write_bytes(text.encode(encoding))
        return read_scores(tmp_path / "old.txt")

    return read


def table(found):
    return [(entry.name, entry.points) for entry in found.entries]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë,1234\nbob|2,5",
        "Zoë ; 1.234 ;;\r\n;;\r\nbob|2;5,00;;\r\n",
        "\tZoë\t1 234\r\tbob|2\t5.0\r",
        "Zoë     1,234\n\n  bob|2 5",
        "Zoë: 1'234 points\nbob|2 = 5 pts",
        '"Zoë","1,234",""\n"bob|2","5",""',
        '"Zoë,1234"\n"bob|2,5"',
        "“Zoë”, 1234\n'bob|2', '5'",
        "Zoë,1,234\nbob|2,5",
        "# from the old bot\n// 2019\n; saved 12\nZoë 1234 # the best\nbob|2 5",
        "Scramble scores 2019\n=====\nZoë 1234\nbob|2 5",
        "sep=;\nOur channel, 3 May 2019\nNick;Score\nZoë;1234\nbob|2;5\nTotal;1239",
        "Points,Games,Player\n1234,7,Zoë\nPoints,Games,Player\n5,1,bob|2",
        "#,name,score\n1,Zoë,1234\n2,bob|2,5",
        "1. Zoë - 1234\n#2 bob|2 5",
        "Spieler;Punkte\nZoë;1,234E+03\nbob|2;5",
        "Zoë,1.234E+03\nbob|2,5E+00",
        "1234 Zoë\n5 bob|2",
        "| Name | Score |\n|---|---|\n| Zoë | 1234 |\n| bob|2 | 5 |",
    ],
)
def test_a_table_is_read_however_it_is_laid_out(read, text):
    assert table(read(text)) == [("Zoë", 1234), ("bob|2", 5)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding(read, encoding):
    assert table(read("Zoë;1\xa0234\r\nbob;5\r\n", encoding)) == [("Zoë", 1234), ("bob", 5)]


def test_players_may_be_called_like_a_heading(read):
    assert table(read("top, 3\nname 4\n007 5\ntotal 6")) == [("top", 3), ("name", 4), ("007", 5), ("total", 6)]


def test_what_was_skipped_is_told(read):
    assert read("Hall of fame\na,1\nb,2\nTotal,3").skipped == [
        "Line 1 was taken for a title: 'Hall of fame'",
        "Line 4 was taken for the total.",
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a,1\nb\nc,2", 2, "a name and a score"),
        ("a,1\nb,twelve", 2, "a name and a score"),
        ("a,\nb,2", 1, "a name and a score"),
        ("a,NaN\nb,2", 1, "a name and a score"),
        ("a,1.2E+05", 1, "whole number"),
        ("a,1E+03", 1, "whole number"),
        ("a,1x\nb,2", 1, "a name and a score"),
        ("a,1\n\nb,-2", 3, "whole number"),
        ("a,1.5", 1, "whole number"),
        ("a,1\nb,1.2E+9", 2, "whole number"),
        ("a,1000000001", 1, "whole number"),
        ("a,12,300\nb,5,200", 1, "one number or two columns"),
        ("a 12 300\nb 5 20", 1, "one number or two columns"),
        ("a,12,00\nb,5", 1, "one number or two columns"),
        ("a 12.000\nb 5.000", 1, "thousands or decimals"),
        ("name,score,games\na,1,234,5", 2, "a name and a score"),
        ("a,1\nb," + "1" * 2000, 2, "longer than"),
        ("name,score\n", None, "no scores"),
        ("a,1\n" * (MOST_NAMES + 1), None, "20,000 rows"),
        ("\n" * (LARGEST_FILE + 1), None, "1,000,000 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_nothing_is_guessed(read, text, line, cause):
    with pytest.raises(FileError, match=cause) as refusal:
        read(text)
    assert (refusal.value.path.name, refusal.value.line) == ("old.txt", line)
