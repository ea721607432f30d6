"""Tables of scores in the formats that have keys: `ini` and `json`."""

import re
from typing import Any

from wordhall.cli.exchange.scores.source import SCORE_HEADING, Score, Source, headed_columns
from wordhall.fileformats import JsonObject, Row, ini_sections, json_rows, json_text, json_value, quoted
from wordhall.textfile import FileError


def ini_scores(source: Source) -> list[Score]:
    source.report.format = "ini"
    sections = ini_sections(source.path, source.text)
    if _are_players(source, sections):
        scores = _one_a_section(source, sections)
    else:
        rows = sections[_section(source, list(sections))] if sections else []
        scores = [Score(row.line, *row.cells) for row in rows]
    return [_one_figure(source, score) for score in scores]


def json_scores(source: Source) -> list[Score]:
    source.report.format = "json"
    return _json(source, json_value(source.path, source.text))


def _json(source: Source, value: Any) -> list[Score]:
    if not isinstance(value, JsonObject):
        return _records(source, value if isinstance(value, list) else [value])
    if value.repeated is not None:
        raise FileError(source.path, f"{quoted(value.repeated)} is there twice; keep one, or add them up")
    nested = {key: inner for key, inner in value.items() if isinstance(inner, dict | list)}
    if not nested:
        is_record = None not in headed_columns(Row(None, list(value)), source.choices)
        return _records(source, [value]) if is_record else [Score(None, key, _figure(value[key])) for key in value]
    sections = {
        key: [Row(None, [name, _figure(each)]) for name, each in inner.items()] if isinstance(inner, dict) else []
        for key, inner in nested.items()
    }
    for key in value:
        if key not in nested:
            source.report.skip("another key", key, None)
    if _are_players(source, sections):
        return _one_a_section(source, sections)
    return _json(source, nested[_section(source, list(nested))])


def _records(source: Source, records: list[Any]) -> list[Score]:
    rows = list(json_rows(records))
    if not rows:
        return []
    first, (name, score) = rows[0], headed_columns(rows[0], source.choices)
    has_header = isinstance(records[0], dict) or not any(cell[:1].isdecimal() for cell in first.cells)
    if not has_header and (score is not None or len(first.cells) == 2):
        name, score = name or 0, 1 if score is None else score
    if name is None or score is None:
        found = ", ".join(map(quoted, first.cells[:8]))
        raise FileError(source.path, f"its records have {found}; choose with --name-column and --column")
    return [Score(None, row.cell(name), _plain(row.cell(score))) for row in rows[has_header:]]


def _figure(value: Any) -> str:
    return _plain(json_text(value)) if isinstance(value, float) else json_text(value)


def _plain(number: str) -> str:
    """In JSON, the point of 1.234 is never a mark between thousands. The zero shows that."""
    return re.sub(r"^(\d+\.\d{3})$", r"\g<1>0", number)


def _score_rows(source: Source, rows: list[Row]) -> list[Row]:
    column = source.choices.column
    return [
        row
        for row in rows
        if (row.cells[0].casefold() == column.casefold() if column else SCORE_HEADING.fullmatch(row.cells[0]))
    ]


def _are_players(source: Source, sections: dict[str, list[Row]]) -> bool:
    """A section is a player's if it has a key for the score, and otherwise it is a table of players."""
    scored = [name for name, rows in sections.items() if name[:1] not in ("", "#") and _score_rows(source, rows)]
    is_table = len(sections) == 1 and any(map(SCORE_HEADING.fullmatch, sections))
    return not source.choices.section and not is_table and 2 * len(scored) >= len(sections) > 0


def _one_a_section(source: Source, sections: dict[str, list[Row]]) -> list[Score]:
    source.report.format += ", a section for each player"
    scores = []
    for name, rows in sections.items():
        found = _score_rows(source, rows)
        if len({row.cells[0].casefold() for row in found}) > 1:
            keys = " or ".join(quoted(row.cells[0]) for row in found)
            raise FileError(source.path, f"the score may be {keys}; choose with --column", found[0].line)
        if not found:
            source.report.skip("a section without a score", name, rows[0].line if rows else None)
        scores += [Score(row.line, name, row.cells[1]) for row in found]
    return scores


def _section(source: Source, names: list[str]) -> str:
    wanted = source.choices.section or source.choices.room
    fitting = [name for name in names if name.casefold() == wanted.casefold()]
    if not fitting and not source.choices.section:
        fitting = names if len(names) == 1 else list(filter(SCORE_HEADING.fullmatch, names))
    if len(fitting) != 1:
        cause = f"it has the sections {', '.join(map(quoted, names[:8]))}; choose one with --section"
        raise FileError(source.path, f"{cause}, or if they are players, name the key of their scores with --column")
    source.report.format += f", section {quoted(fitting[0])}"
    for name in names:
        if name != fitting[0]:
            source.report.skip("another section", name, None)
    return fitting[0]


def _one_figure(source: Source, score: Score) -> Score:
    """Old bots write several figures after one key, as in `ann=206 121`. The name is the first column."""
    figures, column = score.written.split(), source.choices.column or ""
    if column.isdecimal():
        cells = dict(enumerate(re.split(r"[\s,;]+", score.written), 2))
        return score._replace(written=cells.get(int(column[:6]), ""))
    if len(figures) > 1 and figures[1][0].isdecimal():
        cause = f"{quoted(score.written)} may be one number or two columns"
        raise FileError(source.path, f"{cause}; write it in digits alone, or give --column 2 for the first", score.line)
    return score
