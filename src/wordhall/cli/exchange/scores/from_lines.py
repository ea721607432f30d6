"""Score tables in the format `lines`: below any titles, each line is one name and one score."""

import re
from itertools import dropwhile

from wordhall.cli.exchange.cells import whole_number
from wordhall.cli.exchange.scores.source import Score, Source
from wordhall.cli.exchange.scores.text import (
    NO_NUMBER,
    NUMBERED_TITLE,
    YEAR,
    Line,
    Pair,
    maybe_two_columns,
    pair_in,
    refuse,
)
from wordhall.fileformats import TITLE_OR_HEADER, is_section, quoted
from wordhall.textfile import FileError

_TITLE_WORD = re.compile(r"\b(scramble|(high ?)?scores|table|leaderboard|top|export(ed)?|generated|report)\b", re.I)
_ONLY_IN_TITLES = re.compile(r"\b((high ?)?scores|leaderboard)\b", re.IGNORECASE)


def line_scores(source: Source, lines: list[Line]) -> list[Score]:
    source.report.format = "lines"
    if _has_bars(lines):
        lines = [Line(number, "\t".join(text.rsplit("|", 1))) for number, text in lines]
    pairs = [pair_in(line) for line in lines]
    start = 0
    while start < len(lines) - 1 and _is_title(source, lines, pairs, start):
        source.report.skip(TITLE_OR_HEADER, lines[start].text, lines[start].number)
        start += 1
    read = [pair or refuse(source, line) for line, pair in zip(lines[start:], pairs[start:], strict=True)]
    _refuse_two_columns(source, lines[start:], read)
    return [pair.score for pair in read]


def _has_bars(lines: list[Line]) -> bool:
    """A nick may have a bar in it, so a bar is the gap only if every score stands after one."""

    def is_barred(line: Line) -> bool:
        name, _, score = line.text.rpartition("|")
        return bool(name) and whole_number(score) is not None

    body = list(dropwhile(lambda line: not is_barred(line), lines))
    top = [pair for pair in map(pair_in, lines[: len(lines) - len(body)]) if pair]
    needs_it = not top or (all(pair.gap == " " for pair in top) and not all(map(pair_in, body)))
    # `ann|12|340` may be three columns, unless another line has only one bar.
    has_two = any(text.count("|") == 1 for _, text in body)
    return has_two and all(map(is_barred, body)) and needs_it


def _is_title(source: Source, lines: list[Line], pairs: list[Pair | None], place: int) -> bool:
    """Raises FileError for a line that may as well be a player's."""
    (number, text), pair = lines[place], pairs[place]
    if pair is None:
        # A phrase, or headings in another language; but a lone word may be a player whose score is missing.
        words = re.findall(r"[^\s,;:=\"]+", text)
        is_phrase = len(words) > 1 and not re.search(r"\d", text) and not NO_NUMBER.fullmatch(words[-1])
        return is_phrase or is_section(text) or bool(_TITLE_WORD.search(text) or NUMBERED_TITLE.fullmatch(text))
    if source.choices.format == "lines":
        return False
    # A title has a space before its number, or is a phrase about the table. `Top Dog,12` is a player.
    name, has_year = pair.score.name, bool(YEAR.fullmatch(pair.score.written))
    about = [bool(_TITLE_WORD.fullmatch(word)) for word in name.split()]
    if (" " in name or pair.gap == " ") and (_ONLY_IN_TITLES.search(name) or all(about) or (any(about) and has_year)):
        return True
    if pair.gap != " ":
        return False
    if NUMBERED_TITLE.fullmatch(text.strip(",;\t")):
        return True
    below, others = lines[place + 1 :], [other for other in pairs[place + 1 :] if other]
    has_another_gap = all(other.gap != " " for other in others)
    is_dated = has_year and all(other.score.name.islower() for other in others)
    # Only this line has a blank one after it.
    stands_apart = below[0].number > number + 1 and below[-1].number - below[0].number == len(below) - 1 > 0
    if (has_another_gap or stands_apart or is_dated) and (name[0].isupper() or " " in name):
        cause = f"{quoted(text)} may be a title or a player; put # before a title, or give --format lines"
        raise FileError(source.path, cause, number)
    return False


def _refuse_two_columns(source: Source, lines: list[Line], pairs: list[Pair]) -> None:
    """A row with one plain number shows that `1,234` in another is one number too. `carol,7,` shows the opposite."""
    if source.choices.format == "lines":
        return
    plain = [line for line, pair in zip(lines, pairs, strict=True) if not pair.may_be_columns]
    is_settled = bool(plain) and not any(line.text.endswith((",", '""')) for line in plain)
    for pair in pairs:
        # Old bots write several figures after one equals sign.
        is_one = is_settled and pair.gap != "=" and re.fullmatch(r"\d{1,3}(\D\d{3})+", pair.score.written)
        if pair.may_be_columns and not is_one:
            raise maybe_two_columns(source, pair)
