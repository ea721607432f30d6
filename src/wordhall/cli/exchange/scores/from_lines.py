"""Tables of scores in plain text: the formats `lines` and `csv`."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import NamedTuple, NoReturn

from wordhall.api import tidy
from wordhall.cli.exchange.cells import (
    HEADING,
    MOST_NAMES,
    NAME_HEADING,
    SCORE_HEADING,
    Score,
    Source,
    headed_columns,
    too_many_rows,
    unquoted,
    whole_number,
)
from wordhall.fileformats import Row, csv_rows, is_section, numbered_lines, quoted
from wordhall.textfile import FileError

LONGEST_LINE = 1_000

_TOP_LINES = 20  # a header stands within these
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_COMMENT = re.compile(r"#(?!\d+\W|[,;\t])|//|--\s|;\s*\w[^;]*$")
_END_COMMENT = re.compile(r"\s(?:#|//)\s[^\"]*$")
_NO_NUMBER = re.compile(r"nan|-?inf(inity)?|#?n/?a|null|none|#\w+[!?]|\W+", re.IGNORECASE)
_DECORATION = re.compile(r"```\w*|\"?sep=.?\"?|[\W_]*")
_SPACED_BAR = re.compile(r"^\|\s|\s\|(?=\s|$)")
_GAP = r"(?:\s*[,;:=][\s,;]*|\s+(?:[-–—]\s+)?)"
_RANK = rf"(?:#?\d{{1,5}}(?:[.)]\s*|{_GAP})(?=[^\d\s,;:=])|[-*•]\s+)?"
_NAME = r"""(?P<name>"(?:[^"]|"")+"|'[^']+'|[^\s,;:="]+(?: [^\s,;:="\d][^\s,;:="]*)*?)"""
_SCORE = r"""(?P<score>["']?\s*[-+−]?\d(?:[\d.,'_ ]*\d)?(?:e\+?\d+)?\s*["']?)(?P<unit> ?(?:points?|pts?)\.?)?"""
_NAME_FIRST = re.compile(rf"{_RANK}{_NAME}(?P<gap>{_GAP}){_SCORE}", re.IGNORECASE)
_SCORE_FIRST = re.compile(rf"{_SCORE}(?P<gap>{_GAP}){_NAME}", re.IGNORECASE)
_TITLE_WORD = re.compile(r"\b(scramble|(high ?)?scores|table|leaderboard|top|export(ed)?|generated|report)\b", re.I)
_ONLY_IN_TITLES = re.compile(r"\b((high ?)?scores|leaderboard)\b", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")
_NUMBERED_TITLE = re.compile(
    r"(.* )?(top|season|week|round) \d+|(.* )?(january|february|march|april|may|june|july|august|september|october"
    rf"|november|december|spring|summer|autumn|fall|winter),? {_YEAR.pattern}|{_YEAR.pattern}-\d\d-\d\d",
    re.IGNORECASE,
)


class _Line(NamedTuple):
    number: int
    text: str


class _Pair(NamedTuple):
    score: Score
    gap: str
    """What stands between the name and the score."""
    may_be_columns: bool
    """As in `alice,1,234` and `ann=206 121`."""


class _Table(NamedTuple):
    start: int
    """How many lines are titles and headers."""
    delimiter: str
    first: Row
    name: int
    score: int


def content_lines(source: Source) -> Iterator[_Line]:
    """Yield the lines that say something."""
    for number, written in numbered_lines(source.text):
        text = "\t".join(map(tidy, written.translate(_STRAIGHT_QUOTES).split("\t")))
        is_header = text[1:2] != " " and NAME_HEADING.search(text) and SCORE_HEADING.search(text) and number == 1
        if _DECORATION.fullmatch(text) or (_COMMENT.match(text.lstrip('\t"')) and not is_header):
            continue
        if len(text) > LONGEST_LINE:
            raise FileError(source.path, f"longer than the limit of {LONGEST_LINE:,} characters", number)
        yield _Line(number, _SPACED_BAR.sub("\t", _END_COMMENT.sub("", text)))


def text_scores(source: Source) -> list[Score]:
    lines = list(islice(content_lines(source), MOST_NAMES + 2 * _TOP_LINES))
    if len(lines) == MOST_NAMES + 2 * _TOP_LINES:
        raise too_many_rows(source.path)
    if source.choices.format != "lines" and (table := _table(source, lines)):
        return list(_in_columns(source, lines, table))
    source.report.format = "lines"
    if _has_bars(lines):
        lines = [_Line(number, "\t".join(text.rsplit("|", 1))) for number, text in lines]
    pairs = [_pair(line) for line in lines]
    start = 0
    while start < len(lines) - 1 and _is_title(source, lines, pairs, start):
        source.report.skip(HEADING, lines[start].text, lines[start].number)
        start += 1
    read = [pair or _refuse(source, line) for line, pair in zip(lines[start:], pairs[start:], strict=True)]
    _refuse_two_columns(source, lines[start:], read)
    return [pair.score for pair in read]


def _row(source: Source, line: _Line, delimiter: str) -> Row:
    text = re.sub(r"\s*[=:]\s*|\s+", " ", line.text) if delimiter == " " else line.text
    return next(csv_rows(source.path, [(line.number, text)], delimiter))


def _has_bars(lines: list[_Line]) -> bool:
    """A nick may have a bar in it, so a bar is the gap only if every score stands after one."""

    def is_barred(line: _Line) -> bool:
        name, _, score = line.text.rpartition("|")
        return bool(name) and whole_number(score) is not None

    body = list(dropwhile(lambda line: not is_barred(line), lines))
    top = [pair for pair in map(_pair, lines[: len(lines) - len(body)]) if pair]
    needs_it = not top or (all(pair.gap == " " for pair in top) and not all(map(_pair, body)))
    # `ann|12|340` may be three columns, unless another line has only one bar.
    has_two = any(text.count("|") == 1 for _, text in body)
    return has_two and all(map(is_barred, body)) and needs_it


def _table(source: Source, lines: list[_Line]) -> _Table | None:
    """Return the table's layout if a header or the options name its columns."""
    choices, delimiters = source.choices, "\t;,|: "
    if lines and (choices.column or "").isdecimal():  # there may be no header to show the delimiter
        delimiters = next(filter(lines[-1].text.__contains__, "\t;,|"), " ")
    for place, line in enumerate(lines[:_TOP_LINES]):
        for delimiter in "" if _NUMBERED_TITLE.fullmatch(line.text) else delimiters:
            row = _row(source, line, delimiter)
            name, score = headed_columns(row, choices)
            if name is None and choices.column and not choices.name_column:
                below = _row(source, lines[-1], delimiter)
                texts = [at for at, cell in enumerate(below.cells) if cell and whole_number(cell) is None]
                name = texts[0] if len(texts) == 1 else None
            if name is not None and score is not None and name != score:
                return _Table(place + _is_header(row, score), delimiter, row, name, score)
    if lines and (choices.column or choices.name_column):
        cause = f"the columns of {quoted(lines[0].text)} do not fit; give --column and --name-column"
        raise FileError(source.path, f"{cause} a heading or a number each", lines[0].number)
    return None


def _is_header(row: Row, score: int) -> bool:
    return not re.match(r"\W*\d", row.cell(score)) and not _NO_NUMBER.fullmatch(row.cell(score))


def _in_columns(source: Source, lines: list[_Line], table: _Table) -> Iterator[Score]:
    is_headed = _is_header(table.first, table.score)
    name, score = (quoted(table.first.cell(at)) if is_headed else at + 1 for at in (table.name, table.score))
    source.report.format = f"csv, names in column {name}, scores in column {score}"
    for place, line in enumerate(lines):
        row = _row(source, line, table.delimiter)
        above = _pair(line) if place < table.start - 1 else None
        if above and above.gap == table.delimiter != " " and " " not in above.score.name:
            yield above.score  # sorting a sheet moves its header down
        elif place < table.start or (is_headed and row.cells == table.first.cells):
            source.report.skip(HEADING, line.text, line.number)
        elif row.cell(table.name) and row.cell(table.score) and not any(row.cells[len(table.first.cells) :]):
            yield Score(line.number, row.cell(table.name), row.cell(table.score))
        elif len(table.first.filled) == 2 and (pair := _pair(line)):
            # Under a header of two columns, `alice,1,234` is one number.
            if pair.may_be_columns and whole_number(pair.score.written) is None:
                raise _two_columns(source, pair)
            yield pair.score
        else:
            _refuse(source, line)


def _pair(line: _Line) -> _Pair | None:
    text = re.sub(r"\s*\t\s*", "\t", re.sub(r'(?:[,;\t]"")+$', "", line.text).strip(",; \t"))
    if text.count('"') == 2 and text[0] == text[-1] == '"':  # a spreadsheet held the whole line in one cell
        text = text[1:-1]
    found = _NAME_FIRST.fullmatch(text) or _SCORE_FIRST.fullmatch(text)
    if not found:
        return None
    gap, score = found["gap"].strip(" ") or " ", found["score"]
    is_split = gap in score or (gap in ("=", ":") and " " in score.strip())
    is_bare = score == unquoted(score) and not found["unit"]
    return _Pair(Score(line.number, found["name"], score), gap, is_split and is_bare)


def _is_title(source: Source, lines: list[_Line], pairs: list[_Pair | None], place: int) -> bool:
    """Raises FileError for a line that may as well be a player's."""
    (number, text), pair = lines[place], pairs[place]
    if pair is None:
        # A phrase, or headings in another language; but a lone word may be a player whose score is missing.
        words = re.findall(r"[^\s,;:=\"]+", text)
        is_phrase = len(words) > 1 and not re.search(r"\d", text) and not _NO_NUMBER.fullmatch(words[-1])
        return is_phrase or is_section(text) or bool(_TITLE_WORD.search(text) or _NUMBERED_TITLE.fullmatch(text))
    if source.choices.format == "lines":
        return False
    # A title has a space before its number, or is a phrase about the table. `Top Dog,12` is a player.
    name, has_year = pair.score.name, bool(_YEAR.fullmatch(pair.score.written))
    about = [bool(_TITLE_WORD.fullmatch(word)) for word in name.split()]
    if (" " in name or pair.gap == " ") and (_ONLY_IN_TITLES.search(name) or all(about) or (any(about) and has_year)):
        return True
    if pair.gap != " ":
        return False
    if _NUMBERED_TITLE.fullmatch(text.strip(",;\t")):
        return True
    below = lines[place + 1 :]
    is_unlike = all(other.gap != " " for other in pairs[place + 1 :] if other)
    is_dated = has_year and all(other.score.name.islower() for other in pairs[place + 1 :] if other)
    is_apart = below[0].number > number + 1 and below[-1].number - below[0].number == len(below) - 1 > 0
    if (is_unlike or is_apart or is_dated) and (name[0].isupper() or " " in name):
        cause = f"{quoted(text)} may be a title or a player; put # before a title, or give --format lines"
        raise FileError(source.path, cause, number)
    return False


def _refuse_two_columns(source: Source, lines: list[_Line], pairs: list[_Pair]) -> None:
    """A row with one plain number shows that `1,234` in another is one number too. `carol,7,` shows the opposite."""
    if source.choices.format == "lines":
        return
    plain = [line for line, pair in zip(lines, pairs, strict=True) if not pair.may_be_columns]
    is_settled = bool(plain) and not any(line.text.endswith((",", '""')) for line in plain)
    for pair in pairs:
        # Old bots write several figures after one equals sign.
        is_one = is_settled and pair.gap != "=" and re.fullmatch(r"\d{1,3}(\D\d{3})+", pair.score.written)
        if pair.may_be_columns and not is_one:
            raise _two_columns(source, pair)


def _two_columns(source: Source, pair: _Pair) -> FileError:
    cause = f"{pair.score.written!r} may be one number or two columns"
    advice = "give --format lines if it is one, or the number of the scores' column with --column"
    return FileError(source.path, f"{cause}; {advice}", pair.score.line)


def _refuse(source: Source, line: _Line) -> NoReturn:
    cause = f"{quoted(line.text)} should be a name and a score, such as alice,12"
    advice = "in a wider table, name the scores' column with --column; put # before a line to skip it"
    raise FileError(source.path, f"{cause}; {advice}", line.number)
