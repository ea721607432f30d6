"""Finds the command that a line names, however its name was spelt or spaced."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from wordhall.api import Command, Game, bare
from wordhall.api._decoration import SIGILS
from wordhall.words import fold

TOKEN = re.compile(r"(?:[^\s,]|(?<=\d),(?=\d{3}\b))+")
_MOST_TOKENS = 8
_LONGEST_TOKEN = 200
"""Room for a word with a few of Discord's emoji against it."""

_JOINERS = re.compile(r"[ ._\u2010-\u2015-]")
_SPELLINGS = tuple(
    (re.compile(either), one)
    for either, one in (
        ("our", "or"),  # colour
        ("(?<=[iy])[sc](?=e|ing|ation)", "z"),  # analyse, customise, practise and practice
        ("(?<=en)c(?=e)", "s"),  # licence
        ("(?<=[bt])re", "er"),  # centre
        ("(?<=og)ue", ""),  # catalogue
        ("ll(?=ed|er|ing|ment)", "l"),  # cancelled
        ("grey", "gray"),
    )
)


def name_key(name: str) -> str:
    """The same for `colourblind`, `Color blind` and `color-blind`. It is for comparing, and need not be a word."""
    key = _JOINERS.sub("", fold(name))
    for either, one in _SPELLINGS:
        key = either.sub(one, key)
    return key


def readings(tokens: Iterable[str]) -> Iterator[tuple[str, int]]:
    """The names that the first tokens could make, longest first, each with the number of tokens that it takes."""
    found, words = [], []
    for used, token in enumerate(islice(tokens, _MOST_TOKENS), 1):
        if len(token) > _LONGEST_TOKEN:
            break
        if word := bare(token).lstrip(SIGILS):
            words.append(word)
            found.append((" ".join(words), used))
    return reversed(found)


class CommandNames:
    def __init__(self, commands: Mapping[str, Command], games: Iterable[Game]) -> None:
        self._exact = commands
        # `scramble stop` is Scramble's `stop`. But `wordtwist hint mint` is a ladder, since that command takes words.
        after_their_game = {
            f"{game.name} {command.name}": command
            for game in games
            if game.name in commands and not commands[game.name].params
            for command in game.commands
            if command.name.split()[0] != game.name
        }
        self._by_key = {name_key(name): command for name, command in (*after_their_game.items(), *commands.items())}

    def find(self, text: str) -> tuple[Command, str] | None:
        """The command with the longest name that starts the text, and the text after that name."""
        tokens = list(islice(TOKEN.finditer(text), _MOST_TOKENS))
        for name, used in readings(token[0] for token in tokens):
            # A phone may split a name into words, but not into a last single letter: `ignore d` is about somebody.
            may_be_split = name[-2:-1] != " " or name[-1].isdigit()
            if command := self._exact.get(name) or (may_be_split and self._by_key.get(name_key(name))):
                return command, text[tokens[used - 1].end() :]
        return None
