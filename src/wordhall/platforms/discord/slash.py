"""Slash commands, generated from the games' declarations, and read back into command lines."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discord import Locale, Permissions

from wordhall.api import Command, Game, Hall, Param, Takes, phrase

GUESS, HELP, SETUP, STAFF = "guess", "help", "setup", "staff"
_SUBCOMMAND, _STRING, _INTEGER, _USER = 1, 3, 4, 6
_OPTION_TYPES = {Takes.MEMBER: _USER, Takes.AMOUNT: _INTEGER}
_LONGEST_DESCRIPTION, _MOST_CHOICES = 100, 25
_SERVER_INSTALL, _IN_A_SERVER, _IN_THE_BOTS_DM = 0, 0, 1
_WHERE = {"integration_types": [_SERVER_INSTALL], "contexts": [_IN_A_SERVER, _IN_THE_BOTS_DM]}
"""Left unsaid, commands follow a user into servers that the bot cannot hear, and into group DMs."""
_FOR_MODERATORS = {"default_member_permissions": str(Permissions(manage_messages=True).value)}
_FOR_MANAGERS = {"default_member_permissions": str(Permissions(manage_guild=True).value), "contexts": [_IN_A_SERVER]}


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
        self._hidden = [name for name, family in self._families.items() if all(each.staff for each in family.values())]
        """Discord hides whole commands only, so one that has a subcommand for players is shown to all."""
        self._spellings = {
            command.name: f"{name} {sub}".rstrip()
            for name, family in self._families.items()
            for sub, command in family.items()
        }

    def spelled(self, line: str) -> str:
        """A command line as a slash command: `GAME` is `/GAME play`."""
        name = max((name for name in self._spellings if f"{line} ".startswith(f"{name} ")), key=len, default="")
        return f"/{self._spellings.get(name, '')}{line[len(name) :]}"

    def _name_for_bare(self, command: Command) -> str:
        if command.name in self._games:
            return "play"
        return command.params[0].name if command.params else "ask" if command.private else "show"

    def payload(self, hall: Hall) -> list[dict[str, Any]]:
        """Discord shows each member the descriptions in their own language, and failing that in the bot's."""
        commands = [_WHERE | command for command in self._declared()]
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
        for name in self._hidden:
            declared[name] |= _FOR_MODERATORS
        about_setup = phrase("Choose the channels, the staff role, the language, the economy and reward roles")
        own: dict[str, dict[str, Any]] = {
            GUESS: guess,
            SETUP: {"name": SETUP, "description": about_setup, "options": [], **_FOR_MANAGERS},
            STAFF: self._staff(),
        }
        # A game's own `guess` wins: Discord would refuse the whole list for one name that came twice.
        return list((own | declared).values())

    def _staff(self) -> dict[str, Any]:
        """A bot cannot show a hidden command to a role, so this one, which all can see, leads to each of them."""
        names = sorted({SETUP, *self._hidden})
        which = Param("command", phrase("Which command"), choices=tuple(names) if len(names) <= _MOST_CHOICES else ())
        member = Param("member", phrase("A player"), Takes.MEMBER, optional=True)
        rest = Param("rest", phrase("The rest of the command, as you would type it"), Takes.TEXT, optional=True)
        about = phrase("{help} (staff)", help=phrase("Run a command that Discord hides from you"))
        return {"name": STAFF, "description": about, "options": list(map(self._option, (which, member, rest)))}

    def opens_setup(self, data: Mapping[str, Any]) -> bool:
        name, given = data.get("name"), _given(data.get("options", []))
        if name == STAFF and STAFF not in self._families:
            name = given.get("command")
        return name == SETUP and SETUP not in self._families

    def read(self, data: Mapping[str, Any]) -> tuple[str, bool] | None:
        """An interaction's command line, and whether it is private. None for one that an older release registered."""
        name, options, sub = data["name"], data.get("options", []), ""
        if options and options[0]["type"] == _SUBCOMMAND:
            sub, options = options[0]["name"], options[0].get("options", [])
        given = _given(options)
        if command := self._families.get(name, {}).get(sub):
            if name == HELP and "topic" in given:
                given["topic"] = self._as_typed(given["topic"])
            line = [command.name, *(given[param.name] for param in command.params if param.name in given)]
            return " ".join(line), command.private or name == HELP
        if name == STAFF and given.get("command") in self._hidden:
            line = [given[option] for option in ("command", "member", "rest") if option in given]
            return " ".join(line), any(each.private for each in self._families[given["command"]].values())
        return None

    def _as_typed(self, topic: str) -> str:
        """The reverse of `spelled`."""
        wanted = topic.strip().removeprefix("/").lower()
        return next((name for name, spelling in self._spellings.items() if spelling == wanted), wanted)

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


def _given(options: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    return {
        each["name"]: f"<@{each['value']}>" if each["type"] == _USER else str(each.get("value")) for each in options
    }


def _with_options(nodes: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for node in nodes:
        yield node
        yield from _with_options(node.get("options", ()))
