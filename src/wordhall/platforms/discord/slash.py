"""Slash commands, generated from the games' declarations, and read back into command lines."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discord import Locale

from wordhall.api import Command, Game, Hall, Param, Takes, phrase

GUESS = "guess"
_SUBCOMMAND, _STRING, _INTEGER, _USER = 1, 3, 4, 6
_OPTION_TYPES = {Takes.MEMBER: _USER, Takes.AMOUNT: _INTEGER}
_LONGEST_DESCRIPTION = 100


class SlashCommands:
    """A command with subcommands cannot be run itself, so a game's own command becomes `/GAME play`."""

    def __init__(self, commands: Sequence[Command], games: Sequence[Game]) -> None:
        self._games = {game.name: game for game in games}
        self._families: dict[str, dict[str, Command]] = defaultdict(dict)
        for command in commands:
            first, *rest = command.name.split()
            self._families[first]["-".join(rest)] = command
        for name, family in self._families.items():
            if "" in family and len(family) > 1:
                self._families[name] = {self._name_for_bare(family[""]): family.pop(""), **family}

    def _name_for_bare(self, command: Command) -> str:
        if command.name in self._games:
            return "play"
        return command.params[0].name if command.params else "ask" if command.private else "show"

    def payload(self, hall: Hall) -> list[dict[str, Any]]:
        """Discord shows each member the descriptions in their own language, and failing that in the bot's."""
        commands = self._declared()
        nodes = list(_with_options(commands))
        translations = hall.translations([node["description"] for node in nodes])
        for index, node in enumerate(nodes):
            node["description"] = hall.translate(node["description"])[:_LONGEST_DESCRIPTION]
            node["description_localizations"] = {
                locale.value: texts[index][:_LONGEST_DESCRIPTION]
                for locale in Locale
                if (texts := translations.get(locale.value.partition("-")[0]))
            }
        return commands

    def _declared(self) -> list[dict[str, Any]]:
        about_words = phrase("Your guess or answer")
        words = {"type": _STRING, "name": "words", "description": about_words, "required": True}
        about_guess = phrase("Play a word without anyone else seeing it")
        guess = {"name": GUESS, "description": about_guess, "options": [words]}
        declared = {name: self._top_level(name, family) for name, family in self._families.items()}
        # A game's own `guess` wins: Discord would refuse the whole list for one name that came twice.
        return list(({GUESS: guess} | declared).values())

    def read(self, data: Mapping[str, Any]) -> tuple[Command, str] | None:
        """The command that an interaction names, and its whole line. None for one that an older release registered."""
        options, sub = data.get("options", []), ""
        if options and options[0]["type"] == _SUBCOMMAND:
            sub, options = options[0]["name"], options[0].get("options", [])
        command = self._families.get(data["name"], {}).get(sub)
        if command is None:
            return None
        given = {
            each["name"]: f"<@{each['value']}>" if each["type"] == _USER else str(each["value"]) for each in options
        }
        return command, " ".join(
            [command.name, *(given[param.name] for param in command.params if param.name in given)]
        )

    def _top_level(self, name: str, family: dict[str, Command]) -> dict[str, Any]:
        if "" in family:
            return self._described(name, family[""])
        about = self._games[name].title if name in self._games else next(iter(family.values())).help
        options = [{"type": _SUBCOMMAND, **self._described(sub, command)} for sub, command in family.items()]
        return {"name": name, "description": about, "options": options}

    def _described(self, name: str, command: Command) -> dict[str, Any]:
        description = phrase("{help} (staff)", help=command.help) if command.staff else command.help
        required_first = sorted(command.params, key=lambda param: param.optional)
        return {"name": name, "description": description, "options": list(map(self._option, required_first))}

    def _option(self, param: Param) -> dict[str, Any]:
        option: dict[str, Any] = {
            "type": _OPTION_TYPES.get(param.takes, _STRING),
            "name": param.name,
            "description": param.help,
            "required": not param.optional,
        }
        if choices := self._games if param.takes is Takes.GAME else param.choices:
            option["choices"] = [{"name": choice, "value": choice} for choice in choices]
        return option | {"min_value": 1} if param.takes is Takes.AMOUNT else option


def _with_options(nodes: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for node in nodes:
        yield node
        yield from _with_options(node.get("options", ()))
