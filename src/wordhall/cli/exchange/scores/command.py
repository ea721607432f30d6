"""Adds a table's scores to a room, less what an earlier import has added."""

from contextlib import closing
from typing import NamedTuple

import click

from wordhall.api import Calendar, PlayerId, Room, User, count
from wordhall.cli.exchange.destinations import Destination
from wordhall.cli.exchange.newcomers import enrol
from wordhall.cli.exchange.scores.reader import Entry, ScoreFile
from wordhall.cli.reading import tables_to_read
from wordhall.engine.boards import board_of
from wordhall.engine.codec import decode_note, encode
from wordhall.engine.places import room_id, server_id, store_room
from wordhall.games.scramble.scores import Imported
from wordhall.store.database import Database
from wordhall.store.ids import Ids
from wordhall.store.schema import MemberRow, PlayerNoteRow, ScoreRow
from wordhall.store.source import Unused
from wordhall.store.tables import Tables
from wordhall.textfile import FileError

GAME = "scramble"


class Claim(NamedTuple):
    accounts: list[User]
    points: int


class Change(NamedTuple):
    user: User
    player: PlayerId | None
    points: int
    imported_before: int

    @property
    def difference(self) -> int:
        return self.points - self.imported_before


def import_scores(location: str, table: ScoreFile, destination: Destination, *, dry_run: bool) -> None:
    room = destination.room
    claims = _claims(table, destination)
    if dry_run:
        changes = _foreseen(location, room, claims)
    else:
        with closing(Database(location)) as database, database.transaction(alone=True) as tables:
            changes = _changes(tables, room, claims)
            _apply(tables, room, changes)

    click.echo(f"Connection {room.connection}, room {room.full_name}.")
    click.echo("\n".join(table.report))
    for change in changes if dry_run else ():
        click.echo(f"  {change.user.name}: {change.difference:+,}{'' if change.player else ' (new player)'}")
    total = count(sum(change.difference for change in changes), "point")
    click.echo(
        f"{'Would add' if dry_run else 'Added'} {total} for {count(len(changes), 'player')} "
        f"({sum(not change.player for change in changes):,} new); {len(claims) - len(changes):,} unchanged."
    )


def _claims(table: ScoreFile, destination: Destination) -> list[Claim]:
    claims = []
    seen: dict[str, Entry] = {}
    for entry in table.entries:
        try:
            accounts = destination.accounts(entry.name)
        except ValueError as error:
            raise FileError(table.path, str(error), entry.line) from None
        if (first := seen.setdefault(accounts[0].id, entry)) is not entry:
            where = f"on line {first.line} too" if first.line else "there twice"
            raise FileError(table.path, f"{entry.name} is {where}; keep one, or add them up", entry.line)
        claims.append(Claim(accounts, entry.points))
    return claims


def _foreseen(location: str, room: Room, claims: list[Claim]) -> list[Change]:
    try:
        with tables_to_read(location) as tables:
            return _changes(tables, room, claims)
    except Unused:
        return [Change(accounts[-1], None, points, 0) for accounts, points in claims if points]


def _changes(tables: Tables, room: Room, claims: list[Claim]) -> list[Change]:
    tables.accounts.load(user.id for claim in claims for user in claim.accounts)
    accounts = ([tables.accounts.get(user.id, room.connection) for user in claim.accounts] for claim in claims)
    candidates = [[row.player for row in each if row and row.player] for each in accounts]
    tables.player_notes.load(player for each in candidates for player in each)
    # Names that have been linked are one player, whose points are their sum.
    changes: dict[PlayerId | str, Change] = {}
    for claim, players in zip(claims, candidates, strict=True):
        before = {player: _imported(tables, player).points.get(room.key, 0) for player in players}
        # Whoever was given these points once keeps them, even if a likelier account has turned up since.
        player = max(before, key=before.__getitem__, default=None)
        user = claim.accounts[-1]
        change = changes.get(player or user.id) or Change(user, player, 0, max(before.values(), default=0))
        changes[player or user.id] = change._replace(points=change.points + claim.points)
    return [change for change in changes.values() if change.difference]


def _apply(tables: Tables, room: Room, changes: list[Change]) -> None:
    ids = Ids()
    players = [change.player or enrol(tables, room.connection, change.user, PlayerId(ids.next())) for change in changes]
    tables.scores.load(players)
    tables.members.load(players)
    tables.player_notes.load(players)
    if tables.rooms.get(room_id(room)) is None:  # or else it has better names than the command line gives
        store_room(tables, room)
    for player, change in zip(players, changes, strict=True):
        for board in (board_of(Calendar(), room, GAME, "all", 0, in_room=in_room) for in_room in (True, False)):
            score = tables.scores.get(player, board.name, board.scope)
            points = max(0, (score.points if score else 0) + change.difference)
            tables.scores.put(ScoreRow(player, board.name, board.scope, points))
        tables.members.put(MemberRow(player, server_id(room)))
        note = _imported(tables, player)
        note.points[room.key] = change.points
        tables.player_notes.put(PlayerNoteRow(player, note.kind, note.version, encode(note)))


def _imported(tables: Tables, player: PlayerId) -> Imported:
    row = tables.player_notes.get(player, Imported.kind)
    return decode_note(Imported, row.version, row.state) if row else Imported()
