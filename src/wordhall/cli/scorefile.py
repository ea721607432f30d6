"""Reads a table of names and scores, however it was typed or saved."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wordhall.api import tidy
from wordhall.textfile import FileError, read_text

LARGEST_FILE = 1_000_000
MOST_NAMES = 20_000
HIGHEST_SCORE = 1_000_000_000
LONGEST_LINE = 1_000

_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_COMMENT = re.compile(r"#(?!\d+\W)|//|--\s|;\s*\w[^;]*$")
_END_COMMENT = re.compile(r"\s(?:#|//)\s[^\"]*$")
_NO_NUMBER = re.compile(r"nan|-?inf(inity)?|#?n/?a|null|none|#\w+[!?]|\W+", re.IGNORECASE)
_DECORATION = re.compile(r"```\w*|sep=.|[\W_]*")
_PIPE = re.compile(r"^\|\s|\s\|(?=\s|$)")
_GAP = r"(?:\s*[,;:=][\s,;]*|\s+(?:[-–—]\s+)?)"
_RANK = rf"(?:#?\d{{1,5}}(?:[.)]\s*|{_GAP})(?=[^\d\s,;:=])|[-*•]\s+)?"
_NAME = r"""(?P<name>"(?:[^"]|"")+"|'[^']+'|[^\s,;:="]+(?: [^\s,;:="\d][^\s,;:="]*)*?)"""
_SCORE = r"""(?P<score>["']?\s*[-+−]?\d(?:[\d.,'_ ]*\d)?(?:e\+?\d+)?\s*["']?)(?: ?(?:points?|pts?)\.?)?"""
_NAME_FIRST = re.compile(rf"{_RANK}{_NAME}(?P<gap>{_GAP}){_SCORE}", re.IGNORECASE)
_SCORE_FIRST = re.compile(rf"{_SCORE}(?P<gap>{_GAP}){_NAME}", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(
    r"\+?(?P<digits>\d+|[1-9]\d{0,2}(?P<mark>[.,'_ ])(?:\d{2,3}(?P=mark))*\d{3})(?:[.,](?:0|00|0{4,}))?"
)
_NAME_HEADING = re.compile(r"((player|user|nick)[ _]?)?names?|nicks?|players?|users?|accounts?", re.IGNORECASE)
_SCORE_HEADING = re.compile(r"((total|scramble)[ _])?(scores?|points|pts)|total", re.IGNORECASE)
_TITLE_WORD = re.compile(r"\b(scramble|(high ?)?scores|table|leaderboard|top|export(ed)?|generated|report)\b", re.I)


class Entry(NamedTuple):
    line: int
    name: str
    points: int


@dataclass
class ScoreFile:
    path: Path
    entries: list[Entry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """A sentence for each line that was taken for a title or a total, since it might have been a player."""


class _Row(NamedTuple):
    line: int
    name: str
    score: str
    may_be_columns: bool = False
    """As in `alice,1,234`, where the mark between thousands is also the one between columns."""


class _Header(NamedTuple):
    delimiter: str
    headings: list[str]
    name: int
    score: int


def read_scores(path: Path, encoding: str | None = None) -> ScoreFile:
    """Raises FileError, with the line and the cause, for whatever it would have to guess."""
    lines = _lines(path, encoding)
    found = ScoreFile(path)
    header = next(filter(None, (_header(text) for _, text in lines[:20])), None)
    rows: list[_Row] = []
    awaits_header = header is not None
    for number, text in lines:
        if header and _header(text) == header:
            awaits_header = False
            continue
        row = _row(number, text, None if awaits_header else header)
        if not rows and (awaits_header or not header) and _is_title(text, row, above_header=awaits_header):
            found.skipped.append(f"Line {number} was taken for a title: {text[:60]!r}")
        elif row:
            rows.append(row)
        else:
            cause = f"{text[:60]!r} should be a name and a score, such as alice,12; put # before a line to skip it"
            raise FileError(path, cause, number)
    _refuse_ambiguous(path, rows, has_header=header is not None)
    found.entries = [Entry(row.line, tidy(_unquoted(row.name)), _points(path, row)) for row in rows]
    *others, last = found.entries
    if last.name.lower() in ("total", "sum", "grand total") and last.points == sum(each.points for each in others):
        found.skipped.append(f"Line {last.line} was taken for the total.")
        found.entries = others
    return found


def _lines(path: Path, encoding: str | None) -> list[tuple[int, str]]:
    """Those that say something, by number."""
    lines = []
    for number, written in enumerate(read_text(path, limit=LARGEST_FILE, encoding=encoding).split("\n"), 1):
        text = "\t".join(map(tidy, written.translate(_STRAIGHT_QUOTES).split("\t")))
        if _DECORATION.fullmatch(text) or (_COMMENT.match(text.lstrip('\t"')) and not _header(text[:LONGEST_LINE])):
            continue
        if len(text) > LONGEST_LINE:
            raise FileError(path, f"longer than the limit of {LONGEST_LINE:,} characters", number)
        lines.append((number, _PIPE.sub("\t", _END_COMMENT.sub("", text))))
        if len(lines) > MOST_NAMES:
            raise FileError(path, f"more than the limit of {MOST_NAMES:,} rows; import it in parts")
    return lines


def _cells(text: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]


def _header(text: str) -> _Header | None:
    for delimiter in filter(text.__contains__, "\t;,|: "):
        headings = [_unquoted(cell) for cell in _cells(text, delimiter)]
        names = [index for index, cell in enumerate(headings) if _NAME_HEADING.fullmatch(cell)]
        scores = [index for index, cell in enumerate(headings) if _SCORE_HEADING.fullmatch(cell)]
        if len(names) == len(scores) == 1 and not text.startswith("# "):
            return _Header(delimiter, headings, names[0], scores[0])
    return None


def _row(number: int, text: str, header: _Header | None) -> _Row | None:
    if header:
        cells = _cells(text, header.delimiter)
        fits = len(cells) > max(header.name, header.score) and not any(cells[len(header.headings) :])
        if fits and cells[header.name] and cells[header.score]:
            return _Row(number, cells[header.name], cells[header.score])
        if sum(map(bool, header.headings)) > 2:
            return None
    text = re.sub(r"\s*\t\s*", "\t", re.sub(r'(?:[,;\t]"")+$', "", text).strip(",; \t"))
    if text.count('"') == 2 and text[0] == text[-1] == '"':  # a spreadsheet held the whole line in one cell
        text = text[1:-1]
    found = _NAME_FIRST.fullmatch(text) or _SCORE_FIRST.fullmatch(text)
    if not found:
        return None
    gap, score = found["gap"].strip(" ") or " ", found["score"]
    return _Row(number, found["name"], score, gap in score and score == _unquoted(score))


def _is_title(text: str, row: _Row | None, *, above_header: bool) -> bool:
    if row:
        is_phrase = " " in row.name or text == f"{row.name} {row.score}"
        return (above_header and " " in row.name) or (is_phrase and any(map(_TITLE_WORD.fullmatch, row.name.split())))
    if above_header or _TITLE_WORD.search(text):
        return True
    # A phrase, or headings in another language; but a lone word may be a player whose score is missing.
    words = re.findall(r"[^\s,;:=\"]+", text)
    return len(words) > 1 and not re.search(r"\d", text) and not _NO_NUMBER.fullmatch(words[-1])


def _refuse_ambiguous(path: Path, rows: list[_Row], *, has_header: bool) -> None:
    """One plain row settles how the others are meant."""
    if not rows:
        raise FileError(path, "no scores found; write a name and a score on each line, such as alice,12")
    first = rows[0]
    doubtful = [row for row in rows if row.may_be_columns]
    if has_header or len(doubtful) < len(rows):
        doubtful = [row for row in doubtful if not re.fullmatch(r"\d{1,3}(\D\d{3})+", row.score)]
    if row := next(iter(doubtful), None):
        cause = f"{row.score!r} may be one number or two columns; add a header, or write the score in digits alone"
        raise FileError(path, cause, row.line)
    if all(re.fullmatch(r"\d{1,3}\.000", _unquoted(row.score)) for row in rows):
        raise FileError(path, f"{first.score!r} may have thousands or decimals; write it in digits alone", first.line)


def _points(path: Path, row: _Row) -> int:
    written = _unquoted(row.score)
    number = re.sub(r" ?(points?|pts?)\.?$", "", written, flags=re.IGNORECASE)
    if scientific := re.fullmatch(r"(\d)(?:[.,](\d+))?[eE]\+?(\d{1,2})", number):
        unit, decimals, exponent = scientific[1], scientific[2] or "", int(scientific[3])
        # With fewer decimals, the spreadsheet may have rounded it.
        if len(decimals) >= exponent and not decimals[exponent:].strip("0"):
            number = unit + decimals[:exponent]
    found = _WHOLE_NUMBER.fullmatch(number)
    if not found or (points := int(re.sub(r"\D", "", found["digits"]))) > HIGHEST_SCORE:
        raise FileError(
            path, f"the score {written[:30]!r} should be a whole number from 0 to {HIGHEST_SCORE:,}", row.line
        )
    return points


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "\"'":
        return cell[1:-1].replace('""', '"').strip()
    return cell.removeprefix("'")  # a spreadsheet's mark for text
