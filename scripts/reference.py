"""Writes docs/commands.md and docs/configuration.md from the declarations. A test keeps them current."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from wordhall.api import Command, Options
from wordhall.cli import main
from wordhall.cli.config import Config
from wordhall.engine.commands import COMMON_COMMANDS
from wordhall.games import GAMES

DOCS = Path(__file__).parents[1] / "docs"
GENERATED = "<!-- Written by scripts/reference.py. Change the declarations, then run it. -->"


def table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def chat_commands(commands: Iterable[Command]) -> str:
    return table(("Command", "Does"), ((f"`{each.usage}`", each.help + " (staff)" * each.staff) for each in commands))


def shell_commands(group: click.Group, path: str) -> Iterator[tuple[str, str]]:
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from shell_commands(command, f"{path} {name}")
        else:
            usage = " ".join([path, name, *map(shell_param, command.params)])
            yield f"`{usage}`", command.get_short_help_str(200).rstrip(".")


def shell_param(param: click.Parameter) -> str:
    value = param.metavar or str(param.name).upper()
    if not isinstance(param, click.Option):
        return value if param.required else f"[{value}]"
    written = param.opts[0] if param.is_flag else f"{param.opts[0]} {value}"
    return written if param.required else f"[{written}]"


def commands_page() -> Iterator[str]:
    yield "# Commands"
    yield "In chat, put the server's prefix first: `!help`. `<this>` is required and `[this]` is optional."
    for game in GAMES:
        yield f"## {game.title}"
        yield chat_commands(game.commands)
    yield "## For every game"
    yield chat_commands(COMMON_COMMANDS)
    yield "## On the command line"
    yield table(("Command", "Does"), shell_commands(main, "wordhall"))


def inner_table(name: str, field: FieldInfo) -> tuple[str, type[Options]] | None:
    kinds = [field.annotation, *get_args(field.annotation)]
    inner = next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Options)), None)
    heading = f"{name}.NAME" if get_origin(field.annotation) is dict else name
    return (heading, inner) if inner else None


def default(field: FieldInfo) -> str:
    value: Any = field.get_default(call_default_factory=True)
    if field.is_required():
        return "required"
    return "" if value in (None, "", (), {}) else f"`{json.dumps(value, default=str, ensure_ascii=False)}`"


def meaning(field: FieldInfo) -> str:
    extra: Any = field.json_schema_extra or {}
    limits = " From chat: {:,} to {:,}.".format(*extra["from_chat"]) if extra.get("from_chat") else ""
    return (field.description or "") + limits


def sections(options: type[Options], path: str) -> Iterator[str]:
    inner = {name: inner_table(name, field) for name, field in options.model_fields.items()}
    keys = [(name, field) for name, field in options.model_fields.items() if not inner[name]]
    if keys:
        yield f"## `[{path}]`" if path else "## At the top"
        rows = ((f"`{name}`", default(field), meaning(field)) for name, field in keys)
        yield table(("Key", "Default", "Meaning"), rows)
    for name, kind in filter(None, inner.values()):
        yield from sections(kind, f"{path}.{name}".lstrip("."))


def configuration_page() -> Iterator[str]:
    yield "# Configuration"
    yield (
        "`wordhall init` writes a `wordhall.toml`, and `wordhall check` checks it. The bot reads that file\n"
        "from the current folder, or the one named with `--config`. It may be up to 1 MB, in any usual encoding."
    )
    yield (
        'Paths are relative to the file. Any text may name an environment variable, as in `"${TOKEN}"`; write `$${`\n'
        "for a plain `${`. Players and scores are stored under the `NAME` of their connection, so do not change it."
    )
    yield from sections(Config, "")


def pages() -> dict[Path, str]:
    parts = {"commands.md": commands_page(), "configuration.md": configuration_page()}
    return {DOCS / name: "\n\n".join([GENERATED, *page]) + "\n" for name, page in parts.items()}


if __name__ == "__main__":
    for path, page in pages().items():
        path.write_text(page, encoding="utf-8")
