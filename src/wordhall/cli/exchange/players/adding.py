"""Adds what imported players bring to what they have here."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wordhall.api import BARE_NICK, Note, PlayerId, Room
from wordhall.api._calendar import day_on
from wordhall.cli.exchange.newcomers import enrol
from wordhall.cli.exchange.players.entries import Entry, Figure, PlayerFile
from wordhall.engine.codec import decode_note, encode
from wordhall.engine.places import room_id, server_id, store_room
from wordhall.engine.seasons import Seasons
from wordhall.ids import ServerId
from wordhall.store.ids import Ids
from wordhall.store.schema import (
    AttemptRow,
    LedgerRow,
    MemberRow,
    NoteRow,
    PlayerNoteRow,
    ScoreRow,
    ServerRow,
    StatsRow,
    StreakRow,
    UptimeRow,
)
from wordhall.store.streaks import Streaks
from wordhall.store.tables import Tables

_SEASON = re.compile(r" ([0-9]{4}-(?:0[1-9]|1[0-2]))$")


@dataclass
class Brought(Note):
    """What a player has been given from one source.

    The source is part of the stored kind, so that `link` keeps the notes of both accounts.
    """

    kind = "wordhall.imported"

    figures: dict[str, int] = field(default_factory=dict)


class Terms(NamedTuple):
    file: PlayerFile
    now: float
    today: int
    streaks: str | None
    """`keep` or `drop`, or None to go by the file's dates."""
    was_imported: bool
    """Then whoever is missing here has asked to be forgotten since."""


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    changes: list[str] = field(default_factory=list)
    """A line for each player who changed."""
    servers: set[str] = field(default_factory=set)
    """The keys of those where a balance changed."""


