"""Reads a file of players, adds them a batch at a time, and says what has changed."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import click

from wordhall.api import SystemClock, count, listed
from wordhall.api._calendar import day_on
from wordhall.cli.config import Config
from wordhall.cli.connections import configured
from wordhall.cli.exchange.destinations import TERMINAL, home
from wordhall.cli.exchange.players.adding import Adder, Tally, Terms
from wordhall.cli.exchange.players.entries import Entry, PlayerFile
from wordhall.cli.exchange.players.from_export import WEB
from wordhall.cli.exchange.players.from_table import Reading
from wordhall.cli.exchange.players.reader import read_players
from wordhall.cli.reading import tables_to_read
from wordhall.cli.wiring import languages_of, zone_of
from wordhall.engine.calendar import calendar_in, stored_calendar
from wordhall.engine.settings import settings_of
from wordhall.store import schema
from wordhall.store.database import Database
from wordhall.store.errors import StoreError
from wordhall.store.ids import Ids
from wordhall.store.schema import NoteRow
from wordhall.store.source import Unused
from wordhall.store.tables import Tables

ROWS_AT_ONCE = 12_000
"""The bot waits for each transaction, so one should last a fraction of a second."""

_PAUSE = 0.11  # SQLite has no queue for its lock: a waiting bot looks again every tenth of a second
_ROWS_OF_A_PLAYER = 3
_CHANGES_SHOWN = 50
_FILE_NOTE = "wordhall.imported"
_FOR_TABLES_ONLY = ("connection", "server", "room", "casemapping", "language", "date_format")

Transactions = Callable[[], AbstractContextManager[Tables]]


class Options(NamedTuple):
    connection: str | None
    server: str | None
    room: str | None
    casemapping: str | None
    language: str | None
    date_format: str | None
    encoding: str | None
    streaks: str | None
    exact_ids: bool
    dry_run: bool


def import_players(config: Config, path: Path, options: Options) -> None:
    gc.disable()  # a large file makes millions of objects, and no garbage
    try:
        _import_players(config, path, options)
    finally:
        gc.enable()


def _import_players(config: Config, path: Path, options: Options) -> None:
    now = SystemClock().now()
    file = read_players(path, options.encoding, partial(_reading, config, options), exact_ids=options.exact_ids)
    if file.ids and (given := [name for name in _FOR_TABLES_ONLY if getattr(options, name)]):
        raise click.UsageError(f"an export says where its players belong; leave out --{given[0].replace('_', '-')}")
    _refuse_the_future(file, now)
    click.echo("\n".join(file.report.lines("player", len(file.entries), (each.account.name for each in file.entries))))
    with (_rehearsal if options.dry_run else _for_real)(config.database) as transaction:
        if _came_from_here(transaction, file):
            click.echo("It was exported from this database, so nothing is changed. To go back, use `db restore`.")
            return
        fingerprint = _fingerprint(file)
        with transaction() as tables:
            was_imported = tables.notes.get(fingerprint, _FILE_NOTE) is not None
            terms = Terms(file, now, _today(tables, config, now), options.streaks, was_imported)
        tally = _add_in_batches(transaction, terms, pause=0 if options.dry_run else _PAUSE)
        with transaction() as tables:
            tables.notes.put(NoteRow(fingerprint, _FILE_NOTE, 1, "{}"))
            closed = [server for server in sorted(tally.servers) if not settings_of(tables, server).economy]
    for line in (*_report(tally, dry_run=options.dry_run), *_remarks(config, terms, tally, closed)):
        click.echo(line)


def _reading(config: Config, options: Options) -> Reading:
    where = home(config, options.connection, options.server, options.room, options.casemapping)
    languages, code = languages_of(config), options.language
    if code and code not in languages.codes:
        raise click.BadParameter(f"should be {listed(languages.codes, 'or')}", param_hint="--language")
    if where.server and not code:
        with _rehearsal(config.database) as transaction, transaction() as tables:
            code = settings_of(tables, where.server).language
    return Reading(where, languages.on(where.connection, code).code, zone_of(config), options.date_format)


def _refuse_the_future(file: PlayerFile, now: float) -> None:
    latest = now // 86_400 + 1  # in any zone
    for entry in file.entries:
        if entry.last_played and day_on(entry.last_played) > latest:
            raise file.doubt(entry, f"{entry.last_played} is in the future; correct it, or the --date-format")


@contextmanager
def _for_real(location: str) -> Iterator[Transactions]:
    with closing(Database(location)) as database:
        yield partial(database.transaction, alone=True)


@contextmanager
def _rehearsal(location: str) -> Iterator[Transactions]:
    """Changes stay in memory until they are flushed, which these never are."""
    with ExitStack() as stack:
        try:
            tables = stack.enter_context(tables_to_read(location))
        except Unused:
            tables = stack.enter_context(stack.enter_context(closing(Database(":memory:"))).transaction())
        yield lambda: closing(Tables(tables.connection))


def _came_from_here(transaction: Transactions, file: PlayerFile) -> bool:
    """Imported players get new ids, so only the database that was exported, or a copy of it, has any of these."""
    for start in range(0, len(file.ids), ROWS_AT_ONCE):
        with transaction() as tables:
            tables.players.load(ids := file.ids[start : start + ROWS_AT_ONCE])
            if any(map(tables.players.get, ids)):
                return True
    return False


def _fingerprint(file: PlayerFile) -> str:
    """It names nobody, and is the same however the file was saved."""
    return sha256("\n".join(sorted(entry.source for entry in file.entries)).encode()).hexdigest()


def _today(tables: Tables, config: Config, now: float) -> int:
    """Once the bot has run, only the bot moves the day to another zone."""
    has_run = tables.connection.execute(schema.uptime.select().limit(1)).first() is not None
    return (stored_calendar(tables) if has_run else calendar_in(tables, zone_of(config), now)).day_of(now)


def _add_in_batches(transaction: Transactions, terms: Terms, pause: float) -> Tally:
    tally, ids, done = Tally(), Ids(), 0
    for entries in _batches(terms.file.entries):
        time.sleep(pause if done else 0)
        try:
            with transaction() as tables:
                Adder(tables, terms, tally, ids).add(entries)
        except StoreError as error:
            raise StoreError(f"{error}; {count(done, 'player')} are done, and a second run does the rest") from error
        done += len(entries)
    return tally


def _batches(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    batch, rows = [], 0
    for entry in entries:
        batch.append(entry)
        if (rows := rows + _ROWS_OF_A_PLAYER + len(entry.figures)) >= ROWS_AT_ONCE:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def _report(tally: Tally, *, dry_run: bool) -> Iterator[str]:
    counts = tally.counts
    if dry_run:
        yield from (f"  {change}" for change in tally.changes[:_CHANGES_SHOWN])
        if (more := len(tally.changes) - _CHANGES_SHOWN) > 0:
            yield f"  and {more:,} more"
    nouns = {"streak": "streak", "best streak": "best streak", "balance": "coin", "score": "score", "played": "round"}
    brought = listed(
        [count(counts[measure], noun) for measure, noun in nouns.items() if counts[measure]] or ["nothing"]
    )
    yield (
        f"{'Would import' if dry_run else 'Imported'} {brought} for {count(len(tally.changes), 'player')} "
        f"({counts['new']:,} new); {counts['unchanged']:,} unchanged."
    )


def _remarks(config: Config, terms: Terms, tally: Tally, closed: list[str]) -> Iterator[str]:
    counts, file = tally.counts, terms.file
    if counts["undated"] and not terms.streaks:
        yield (
            f"With no date to go by, {count(counts['undated'], 'streak')} can go on today or tomorrow. "
            "For an old file, --streaks drop brings only the best streaks."
        )
    if counts["lapsed"] and not terms.streaks:
        why = f"The export is of {file.exported_on}" if file.exported_on else "Going by the dates"
        yield f"{why}: {count(counts['lapsed'], 'streak')} had lapsed. --streaks keep lets them go on all the same."
    if counts["forgotten"]:
        yield f"Left out: {count(counts['forgotten'], 'player')} whose data was erased after an earlier import."
    if not tally.changes:
        return
    if in_the_hall := sum(entry.connection == WEB for entry in file.entries):
        yield (
            f"{count(in_the_hall, 'player')} of the web hall will be on its boards, but no browser is signed in as "
            "them. To move a hall with its sign-ins, use `db backup` and `db restore`."
        )
    known = {*configured(config), TERMINAL, WEB}
    if unknown := sorted({entry.connection for entry in file.entries} - known):
        yield f"Not in the configuration: {', '.join(unknown[:20])}. A connection needs that name to find its players."
    if closed:
        yield f"The economy is off in {', '.join(closed[:20])}. Balances show when staff say `economy on` there."
