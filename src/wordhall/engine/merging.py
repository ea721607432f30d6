"""Makes one player of two."""

from wordhall.api import PlayerId, day_of
from wordhall.engine.batch import Batch
from wordhall.engine.codec import decode_note, encode, place_of
from wordhall.store.schema import StreakRow


def merge(batch: Batch, *, keep: PlayerId, absorb: PlayerId) -> None:
    """Totals add up, and a day that either has attempted stays used."""
    tables = batch.tables
    for account in tables.accounts_of(absorb):
        tables.accounts.put(account._replace(player=keep))
    for member in tables.members.group(absorb):
        tables.members.put(member._replace(player=keep))
    for attempt in tables.attempts.group(absorb):
        tables.attempts.put(attempt._replace(player=keep))
    for subscription in tables.subscriptions.group(absorb):
        tables.subscriptions.put(
            tables.subscriptions.get(keep, subscription.topic) or subscription._replace(player=keep)
        )
    for payment in tables.ledger.group(absorb):
        reason = f"{payment.reason} of {absorb}" if tables.ledger.get(keep, payment.reason) else payment.reason
        tables.ledger.put(payment._replace(player=keep, reason=reason))
    for score in tables.scores.group(absorb):
        mine = tables.scores.get(keep, score.board, score.scope)
        tables.scores.put(score._replace(player=keep, points=score.points + (mine.points if mine else 0)))
    for result in tables.results.group(absorb):
        own = tables.results.get(keep, result.game) or result._replace(played=0, won=0)
        tables.results.put(result._replace(player=keep, played=result.played + own.played, won=result.won + own.won))
    for streak in tables.streaks.group(absorb):
        tables.streaks.put(
            _longer(batch, streak, tables.streaks.get(keep, streak.game) or streak)._replace(player=keep)
        )
    _merge_notes_and_matches(batch, keep, absorb)
    for table in tables.by_player:
        table.delete_group(absorb)


def _longer(batch: Batch, *rows: StreakRow) -> StreakRow:
    """If the other account used up today's attempt, that attempt carries the longer streak on."""
    longer = max(rows, key=lambda row: (batch.streaks.current(row), row.day))
    latest, length = max(rows, key=lambda row: row.day), batch.streaks.current(longer)
    length += latest.day == day_of(batch.now) > longer.day and latest.length > 0
    return latest._replace(length=length, best=max(length, *(row.best for row in rows)))


def _merge_notes_and_matches(batch: Batch, keep: PlayerId, absorb: PlayerId) -> None:
    tables, here, there = batch.tables, place_of(keep), place_of(absorb)
    kinds = {kind.kind: kind for game in batch.rulebook.games for kind in game.notes}
    for theirs in tables.notes.group(there):
        mine = tables.notes.get(here, theirs.kind)
        if mine is None:
            tables.notes.put(theirs._replace(owner=here))
        elif kind := kinds.get(theirs.kind):
            note = decode_note(kind, mine.version, mine.state)
            note.absorb(decode_note(kind, theirs.version, theirs.state))
            tables.notes.put(mine._replace(version=kind.version, state=encode(note)))
    tables.notes.delete_group(there)
    for match in tables.matches.group(there):
        if tables.matches.get(here, match.slot) is None:
            # An id is too long a number to stand in a state by chance.
            tables.matches.put(match._replace(place=here, state=match.state.replace(str(absorb), str(keep))))
        batch.matches.end((there, match.slot))
