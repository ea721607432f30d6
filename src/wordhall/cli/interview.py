"""The questions that `wordhall init` asks at a terminal, and the configuration that the answers make."""

import json
import re
from collections.abc import Iterator
from typing import Any, get_args, get_origin

import click
from pydantic import SecretStr, ValidationError
from pydantic.fields import FieldInfo

from wordhall.api import Options, listed
from wordhall.cli.mistakes import remedy
from wordhall.dictionaries.options import DictionaryOptions
from wordhall.platforms.registry import DEFAULT, PLATFORMS, Registration
from wordhall.words import Language

_PLATFORMS = {platform.table: platform for platform in PLATFORMS if platform.chat}
_ALSO_ASKED = {"web": ("listen",), "irc": ("nick",), "matrix": ("rooms",), "x": ("client_secret",)}
_VARIABLE = re.compile(r"\$\{\w+\}")
_START = """\
# Wordhall's configuration. `wordhall check` checks it, and `wordhall run` runs it.
# Paths are relative to this file. Every key is explained in docs/configuration.md.

database = "wordhall.db"
"""
_END = """
[games.scramble]
doze = 3  # after this many silent rounds, wait for somebody to speak; 0 is never
"""


def interview() -> str:
    """Ask, and return the text of the file. An answer that `check` would refuse is asked for again."""
    click.echo(f"Where will people play? Name one or more of {listed(list(_PLATFORMS))}.")
    platforms = click.prompt("platforms", default=DEFAULT.table, value_proc=_platforms)
    known = ", ".join(f"{code} ({Language.bundled(code).name})" for code in Language.codes())
    click.echo(f"\nIn which language? Staff can choose another for their own server. Installed: {known}.")
    lines = [f"language = {_toml(click.prompt('language', default='en', value_proc=_language))}"]
    for table in [_dictionaries(), *map(_platform_table, platforms)]:
        lines += table
    return _START + "".join(f"{line}\n" for line in lines) + _END


def _items(answer: str) -> list[str]:
    """Those of a list, however it was typed: `a b`, `a, b` or `["a", "b"]`."""
    return [item.strip("\"'") for item in re.findall(r"[^\s,]+", answer.strip().removeprefix("[").removesuffix("]"))]


def _platforms(answer: str) -> list[Registration]:
    names = dict.fromkeys(name for name in _items(answer.lower()) if name != "and")
    if not names or not names.keys() <= _PLATFORMS.keys():
        raise click.BadParameter(f"should be one or more of {listed(list(_PLATFORMS))}")
    return [_PLATFORMS[name] for name in names]


def _language(answer: str) -> str:
    by_name = {Language.bundled(code).name.lower(): code for code in Language.codes()}
    answer = answer.strip().lower()
    try:
        return Language.bundled(by_name.get(answer, answer)).code
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _dictionaries() -> Iterator[str]:
    click.echo("\nOnline dictionaries can define any word. They are sent each word, and your email address or URL.")
    click.echo("Give that, or press Enter to use only the bundled clues.")
    if contact := _ask(DictionaryOptions, "contact", ""):
        yield from ('dictionary = ["wiktionary", "dictionaryapi"]', "", "[dictionaries]", f"contact = {_toml(contact)}")


def _platform_table(platform: Registration) -> Iterator[str]:
    heading = f"[{platform.table}.main]" if platform.named else f"[{platform.table}]"
    click.echo(f"\n{heading}")
    yield from ("", heading)
    for key, field in platform.options.model_fields.items():
        if field.is_required() or key in _ALSO_ASKED.get(platform.table, ()):
            click.echo(field.description)
            default = None if field.is_required() else field.default or ""
            if default is None and _is_secret(field):
                default = f"${{{platform.table}_{key}}}".upper()
                click.echo("It is not shown as you type. Press Enter to read it from the environment instead.")
            if answer := _ask(platform.options, key, default):
                yield f"{key} = {_toml(answer)}"


def _is_secret(field: FieldInfo) -> bool:
    def holds_one(kind: Any) -> bool:
        return kind is SecretStr or any(map(holds_one, get_args(kind)))

    return holds_one(field.annotation)


def _ask(table: type[Options], key: str, default: str | None) -> str | list[str]:
    hidden = _is_secret(table.model_fields[key])
    while True:
        # Click's own check would not say what is wrong with a hidden answer.
        answer = click.prompt(key, default=default, show_default=bool(default), hide_input=hidden).strip()
        try:
            return _checked(table, key, answer) if answer or default != "" else ""
        except click.BadParameter as error:
            click.echo(f"Error: {error.message}")


def _checked(table: type[Options], key: str, answer: str) -> str | list[str]:
    value = _items(answer) if get_origin(table.model_fields[key].annotation) is tuple else answer
    if not (answer and answer.isprintable()):
        raise click.BadParameter("should be one line of text")
    try:
        table.model_validate({key: value})
    except ValidationError as error:
        # The other keys are missing, which is no mistake yet.
        mistakes = [each for each in error.errors() if each["loc"][:1] == (key,)]
        if mistakes and not _VARIABLE.fullmatch(answer):
            raise click.BadParameter(remedy(mistakes[0])) from None
    return value


def _toml(value: str | list[str]) -> str:
    """JSON writes printable text as TOML does. Inside a longer text, such as a password, `${` is no variable."""
    written = json.dumps(value, ensure_ascii=False)
    return written if _VARIABLE.fullmatch("".join(value)) else written.replace("${", "$${")
