"""The lines of a score table in plain text, and the name and score that one line holds."""

import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from wordhall.api import tidy
from wordhall.cli.exchange.cells import unquoted
from wordhall.cli.exchange.scores.source import NAME_HEADING, SCORE_HEADING, Score, Source
from wordhall.fileformats import numbered_lines, quoted
from wordhall.textfile import FileError

LONGEST_LINE = 1_000

# What a spreadsheet or a script writes in place of a number.
NO_NUMBER = re.compile(r"nan|-?inf(inity)?|#?n/?a|null|none|#\w+[!?]|\W+", re.IGNORECASE)
YEAR = re.compile(r"(19|20)\d\d")
# As in "Top 10", "March 2027" and "2027-03-01".
NUMBERED_TITLE = re.compile(
    r"(.* )?(top|season|week|round) \d+|(.* )?(january|february|march|april|may|june|july|august|september|october"
    rf"|november|december|spring|summer|autumn|fall|winter),? {YEAR.pattern}|{YEAR.pattern}-\d\d-\d\d",
    re.IGNORECASE,
)

_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
# Neither the rank in "#1 ann" nor the heading in "#,name" starts a comment.
_COMMENT = re.compile(r"#(?!\d+\W|[,;\t])|//|--\s|;\s*\w[^;]*$")
_END_COMMENT = re.compile(r"\s(?:#|//)\s[^\"]*$")
# A code fence, Excel's first line, or a rule such as -----.
_DECORATION = re.compile(r"```\w*|\"?sep=.?\"?|[\W_]*")
_SPACED_BAR = re.compile(r"^\|\s|\s\|(?=\s|$)")

# The parts of a line such as "1. ann: 1,200 points".
_GAP = r"(?:\s*[,;:=][\s,;]*|\s+(?:[-–—]\s+)?)"
_RANK = rf"(?:#?\d{{1,5}}(?:[.)]\s*|{_GAP})(?=[^\d\s,;:=])|[-*•]\s+)?"
_NAME = r"""(?P<name>"(?:[^"]|"")+"|'[^']+'|[^\s,;:="]+(?: [^\s,;:="\d][^\s,;:="]*)*?)"""
_SCORE = r"""(?P<score>["']?\s*[-+−]?\d(?:[\d.,'_ ]*\d)?(?:e\+?\d+)?\s*["']?)(?P<unit> ?(?:points?|pts?)\.?)?"""
_NAME_FIRST = re.compile(rf"{_RANK}{_NAME}(?P<gap>{_GAP}){_SCORE}", re.IGNORECASE)
_SCORE_FIRST = re.compile(rf"{_SCORE}(?P<gap>{_GAP}){_NAME}", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str


class Pair(NamedTuple):
    score: Score
    gap: str
    """What stands between the name and the score."""
    may_be_columns: bool
    """As in `alice,1,234` and `ann=206 121`."""


def content_lines(source: Source) -> Iterator[Line]:
    """Yield the lines that say something."""
    for number, written in numbered_lines(source.text):
        text = "\t".join(map(tidy, written.translate(_STRAIGHT_QUOTES).split("\t")))
        is_header = text[1:2] != " " and NAME_HEADING.search(text) and SCORE_HEADING.search(text) and number == 1
        if _DECORATION.fullmatch(text) or (_COMMENT.match(text.lstrip('\t"')) and not is_header):
            continue
        if len(text) > LONGEST_LINE:
            raise FileError(source.path, f"longer than the limit of {LONGEST_LINE:,} characters", number)
        yield Line(number, _SPACED_BAR.sub("\t", _END_COMMENT.sub("", text)))


def pair_in(line: Line) -> Pair | None:
    text = re.sub(r"\s*\t\s*", "\t", re.sub(r'(?:[,;\t]"")+$', "", line.text).strip(",; \t"))
    if text.count('"') == 2 and text[0] == text[-1] == '"':  # a spreadsheet held the whole line in one cell
        text = text[1:-1]
    found = _NAME_FIRST.fullmatch(text) or _SCORE_FIRST.fullmatch(text)
    if not found:
        return None
    gap, score = found["gap"].strip(" ") or " ", found["score"]
    is_split = gap in score or (gap in ("=", ":") and " " in score.strip())
    is_bare = score == unquoted(score) and not found["unit"]
    return Pair(Score(line.number, found["name"], score), gap, is_split and is_bare)


def maybe_two_columns(source: Source, pair: Pair) -> FileError:
    cause = f"{pair.score.written!r} may be one number or two columns"
    advice = "give --format lines if it is one, or the number of the scores' column with --column"
    return FileError(source.path, f"{cause}; {advice}", pair.score.line)


def refuse(source: Source, line: Line) -> NoReturn:
    cause = f"{quoted(line.text)} should be a name and a score, such as alice,12"
    advice = "in a wider table, name the scores' column with --column; put # before a line to skip it"
    raise FileError(source.path, f"{cause}; {advice}", line.number)
