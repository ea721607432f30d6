"""`wordquit`: finds the game that it is meant for."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wordhall.api import MatchId, Note, Refusal, phrase
from wordhall.engine.places import room_at
from wordhall.engine.rounds import umpire_in

if TYPE_CHECKING:
    from wordhall.engine.turn import GameTurn

GRACE = 15
"""Seconds after a game was ended in which a bare `wordquit` is taken to be a late one for that game."""


@dataclass
class LastQuit(Note):
    kind = "wordquit"

    at: float = 0
    others: list[MatchId] = field(default_factory=list)
    """What else was on in the room."""


def quit_game(turn: GameTurn, name: str | None) -> None:
    matches, rulebook = turn.batch.matches, turn.batch.rulebook
    joined = list(filter(turn.reaches, turn.joined())) if turn.private else []
    rooms = [*(room_at(turn.batch.tables, row.room) for row in joined if row.held_by_room), turn.room]
    own = turn.player if any(row.held_by_player for row in joined) else None
    for row in matches.ordered(dict.fromkeys(row for room in rooms for row in matches.of_room(room, own))):
        game = rulebook.game_of_kind[row.kind]
        live = matches.open(row.id) if name in (None, game.name) else None
        if live and (umpire := umpire_in(turn.on(live))) and umpire.round_match == row.id:
            if name is None:
                continue  # it is meant for the tournament
            raise Refusal(umpire.objection(turn.on(live)))
        if live is None or not live.match.quit(turn.on(live)):
            continue
        last = turn.records.load(LastQuit, live.room.key)
        if name is None and row.id in last.others and abs(turn.now - last.at) < GRACE:
            raise Refusal(
                phrase("That game has just ended."),
                phrase(
                    "To end the {game} too, say {command}.",
                    game=game.title,
                    command=turn.typed(f"wordquit {game.name}"),
                ),
            )
        if row.id not in (others := [each.id for each in matches.of_room(live.room)]):
            turn.records.save(LastQuit(turn.now, others), live.room.key)
        return
    raise Refusal(turn.shut_out or phrase("There is no game to quit."))
