"""Reads a command's prefix and its arguments out of a line."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, TypeVar

from wordhall.api import (
    MARKUP,
    RELAYED,
    Command,
    Game,
    Param,
    Part,
    PlayerId,
    Refusal,
    Takes,
    User,
    bare,
    listed,
    phrase,
    tidy,
)
from wordhall.api._decoration import SIGILS, without_pictures, words_in
from wordhall.engine.command_names import TOKEN, name_key, readings
from wordhall.engine.turn import GameTurn

T = TypeVar("T")

LARGEST_AMOUNT = 1_000_000_000
_LONGEST_NAME = 4
"""In words, for the name of a member."""
_MOST_TOKENS = 8
"""How far an argument is looked for, past emoji and stray marks."""
_LONGEST_ARGUMENT = 1000
_LONGEST_OPENING = 200
_OPENING = MARKUP + " \"'“”‘’„‚«»‹›([{「『¡¿"
_MINUS = re.compile(r"(?<!\w)[-\u2010-\u2015\u2212➖] ?(?=\d)")
_AMOUNT = re.compile(r"\d{1,3}(,\d{3})+|\d+", re.ASCII)


_MASK = re.compile(r"(\*|[^!@<\s]{1,60}![^!@\s]{1,60})@[^!@\s]{1,120}")


class MemberOrMask(Param):
    """A member, or else a mask such as `*!*@example.org`, which its handler is given as a string."""


def without_prefix(text: str, prefix: str) -> str | None:
    """What follows the prefix, or None if the line is not a command. Markdown, quotes and emoji may come first."""
    if prefix not in text[:_LONGEST_OPENING].lower():
        return None
    for start in (text, text.lstrip(MARKUP), _from_prefix(text, prefix)):
        rest = start[len(prefix) :].lstrip(" \ufe0f")
        # `**crane**` is a word in bold, even where the prefix is `*`.
        wrapped = prefix in MARKUP and (rest.endswith(prefix) or prefix in rest.partition(" ")[0])
        if start[: len(prefix)].lower() == prefix and rest[:1].isalpha() and not wrapped:
            return rest
    return None


def _from_prefix(text: str, prefix: str) -> str:
    """The text from the prefix on, if only decoration comes first. Other marks make it another bot's: `!!help`."""
    place = text[:_LONGEST_OPENING].lower().find(prefix)
    return "" if without_pictures(text[:place]).strip(_OPENING) else text[place:]


def read_arguments(turn: GameTurn, command: Command, text: str) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for param in command.params:
        if param.takes is Takes.TEXT:
            value, text = text.strip() or None, ""
        else:
            tokens = list(islice(TOKEN.finditer(text, 0, _LONGEST_ARGUMENT), _MOST_TOKENS))
            value, used = _read(turn, param, [token[0] for token in tokens])
            text = text[tokens[used - 1].end() :] if used else text
        if value is not None:
            arguments[param.name] = value
        elif not param.optional:
            raise Refusal(_usage(turn, command))
    left_over = _words(turn, text)
    names_the_currency = command.params and command.params[-1].takes is Takes.AMOUNT and _is_currency(turn, left_over)
    if left_over and not names_the_currency:
        raise Refusal(_usage(turn, command))
    return arguments


def given_arguments(turn: GameTurn, command: Command, given: Mapping[str, str | User]) -> dict[str, Any]:
    """From a form, where each has a field of its own and a member has been picked from a list."""
    arguments: dict[str, Any] = {}
    for param in command.params:
        value: Any = given.get(param.name) or None
        if isinstance(value, User):
            value = turn.batch.players.enrol(turn.origin, value) if param.takes is Takes.MEMBER else None
        elif value and param.takes is Takes.TEXT:
            value = tidy(value) or None
        elif value and param.takes is not Takes.MEMBER:
            value = _read(turn, param, [tidy(value)])[0]
        if value is not None and not (param.takes is Takes.MEMBER and isinstance(value, str)):
            arguments[param.name] = value
        elif given.get(param.name) or not param.optional:
            raise Refusal(phrase("Something is missing or wrong: {what}", what=param.help))
    return arguments


def _words(turn: GameTurn, text: str) -> list[str]:
    return words_in(without_pictures(text), turn.language)


def _is_currency(turn: GameTurn, words: list[str]) -> bool:
    return " ".join(words).rstrip("s") == " ".join(_words(turn, turn.settings.currency)).rstrip("s")


