"""What staff can do in their server. A chat command or a screen calls one of these, and then says what happened."""

from dataclasses import replace
from typing import Any, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from wordhall.api import Game, Part, PlayerId, Refusal, bare, listed, phrase
from wordhall.engine.bank import Bank
from wordhall.engine.settings import is_prefix
from wordhall.engine.turn import GameTurn

MOST_BLOCKED = 200
LONGEST_CURRENCY = 24


class Staff:
    """Each method either does all that it says, or raises a `Refusal` that says why not."""

    def __init__(self, turn: GameTurn) -> None:
        if not turn.staff:
            raise Refusal(phrase("That command is for staff."))
        self._turn = turn

    def set_prefix(self, prefix: str) -> None:
        if not is_prefix(prefix):
            raise Refusal(phrase("A prefix is one to five characters that end in a symbol, such as ! or ^ or w!"))
        self._change(prefix=prefix.lower())

    def set_language(self, code: str, *, here: bool) -> None:
        """For the server, or for this room alone. A room that is given the server's language follows the server."""
        turn, languages = self._turn, self._turn.batch.rulebook.languages
        if code not in languages.codes:
            raise Refusal(phrase("The languages are: {codes}.", codes=listed(languages.codes)))
        rooms = {room: chosen for room, chosen in turn.settings.room_languages.items() if room != turn.room.id}
        if not here:
            self._change(language=code, room_languages=rooms)
        elif code == languages[turn.settings.language].code:
            self._change(room_languages=rooms)
        else:
            self._change(room_languages=rooms | {turn.room.id: code})

    def switch_game(self, game: Game, *, on: bool) -> None:
        """In this room. Turning a game off ends its shared matches there, unscored."""
        turn, entry = self._turn, (self._turn.room.id, game.name)
        self._change(off=tuple(each for each in turn.settings.off if each != entry) + (() if on else (entry,)))
        for row in () if on else turn.batch.matches.of_room(turn.room):
            if turn.batch.rulebook.game_of_kind[row.kind] is game:
                turn.batch.matches.remove(row.id)

    def set_option(self, game: Game, setting: str, value: str | None) -> None:
        """One of the game's options, for this server. None goes back to the operator's value."""
        if game.options is None or setting not in game.options.model_fields:
            raise Refusal(phrase("{game} has no such setting.", game=game.title))
        options = self._turn.settings.options
        chosen = {name: old for name, old in options.get(game.name, {}).items() if name != setting}
        if value is not None:
            many = get_origin(game.options.model_fields[setting].annotation) is tuple
            chosen[setting] = value.replace(",", " ").split() if many else bare(value)
            try:
                game.options.model_validate(chosen)
            except ValidationError as error:
                raise Refusal(_broken_rule(setting, error.errors()[0])) from None
        self._change(options=options | {game.name: chosen})

    def block(self, word: str) -> None:
        if not (self._turn.language.spells(word) and 3 <= len(word) <= 30):
            raise Refusal(phrase("A word has 3 to 30 letters."))
        if len(blocked := {*self._turn.settings.blocked, word}) > MOST_BLOCKED:
            raise Refusal(phrase("A server can block {most} words at most.", most=MOST_BLOCKED))
        self._change(blocked=tuple(sorted(blocked)))

    def unblock(self, word: str) -> None:
        blocked = self._turn.settings.blocked
        if word not in blocked:
            raise Refusal(phrase("That word isn't on this server's list."))
        self._change(blocked=tuple(other for other in blocked if other != word))

    def open_economy(self, currency: str = "") -> None:
        if len(currency) > LONGEST_CURRENCY:
            raise Refusal(phrase("The name of a currency can be {most} characters at most.", most=LONGEST_CURRENCY))
        self._change(economy=True, currency=currency or self._turn.settings.currency)

    def close_economy(self) -> None:
        self._change(economy=False)

    def limit_payouts(self, *, to_logged_in: bool) -> None:
        self._change(pays_logged_in_only=to_logged_in)

    def change_balance(self, bank: Bank, player: PlayerId, amount: int) -> None:
        if amount + bank.balance(player) < 0:
            held = bank.in_words(bank.balance(player))
            raise Refusal(phrase("That balance is only {amount}, so I took nothing.", amount=held))
        bank.book(player, amount, f"staff {self._turn.batch.ids.next()}")

    def _change(self, **changes: Any) -> None:
        self._turn.records.save(replace(self._turn.settings, **changes), self._turn.room.server_key)


def _broken_rule(setting: str, error: ErrorDetails) -> Part:
    limits = error.get("ctx", {})
    match error["type"]:
        case "greater_than":
            return phrase("{setting} should be greater than {least}.", setting=setting, least=limits["gt"])
        case "greater_than_equal":
            return phrase("{setting} should be at least {least}.", setting=setting, least=limits["ge"])
        case "less_than_equal":
            return phrase("{setting} should be at most {most}.", setting=setting, most=limits["le"])
        case "float_parsing" | "finite_number":
            return phrase("{setting} should be a valid number.", setting=setting)
        case "int_parsing" | "int_parsing_size":
            return phrase("{setting} should be a whole number.", setting=setting)
        case "too_long":
            return phrase("{setting} can have {most} values at most.", setting=setting, most=limits["max_length"])
        case "literal_error":
            choices = listed(limits["expected"].split("'")[1::2], "or")
            return phrase("{setting} should be {choices}.", setting=setting, choices=choices)
    # A game's own check gives its reason as the text of a ValueError, which may be a phrase.
    reason = next(iter(getattr(limits.get("error"), "args", ())), error["msg"])
    return phrase("That is no value for {setting}: {reason}.", setting=setting, reason=reason)
