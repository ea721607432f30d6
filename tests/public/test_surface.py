"""Everything that docs/stability.md promises is a line of surface.txt.

A new name is offered by adding its line. A line never goes, and can only gain optional arguments at its end.
"""

import inspect
import re
from enum import Enum
from pathlib import Path

import click
import pytest

from scripts.reference import inner_table
from wordhall import api, words
from wordhall.cli import main
from wordhall.cli.config import Config
from wordhall.engine.commands import COMMON_COMMANDS
from wordhall.games import GAMES

SURFACE = Path(__file__).with_name("surface.txt")
RELEASES = sorted(Path(__file__).with_name("released").glob("*.txt"))
"""What surface.txt held at each release. These are never edited."""


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(
        inspect.Signature(
            [
                each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
                for each in parameters
                if each.name != "self" and not each.name.startswith("_")
            ]
        )
    ).replace("=Ellipsis", "=…")


def class_lines(name, kind):
    made_by_us = inspect.isfunction(vars(kind).get("__init__")) and not getattr(kind, "_is_protocol", False)
    yield name + (signature(kind.__init__) if made_by_us and not issubclass(kind, Enum) else "")
    members = kind.__members__ if issubclass(kind, Enum) else [*vars(kind), *inspect.get_annotations(kind)]
    for member in members:
        if not member.startswith(("_", "model_")):
            value = getattr(kind, member, None)
            yield f"{name}.{member}" + (
                signature(value) if inspect.isfunction(value) or inspect.ismethod(value) else ""
            )


def python_lines(package):
    for name in package.__all__:
        value, full_name = getattr(package, name), f"{package.__name__}.{name}"
        if inspect.isclass(value) and value.__module__.startswith("wordhall"):
            yield from class_lines(full_name, value)
        else:
            yield full_name + (signature(value) if inspect.isfunction(value) else "")


def shell_lines(command, path):
    yield " ".join([path, *(each.name.upper() for each in command.params if isinstance(each, click.Argument))])
    yield from (f"{path} {flag}" for each in command.params if isinstance(each, click.Option) for flag in each.opts)
    for name, inner in getattr(command, "commands", {}).items():
        yield from shell_lines(inner, f"{path} {name}")


def config_lines(options, path):
    for name, field in options.model_fields.items():
        if inner := inner_table(name, field):
            yield from config_lines(inner[1], f"{path}{inner[0]}.")
        else:
            yield path + name


def offered():
    commands = [*COMMON_COMMANDS, *(command for game in GAMES for command in game.commands)]
    return {
        *(f"!{command.usage}" for command in commands),
        *shell_lines(main, "$ wordhall"),
        *config_lines(Config, "config "),
        *python_lines(api),
        *python_lines(words),
    }


def test_all_that_was_promised_is_still_offered():
    assert sorted(set(SURFACE.read_text(encoding="utf-8").splitlines()) - offered()) == []


def test_nothing_is_offered_by_accident():
    assert sorted(offered() - set(SURFACE.read_text(encoding="utf-8").splitlines())) == []


def still_serves(old, new):
    """Whether whatever fitted the old line fits the new one."""
    if old.startswith("!"):
        optional = old.replace("<", "[").replace(">", "]")
        return bool(re.fullmatch(rf"({re.escape(old)}|{re.escape(optional)})( \[\S+\])*", new))
    name, _, arguments = old.removesuffix(")").partition("(")
    return bool(re.fullmatch(rf"{re.escape(name)}(\({re.escape(arguments)}((, )?(\*|\w+=…))*\))?", new))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_a_released_line_has_only_gained_optional_arguments(release):
    today = offered()
    changed = set(release.read_text(encoding="utf-8").splitlines()) - today
    assert [old for old in sorted(changed) if not any(still_serves(old, new) for new in today)] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [("f(a)", "f(a, b)"), ("f(a, b=…)", "f(a)"), ("f(a, b=…)", "f(a, *, b=…)"), ("!pay <who>", "!pay <who> <sum>")],
)
def test_a_break_is_noticed(old, new):
    assert not still_serves(old, new)