def _read(turn: GameTurn, param: Param, tokens: list[str]) -> tuple[Any, int]:
    """The value of a parameter, or None, and the number of tokens that it took."""
    if isinstance(param, MemberOrMask) and tokens and _MASK.fullmatch(mask := tokens[0].lower()):
        return mask if "!" in mask else f"*!{mask}", 1
    word, used = _first_word(turn, tokens)
    if param.choices:
        # Exactly first: a language with ä keeps it apart from a.
        choice, used = (word, used) if word in param.choices else _named(tokens, {each: each for each in param.choices})
        if choice is None:
            return None, 0
        word = choice
    if param.takes is Takes.MEMBER:
        return _member(turn, tokens, used)
    if not word:
        return None, 0
    if param.takes is Takes.GAME:
        return _game(turn, tokens)
    return _amount(word) if param.takes is Takes.AMOUNT else word, used


def _first_word(turn: GameTurn, tokens: list[str]) -> tuple[str, int]:
    """A number keeps its sign, whichever dash was typed for it and even with a space between."""
    for used, token in enumerate(tokens, 1):
        if _words(turn, token):
            word = turn.language.fold(bare(token))
            unsigned = word.lstrip(SIGILS)
            if not unsigned[:1].isdigit():
                return unsigned, used
            return f"-{unsigned}" if _MINUS.search(" ".join(tokens[:used])) else word, used
    return "", 0


def _named(tokens: list[str], things: Mapping[str, T]) -> tuple[T | None, int]:
    by_key = {name_key(name): thing for name, thing in things.items()}
    for name, used in readings(tokens):
        if (thing := things.get(name) or by_key.get(name_key(name))) is not None:
            return thing, used
    return None, 0


def _game(turn: GameTurn, tokens: list[str]) -> tuple[Game, int]:
    games = {game.name: game for game in turn.batch.rulebook.games}
    game, used = _named(tokens, games)
    if game is None:
        raise Refusal(phrase("The games are {games}.", games=listed(list(games))))
    return game, used


def _amount(word: str) -> int:
    if len(word) < 20 and _AMOUNT.fullmatch(word) and 0 < (amount := int(word.replace(",", ""))) <= LARGEST_AMOUNT:
        return amount
    raise Refusal(phrase("The amount must be a whole number from 1 to {most}.", most=LARGEST_AMOUNT))


def _member(turn: GameTurn, tokens: list[str], first_word: int) -> tuple[PlayerId | None, int]:
    """A name may be an emoji or start with one, so those are passed over only if nobody is called that."""
    for skipped in dict.fromkeys([0, max(first_word - 1, 0)]):
        player, used = _called(turn, tokens[skipped : skipped + _LONGEST_NAME])
        if player is not None:
            return player, skipped + used
    if first_word:
        raise Refusal(phrase("I don't know anyone by that name."))
    return None, 0


def _called(turn: GameTurn, tokens: list[str]) -> tuple[PlayerId | None, int]:
    people = turn.message.people if turn.message else {}
    players = turn.batch.players
    for length in range(len(tokens), 0, -1):
        typed = " ".join(tokens[:length]).lower()
        # In `bob - 5` the dash belongs to the number.
        for name in _spellings(typed) if bare(tokens[length - 1]) else (typed, typed.lstrip("@")):
            # Somebody behind a relay may have taken the name of a player who is away.
            if (user := people.get(name)) and not (user.id.startswith(RELAYED) and players.named(name, turn.room)):
                known = players.find(turn.origin, user)
                return known.id if known else players.enrol(turn.origin, user), length
            found = players.named(name, turn.room)
            if len(found) > 1:
                raise Refusal(phrase("More than one player has that name. Mention the one you mean."))
            if found:
                return found[0], length
    return None, 0


def _spellings(typed: str) -> list[str]:
    """The closest first: `[bob]` and `bob^` are nicks of their own, and `<@1>` is a mention."""
    unquoted = without_pictures(typed).lstrip(_OPENING).rstrip(_OPENING + ".!?:)")
    spellings = (typed, typed.lstrip("@").rstrip(".!?:"), unquoted, bare(typed).lstrip("@"))
    return list(filter(None, dict.fromkeys(spellings)))


def _usage(turn: GameTurn, command: Command) -> Part:
    """How to use a command, and those whose names begin with its name."""
    family = [other for name, other in turn.batch.rulebook.commands.items() if name.startswith(f"{command.name} ")]
    if len(family) > 3:
        usage, more = turn.typed(command.usage), turn.typed(f"help {command.name}")
        return phrase("Try {command}, or see {help}.", command=usage, help=more)
    return phrase("Try {command}.", command=listed([turn.typed(each.usage) for each in [command, *family]], "or"))
