"""Runs other games' matches as the rounds of a tournament, and keeps outsiders from them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from wordhall.api import Game, Match, MatchId, PlayerId, Refusal
from wordhall.api._umpire import Umpire
from wordhall.engine.matches import Live

if TYPE_CHECKING:
    from wordhall.engine.turn import GameTurn


class Rounds:
    def __init__(self, turn: GameTurn) -> None:
        self._turn = turn
        self._matches = turn.batch.matches

    def games(self) -> Sequence[Game]:
        return [game for game in self._turn.games if game.round and self._turn.offers(game.name)]

    def welcome(self, players: Iterable[PlayerId]) -> list[PlayerId]:
        return list(filter(self._turn.is_welcome, players))

    def begin(self, game: Game, players: Iterable[PlayerId]) -> tuple[MatchId, float] | None:
        # A round that heard a player's private lines would starve their own game, and that could cost a streak.
        own = self._turn.match_id
        free = [player for player in players if all(row.id == own for row in self._matches.of_player(player))]
        if not (free and game.round):
            return None
        turn = self._turn.for_round(game)
        seconds = game.round(turn, free)
        return (self._matches.holding(turn.begun[0]).id, seconds) if turn.begun else None

    def is_on(self, match: MatchId) -> bool:
        return self._matches.open(match) is not None

    def call_off(self, match: MatchId) -> None:
        if live := self._matches.open(match):
            self._matches.end(live)

    def next_wake(self, match: MatchId) -> float | None:
        row = self._turn.batch.tables.matches.get(match)
        return row.wake_at if row else None

    def call_time(self, match: MatchId) -> None:
        if live := self._matches.open(match):
            live.match.wake_at = None
            live.match.wake(self._turn.on(live))
            self._matches.end(live)

    def clear_away(self, live: Live) -> bool:
        """Free a slot for a round. A match with a clock is left to finish, but one without might never."""
        if has_no_clock := live.match.wake_at is None:
            self.call_time(live.id)
        return has_no_clock


def umpire_in(turn: GameTurn) -> Umpire | None:
    """For looking at only."""
    row = turn.batch.matches.in_slot(Umpire, turn.room, None)
    live = turn.batch.matches.read(row) if row else None
    return live.match if live and isinstance(live.match, Umpire) else None


def check_entrant(turn: GameTurn, match: MatchId) -> None:
    """The speaker has just made a move in a match of the turn's room."""
    if (umpire := umpire_in(turn)) and umpire.round_match == match and (lent := turn.find(type(umpire))):
        lent.admit(turn.at(lent))


def check_room_is_free(turn: GameTurn, game: Game, match: Match) -> None:
    """A player wants to begin a match."""
    would_compete = game.round and not match.personal and type(match).hear is not Match.hear
    if would_compete and (umpire := umpire_in(turn)) and umpire.has_the_room():
        raise Refusal(umpire.objection(turn))
