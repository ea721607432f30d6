import pytest

from wordhall.textfile import FileError
from wordhall.words import Language, Lexicon, _listfile
from wordhall.words._language import spelling_of
from wordhall.words._listfile import read_entries

LAYOUTS = {
    "plain": "cold\ncafe\nward\n",
    "upper case": "COLD\nCAFE\nWARD",
    "mixed case and accents": "Cold\nCafé\nWARD\n",
    "first entry capitalised": "Cold\ncafe\nward\n",
    "blank rows and padding": "\n  cold \n\n\tcafe\nward\xa0\n\n",
    "comments": "# some words\ncold # chilly\n// more\ncafe\n; last one\nward\n",
    "entries that are not words": "cold\ndon't\nox\ncafe\nice cream\nx-ray\nr2d2\nward\ncold\n",
    "title": "My favourite words\ncold\ncafe\nward\n",
    "title set apart": "Favourites\n\ncold\ncafe\nward\n",
    "header": "Word\ncold\ncafe\nward\n",
    "quotes": "\"cold\"\n'cafe'\n“ward”\n",
    "bullets": "- cold\n- cafe\n- ward\n",
    "numbered": "1. cold\n2. cafe\n3. ward\n",
    "one line of commas": "cold, cafe, ward\n",
    "one line of spaces": "cold cafe ward\n",
    "ragged rows": "cold;cafe\nward\n",
    "trailing commas": "cold,\ncafe,\nward\n",
    "json": '["cold", "cafe", "ward"]',
    "json on many lines": '[\n  "cold",\n  "cafe",\n  "ward"\n]\n',
    "counts": "cold\t12\ncafe\t1,300\nward\t0.5\n",
    "counts first": "  12 cold\n   7 cafe\n   1 ward\n",
    "a count missing": "cold,NaN\ncafe,3\nward,4\n",
    "counts under a header": "word,count\ncold,12\ncafe,3\nward,1\n",
    "counts under another header": "name,frequency\ncold,12\ncafe,3\nward,1\n",
    "counts under a title": "My word list\ncold 12\ncafe 3\nward 1\n",
    "a spreadsheet error": "rank,word\n#REF!,cold\n2,cafe\n3,ward\n",
    "two header rows": "Details,Details\nword,count\ncold,12\ncafe,3\nward,1\n",
    "a total": "word,count\ncold,12\ncafe,3\nward,1\nTotal,16\n",
    "excel": "sep=;\nExport;;\n;;\nRank;Word;Kind\n1;cold;adjective\n2;cafe;noun\n3;ward;verb\n",
    "definitions": 'cold,"not warm,\nchilly"\ncafe,a small restaurant\nward,a hospital room\n',
    "definitions after a dash": "cold - not warm\ncafe - small restaurant\nward - hospital room\n",
    "tags": "cold,noun\ncafe,noun\nward,noun\nward,verb\n",
    "translations under a header": "word,french\ncold,froid\ncafe,bistro\nward,salle\n",
    "phrases among words": "ice cream\nhot dog\ncold\nnew york\ncafe\nhot pot\nsea lion\nward\n",
    "phrases among counts": "cold 12\nice cream 9\ncafe 3\nward 1\n",
    "tags after spaces": "cold noun\ncafe noun\nward noun\nward verb\n",
    "definitions after a colon": "cold:not warm, chilly\ncafe: a small restaurant\nward\n",
    "definitions after an equals sign": "cold=chilly\ncafe = bistro\nward=room\n",
    "a note at the top": "Source: Wikipedia\ncold\ncafe\nward\n",
    "a header in German": "Wort;Häufigkeit\ncold;12\ncafe;3\nward;1\n",
    "a header in German, between spaces": "Wort Häufigkeit\ncold 12\ncafe 3\nward 1\n",
    "answers under a header": "Category,Answer\nweather,cold\nplaces,cafe\nhealth,ward\n",
    "capitalised answers": "Category,Answer\nWeather,Cold\nPlaces,Cafe\nHealth,Ward\n",
    "a header on every page": "word,count\ncold,12\nword,count\ncafe,3\nward,1\n",
    "markdown": "| Word | Clue |\n|---|---|\n| cold | not warm |\n| cafe | a bistro |\n| ward | a room |\n",
    "python": "['cold', 'cafe',\n 'ward']",
    "json with a trailing comma": '[\n  "cold",\n  "cafe",\n  "ward",\n]\n',
    "json with escapes": '["cold", "caf\\u00e9", "ward", true, null, 12]',
    "json under a key": '{"words": ["cold", "cafe", "ward"]}',
    "json beside other keys": '{"name": "mine", "tags": ["easy"], "words": ["cold", "cafe", "ward"]}',
    "json two keys deep": '{"data": {"list": ["cold", "cafe", "ward"]}}',
    "json as it is pasted": '```json\n// mine\n{"words": ["cold", "cafe", "ward", "a//b"],}\n```\n',
    "a count in words": "cold,about 1200\ncafe,3\nward,4\n",
    "notes in brackets": "cold (adj)\ncafe (n)\nward (n)\n",
    "counts with commas after spaces": "cold 1,200\ncafe 3,400\nward 5\n",
    "an address among words": "cold\nhttps://example.org/A\ncafe\nward\n",
    "one line with a tab": "cold\tcafe\nward\nward\n",
    "after a label": "Words: cold, cafe, ward\n",
    "a title above several words a line": "Four letter words\ncold cafe ward\n",
    "capitals, several a line": "Cold,Cafe,Ward\nWard,Cold,Cafe\n",
    "json keys": '{"cold": 1, "cafe": 1, "ward": 1}',
    "json objects": '[{"kind": "adjective", "word": "cold"}, {"word": "cafe"}, {"word": "ward", "n": 1}]',
    "json pairs": '[["cold", 12], ["cafe", 3], ["ward", 1]]',
    "json lines": '{"text": "cold", "n": 1}\n{"text": "cafe", "n": 2}\n{"text": "ward", "n": 3}\n',
    "ini": "[easy]\ncold = not warm\n  cafe\n; more\n[hard]\nward: a room\n",
    "yaml": "words:\n  - cold\n  - cafe\n  - ward\n",
    "hunspell": "3\ncold/MS\ncafe\nward/12,7\n",
    "hunspell without its count": "cold/MS\ncafe\nward\n",
}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "list.txt").write_bytes(text.encode(encoding))
        return list(Lexicon.from_file(tmp_path / "list.txt", **options))

    return read


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_words(read, layout):
    assert read(LAYOUTS[layout]) == ["cafe", "cold", "ward"]
    assert read(LAYOUTS[layout].replace("\n", "\r\n"), "utf-16") == ["cafe", "cold", "ward"]


