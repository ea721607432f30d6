"""Balances. Each change is a row of the ledger, written in the same step as the balance."""

import json
import re
from collections.abc import Iterable

from wordhall.api import DAY, Act, PlayerId, Post, Room, Scoreboard, phrase, plural
from wordhall.engine.batch import Batch
from wordhall.engine.hosts import hashed
from wordhall.engine.places import server_id, store_room
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.settings import DEFAULT_CURRENCY, Settings, settings_of
from wordhall.store.ids import id_of
from wordhall.store.schema import AttemptRow, LedgerRow, PaidHostRow, ScoreRow, ledger
from wordhall.words import Lexicon

_STILL_PAID = {Kind.OFF_GLOBAL_BOARDS, Kind.MUTED}
_NOT_PRIZES = ("pay ", "staff ", "import ", "carried ")
PAID = "paid "
"""Begins the name of an attempt that stands for an erased prize."""


def currency_of(settings: Settings) -> str:
    return phrase("coins") if settings.currency == DEFAULT_CURRENCY else settings.currency


def remember_prizes(batch: Batch, player: PlayerId) -> None:
    """Before a ledger is erased, note its latest prizes among the attempts, which outlast the player by two days."""
    latest = ledger.select().where(ledger.c.player == player, ledger.c.at > batch.now - 2 * DAY)
    for payment in batch.tables.ledger.select(latest):
        if not payment.reason.startswith(_NOT_PRIZES):
            batch.tables.attempts.put(AttemptRow(player, f"{PAID}{payment.reason}", batch.today))


class Bank:
    """The economy of one server."""

    def __init__(self, batch: Batch, room: Room) -> None:
        self._batch = batch
        self._tables = batch.tables
        self._room = room
        self.settings = settings_of(batch.tables, room.server_key)
        self.board = Scoreboard("balance", room.server_key)

    def balance(self, player: PlayerId) -> int:
        row = self._tables.scores.get(player, self.board.name, self.board.scope)
        return row.points if row else 0

    def book(self, player: PlayerId, amount: int, reason: str) -> None:
        """Change a balance. A reason is unique among a player's rows."""
        balance = self.balance(player) + amount
        if balance < 0:
            raise ValueError("a balance cannot fall below zero")
        store_room(self._tables, self._room)
        self._tables.ledger.add(LedgerRow(player, reason, server_id(self._room), amount, self._batch.now))
        self._tables.scores.put(ScoreRow(player, self.board.name, self.board.scope, balance))

    def owes_prize(self, player: PlayerId, reason: str, former_selves: Iterable[PlayerId] = ()) -> bool:
        eligible = self._batch.players[player].logged_in or not self.settings.pays_logged_in_only
        sanctioned = Sanctions(self._tables, self._batch.now).kinds_in(self._room, player) - _STILL_PAID
        was_paid = any(self._was_paid(each, reason) for each in (player, *former_selves))
        return self.settings.economy and eligible and not sanctioned and not was_paid

    def _was_paid(self, player: PlayerId, reason: str) -> bool:
        erased = (attempt.game for attempt in self._tables.attempts.group(player))
        return self._tables.ledger.get(player, reason) is not None or f"{PAID}{reason}" in erased

    def claim_host(self, player: PlayerId, host: str) -> bool:
        """Anybody can make up a new nick or cookie, so a host gets one prize a day unless they are logged in."""
        if self._batch.players[player].logged_in or self.settings.pays_households or not host:
            return True
        key = hashed(self._tables, host, self._room.server_key, self._batch.today)
        if self._tables.paid_hosts.get(key):
            return False
        self._tables.paid_hosts.add(PaidHostRow(key, self._batch.day_ends_at))
        return True

    def pay_prize(self, player: PlayerId, amount: int, reason: str) -> str:
        self.book(player, amount, reason)
        if connection := self._batch.rulebook.payouts_to:
            self._report(connection, player, amount, reason)
        return self.in_words(amount)

    def _report(self, connection: str, player: PlayerId, amount: int, reason: str) -> None:
        row = self._batch.players[player]
        payout = {
            # A prize that is won again after a restore must have the same id, so it is made of nothing that is stored.
            "id": str(id_of(row.connection, row.user_id, reason)),
            "connection": self._room.connection,
            "server": self._room.server,
            "user": {"connection": row.connection, "id": row.user_id, "name": row.name},
            "amount": amount,
            "currency": self.settings.currency,
            "reason": reason,
            "at": self._batch.now,
        }
        self._batch.post(Post(self._batch.ids.next(), connection, None, act=Act.REPORT, data=json.dumps(payout)))

    def in_words(self, amount: int) -> str:
        currency = self.settings.currency
        if currency == DEFAULT_CURRENCY:
            return plural("{count} coin", "{count} coins", amount)
        language = self._batch.rulebook.languages.on(self._room.connection, self.settings.language)
        if amount == 1 and language.code == "en":
            currency = _singular(currency, language.lexicon)
        return phrase("{amount} {currency}", amount=amount, currency=currency)


def _singular(plural: str, lexicon: Lexicon) -> str:
    """`coins`, `rubies` and `cookies` have one. `gold` and `brass` stay as they are."""
    if len(plural) <= 3 or not plural.endswith("s") or plural.endswith(("ss", "us", "is")):
        return plural
    guesses = [plural[:-1], plural[:-2] if plural.endswith("es") else "", re.sub("ies$", "y", plural)]
    known = (guess for guess in guesses if guess != plural and lexicon.is_familiar(guess.rpartition(" ")[2].lower()))
    return next(known, plural if plural.endswith("es") else guesses[0])
