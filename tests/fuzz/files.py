"""A file of words, a pack, scores or players. The first byte picks the reader and the second its options.

A Hunspell dictionary is two files, with a form feed between them. The options can also save the text as UTF-16.
"""

import json
from contextlib import contextmanager
from datetime import UTC
from itertools import product

from tests.fuzz.checks import AWKWARD, SURROGATE
from wordhall.cli.exchange.destinations import Home
from wordhall.cli.exchange.export_format import COLUMNS
from wordhall.cli.exchange.players.entries import HIGHEST
from wordhall.cli.exchange.players.from_table import Reading
from wordhall.cli.exchange.players.reader import read_players
from wordhall.cli.exchange.scores.reader import read_scores
from wordhall.cli.exchange.scores.source import HIGHEST_SCORE, Choices
from wordhall.engine.packs import LONGEST_CLUE, Packs
from wordhall.fileformats import LIST_FORMATS
from wordhall.platforms.discord.ids import DiscordIds
from wordhall.platforms.irc.ids import IrcIds
from wordhall.words import FileError, Language, Lexicon
from wordhall.words._ownlist import report_of

LONGEST = 20_000

_LISTS = [
    "cold\nward\nNaïve\n# a comment\n",
    "My words\n\n1. cold - not warm\n2. ward - a room\n- año: a year\n",
    "cold, ward, card\tcord warm",
    'word,clue,count\ncold,"Not warm, at all",3\nward,A room,4\n',
    "1\tcold\t20\n2\tward\t10\n",
    "| word | clue |\n|---|---|\n| cold | Not warm |\n",
    '["cold", "ward",] // two',
    '{"words": [{"word": "cold", "clue": "Not warm"}, {"word": "ward"}], "n": 2}',
    '{"cold": {"hint": "Not warm"}, "ward": "A room"}',
    "[words]\ncold = Not warm\nward\n",
    "холод\nёжик\nслово\n",
]
_DICTIONARIES = [
    "2\ncold/AB\nward/B\n\fSET UTF-8\nPFX A Y 1\nPFX A 0 un .\nSFX B Y 2\nSFX B 0 s/A [^s]\nSFX B d ts d\n",
    "2\ncold/1\nward/2 po:noun\n\fFLAG num\nAF 2\nAF 7,8\nAF 8\nNEEDAFFIX 7\nIGNORE x\nSFX 8 N 1\nSFX 8 0 er .\n",
    "1\ncold/AaBb\n\fFLAG long\nFORBIDDENWORD Zz\nCIRCUMFIX Cc\nONLYINCOMPOUND Oo\nSFX Aa Y 1\nSFX Aa 0 ly/Bb .\n",
]
_SCORES = [
    'name,score\nann,12\nbob,"1,200"\ntotal,1212\n',
    "Top players\n1. ann: 12 points\n2. bob - 5 pts\n",
    "rank\tnick\tpoints\twins\n1\tann\t1.2E+1\t3\n",
    "| nick | score |\n|---|---|\n| ann | 12 |\n",
    "[#games]\nann=12\n[x]bob=5 ; away\n[other]\ncy=1\n",
    "[ann]\nscore=12\n[bob]\nscore=5\n",
    '{"#games": {"ann": 12, "bob": 5.0}}',
    '[{"name": "ann", "score": 12}, {"name": "bob", "score": "5"}]',
    '[["ann", 12], ["bob", 5]]',
]
_EXPORTED = {
    "player": "7",
    "name": "ann",
    "connection": "irc.net",
    "account": "nick:ann",
    "scores": [{"board": "scramble", "scope": "irc.net #a #a", "points": 3}],
    "balances": [{"server": "irc.net #a", "amount": 5}],
    "records": [{"game": "wordle", "played": 2, "won": 1}],
    "streaks": [{"game": "wordle", "current": 1, "best": 2}],
}
_PLAYERS = [
    "nick,streak,best streak,balance,last played\nann,1,2,30,2027-03-01\nbob,,,5,1 March 2027\ntotal,,,35,\n",
    "Title\nid;name;coins;last win\n123456789012345678;ann;5;2027-03-01T10:00:00+02:00\n",
    f"{','.join(COLUMNS)}\n7,'=ann,web,abc,score,botgle points 2027-03,web hall,-3\n7,'=ann,web,abc,won,wordle,,1\n",
    json.dumps({"date": "2027-03-01", "players": [_EXPORTED]}),
]


