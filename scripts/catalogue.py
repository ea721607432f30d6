"""Collects every phrase of the source into the message template, and brings each translation up to it.

A test fails if running this would change a file.
"""

import ast
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[1] / "src" / "wordhall"
TEMPLATE = SOURCE / "messages.pot"
JS_CALLS: dict[str, Any] = {"t": (1,), "tn": (1, 2)}
JS_OPTIONS: Any = {"parse_template_string": True}


def phrases_in(tree: ast.AST) -> Iterator[ast.Call]:
    """Babel's own extractor loses its way in a phrase that is an argument of another, so this reads the syntax tree."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("phrase", "plural"):
            yield node


def template() -> Catalog:
    catalog = Catalog(fuzzy=False)
    for path in sorted(SOURCE.rglob("*.py")):
        for call in sorted(phrases_in(ast.parse(path.read_bytes())), key=lambda call: (call.lineno, call.col_offset)):
            # A message must be written out, or this raises.
            forms = tuple(map(ast.literal_eval, call.args[:2]))
            # No line numbers, which would change with every edit.
            catalog.add(forms if len(forms) > 1 else forms[0], locations=[(path.relative_to(SOURCE).as_posix(), 0)])
    for path in sorted(SOURCE.rglob("*.js")):
        with path.open("rb") as script:
            for _line, message, _comments, _context in extract("javascript", script, JS_CALLS, options=JS_OPTIONS):
                catalog.add(message, locations=[(path.relative_to(SOURCE).as_posix(), 0)])
    return catalog


def written(catalog: Catalog, *, header: bool) -> bytes:
    write_po(text := BytesIO(), catalog, width=0, omit_header=not header, include_lineno=False, ignore_obsolete=True)
    return text.getvalue()


def files() -> dict[Path, bytes]:
    """What each file should hold."""
    messages = template()
    wanted = {TEMPLATE: written(messages, header=False)}
    for path in sorted(SOURCE.glob("words/data/*/messages.po")):
        translation = read_po(BytesIO(path.read_bytes()))
        translation.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        wanted[path] = written(translation, header=True)
    return wanted


if __name__ == "__main__":
    for path, content in files().items():
        path.write_bytes(content)
