"""What staff can do in their server. A chat command or a screen calls one of these, and then says what happened."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wordhall.api import LONGEST_NAME, Game, PlayerId, Refusal, Room, listed, phrase
from wordhall.api._console import Penalty
from wordhall.engine import audit
from wordhall.engine.bank import Bank
from wordhall.engine.options import checked, open_to_staff
from wordhall.engine.places import room_at, server_id
from wordhall.engine.ratings import recompute
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.settings import is_prefix, plain_room_name
from wordhall.engine.turn import GameTurn
from wordhall.words._language import missing_package

MOST_MASKS = 100
MOST_ROOMS = 100
LONGEST_CURRENCY = 24
_VERBS = {Penalty.MUTED: "mute", Penalty.BANNED: "ban"}


class Powers:
    """Each method of a subclass either does all that it says, or raises a `Refusal` that says why not."""

    def __init__(self, turn: GameTurn) -> None:
        if not turn.staff:
            raise Refusal(phrase("That command is for staff."))
        self._turn = turn

    def _change(self, **changes: Any) -> None:
        self._turn.records.save(replace(self._turn.settings, **changes), self._turn.room.server_key)


class Staff(Powers):
    def __init__(self, turn: GameTurn) -> None:
        super().__init__(turn)
        self._sanctions = Sanctions(turn.batch.tables, turn.now)

    # People

    def ignore(self, target: PlayerId | str, seconds: float | None) -> None:
        """A player or a mask, for some time or for good."""
        until = None if seconds is None else self._turn.now + seconds
        if not isinstance(target, str):
            self._sanctions.impose(target, Kind.IGNORED, self._turn.room, until)
        elif len(masks := self._masks() | {target: until}) > MOST_MASKS:
            raise Refusal(phrase("A server can ignore {most} masks at most.", most=MOST_MASKS))
        else:
            self._change(ignored_masks=masks)

    def unignore(self, target: PlayerId | str) -> None:
        if isinstance(target, str) and target in (masks := self._masks()):
            self._change(ignored_masks={mask: until for mask, until in masks.items() if mask != target})
        elif isinstance(target, str) or not self._lift(target, Kind.IGNORED):
            raise Refusal(
                phrase("That one isn't ignored. {command} lists who is.", command=self._turn.typed("ignored"))
            )

    def disqualify(self, player: PlayerId) -> None:
        """Nothing is deleted: the boards leave them out when they are read."""
        self._sanctions.impose(player, Kind.DISQUALIFIED, self._turn.room)
        if self._turn.master:
            self._sanctions.impose(player, Kind.OFF_GLOBAL_BOARDS, self._turn.room)
        self._rate_again(player)

    def reinstate(self, player: PlayerId) -> None:
        globally = self._turn.master and self._lift(player, Kind.OFF_GLOBAL_BOARDS)
        if not (self._lift(player, Kind.DISQUALIFIED) or globally):
            raise Refusal(phrase("{player} isn't disqualified.", player=self._turn.name(player)))
        self._rate_again(player)

    def penalise(self, player: PlayerId, penalty: Penalty, seconds: float | None, *, here: bool) -> None:
        """No chat command does this or its undoing, so they write to the audit log themselves."""
        turn, verb = self._turn, "kick" if here else _VERBS[penalty]
        self._sanctions.impose(
            player, Kind(penalty), turn.room, None if seconds is None else turn.now + seconds, here=here
        )
        audit.note(turn, f"{verb} {turn.name(player).text}{f' {round(seconds / 60)}m' if seconds else ''}")

    def pardon(self, player: PlayerId, penalty: Penalty) -> None:
        if self._sanctions.pardon(player, Kind(penalty), self._turn.room):
            audit.note(self._turn, f"un{_VERBS[penalty]} {self._turn.name(player).text}")

    def _rate_again(self, player: PlayerId) -> None:
        turn, server = self._turn, server_id(self._turn.room)
        rows = (row for each in self._selves(player) for row in turn.batch.tables.ratings.group(each))
        recompute(turn.batch, [row for row in rows if row.server == server], turn.patient_message)

    def _lift(self, player: PlayerId, kind: Kind) -> bool:
        """Also from whoever they were before a change of nick, or it would follow them again."""
        room = None if kind is Kind.OFF_GLOBAL_BOARDS else self._turn.room
        return sum(self._sanctions.lift(each, kind, room) for each in self._selves(player)) > 0

    def _selves(self, player: PlayerId) -> list[PlayerId]:
        tables = self._turn.batch.tables
        former = (
            row.player
            for own in tables.accounts_of(player)
            for row in tables.former_selves.group(own.user_id)
            if row.connection == own.connection
        )
        return [player, *former]

    def _masks(self) -> dict[str, float | None]:
        return self._turn.settings.masks_in_force(self._turn.now)

    # Rooms

    def silence_room(self, *, silent: bool) -> None:
        """Its games wait meanwhile. Opening a room also adds it to those of `limit_rooms`."""
        settings, here = self._turn.settings, self._turn.room.id
        others, only = tuple(room for room in settings.silent_rooms if room != here), settings.only_rooms
        if silent:
            self._change(silent_rooms=(*others, here))
        else:
            self._change_rooms(silent_rooms=others, only_rooms=only and tuple(dict.fromkeys((*only, here))))

    def limit_rooms(self, names: Sequence[str] | None) -> list[str]:
        """To the rooms with these names or ids, or with None to all. Returns what to call them."""
        if names is None:
            self._change_rooms(only_rooms=None)
            return []
        typed = list(map(plain_room_name, names))
        if not 0 < len(typed) <= MOST_ROOMS or not all(0 < len(name) <= LONGEST_NAME for name in typed):
            raise Refusal(phrase("Name from 1 to {most} rooms.", most=MOST_ROOMS))
        known = {plain_room_name(key): room for room in self._rooms() for key in (room.name, room.id)}
        self._change_rooms(only_rooms=tuple(known[name].id if name in known else name for name in typed))
        return [known[name].name if name in known else f"#{name}" for name in typed]

    def _rooms(self) -> list[Room]:
        tables = self._turn.batch.tables
        return [room_at(tables, row.id) for row in tables.rooms.where("server_id", server_id(self._turn.room))]

    def _change_rooms(self, **changes: Any) -> None:
        """To its games, a room that opens again is like a connection that has come back."""
        turn, before = self._turn, self._turn.settings
        self._change(**changes)
        for room in self._rooms():
            if turn.settings.is_silent(room) or not before.is_silent(room):
                continue
            for row in turn.batch.matches.of_room(room):
                if live := turn.batch.matches.open(row.id):
                    live.match.resume(GameTurn(turn.batch, room).on(live), row.stepped_at)

    # Settings

    def set_looks(self, **changes: Any) -> None:
        self._change(looks=replace(self._turn.settings.looks, **changes))

    def set_prefix(self, prefix: str) -> None:
        if not is_prefix(prefix):
            raise Refusal(phrase("A prefix is one to five characters that end in a symbol, such as ! or ^ or w!"))
        self._change(prefix=prefix.lower())

    def set_language(self, code: str, *, here: bool) -> None:
        """For the server, or for this room alone. A room that is given the server's language follows the server."""
        turn, languages = self._turn, self._turn.batch.rulebook.languages
        if code not in languages.codes and (package := missing_package(code)):
            raise Refusal(phrase("Whoever runs me must first install the package {package}.", package=package))
        if code not in languages.codes:
            raise Refusal(phrase("The languages are: {codes}.", codes=listed(languages.codes)))
        rooms = {room: chosen for room, chosen in turn.settings.room_languages.items() if room != turn.room.id}
        if not here:
            self._change(language=code, room_languages=rooms)
        elif code == languages.on(turn.room.connection, turn.settings.language).code:
            self._change(room_languages=rooms)
        else:
            self._change(room_languages=rooms | {turn.room.id: code})

    def switch_game(self, game: Game, *, on: bool) -> None:
        """In this room. Turning a game off ends its shared matches there, unscored."""
        turn, entry = self._turn, (self._turn.room.id, game.name)
        self._change(off=tuple(each for each in turn.settings.off if each != entry) + (() if on else (entry,)))
        for row in turn.batch.matches.of_room(turn.room):
            if not on and turn.batch.rulebook.game_of_kind[row.kind] is game:
                turn.batch.matches.remove(row.id)

    def set_option(self, game: Game, setting: str, value: str | None) -> None:
        """One of the game's options, for this server. None goes back to the operator's value."""
        if game.options is None or setting not in open_to_staff(game.options):
            raise Refusal(phrase("{game} has no such setting.", game=game.title))
        options = self._turn.settings.options
        chosen = {name: old for name, old in options.get(game.name, {}).items() if name != setting}
        if value is not None:
            chosen[setting] = checked(game.options, setting, value)
        self._change(options=options | {game.name: chosen})

    # The economy

    def open_economy(self, currency: str = "") -> None:
        if len(currency) > LONGEST_CURRENCY:
            raise Refusal(phrase("The name of a currency can be {most} characters at most.", most=LONGEST_CURRENCY))
        self._change(economy=True, currency=currency or self._turn.settings.currency)

    def close_economy(self) -> None:
        self._change(economy=False)

    def limit_payouts(self, *, to_logged_in: bool) -> None:
        self._change(pays_logged_in_only=to_logged_in)

    def pay_households(self, *, on: bool) -> None:
        self._change(pays_households=on)

    def change_balance(self, bank: Bank, player: PlayerId, amount: int) -> None:
        if amount + bank.balance(player) < 0:
            held = bank.in_words(bank.balance(player))
            raise Refusal(phrase("That balance is only {amount}, so I took nothing.", amount=held))
        bank.book(player, amount, f"staff {self._turn.batch.ids.next()}")
