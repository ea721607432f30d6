"""`wordhall init`."""

import os
import sys
from functools import partial
from pathlib import Path

import click

from wordhall.textfile import FileError

_EXISTS = "already exists; move it away, or name another file with --config"


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def write_template(path: Path) -> None:
    _create(path, Path(__file__).with_name("template.toml").read_text(encoding="utf-8"), 0o666)
    click.echo(f"Wrote {path}. Edit it, then try `wordhall check` and `wordhall run`.")


def write_from_answers(path: Path) -> None:
    from wordhall.cli.interview import interview

    # Nobody should type their answers only to learn that there is no place for them.
    if os.path.lexists(path):
        raise FileError(path, _EXISTS)
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise FileError(path, "cannot be written (its folder is missing or read-only)")
    _create(path, interview(), 0o600)  # it may hold tokens
    click.echo(f"\nWrote {path}, which only you can read. Once `wordhall check` passes, start with `wordhall run`.\n")


def _create(path: Path, text: str, mode: int) -> None:
    try:
        with open(path, "x", encoding="utf-8", opener=partial(os.open, mode=mode)) as file:
            file.write(text)
    except FileExistsError:
        raise FileError(path, _EXISTS) from None
    except OSError as error:
        raise FileError(path, f"cannot be written ({error.strerror})") from None
