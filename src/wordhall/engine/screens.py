"""Draws a room's matches for the people who are looking, and plays their moves."""

import json
from collections.abc import Sequence
from functools import partial

from wordhall.api import Game, Line, Message, Panel, PlayerId, Refusal, Room, TypedMatch, User, phrase, tidy
from wordhall.engine.actions import ScreenMessage
from wordhall.engine.batch import Batch
from wordhall.engine.codec import Unreadable, decode
from wordhall.engine.matches import Live
from wordhall.engine.places import room_id
from wordhall.engine.rounds import check_entrant
from wordhall.engine.turn import GameTurn
from wordhall.engine.typed_walk import replace_all
from wordhall.ids import MatchId
from wordhall.store.schema import MatchRow
from wordhall.words import Language

LARGEST_MOVE = 4000
"""Characters of JSON."""
_LONGEST_WORD = 100
"""With all that stands around it."""


def play_move(message: ScreenMessage, turn: GameTurn) -> bool:
    row = turn.batch.tables.matches.get(message.match)
    theirs = row and (row.held_by_room == room_id(turn.room) or (turn.viewer and row.held_by_player == turn.viewer))
    live = turn.batch.matches.open(row.id) if row and theirs else None
    if live is None or not isinstance(live.match, TypedMatch):
        raise Refusal(phrase("That game is over."))
    turn = turn.at(live.match)
    allowed = live.match.allowed(turn.viewer if turn.viewer in live.named else None)
    kind = next((kind for kind in allowed if kind.kind == message.move.get("kind")), None)
    if kind is None:
        raise Refusal(phrase("You can't do that just now."))
    try:
        if len(fields := json.dumps(dict(message.move), ensure_ascii=False)) > LARGEST_MOVE:
            raise Unreadable
        move = decode(kind, fields)
    except (Unreadable, TypeError):
        raise Refusal(phrase("I can't read that move.")) from None
    check_entrant(turn, live.id)
    if miss := live.match.play(turn, replace_all(move, str, partial(_forgiven, turn.language))):
        turn.turn_down(miss.why)
    return True


def _forgiven(language: Language, typed: str) -> str:
    """A word is read as in chat. Any other text keeps its marks, which may mean something to the game."""
    text = tidy(typed)
    word = len(text) <= _LONGEST_WORD and Line.read(text, private=True, addressed=True, language=language).word
    return word or language.fold(text)


class Panels:
    """The panels of one room. All who take no part in a match see the same screen of it, so that is drawn once."""

    def __init__(self, batch: Batch, room: Room) -> None:
        self._batch = batch
        self._room = room
        self._for_onlookers: dict[MatchId, Panel] = {}

    def in_blocks(self, viewers: Sequence[User]) -> list[list[Panel]]:
        """The matches in progress."""
        return [
            [panel for row in self._batch.matches.of_room(self._room, player) for panel in self._blocks(row, user)]
            for user, player in self._players(viewers)
        ]

    def with_screens(self, viewers: Sequence[User], name: str | None, shared_only: bool) -> list[list[Panel]]:
        """Each game's own screen, the matches in progress, and the room's last finished ones."""
        matches, rulebook = self._batch.matches, self._batch.rulebook
        games = [game for game in rulebook.games if name in (None, game.name)]
        kinds = {kind.kind: kind for game in games for kind in game.matches}
        finished = matches.ordered(self._batch.tables.matches.where("last_in_room", room_id(self._room)))
        drawn = []
        for user, player in self._players(viewers):
            panels = [] if shared_only else [panel for game in games for panel in self._of_game(game, user, player)]
            for row in (*matches.of_room(self._room, None if shared_only else player), *finished):
                if kind := kinds.get(row.kind):
                    panels += self._typed(row, player) if issubclass(kind, TypedMatch) else self._blocks(row, user)
            drawn.append(panels)
        return drawn

    def _players(self, viewers: Sequence[User]) -> list[tuple[User, PlayerId | None]]:
        tables = self._batch.tables
        tables.accounts.load(user.id for user in viewers)
        accounts = (tables.accounts.get(user.id, self._room.connection) for user in viewers)
        known = [account.player for account in accounts if account and account.player]
        tables.players.load(known)
        tables.matches.load_where("held_by_player", known)
        find = partial(self._batch.players.find, self._room.connection)
        return [(user, row.id if (row := find(user)) else None) for user in viewers]

    def _of_game(self, game: Game, user: User, viewer: PlayerId | None) -> list[Panel]:
        if game.screen:
            with self._batch.contained(game.name, self._room), self._batch.step(keep=False):
                turn = GameTurn(
                    self._batch, self._room, Message(user, "", self._room, confidential=True), game=game.name
                )
                screen = turn.wording.screen(game.screen(turn, viewer))
                return [Panel(game.name, (), screen=screen, shared=False, keyboard=turn.language.keyboard)]
        return []

    def _blocks(self, row: MatchRow, viewer: User) -> list[Panel]:
        with self._batch.contained(row.kind, self._room), self._batch.step(keep=False):
            if live := self._batch.matches.open(row.id):
                turn = GameTurn(self._batch, self._room, Message(viewer, "", self._room, confidential=True)).on(live)
                if shown := turn.printable(live.match.view(turn)):
                    return [
                        Panel(
                            self._batch.rulebook.game_of_kind[row.kind].name,
                            shown,
                            row.id,
                            shared=not live.match.personal,
                        )
                    ]
        return []

    def _typed(self, row: MatchRow, viewer: PlayerId | None) -> list[Panel]:
        with self._batch.contained(row.kind, self._room), self._batch.step(keep=False):
            if live := self._batch.matches.read(row):
                if viewer in live.named:
                    return [self._screen(live, viewer)]
                if row.id not in self._for_onlookers:
                    self._for_onlookers[row.id] = self._screen(live, None)
                return [self._for_onlookers[row.id]]
        return []

    def _screen(self, live: Live, viewer: PlayerId | None) -> Panel:
        match, turn = live.match, GameTurn(self._batch, live.room).on(live)
        assert isinstance(match, TypedMatch)
        screen = match.screen(turn, viewer)
        moves = () if match.over else tuple(kind.kind for kind in match.allowed(viewer))
        # To a client that only knows blocks, a finished match would look like one in play.
        view = () if match.over else turn.printable(screen.view())
        game, shared = self._batch.rulebook.game_of_kind[match.kind].name, not match.personal
        return Panel(game, view, live.id, turn.wording.screen(screen), moves, shared, turn.language.keyboard)
