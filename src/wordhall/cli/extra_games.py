"""Games from the Python files that the configuration names, and the translations beside them."""

import glob
import inspect
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from wordhall.api import Command, Game
from wordhall.api._catalogue import Catalogue
from wordhall.cli.first_commands import FIRST_COMMANDS
from wordhall.games import GAMES
from wordhall.textfile import FileError, read_text

_LARGEST_FILE = 1_000_000
# What every platform can take as a command, and pydantic as the name of a table.
_NAME = re.compile("[a-z][a-z0-9]{0,31}")


def with_extra_games(files: Sequence[Path]) -> list[Game]:
    """The bundled games, and after them those of the files. A fault in one raises FileError."""
    theirs: list[Game] = []
    for path in files:
        for game in _games_in(path.absolute(), read_text(path, limit=_LARGEST_FILE)):
            if fault := next(_faults(game, theirs), None):
                raise FileError(path, fault)
            theirs.append(game)
    # A game that we added later gives way to one of theirs that has its command.
    ours = (replace(game, commands=giving_way(game.commands, theirs)) for game in GAMES)
    return [*(game for game in ours if game.name in (command.name for command in game.commands)), *theirs]


def translations_beside(files: Sequence[Path]) -> dict[str, list[Path]]:
    """By the code of their language: `hangman.es.po` translates `hangman.py`. A broken one raises FileError."""
    found: dict[str, list[Path]] = {}
    for game in files:
        for path in sorted(game.parent.glob(f"{glob.escape(game.stem)}.*.po")):
            if ignored := Catalogue("", [path]).ignored:
                raise FileError(path, f"the translation of {ignored[0]!r} has a blank that the English lacks")
            found.setdefault(path.stem.removeprefix(f"{game.stem}."), []).append(path)
    return found


def giving_way(ours: Sequence[Command], games: Sequence[Game]) -> tuple[Command, ...]:
    """Our commands, less the later ones that would take a line from a command of one of the games."""
    taken = tuple(f"{command.name} " for game in games for command in game.commands)
    return tuple(each for each in ours if each.name in FIRST_COMMANDS or not f"{each.name} ".startswith(taken))


@lru_cache
def _games_in(path: Path, source: str) -> list[Game]:
    """A file is run once, so that the configuration and the engine see the same classes."""
    module = sys.modules[str(path)] = ModuleType(str(path))  # dataclasses and pydantic look up types there
    module.__file__ = str(path)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except SyntaxError as error:
        raise FileError(path, f"not valid Python ({error.msg})", error.lineno) from None
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        raise FileError(path, cause, lines[-1] if lines else None) from None
    found = {id(each): each for each in vars(module).values() if isinstance(each, Game) and each not in GAMES}
    if not found:
        raise FileError(path, "should declare a game, as in HANGMAN = Game(...)")
    return list(found.values())


def _faults(game: Game, others: Sequence[Game]) -> Iterator[str]:
    commands = [command.name for command in game.commands]
    if not _NAME.fullmatch(game.name):
        yield f"the name of a game should be up to 32 small letters and digits, unlike {game.name!r}"
    if game.name not in commands:
        yield f"the game needs a command named {game.name}, which starts it"
    taken = {*FIRST_COMMANDS, *(command.name for each in others for command in each.commands)}
    for name in commands:
        if name in taken or commands.count(name) > 1:
            yield f"there is already a command named {name}"
    kinds = [kind.kind for each in (*GAMES, *others) for kind in (*each.matches, *each.notes)]
    for kind in (*game.matches, *game.notes):
        if not hasattr(kind, "kind") or kind.kind in kinds:
            yield f"{kind.__name__} needs a `kind` that nothing else has"
        kinds.append(kind.kind)
        if inspect.isabstract(kind):
            yield f"{kind.__name__} needs the method {min(vars(kind)['__abstractmethods__'])}"
