"""The `wordhall` command. Each subcommand imports what it needs, so that `--help` is instant."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click

from wordhall.cli.listoptions import ListOptions, encoding_option, list_options
from wordhall.cli.solve import solve
from wordhall.store.errors import StoreError
from wordhall.textfile import FileError
from wordhall.words import Lexicon

if TYPE_CHECKING:
    from wordhall.cli.config import Config

__all__ = ["main"]

_config_option = click.option(
    "--config", type=Path, metavar="FILE", help="The configuration. By default wordhall.toml, if there is one here."
)
_db_option = click.option(
    "--db", metavar="PATH_OR_URL", help="The database. By default the configured one, or wordhall.db."
)
_casemapping_option = click.option(
    "--casemapping",
    type=click.Choice(["rfc1459", "ascii", "rfc8265"]),
    help="How the IRC network folds case. It is asked for if a name depends on it.",
)
_dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")


class _Main(click.Group):
    def invoke(self, context: click.Context) -> Any:
        """A file or a database that cannot be used gets one line, not a traceback."""
        try:
            return super().invoke(context)
        except (FileError, StoreError) as error:
            raise click.ClickException(str(error)) from None


def _configured(path: Path | None, db: str | None = None, *, with_connections: bool = False) -> "Config":
    """The configuration, with the command line's options over it."""
    from wordhall.cli.config import load_config
    from wordhall.cli.extras import require_driver
    from wordhall.cli.logs import configure_logging

    configure_logging()
    config = load_config(path, with_connections=with_connections).overridden(db, None)
    require_driver(config.database)
    return config