def seeds():
    samples = (_LISTS, _DICTIONARIES, _LISTS, _SCORES, _PLAYERS)
    return [
        bytes([reader, options]) + text.encode()
        for reader, texts in enumerate(samples)
        for text, options in product(texts, (0, 1))
    ]


def tokens():
    written = " ".join([*_LISTS, *_DICTIONARIES, *_SCORES, *_PLAYERS]).replace(",", " ").split()
    in_json = ["\\ud800", "\\u0000", "\\n", "null", "true", "NaN", "Infinity", "[]", "{}", '""', "```", "9" * 64]
    return [*AWKWARD, SURROGATE, b"\xff\xfe", b"\xe9", *written, *in_json, *HIGHEST, "0001-01-01", "9999-12-31"]


@contextmanager
def opened(folder):
    def feed(data):
        reader, options, content = int.from_bytes(data[:1]) % 5, int.from_bytes(data[1:2]), data[2:]
        path = folder / ("stems.dic" if reader == 1 else "list.txt")
        if reader == 1:
            content, _, affixes = content.partition(b"\f")
            path.with_suffix(".aff").write_bytes(affixes)
        path.write_bytes(content.decode(errors="ignore").encode("utf-16") if options >= 240 else content)
        try:
            report = (_words, _words, _pack, _scores, _players)[reader](path, options)
        except FileError as error:
            report = [str(error)]
        for line in report:
            assert len(line.splitlines()) == 1, "a line of the report is not one line"
            assert not any(each < " " and each != "\t" for each in line), "a control character reaches the terminal"
            line.encode()

    yield feed


def _pick(options, *choices):
    """One of each, counting through their combinations."""
    for each in choices:
        options, place = divmod(options, len(each))
        yield each[place]


def _words(path, options):
    code, column, form = _pick(options, ("en", "es"), (None, "word", "2", "keys", "values"), (None, *LIST_FORMATS))
    lexicon = Lexicon.from_file(path, Language.bundled(code), format=form, column=column)
    assert len(lexicon) > 0, "an empty list was accepted"
    for word in lexicon:
        assert lexicon.language.spells(word) and 3 <= len(word) <= 64, "a listed word is no word"
        assert lexicon.language.fold(word) == word, "a listed word cannot be typed"
    return report_of(lexicon)


def _pack(path, options):
    language, packs = Language.bundled(*_pick(options, ("en", "es"))), Packs([path])
    report = packs.check([language])
    for word, own in packs.of(language)["list"].words.items():
        assert language.spells(word) and language.fold(own.written) == word, "a word is shown as another"
        assert len(own.clue) <= LONGEST_CLUE, "a clue is too long"
        assert len(f"{own.written} {own.clue}".encode().splitlines()) == 1, "a clue is not one line"
    return report


def _scores(path, options):
    columns = (None, "score", "2"), (None, "name", "1"), (None, "other")
    room, form, *chosen = _pick(options, ("#games", ""), (None, "lines", "csv", "ini", "json"), *columns)
    table = read_scores(path, None, Choices(form, *chosen, room))
    assert table.entries, "an empty table was accepted"
    for entry in table.entries:
        assert entry.name.encode() and 0 <= entry.points <= HIGHEST_SCORE, "a score is nameless or out of range"
    return table.report


def _players(path, options):
    homes = (
        Home("irc.net", "irc.net #a", IrcIds("irc.net", "ascii").accounts),
        Home("discord", "discord 1", DiscordIds("discord", None).accounts),
    )
    home, exact, dates = _pick(options, homes, (False, True), (None, "%d/%m/%Y"))
    file = read_players(path, None, lambda: Reading(home, "en", UTC, dates), exact_ids=exact)
    for entry in file.entries:
        stored = [entry.source, entry.connection, entry.account.id, entry.account.name]
        assert all(stored) and b"\0" not in "".join(stored).encode(), "a player cannot be stored"
        for figure, value in entry.figures.items():
            assert abs(value) <= HIGHEST[figure.measure], "a figure is out of range"
    return file.report.lines("player", len(file.entries), (entry.account.name for entry in file.entries))
