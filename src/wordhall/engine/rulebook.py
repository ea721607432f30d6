"""The games on offer, and what they are played with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random, SystemRandom

from wordhall.api import Calendar, Command, Game, Match, Options
from wordhall.engine.command_names import CommandNames
from wordhall.engine.languages import Languages
from wordhall.engine.packs import Packs
from wordhall.engine.seasons import HOUSE
from wordhall.engine.wording import WORD


@dataclass(frozen=True)
class Rulebook:
    games: Sequence[Game]
    """In the order in which they may claim a line."""
    common_commands: Sequence[Command]
    languages: Languages
    rng: Random = field(default_factory=SystemRandom)
    prefix: str = "!"
    options: Mapping[type[Options], Options] = field(default_factory=dict)
    has_dictionary: Callable[[str], bool] = lambda tongue: False
    packs: Packs = field(default_factory=Packs)
    calendar: Calendar = field(default_factory=Calendar)
    history_days: int | None = None
    spam_burst: int = 30
    spam_rate: float = 3
    payouts_to: str | None = None
    """The connection that is told of each prize."""

    @cached_property
    def commands(self) -> dict[str, Command]:
        declared = [*(command for game in self.games for command in game.commands), *self.common_commands]
        commands = {command.name: command for command in declared}
        if len(commands) < len(set(declared)):
            raise ValueError("two commands share a name")
        return commands

    @cached_property
    def command_names(self) -> CommandNames:
        return CommandNames(self.commands, self.games)

    @cached_property
    def match_kinds(self) -> dict[str, type[Match]]:
        return {kind.kind: kind for game in (*self.games, HOUSE) for kind in game.matches}

    @cached_property
    def game_of_kind(self) -> dict[str, Game]:
        return {kind.kind: game for game in (*self.games, HOUSE) for kind in game.matches}

    @cached_property
    def game_of_command(self) -> dict[str, str]:
        return {command.name: game.name for game in self.games for command in game.commands}

    @cached_property
    def game_of_options(self) -> dict[type[Options], str]:
        return {game.options: game.name for game in self.games if game.options}

    @cached_property
    def precedence(self) -> dict[str, int]:
        return {kind: rank for rank, kind in enumerate(self.match_kinds)}

    @cached_property
    def overhearers(self) -> set[str]:
        return {name for name, kind in self.match_kinds.items() if kind.overhear is not Match.overhear}

    @cached_property
    def personal_hearers(self) -> list[str]:
        return [name for name, kind in self.match_kinds.items() if kind.personal and kind.hear is not Match.hear]

    @cached_property
    def command_words(self) -> frozenset[str]:
        """They are printed in a command even where staff have blocked them, or nobody could be told what to type."""
        return frozenset(word for command in self.commands.values() for word in WORD.findall(command.usage))

    def game(self, name: str) -> Game | None:
        return next((game for game in self.games if game.name == name), None)
