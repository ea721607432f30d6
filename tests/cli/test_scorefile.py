from pathlib import Path

import pytest

from wordhall.cli.exchange.scores.reader import LARGEST_FILE, read_scores
from wordhall.cli.exchange.scores.source import MOST_NAMES, Choices
from wordhall.textfile import FileError


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text, encoding="utf-8", **choices):
        (tmp_path / "old.txt").write_bytes(text.encode(encoding))
        return read_scores(Path("old.txt"), choices=Choices(**{"room": "#games"} | choices))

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
        "December 2019\nZoë 1234\nbob|2 5",
        "Season 3\nZoë,1234\nbob|2,5",
        "Season 3\nDecember 2019\n\nZoë=1234\nbob|2=5",
        "Top 10 players\n2019-12-01\nSpring 2020\nZoë 1234\nbob|2 5",
        "[#games]\nZoë 1234\nbob|2 5",
        "Top 10\nZoë 1234\nbob|2 5",
        "Zoë,1234\nname,score\nbob|2,5",
        "Zoë|1234\nbob|2|5",
        "Season 3\nZoë|1,234\nbob|2|5",
        "[scores]\nZoë,1234\nbob|2,5",
        "[#games]\nZoë=1234\n  bob|2 = 5 ; new",
        "; saved\n[#other]\nann=7\n[#Games]\nZoë=1,234\nbob|2=5",
        "[settings]\ncolour=red\n[Scores]\nZoë=1234\nbob|2=5",
        "[Zoë]\nscore=1234\ngames=9\n\n[bob|2]\nScore=5",
        '{"Zoë": 1234, "bob|2": 5.0}',
        '{"#other": {"ann": 7}, "#games": {"Zoë": "1,234", "bob|2": 5}}',
        '{"Zoë": {"score": 1234, "games": 9}, "bob|2": {"score": 5}}',
        '{"saved": 2019, "players": [{"nick": "Zoë", "points": 1234}, {"points": 5, "nick": "bob|2"}]}',
        '// saved\n{\n  "Zoë": 1234,\n  "bob|2": 5,\n}',
        '[["Zoë", 1234], ["bob|2", 5]]',
        '{"name": "Zoë", "score": 1234}\n{"name": "bob|2", "score": 5}',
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
    assert read("Hall of fame\na,1\nb,2\nTotal,3").report == [
        "old.txt: lines, UTF-8; 2 scores read, 2 skipped.",
        "Skipped, a title or header: 'Hall of fame' (line 1).",
        "Skipped, the total: 'Total' (line 4).",
    ]
    assert read("[#games]\na=1\n[#other]\nb=2").report == [
        "old.txt: ini, section '#games', UTF-8; 1 score read, 1 skipped.",
        "Skipped, another section: '#other'.",
    ]


def test_names_that_are_not_in_utf_8_are_shown_as_they_were_read(read):
    assert read("Иван;120", "cp1251").report == [
        "old.txt: lines, Windows-1252; 1 score read, 0 skipped.",
        "Read as Windows-1252: 'Èâàí'. If that is wrong, name the encoding, as in --encoding windows-1251.",
    ]


@pytest.mark.parametrize("name", ["Top Dog", "December", "[x]ann", "{x}ann", "Table", "Table Flipper"])
@pytest.mark.parametrize("gap", [",", "=", "\t", "|"])
def test_the_first_player_is_no_title(read, name, gap):
    assert table(read(f"{name}{gap}12\nbob{gap}5")) == [(name, 12), ("bob", 5)]


@pytest.mark.parametrize(
    ("text", "choices", "scores"),
    [
        ("nick,wins,games\nann,12,340\nbob,7,", {"column": "Wins"}, [12, 7]),
        ("Season 3\nnick,wins,games\nann,12,340\nbob,7,9", {"column": "3"}, [340, 9]),
        ("Platz;Spieler;Siege;Spiele\n1;ann;12;20\n2;bob;7;9", {"column": "siege"}, [12, 7]),
        ("Team;Wer;Siege\nrot;ann;12\nblau;bob;7", {"column": "siege", "name_column": "wer"}, [12, 7]),
        ("ann,12,340\nbob,7,", {"column": "2"}, [12, 7]),
        ("ann,12,340\nbob,7,", {"format": "lines"}, [12340, 7]),
        ("ann=206 121\nbob=7 3", {"column": "2"}, [206, 7]),
        ("ann=206 121\nbob=7", {"column": "2"}, [206, 7]),
        ("ann=206 121\nbob=7", {"format": "lines"}, [206121, 7]),
        ("[#games]\nann=206 121\nbob=7 3", {"column": "3"}, [121, 3]),
        ("[#one]\ncat=1\n[#two]\nann=2\nbob=3", {"section": "#two"}, [2, 3]),
        ("[ann]\nwins=2\ngames=9\n[bob]\nwins=3", {"column": "wins"}, [2, 3]),
        ('[{"who": "ann", "wins": 2}, {"who": "bob", "wins": 3}]', {"column": "wins", "name_column": "who"}, [2, 3]),
    ],
)
def test_an_option_settles_a_question(read, text, choices, scores):
    with pytest.raises(FileError, match=r"--column|--section"):
        read(text)
    assert table(read(text, **choices)) == list(zip(["ann", "bob"], scores, strict=True))


def test_a_player_who_looks_like_a_title_can_be_kept(read):
    assert table(read("June 2019\nbob 5", format="lines")) == [("June", 2019), ("bob", 5)]


def test_a_column_that_is_not_there_is_refused(read):
    with pytest.raises(FileError, match="line 1: the columns of 'nick,wins,games' do not fit"):
        read("nick,wins,games\nann,1,2", column="losses")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a,1\nb\nc,2", 2, "a name and a score"),
        ("a,1\nbob|2", 2, "a name and a score"),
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
        ("nick|wins|games\nann|1|2\nbob|3|4", 1, "a name and a score"),
        ("ann|12|340\nbob|7|", 1, "a name and a score"),
        ("Dez 2019\nann 1\nbob 2", 1, "a title or a player"),
        ("games,score\n3,120\n4,7", 2, "column of names is missing"),
        ("ann=206 121", 1, "one number or two columns"),
        ("[#games]\nann=206 121", 2, "one number or two columns"),
        ("alice,12,340\ncarol,7,", 1, "one number or two columns"),
        ("Saison 3\nann,1\nbob,2", 1, "a title or a player"),
        ("Saison 3\n\nann 1\nbob 2", 1, "a title or a player"),
        ("[#games]\nann=1\nbob=", 3, "whole number"),
        ("[ann]\nscore=1\ntotal=2", 2, "'score' or 'total'"),
        ('{"ann": 1, "ann": 2}', None, "there twice"),
        ('{"ann": 1.234}', None, "whole number"),
        ('[["ann", 1.234]]', None, "whole number"),
        ('{"ann": true}', None, "whole number"),
        ('[{"name": "ann", "score": 1}, {"score": 2}]', None, "has no name"),
        ('{"ann": 1,\n"bob" 2}', 2, "not valid JSON"),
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