@contextmanager
def _importing() -> Iterator[None]:
    """Imports make many objects and no garbage, so looking for some only slows the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _unpack_words_meanwhile() -> None:
    """Most bots play in English, and its lists can be decompressed on another core while the code is imported."""
    Thread(target=Lexicon.bundled).start()


@click.group(cls=_Main, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wordhall")
@_config_option
@click.pass_context
def main(context: click.Context, config: Path | None) -> None:
    """Six word games for chat communities. With no command, this is `wordhall run`."""
    if context.invoked_subcommand is None:
        context.invoke(run, config=config)
    elif config:
        raise click.UsageError(f"options follow the command: wordhall {context.invoked_subcommand} --config FILE")


@main.command()
@_config_option
@click.pass_context
def run(context: click.Context, config: Path | None) -> None:
    """Run every configured connection, or else the web hall."""
    _unpack_words_meanwhile()
    with _importing():
        from wordhall.cli.serve import serve

    context.exit(serve(_configured(config, with_connections=True)))


@main.command()
@_db_option
@_config_option
@click.option("--language", metavar="CODE", help="The language. By default the configured one, or en.")
@list_options
@click.option("--seed", type=int, metavar="N", help="Deal the same puzzles every time.")
@click.option("--at", metavar="TIME", help="Start the clock at a time like 2027-03-01T12:00:00Z. Only /wait moves it.")
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
def play(
    db: str | None,
    config: Path | None,
    language: str | None,
    word_list: ListOptions,
    seed: int | None,
    at: str | None,
    as_json: bool,
) -> None:
    """A chat room in the terminal."""
    _unpack_words_meanwhile()
    with _importing():
        from wordhall.cli.play import clock_at, play_in_terminal

    clock = clock_at(at)
    settings = _configured(config, db).overridden(None, *word_list)
    if not settings.words.list:
        word_list.require_file()
    if language is not None:
        settings = settings.model_copy(update={"language": language})
    play_in_terminal(settings, clock, seed, as_json)


@main.command()
@click.option("--config", type=Path, metavar="FILE", default="wordhall.toml", show_default=True, help="Where to write.")
def init(config: Path) -> None:
    """Write a configuration.

    At a terminal it asks which platforms and language, and checks the result. Otherwise it writes a commented template.
    """
    from wordhall.cli import first_config

    if first_config.has_terminal():
        first_config.write_from_answers(config)
        _check(config, online=False)
    else:
        first_config.write_template(config)


@main.command()
@click.option("--config", type=Path, metavar="FILE", default="wordhall.toml", show_default=True, help="What to check.")
@click.option(
    "--online",
    is_flag=True,
    help="Also open the database, and sign in to Matrix, Telegram and the social networks. Nothing is posted.",
)
def check(config: Path, online: bool) -> None:
    """Check a configuration."""
    _check(config, online=online)


def _check(config: Path, *, online: bool) -> None:
    from wordhall.cli.check import report

    report(_configured(config, with_connections=True), config, online=online)


@main.group("db")
def database() -> None:
    """Back up, restore or move the database."""


@database.command()
@click.argument("file", type=Path)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@_db_option
@_config_option
def backup(file: Path, force: bool, db: str | None, config: Path | None) -> None:
    """Write the database to a SQLite file, even while the bot runs."""
    from wordhall.cli import storage

    storage.back_up(_configured(config, db).database, file, force=force)


@database.command()
@click.argument("file", type=Path)
@_db_option
@_config_option
def restore(file: Path, db: str | None, config: Path | None) -> None:
    """Go back to a backup, even while the bot runs.

    What the database holds now is saved first.
    """
    from wordhall.cli import storage

    storage.restore(_configured(config, db).database, file)


@database.command()
@click.argument("url")
@_db_option
@_config_option
def copy(url: str, db: str | None, config: Path | None) -> None:
    """Copy the database to an empty PostgreSQL one.

    Stop the bot first, or what it does afterwards stays behind.
    """
    from wordhall.cli import storage

    storage.copy(_configured(config, db).database, url)


@main.group("import")
def import_() -> None:
    """Bring in what another bot kept."""


@import_.command()
@click.argument("file", type=Path)
@click.option("--server", required=True, help="On IRC the NAME of [irc.NAME]; on Discord the server's id.")
@click.option("--room", required=True, help="The channel, such as '#games'; on Discord its id.")
@click.option("--connection", metavar="NAME", help="Such as irc.libera. By default the one that fits, or terminal.")
@_casemapping_option
@encoding_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["lines", "csv", "json", "ini"]),
    metavar="FORMAT",
    help="lines, csv, json or ini. With lines, each line is one name and one score.",
)
@click.option("--column", metavar="NAME_OR_NUMBER", help="The column, or the key, that holds the scores.")
@click.option("--name-column", metavar="NAME_OR_NUMBER", help="The column that holds the names.")
@click.option("--section", metavar="NAME", help="The part of an INI or JSON file to read. By default the room's.")
@_dry_run_option
@_db_option
@_config_option
def scores(
    file: Path,
    server: str,
    room: str,
    connection: str | None,
    casemapping: str | None,
    encoding: str | None,
    form: str | None,
    column: str | None,
    name_column: str | None,
    section: str | None,
    dry_run: bool,
    db: str | None,
    config: Path | None,
) -> None:
    """Add a channel's old Scramble table, a name and a score on each line.

    A second run adds only what has changed. The file may have up to 1 MB and 20,000 rows.
    """
    from wordhall.cli.exchange.destinations import TERMINAL, destination
    from wordhall.cli.exchange.scores.command import import_scores
    from wordhall.cli.exchange.scores.reader import read_scores
    from wordhall.cli.exchange.scores.source import Choices

    settings = _configured(config, db, with_connections=connection != TERMINAL)
    where = destination(settings, connection, server, room, casemapping)
    table = read_scores(file, encoding, Choices(form, column, name_column, section, room))
    import_scores(settings.database, table, where, dry_run=dry_run)


@import_.command()
@click.argument("file", type=Path)
@click.option("--connection", metavar="NAME", help="For a table: such as discord. By default the one that fits.")
@click.option("--server", help="For a table: on Discord the server's id, and on IRC the channel. Balances need it.")
@click.option("--room", help="For a table: the IRC channel, if --server names the network.")
@_casemapping_option
@click.option("--language", metavar="CODE", help="For a table: the language of its streaks. By default the server's.")
@click.option("--date-format", metavar="FORMAT", help="For a table: the form of its dates, such as %d/%m/%Y.")
@encoding_option
@click.option(
    "--streaks",
    type=click.Choice(["keep", "drop"]),
    metavar="keep|drop",
    help="Let every streak go on, or none. By default the file's dates decide.",
)
@click.option("--exact-ids", is_flag=True, help="Accept ids that look as if a spreadsheet had rounded them.")
@_dry_run_option
@_db_option
@_config_option
def players(file: Path, db: str | None, config: Path | None, **options: Any) -> None:
    """Add the players of a Wordhall export, or of a table with streaks, best streaks and balances.

    A second run adds only what has changed. The file may have up to 200 MB and 200,000 players.
    """
    from wordhall.cli.exchange.players.command import Options, import_players

    import_players(
        _configured(config, db, with_connections=options["connection"] != "terminal"), file, Options(**options)
    )


@main.command()
@click.option(
    "--format", "form", type=click.Choice(["json", "csv"]), metavar="json|csv", default="json", help="By default json."
)
@click.option("--history", is_flag=True, help="Print the finished games instead: one JSON object a line, oldest first.")
@_db_option
@_config_option
def export(form: str, history: bool, db: str | None, config: Path | None) -> None:
    """Print every player's scores, balances, records and streaks."""
    from wordhall.cli.exchange.export import print_export
    from wordhall.cli.history import print_history

    if history and form == "csv":
        raise click.UsageError("--history is only written as JSON")
    database = _configured(config, db).database
    if history:
        print_history(database)
    else:
        print_export(database, form)


main.add_command(solve)
