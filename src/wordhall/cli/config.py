"""The configuration file."""

import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeVar, cast

from pydantic import AfterValidator, Field, ValidationError, create_model

from wordhall.api import Game, Listen, Options
from wordhall.cli.extra_games import with_extra_games
from wordhall.cli.mistakes import dotted, explain
from wordhall.dictionaries.options import DictionaryOptions, SourceName
from wordhall.engine.settings import PREFIX_RULE, is_prefix
from wordhall.fileformats import ListFormat
from wordhall.games import GAMES
from wordhall.platforms.registry import PLATFORMS, Registration
from wordhall.store.location import is_file_name, parse_location
from wordhall.textfile import FileError, check_encoding, read_text

T = TypeVar("T")

DEFAULT_FILE = Path("wordhall.toml")
LARGEST_FILE = 1_000_000
CONNECTION_NAME = re.compile(r"[\w-]{1,40}")
# What copying from a web page brings along: code fences, and no-break spaces before the first quote of a line.
_PASTED = re.compile(r"""^```\w*$|^[^"'\n]+""", re.MULTILINE)
_VARIABLE = re.compile(r"\$\$\{|\$\{(\w+)\}")


def _prefix(prefix: str) -> str:
    if not is_prefix(prefix):
        raise ValueError(f"should be {PREFIX_RULE}")
    return prefix.lower()


def _database(location: str) -> str:
    parse_location(location)
    return location


def _connection_name(name: str) -> str:
    if not CONNECTION_NAME.fullmatch(name):
        raise ValueError("the name of a connection should be letters, digits, - or _")
    return name


ConnectionName = Annotated[str, AfterValidator(_connection_name)]


class WordOptions(Options):
    list: Path | None = Field(default=None, description="A word list to use instead of the bundled one.")
    encoding: Annotated[str, AfterValidator(check_encoding)] | None = Field(
        default=None, description="Its encoding, such as `windows-1251`, if it is not UTF-8, UTF-16 or Windows-1252."
    )
    format: ListFormat | None = Field(
        default=None, description="Its [format](words-library.md#word-list-files), if the file does not show it."
    )
    column: str | int | None = Field(
        default=None, description="The heading, number or key of the column that holds its words."
    )


class SpamOptions(Options):
    burst: int = Field(
        default=30,
        ge=1,
        description="Lines that one user may send at once in chat. Commands: 10, or a third if more.",
    )
    rate: float = Field(
        default=3,
        gt=0,
        description="How many lines a second after that: 0.3 commands, or a tenth if more. The rest are turned away.",
    )


class LogOptions(Options):
    level: Literal["debug", "info", "warning", "error"] = Field(default="info", description="The least that is logged.")
    format: Literal["text", "json"] = Field(default="text", description="`text`, or `json` for one object a line.")


class MetricsOptions(Options):
    listen: Listen = Field(default="127.0.0.1:9477", description="Where Prometheus can read `/metrics`.")


def _games_field(games: Sequence[Game]) -> tuple[Any, Any]:
    tables: dict[str, Any] = {
        game.name: (game.options, Field(default_factory=game.options)) for game in games if game.options
    }
    model = create_model("GameTables", __base__=Options, **tables)
    return model, Field(default_factory=model)


class _Settings(Options):
    """All of the configuration but the tables of the games and the platforms."""

    database: Annotated[str, AfterValidator(_database)] = Field(
        default="wordhall.db", description="A SQLite file, or a `postgresql://` URL."
    )
    prefix: Annotated[str, AfterValidator(_prefix)] = Field(
        default="!", description="What commands start with, until a server's staff choose otherwise."
    )
    language: str = Field(default="en", description="The code of the language, until a server's staff choose another.")
    extra_languages: tuple[Path, ...] = Field(default=(), description="Folders that each hold a language of your own.")
    extra_packs: tuple[Path, ...] = Field(default=(), description="Files that each hold a [pack of words](packs.md).")
    dictionary: tuple[SourceName, ...] = Field(
        default=(), description="Where definitions come from, in order. Left out, only the bundled clues are used."
    )
    extra_games: tuple[Path, ...] = Field(
        default=(), description="Python files with [games of your own](adding-a-game.md). They are run as the bot."
    )
    history_days: int | None = Field(
        default=None,
        ge=1,
        description="Days for which [each game's result](competition.md#the-history) is kept. Left out, for good.",
    )
    dictionaries: DictionaryOptions = Field(default_factory=DictionaryOptions)
    words: WordOptions = Field(default_factory=WordOptions)
    spam: SpamOptions = Field(default_factory=SpamOptions)
    log: LogOptions = Field(default_factory=LogOptions)
    metrics: MetricsOptions | None = None

    def overridden(
        self,
        database: str | None,
        words: Path | None,
        encoding: str | None = None,
        format: str | None = None,
        column: str | None = None,
    ) -> Self:
        """The configured encoding, format and column are those of the configured list, and do not apply to another."""
        given = {"encoding": encoding, "format": format, "column": column}
        options = WordOptions(list=words) if words else self.words
        options = options.model_copy(update={key: value for key, value in given.items() if value})
        return self.model_copy(update={"database": database or self.database, "words": options})


