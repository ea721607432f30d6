"""Reads a table of names and scores. Each `from_` module reads some of the formats."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wordhall.api import tidy
from wordhall.cli.exchange.cells import unquoted, whole_number
from wordhall.cli.exchange.export_format import opens_like_an_export
from wordhall.cli.exchange.scores.from_columns import column_scores, layout_of
from wordhall.cli.exchange.scores.from_keys import ini_scores, json_scores
from wordhall.cli.exchange.scores.from_lines import line_scores
from wordhall.cli.exchange.scores.source import (
    HIGHEST_SCORE,
    MOST_NAMES,
    TOP_LINES,
    Choices,
    Score,
    Source,
    too_many_rows,
)
from wordhall.cli.exchange.scores.text import content_lines
from wordhall.fileformats import Report, is_section, opens_with
from wordhall.textfile import FileError, read_file

LARGEST_FILE = 1_000_000

_JSON = re.compile(r'\{\s*["}]|\[\s*(?:\{\s*"|\[\s*["\d])')  # a nick may start with a bracket too


class Entry(NamedTuple):
    line: int | None
    name: str
    points: int


class ScoreFile(NamedTuple):
    path: Path
    entries: list[Entry]
    report: list[str]


def read_scores(path: Path, encoding: str | None = None, choices: Choices | None = None) -> ScoreFile:
    """Raises FileError, with the line and the cause, for whatever it would have to guess."""
    if not (choices and choices.column) and _is_an_export(path):
        raise FileError(path, "this is a Wordhall export; bring it in with `wordhall import players`")
    text, encoding = read_file(path, limit=LARGEST_FILE, encoding=encoding)
    source = Source(path, text, choices or Choices(), Report(path, encoding))
    read = {"json": json_scores, "ini": ini_scores}.get(source.choices.format or _format_of(source), _text_scores)
    if source.choices.section and read is _text_scores:
        raise FileError(path, "it has no sections; leave out --section")
    scores = read(source)
    _check(path, scores)
    entries = [Entry(score.line, tidy(unquoted(score.name)), _points(path, score)) for score in scores]
    *others, last = entries
    if last.name.lower() in ("total", "sum", "grand total") and last.points == sum(each.points for each in others):
        source.report.skip("the total", last.name, last.line)
        entries = others
    return ScoreFile(path, entries, source.report.lines("score", len(entries), (each.name for each in entries)))


def _is_an_export(path: Path) -> bool:
    """Only its start is read, since most are larger than a table may be. A pipe could not be read twice."""
    with suppress(OSError, ValueError):  # reading it will say why
        if path.is_file():
            with path.open(encoding="utf-8", errors="ignore") as file:
                return opens_like_an_export(file.read(1000).replace("\0", ""))
    return False


def _format_of(source: Source) -> str:
    if opens_with(_JSON, source.text):
        return "json"
    top = [line.text for line in islice(content_lines(source), TOP_LINES)]
    # Above `alice,12`, a line in brackets is only a title.
    is_ini = any(map(is_section, top)) and all(is_section(text) or re.search("[=:]", text) for text in top)
    return "ini" if is_ini else "lines"


def _text_scores(source: Source) -> list[Score]:
    most = MOST_NAMES + 2 * TOP_LINES  # with room for titles and headers
    lines = list(islice(content_lines(source), most))
    if len(lines) == most:
        raise too_many_rows(source.path)
    if source.choices.format != "lines" and (layout := layout_of(source, lines)):
        return list(column_scores(source, lines, layout))
    return line_scores(source, lines)


def _points(path: Path, score: Score) -> int:
    number = whole_number(score.written)
    if number is None or number > HIGHEST_SCORE:
        whose = f"the score {unquoted(score.written)[:30]!r} of {score.name[:30]!r}"
        raise FileError(path, f"{whose} should be a whole number from 0 to {HIGHEST_SCORE:,}", score.line)
    return number


def _check(path: Path, scores: list[Score]) -> None:
    if not scores:
        raise FileError(path, "no scores found; write a name and a score on each line, such as alice,12")
    if len(scores) > MOST_NAMES:
        raise too_many_rows(path)
    if all(re.fullmatch(r"\d{1,3}\.000", unquoted(score.written)) for score in scores):
        cause = f"{scores[0].written!r} may have thousands or decimals; write it in digits alone"
        raise FileError(path, cause, scores[0].line)
    if len(scores) > 1 and all(re.fullmatch(r"\d{1,5}", score.name) for score in scores):
        raise FileError(path, "every name is a small number, so the column of names is missing", scores[0].line)
    if nameless := [score for score in scores if not tidy(unquoted(score.name))]:
        raise FileError(path, f"the score {nameless[0].written[:30]!r} has no name", nameless[0].line)
