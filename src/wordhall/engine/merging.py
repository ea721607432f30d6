"""Makes one player of two, when somebody links their accounts."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from math import inf
from typing import TypeVar

from wordhall.api import Message, PlayerId
from wordhall.engine.batch import Batch
from wordhall.engine.codec import decode_note, encode
from wordhall.engine.ratings import join_ratings, recompute
from wordhall.engine.typed_walk import replace_all
from wordhall.store.schema import LedgerRow, PlacingRow, StreakRow
from wordhall.store.tables import Tables

T = TypeVar("T")

_CARRIED = "carried "


def merge(batch: Batch, *, keep: PlayerId, absorb: PlayerId, answers: Message | None = None) -> None:
    """Everything of `absorb` passes to `keep`, and `absorb` is deleted."""
    tables = batch.tables
    for account in tables.accounts_of(absorb):
        tables.accounts.put(account._replace(player=keep))
    for member in tables.members.group(absorb):
        tables.members.put(member._replace(player=keep))
    # If either account has played a day's puzzle, the player has. Linking must not buy a second attempt.
    for attempt in tables.attempts.group(absorb):
        tables.attempts.put(attempt._replace(player=keep))
    for subscription in tables.subscriptions.group(absorb):
        if tables.subscriptions.get(keep, subscription.topic) is None:
            tables.subscriptions.put(subscription._replace(player=keep))
    for streak in tables.streaks.group(absorb):
        own = tables.streaks.get(keep, streak.game) or streak
        tables.streaks.put(_joined_streak(batch, streak, own)._replace(player=keep))
    for screen in tables.passes.where("player", absorb):
        tables.passes.put(screen._replace(player=keep))
    _merge_sanctions(tables, keep, absorb)
    _add_totals(tables, keep, absorb)
    merge_payments(tables, keep, tables.ledger.group(absorb))
    merge_placings(tables, keep, tables.placings.group(absorb))
    _merge_notes(batch, keep, absorb)
    _merge_matches(batch, keep, absorb)
    doubtful = join_ratings(batch, keep, absorb)
    batch.players.remove(absorb)
    recompute(batch, doubtful, answers)


def _merge_sanctions(tables: Tables, keep: PlayerId, absorb: PlayerId) -> None:
    """Of two that are alike, the one that lasts longer stands."""
    for theirs in tables.sanctions.group(absorb):
        own = tables.sanctions.get(keep, theirs.server, theirs.kind, theirs.room) or theirs
        tables.sanctions.put(max(own, theirs, key=lambda row: row.until or inf)._replace(player=keep))
    for former in tables.former_selves.where("player", absorb):
        tables.former_selves.put(former._replace(player=keep))


def merge_payments(tables: Tables, keep: PlayerId, payments: Sequence[LedgerRow]) -> None:
    tables.ledger.delete_all(payments)
    carry(tables, keep, filter(is_carried, payments))
    for payment in filterfalse(is_carried, payments):
        # Both may have been paid for the same day. The ledger keeps both rows, so that it still adds up to the balance.
        reason = f"{payment.reason} of {payment.player}" if tables.ledger.get(keep, payment.reason) else payment.reason
        tables.ledger.put(payment._replace(player=keep, reason=reason))


def carry(tables: Tables, player: PlayerId, payments: Iterable[LedgerRow]) -> None:
    """Let one row for each server stand for payments that a slice has moved, so that the ledger still adds up."""
    for payment in payments:
        earlier = tables.ledger.get(player, reason := f"{_CARRIED}{payment.server}")
        if amount := payment.amount + (earlier.amount if earlier else 0):
            tables.ledger.put(payment._replace(player=player, reason=reason, amount=amount))
        else:
            tables.ledger.delete(player, reason)


def is_carried(payment: LedgerRow) -> bool:
    return payment.reason.startswith(_CARRIED)


def _add_totals(tables: Tables, keep: PlayerId, absorb: PlayerId) -> None:
    tables.scores.load([keep, absorb])
    for score in tables.scores.group(absorb):
        mine = tables.scores.get(keep, score.board, score.scope)
        tables.scores.put(score._replace(player=keep, points=score.points + (mine.points if mine else 0)))
    for stats in tables.stats.group(absorb):
        own = tables.stats.get(keep, stats.game) or stats._replace(played=0, won=0)
        tables.stats.put(stats._replace(player=keep, played=stats.played + own.played, won=stats.won + own.won))


def merge_placings(tables: Tables, keep: PlayerId, placings: Sequence[PlacingRow]) -> None:
    """Where both accounts played in one game, the better placing stands."""
    tables.placings.load_where("result", [placing.result for placing in placings])
    tables.placings.delete_all(placings)
    for placing in placings:
        own = next((each for each in tables.placings.where("result", placing.result) if each.player == keep), None)
        if own is None:
            tables.placings.add(placing._replace(player=keep))
        elif placing.place < own.place:
            tables.placings.put(placing._replace(player=keep))


def _joined_streak(batch: Batch, *rows: StreakRow) -> StreakRow:
    """The longer streak stands. If only the other account has won today, that win adds a day to it."""
    longer = max(rows, key=lambda row: (batch.streaks.current(row), row.day))
    latest, length = max(rows, key=lambda row: row.day), batch.streaks.current(longer)
    length += latest.day == batch.today > longer.day and latest.length > 0
    return latest._replace(length=length, best=max(length, *(row.best for row in rows)))


def _renamed(state: T, keep: PlayerId, absorb: PlayerId) -> T:
    return replace_all(state, PlayerId, lambda player: keep if player == absorb else player)


def _merge_notes(batch: Batch, keep: PlayerId, absorb: PlayerId) -> None:
    notes = batch.tables.player_notes
    kinds = {kind.kind: kind for game in batch.rulebook.games for kind in game.notes}
    for theirs in notes.group(absorb):
        mine = notes.get(keep, theirs.kind)
        if mine is None:
            notes.put(theirs._replace(player=keep))
        elif kind := kinds.get(theirs.kind):
            note = decode_note(kind, mine.version, mine.state)
            note.absorb(decode_note(kind, theirs.version, theirs.state))
            notes.put(mine._replace(version=kind.version, state=encode(_renamed(note, keep, absorb))))


def _merge_matches(batch: Batch, keep: PlayerId, absorb: PlayerId) -> None:
    matches = batch.tables.matches
    taken = {row.slot for row in matches.where("held_by_player", keep)}
    for row in batch.matches.naming(absorb):
        if row.held_by_player == absorb:
            if row.slot in taken:
                continue
            matches.put(row._replace(held_by_player=keep))
        if live := batch.matches.open(row.id, even_if_over=True):
            vars(live.match).update(vars(_renamed(live.match, keep, absorb)))
