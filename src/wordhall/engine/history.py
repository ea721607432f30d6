"""Erases or hands over a long history a slice at a time, so that no step of `forgetme` or `link` holds up the rooms."""

from collections.abc import Callable, Sequence
from functools import partial

from wordhall.api import PlayerId, Turn
from wordhall.engine.merging import carry, is_carried, merge_payments, merge_placings
from wordhall.engine.turn import GameTurn
from wordhall.store.rows import R, Rows
from wordhall.store.schema import LedgerRow
from wordhall.store.tables import Tables

SLICE = 400
"""Rows of one table in one step. A player with fewer is dealt with in a single transaction."""


def in_slices(turn: GameTurn, take_slice: Callable[[Tables], bool], finish: Callable[[GameTurn], None]) -> None:
    """Each slice is committed by itself. If the bot stops halfway, the player gets no answer, and can ask again."""
    if take_slice(turn.batch.tables):
        turn.work_out(lambda: None, partial(_go_on, take_slice, finish))
    else:
        finish(turn)


def _go_on(take_slice: Callable[[Tables], bool], finish: Callable[[GameTurn], None], turn: Turn, _: None) -> None:
    assert isinstance(turn, GameTurn)
    in_slices(turn, take_slice, finish)


def erase_slice(player: PlayerId, tables: Tables) -> bool:
    """False if what is left is less than a slice."""
    if placings := _full_slice(tables.placings, player):
        tables.erase_placings(placings)
        return True
    tables.ledger.delete_all(payments := _payments(tables, player))
    carry(tables, player, payments)
    return bool(payments)


def hand_over_slice(keep: PlayerId, absorb: PlayerId, tables: Tables) -> bool:
    """False if what is left is less than a slice, or there is nobody left to take it."""
    if tables.players.get(keep) is None:
        return False
    if placings := _full_slice(tables.placings, absorb):
        merge_placings(tables, keep, placings)
        return True
    merge_payments(tables, keep, payments := _payments(tables, absorb))
    # The balances are joined only in the last step, which may never come.
    carry(tables, absorb, payments)
    carry(tables, keep, [payment._replace(amount=-payment.amount) for payment in payments])
    return bool(payments)


def _payments(tables: Tables, player: PlayerId) -> list[LedgerRow]:
    return [payment for payment in _full_slice(tables.ledger, player) if not is_carried(payment)]


def _full_slice(table: Rows[R], player: PlayerId) -> Sequence[R]:
    rows = table.part_of_group(player, SLICE)
    return rows if len(rows) == SLICE else ()