class Adder:
    """It lasts for one transaction."""

    def __init__(self, tables: Tables, terms: Terms, tally: Tally, ids: Ids) -> None:
        self._tables = tables
        self._terms = terms
        self._tally = tally
        self._ids = ids
        self._streaks = Streaks(tables, terms.today)
        self._servers: dict[str, ServerId | None] = {}
        self._seasons: set[tuple[str, str]] = set()
        self._days: dict[str, int] = {}

    def add(self, entries: Sequence[Entry]) -> None:
        tables = self._tables
        tables.accounts.load(account for entry in entries for account in _accounts(entry))
        known = [player for entry in entries for player in self._players(entry, _accounts(entry))]
        for table in (tables.player_notes, tables.scores, tables.stats, tables.streaks, tables.members):
            table.load(known)
        for entry in entries:
            self._add(entry)
        for server, month in self._seasons:
            self._remember_season(server, month)

    def _add(self, entry: Entry) -> None:
        tables, counts, kind = self._tables, self._tally.counts, f"{Brought.kind} {entry.source}"
        # Whoever was given these figures once keeps them, even if a likelier account has turned up since.
        holders = [each for each in self._players(entry, _accounts(entry)) if tables.player_notes.get(each, kind)]
        found = next(iter(holders or self._players(entry, entry.known_as)), None)
        if found is None and self._terms.was_imported:
            counts["forgotten"] += 1
            return
        player = found or self._enrol(entry)
        row = tables.player_notes.get(player, kind)
        brought = decode_note(Brought, row.version, row.state) if row else Brought()
        changes = [*self._add_totals(player, entry, brought), *self._raise_streaks(player, entry, brought)]
        tables.player_notes.put(PlayerNoteRow(player, kind, brought.version, encode(brought)))
        if self._terms.file.server:
            self._join(player, self._terms.file.server)
        counts["new" if not found else "changed" if changes else "unchanged"] += 1
        if changes or not found:
            said = ", ".join(changes) or "no figures"
            self._tally.changes.append(f"{entry.account.name}: {said}{'' if found else ' (new player)'}")

    def _players(self, entry: Entry, accounts: Sequence[str]) -> list[PlayerId]:
        rows = (self._tables.accounts.get(account, entry.connection) for account in accounts)
        return [row.player for row in rows if row and row.player]

    def _enrol(self, entry: Entry) -> PlayerId:
        player = enrol(self._tables, entry.connection, entry.account, PlayerId(self._ids.next()))
        for table in self._tables.by_player:
            table.assume_empty(player)
        return player

    def _add_totals(self, player: PlayerId, entry: Entry, brought: Brought) -> list[str]:
        added: Counter[str] = Counter()
        for figure, value in entry.figures.items():
            key = "\t".join(figure)
            if figure.measure in ("streak", "best streak") or value == brought.figures.get(key):
                continue
            difference, brought.figures[key] = value - brought.figures.get(key, 0), value
            if figure.measure == "balance":
                added["balance"] += self._book(player, figure.scope, difference)
            elif figure.measure == "score":
                self._add_score(player, figure, difference, lowest=min(value, 0))
                added["score"] += bool(difference)
            else:
                self._count(player, figure.game, **{figure.measure: difference})
                added[figure.measure] += difference
        self._tally.counts.update(added)
        return [
            f"scores on {amount:,} board{'s' * (amount > 1)}" if measure == "score" else f"{measure} {amount:+,}"
            for measure, amount in added.items()
            if amount
        ]

    def _count(self, player: PlayerId, game: str, played: int = 0, won: int = 0) -> None:
        own = self._tables.stats.get(player, game) or StatsRow(player, game, 0, 0)
        self._tables.stats.put(StatsRow(player, game, max(0, own.played + played), max(0, own.won + won)))

    def _add_score(self, player: PlayerId, figure: Figure, difference: int, lowest: int) -> None:
        _, board, scope = figure
        score = self._tables.scores.get(player, board, scope) or ScoreRow(player, board, scope, 0)
        self._tables.scores.put(score._replace(points=max(min(lowest, score.points), score.points + difference)))
        self._join(player, scope)
        if scope.count(" ") == 1 and (season := _SEASON.search(board)):
            self._seasons.add((scope, season[1]))

    def _book(self, player: PlayerId, scope: str, difference: int) -> int:
        """Returns the amount. A correction cannot take back what has been spent."""
        balance = self._tables.scores.get(player, "balance", scope) or ScoreRow(player, "balance", scope, 0)
        amount = max(difference, -balance.points)
        self._tables.scores.put(balance._replace(points=balance.points + amount))
        if (server := self._join(player, scope)) and amount:
            self._tables.ledger.add(LedgerRow(player, f"import {self._ids.next()}", server, amount, self._terms.now))
            self._tally.servers.add(scope)
        return amount

    def _raise_streaks(self, player: PlayerId, entry: Entry, brought: Brought) -> list[str]:
        changes = []
        for game in dict.fromkeys(game for measure, game, _ in entry.figures if measure in ("streak", "best streak")):
            length = entry.figures.get(Figure("streak", game), 0)
            best = max(length, entry.figures.get(Figure("best streak", game), 0))
            own = self._tables.streaks.get(player, game)
            row = own or StreakRow(player, game, entry.connection, self._terms.today, 0, 0)
            # Each length is given once, so a second run does not bring back a streak that has ended here.
            if length and (key := f"streak\t{game}\t{length}") not in brought.figures:
                if self._stands(entry):
                    brought.figures[key] = length
                    row = self._continued(row, entry, length)
                else:
                    self._tally.counts["lapsed"] += 1
            row = row._replace(best=max(row.best, row.length, best))
            language = f" in {game.partition(' ')[2]}" * (" " in game)
            if row.length and (own is None or row[:-1] != own[:-1]):
                changes.append(f"streak {row.length:,}{language}")
                self._tally.counts["streak"] += 1
                self._tally.counts["undated"] += not (entry.last_played or self._terms.file.exported_on)
            if row.best > (own.best if own else 0):
                changes.append(f"best streak {row.best:,}{language}")
                self._tally.counts["best streak"] += 1
            if row.best or Figure("best streak", game) in entry.figures:
                self._tables.streaks.put(row)
        return changes

    def _stands(self, entry: Entry) -> bool:
        if self._terms.streaks:
            return self._terms.streaks == "keep"
        when = entry.last_played or self._terms.file.exported_on
        return when is None or day_on(when) >= self._terms.today - 1

    def _continued(self, row: StreakRow, entry: Entry, length: int) -> StreakRow:
        """It counts as played today, so a win today or tomorrow adds to it."""
        today, here = self._terms.today, self._streaks.current(row)
        if length < here:
            return row
        last_played = day_on(entry.last_played) if entry.last_played else None
        if last_played is not None and last_played >= today:  # today's win is in it already
            self._tables.attempts.put(AttemptRow(row.player, row.game, today))
        elif last_played is not None and here and self._has_finished_today(row):
            length += 1
        return row._replace(connection=entry.connection, day=self._day_on(entry.connection), length=length)

    def _has_finished_today(self, row: StreakRow) -> bool:
        is_playing = any(each.kind == "wordle" for each in self._tables.matches.where("held_by_player", row.player))
        return not is_playing and self._tables.attempts.get(row.player, row.game, self._terms.today) is not None

    def _day_on(self, connection: str) -> int:
        """Today, or the bot's day if its clock is ahead of this one.

        The ranking of streaks looks only at the days that a connection has seen, and the bot may not be running yet.
        """
        if connection not in self._days:
            latest = max(self._tables.uptime.group(connection), key=lambda row: row.day, default=None)
            if latest is None or latest.day < self._terms.today:
                ranked = latest is None or latest.ranked
                latest = UptimeRow(connection, self._terms.today, "", seen_at=0, binding=False, ranked=ranked)
                self._tables.uptime.put(latest)
            self._days[connection] = latest.day
        return self._days[connection]

    def _join(self, player: PlayerId, scope: str) -> ServerId | None:
        """Make them a member of the server, if the scope is the key of one or of a room."""
        if scope not in self._servers:
            self._servers[scope] = self._store_place(scope.split(" "))
        if server := self._servers[scope]:
            self._tables.members.put(MemberRow(player, server))
        return server

    def _store_place(self, ids: list[str]) -> ServerId | None:
        if len(ids) not in (2, 3):
            return None
        connection, server, channel = [*ids, ""][:3]
        room = Room(connection, server, channel, channel, server)
        self._tables.servers.put(ServerRow(server_id(room), connection, server))
        if channel and self._tables.rooms.get(room_id(room)) is None:  # or else it has better names than an export's
            store_room(self._tables, room)
        return server_id(room)

    def _remember_season(self, server: str, month: str) -> None:
        row = self._tables.notes.get(server, Seasons.kind)
        months = decode_note(Seasons, row.version, row.state).months if row else []
        self._tables.notes.put(
            NoteRow(server, Seasons.kind, Seasons.version, encode(Seasons(sorted({*months, month}))))
        )


def _accounts(entry: Entry) -> list[str]:
    """On IRC, a nick's record passes to the account of that name, here or in the database that was exported."""
    kind, _, name = entry.account.id.partition(":")
    twins = [BARE_NICK + name, f"account:{name}"] if f"{kind}:" in (BARE_NICK, "account:") else []
    return list(dict.fromkeys([*entry.known_as, *twins]))