@pytest.mark.parametrize("line", ["{}\n", "{},7\n", "'{}'\n"])
def test_a_long_list_under_a_title_is_read_whole(read, lexicon, line):
    words = list(lexicon.wordle_answers)
    assert read("Five-letter words\n" + "".join(map(line.format, words))) == words


@pytest.mark.parametrize(
    "text",
    [
        "word\ntotal\ncount\ncold\n",
        "Word\nTotal\nCount\nCold\n",
        "word 5\ncount 3\ncold 2\ntotal 1\n",
        "cold,total\nword,count\n",
        "word,total,count\ncold,count,total\n",
        "word, total, count, cold",
    ],
)
def test_entries_that_look_like_headings_are_kept(read, text):
    assert read(text) == ["cold", "count", "total", "word"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"list\.txt: no words found"),
        ("# nothing\n12\nox\n", r"list\.txt: no words found"),
        ("] ]", "no words found"),
        ("word,count\n", r"list\.txt: no words found"),
        ('cold\n"cafe\nward\n', r"list\.txt, line 2: a quotation mark"),
        ("\ncold,froid,3\nward,salle,4\n", r"list\.txt, line 2: columns 1 and 2 could both be the words"),
        ("apple word\nberry cherry\n", r"line 1: 'apple word' may be several words, .* --format .* --column"),
        ("apple a red fruit\nberry a small fruit\n", "line 1: 'apple a red fruit' may be several words"),
        ("hot dog\nhot pot\nhot tub\nhot rod\n", "'hot dog' may be several words"),
        ("apple,word\nberry,cherry\n", "line 1: this line may be a header: 'apple', 'word'. .* --column"),
        ("Thema,Antwort\nObst,Apfel\nTier,Pferd\n", "line 1: this line may be a header"),
        ("Begriff;Sinn\nHaus;ein Gebäude\nHund;ein Tier\n", "line 1: this line may be a header"),
        (
            '{"fruit": ["apple"], "beasts": ["horse"]}',
            "the 'keys', all the 'values', or those under 'fruit' or 'beasts'",
        ),
        ('[{"en": "cold", "fr": "froid"}]', "may be under 'en', 'fr'; choose with --column"),
        ('{"words":\n["cold" "ward"]}', "line 2: not valid JSON"),
        ("[[" * 100_000, "nested too deeply"),
        ('{"words":' * 600 + '["cold"]' + "}" * 600, "the limit is 50 objects"),
        ("[list]\nwords = cold, ward\n", "line 2: the words may be the 'keys'"),
        ("[list]\ncold\n= ward\n", "line 3: not valid INI"),
        ("[list]\n" + "=\n" * 500_000, "line 2: not valid INI"),
        (f"[list]\nice{' ' * 900_000}cream\n", "no words found"),
        ("<w>cold</w>\n", "no words found.* starts with '<w>cold</w>' on line 1"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_explained(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("apple word\nberry cherry\n", {"format": "words"}, "apple berry cherry word"),
        ("apple word\nberry cherry\n", {"column": 1}, "apple berry"),
        ("apple word\nberry cherry\n", {"column": 2}, "cherry word"),
        ("apple,word\nberry,cherry\n", {"column": 2}, "cherry word"),
        ("apple,word\nberry,cherry\n", {"column": "word"}, "cherry"),
        ("ice cream\napple\n", {"format": "words"}, "apple cream ice"),
        ("apple\nice cream\nhot dog\n", {"format": "lines"}, "apple"),
        ("Thema,Antwort\nObst,Apfel\nTier,Pferd\n", {"column": "antwort"}, "apfel pferd"),
        ("Cold,Cafe\nWard,Warm\n", {"format": "words"}, "cafe cold ward warm"),
        ("en,fr,count\ncold,froid,3\nward,salle,4\n", {"column": 2}, "froid salle"),
        ('{"fruit": ["apple"], "beasts": ["horse"]}', {"column": "fruit"}, "apple"),
        ('{"fruit": ["apple"], "beasts": ["horse"]}', {"column": "keys"}, "beasts fruit"),
        ('{"fruit": ["apple"], "beasts": ["horse"]}', {"column": "values"}, "apple horse"),
        ('[{"en": "cold", "fr": "froid"}]', {"column": "fr"}, "froid"),
        ("[list]\nname = mine\nwords = cold, ward\n", {"column": "words"}, "cold ward"),
        ("cold/ms\nward\n", {"format": "hunspell"}, "cold ward"),
    ],
)
def test_an_option_settles_a_question(read, text, options, words):
    assert read(text, **options) == words.split()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"column": "mot"}, "line 1: there is no column 'mot'; this line has 'word', 'count'"),
        ({"column": 3}, "there is no column '3'"),
        ({"column": 0}, "there is no column '0'"),
        ({"format": "xml"}, "the format should be one of lines, words, csv, json, ini, hunspell, not 'xml'"),
        ({"format": "lines", "column": 1}, "the format lines has no columns"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(read, options, message):
    with pytest.raises(FileError, match=message):
        read("word,count\ncold,3\n", **options)


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def entries(text, saved_as="utf-8", **options):
        (tmp_path / "list.txt").write_bytes(text.encode(saved_as))
        return read_entries("list.txt", spelling_of(Language.bundled()), **options)

    return entries


@pytest.mark.parametrize(
    "text",
    [
        'Café\ta "bistro", small\ncold\tnot warm: chilly\nward\n',
        'Café: a "bistro", small\ncold - not warm: chilly\nward\n',
        'Café\ta "bistro", small\ncold: not warm: chilly\nward\n',
        'word\tclue\nCafe\u0301\ta "bistro", small\ncold\tnot warm: chilly\nward\n',
        'Café,"a ""bistro"", small"\ncold,not warm: chilly\nward,\n',
        'Hint,Kind,Answer\n"a ""bistro"",\nsmall",noun,Café\nnot warm: chilly,adjective,cold\n,noun,ward\n',
        '{"Café": "a \\"bistro\\", small", "cold": "not warm: chilly", "ward": null}',
        '[{"word": "Café", "clue": "a \\"bistro\\", small"},'
        '{"word": "cold", "clue": "not warm: chilly"}, {"word": "ward"}]',
        '[pack]\nCafé = a "bistro", small\ncold = not warm: chilly\nward\n',
    ],
)
def test_words_keep_their_spelling_and_their_clues(entries, text):
    file = entries(text, clues=True)
    assert file.entries == {"cafe": "Café", "cold": "cold", "ward": "ward"}
    assert file.clues == {"cafe": 'a "bistro", small', "cold": "not warm: chilly"}
    assert entries(text).clues == {}


def test_a_clue_may_be_one_word(entries):
    assert entries("cold\tchilly\ncafe\tbistro\n", clues=True).clues == {"cold": "chilly", "cafe": "bistro"}


def test_the_report_names_what_was_skipped(entries):
    assert entries("ice cream\nhot dog\napple\nox\nApple\nкот\n").report == [
        "list.txt: lines, UTF-8; 1 word read, 5 skipped.",
        "Skipped, not one word: 'ice cream' (line 1), 'hot dog' (line 2).",
        "Skipped, not 3 to 64 letters: 'ox' (line 4).",
        "Skipped, a repeat: 'Apple' (line 5).",
        "Skipped, letters outside the alphabet: 'кот' (line 6).",
    ]
    assert entries("Wort;Häufigkeit\nHaus;3\n", "utf-16").report == [
        "list.txt: csv with semicolons, words in column 1, UTF-16; 1 word read, 1 skipped.",
        "Skipped, a title or header: 'Wort Häufigkeit' (line 1).",
    ]
    assert entries("cold\n" + "ox\n" * 1020).report[1].endswith("'ox' (line 21) and 1,000 more.")


def test_the_report_shows_how_a_file_that_is_not_utf_8_was_read(entries):
    assert entries("dom\nślimak\n", "cp1250").report[1:] == [
        "Accents are folded: 'œlimak' is played as 'oelimak'.",
        "Read as Windows-1252: 'œlimak'. If that is wrong, name the encoding, as in --encoding windows-1251.",
    ]
    assert entries("dom\nślimak\n", "cp1250", encoding="cp1250").entries == {"dom": "dom", "slimak": "ślimak"}


@pytest.mark.parametrize("text", ["cold\n" * 11, "cold," * 11])
def test_the_entries_are_limited(entries, monkeypatch, text):
    monkeypatch.setattr(_listfile, "MOST_ENTRIES", 10)
    with pytest.raises(FileError, match="more than the limit of 10"):
        entries(text)
