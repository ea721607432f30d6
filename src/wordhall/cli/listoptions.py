"""The options that name a word list and say how to read it."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from wordhall.fileformats import LIST_FORMATS
from wordhall.textfile import check_encoding


class ListOptions(NamedTuple):
    file: Path | None
    encoding: str | None
    format: str | None
    column: str | None

    def require_file(self) -> None:
        for name, value in self._asdict().items():
            if value and not self.file:
                raise click.UsageError(f"--{name} is that of a word list; name one with --words")


def _encoding(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else check_encoding(name)
    except ValueError as error:
        raise click.ClickException(f"--encoding {error}, not {str(name)[:40]!r}") from None


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_encoding,
    help="The file's encoding, such as windows-1251, if it is not UTF-8, UTF-16 or Windows-1252.",
)


def list_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command is given them together, as `word_list`."""

    @click.option("--words", "word_file", type=Path, metavar="FILE", help="Use this word list, not the bundled one.")
    @encoding_option
    @click.option(
        "--format",
        "form",
        type=click.Choice(LIST_FORMATS),
        metavar="FORMAT",
        help=f"The list's format: {', '.join(LIST_FORMATS)}.",
    )
    @click.option("--column", metavar="NAME_OR_NUMBER", help="The list's column, or key, that holds the words.")
    @wraps(command)
    def with_list(
        word_file: Path | None, encoding: str | None, form: str | None, column: str | None, **arguments: Any
    ) -> None:
        command(word_list=ListOptions(word_file, encoding, form, column), **arguments)

    return with_list
