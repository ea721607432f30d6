"""Reads a command and its arguments out of a line."""

import re
from collections.abc import Mapping
from typing import Any

from wordhall.api import MARKUP, Command, Game, Param, Part, PlayerId, Refusal, Takes, User, bare, listed, phrase, tidy
from wordhall.engine.turn import GameTurn

LARGEST_AMOUNT = 1_000_000_000
_LONGEST_NAME = 4
"""In words, for the name of a command or a member."""
_TOKEN = re.compile(r"(?:[^\s,]|(?<=\d),(?=\d{3}\b))+")
_AMOUNT = re.compile(r"\d{1,3}(,\d{3})+|\d+", re.ASCII)


_MASK = re.compile(r"(\*|[^!@<\s]{1,60}![^!@\s]{1,60})@[^!@\s]{1,120}")


class MemberOrMask(Param):
    """A member, or else a mask such as `*!*@example.org`, which its handler is given as a string."""


def without_prefix(text: str, prefix: str) -> str | None:
    """What follows the prefix, or None if the line is not a command. It may be wrapped in markdown."""
    for start in (text, text.lstrip(MARKUP)):
        rest = start[len(prefix) :].lstrip()
        # `**crane**` is a word in bold, even where the prefix is `*`.
        wrapped = prefix in MARKUP and rest.endswith(prefix)
        if start[: len(prefix)].lower() == prefix and rest[:1].isalpha() and not wrapped:
            return rest
    return None


def find_command(text: str, commands: Mapping[str, Command]) -> tuple[Command, str] | None:
    """The command with the longest name that starts the text, and the text after that name."""
    tokens = [token for token, _ in zip(_TOKEN.finditer(text), range(_LONGEST_NAME), strict=False)]
    while tokens:
        if command := commands.get(" ".join(bare(token[0]) for token in tokens)):
            return command, text[tokens[-1].end() :]
        tokens.pop()
    return None


def read_arguments(turn: GameTurn, command: Command, text: str) -> dict[str, Any]:
    tokens = list(_TOKEN.finditer(text))
    arguments: dict[str, Any] = {}
    read_to = 0
    for param in command.params:
        if param.takes is Takes.TEXT:
            value, tokens = text[read_to:].strip() or None, []
        else:
            value, used = _read(turn, param, [token[0] for token in tokens[:_LONGEST_NAME]])
            read_to = tokens[used - 1].end() if used else read_to
            del tokens[:used]
        if value is not None:
            arguments[param.name] = value
        elif not param.optional:
            raise Refusal(_usage(turn, command))
    left_over = [word for token in tokens if (word := bare(token[0]))]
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


def _is_currency(turn: GameTurn, words: list[str]) -> bool:
    return " ".join(words).rstrip("s") == turn.settings.currency.lower().rstrip("s")


def _read(turn: GameTurn, param: Param, tokens: list[str]) -> tuple[Any, int]:
    """The value of a parameter, or None, and the number of tokens that it took."""
    if isinstance(param, MemberOrMask) and tokens and _MASK.fullmatch(mask := tokens[0].lower()):
        return mask if "!" in mask else f"*!{mask}", 1
    word = bare(turn.language.fold(tokens[0])) if tokens else ""
    if not word or (param.choices and word not in param.choices):
        return None, 0
    if param.takes is Takes.MEMBER:
        return _member(turn, tokens)
    if param.takes is Takes.GAME:
        return _game(turn, word), 1
    return _amount(word) if param.takes is Takes.AMOUNT else word, 1


def _game(turn: GameTurn, name: str) -> Game:
    if game := turn.batch.rulebook.game(name):
        return game
    raise Refusal(phrase("The games are {games}.", games=listed([game.name for game in turn.batch.rulebook.games])))


def _amount(word: str) -> int:
    if len(word) < 20 and _AMOUNT.fullmatch(word) and 0 < (amount := int(word.replace(",", ""))) <= LARGEST_AMOUNT:
        return amount
    raise Refusal(phrase("The amount must be a whole number from 1 to {most}.", most=LARGEST_AMOUNT))


def _member(turn: GameTurn, tokens: list[str]) -> tuple[PlayerId, int]:
    people = turn.message.people if turn.message else {}
    players = turn.batch.players
    for length in range(len(tokens), 0, -1):
        typed = " ".join(tokens[:length]).lower()
        for name in dict.fromkeys([typed, typed.lstrip("@").rstrip(".!?:"), bare(typed).lstrip("@")]):
            if user := people.get(name):
                known = players.find(turn.origin, user)
                return known.id if known else players.enrol(turn.origin, user), length
            found = players.named(name, turn.room)
            if len(found) > 1:
                raise Refusal(phrase("More than one player has that name. Mention the one you mean."))
            if found:
                return found[0], length
    raise Refusal(phrase("I don't know anyone by that name."))


def _usage(turn: GameTurn, command: Command) -> Part:
    """How to use a command, and those whose names begin with its name."""
    family = [other for name, other in turn.batch.rulebook.commands.items() if name.startswith(f"{command.name} ")]
    if len(family) > 3:
        usage, more = turn.typed(command.usage), turn.typed(f"help {command.name}")
        return phrase("Try {command}, or see {help}.", command=usage, help=more)
    return phrase("Try {command}.", command=listed([turn.typed(each.usage) for each in [command, *family]], "or"))