def _platform_field(platform: Registration) -> tuple[Any, Any]:
    # Only bundled games get keys there. An operator's own game never starts by itself.
    options: Any = platform.options.for_games(GAMES)
    return (dict[ConnectionName, options], Field(default_factory=dict)) if platform.named else (options | None, None)


_PLATFORM_TABLES: dict[str, Any] = {platform.table: _platform_field(platform) for platform in PLATFORMS}

if TYPE_CHECKING:
    # A type checker cannot follow `create_model`. These are the tables that other modules read by name.
    class Config(_Settings):
        games: Options = Options()
        webhook: Options | None = None

else:
    Config = create_model("Config", __base__=_Settings, games=_games_field(GAMES), **_PLATFORM_TABLES)


def load_config(path: Path | None, *, with_connections: bool = True) -> Config:
    """Read a file, or the default one if it exists. A mistake raises FileError."""
    if path is None and not DEFAULT_FILE.exists():
        return Config()
    path = path or DEFAULT_FILE
    tables = _read_toml(path)
    if not with_connections:
        tables = {key: value for key, value in tables.items() if key not in _PLATFORM_TABLES}
    tables = _with_variables(tables, path, ())
    config = _validated(_model_for(tables, path), tables, path)
    if is_file_name(config.database):
        config = config.overridden(str(_anchored(Path(config.database), path.parent)), None)
    config = _anchored(config, path.parent)
    if config.words.list and not config.words.list.is_file():
        raise FileError(path, f"words.list: should be a file, and {config.words.list} is none")
    if is_file_name(config.database) and not (folder := Path(config.database).parent).is_dir():
        raise FileError(path, f"database: should be in a folder that exists, unlike {folder}")
    return config


def _model_for(tables: dict[str, Any], path: Path) -> type[Config]:
    """Extra games bring tables of their own, so they are loaded before the rest is checked."""
    if "extra_games" not in tables:
        return Config
    files = _validated(Config, {"extra_games": tables["extra_games"]}, path).extra_games
    games = with_extra_games(_anchored(files, path.parent))
    return create_model("Config", __base__=Config, games=_games_field(games))


def _validated(model: type[Config], tables: dict[str, Any], path: Path) -> Config:
    try:
        return model.model_validate(tables)
    except ValidationError as error:
        raise FileError(path, explain(error, model)) from None


def _read_toml(path: Path) -> dict[str, Any]:
    source = _PASTED.sub(
        lambda found: "" if "```" in found[0] else found[0].replace("\xa0", " "), read_text(path, limit=LARGEST_FILE)
    )
    try:
        return tomllib.loads(source)
    except RecursionError:
        raise FileError(path, "its lists or tables are nested too deeply") from None
    except ValueError as error:
        cause, _, where = str(error).partition(" (at ")
        lines = source.rstrip().split("\n")
        number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", where)) else len(lines)
        raise FileError(path, _toml_advice(lines[number - 1], cause), number) from None


def _toml_advice(line: str, cause: str) -> str:
    key = f"{found[1]}: " if (found := re.match(r"\s*([\w.-]+)\s*[=:]", line)) else ""
    if "overwrite" in cause or "twice" in cause:
        advice = "this is set twice; keep one"
    elif re.search("[“”‘’]", line):
        advice = 'use straight quotes ("), not curly ones'
    elif "\\" in line:
        advice = "put text with backslashes in 'single quotes'"
    else:
        advice = 'write key = "text", key = 5, key = true or key = ["a", "b"]'
    return f"{key}not valid TOML ({cause[:1].lower()}{cause[1:]}); {advice}"


def _with_variables(value: Any, path: Path, key: tuple[str | int, ...]) -> Any:
    def lookup(found: re.Match[str]) -> str:
        if found[1] is None:
            return "${"
        if found[1] not in os.environ:
            raise FileError(path, f"{dotted(key)}: the environment variable {found[1]} should be set")
        return os.environ[found[1]]

    if isinstance(value, dict):
        return {name: _with_variables(inner, path, (*key, name)) for name, inner in value.items()}
    if isinstance(value, list):
        return [_with_variables(inner, path, (*key, index)) for index, inner in enumerate(value)]
    return _VARIABLE.sub(lookup, value) if isinstance(value, str) else value


def _anchored(value: T, folder: Path) -> T:
    """Paths are relative to the configuration's folder, wherever the bot is started."""
    anchored: Any = value
    if isinstance(value, Path):
        anchored = folder / os.path.expanduser(value)  # noqa: PTH111 - Path.expanduser raises for an unknown user
    elif isinstance(value, tuple):
        anchored = tuple(_anchored(inner, folder) for inner in value)
    elif isinstance(value, dict):
        anchored = {name: _anchored(inner, folder) for name, inner in value.items()}
    elif isinstance(value, Options):
        anchored = value.model_copy(
            update=_anchored({name: getattr(value, name) for name in value.model_fields_set}, folder)
        )
    return cast(T, anchored)
