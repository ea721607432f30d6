"""What the chat services have in common in reading a line and in writing one."""

import re
from collections.abc import Iterable

from wordhall.api import Bars, Command, without_mention

_PREFIX = re.compile(r"\S{0,4}[^\w\s](?=[^\W\d_])")
_LONGEST_BAR = 10


def without_name(text: str, name: str) -> tuple[str, bool]:
    """As `without_mention`, for a name that the bot is only shown by. Alone it addresses nobody, and may be a guess."""
    rest, named = without_mention(text, name)
    return (rest, True) if named and rest.strip() else (text, False)


def after_prefix(command_line: str) -> str | None:
    """`help` from `!help`, whatever the server's prefix is. None if the line has no prefix."""
    return command_line[prefix.end() :] if (prefix := _PREFIX.match(command_line)) else None


def command_in(line: str, commands: Iterable[Command]) -> Command | None:
    """The one with the longest name that starts the line."""
    fitting = (command for command in commands if f"{line.lower()} ".startswith(f"{command.name} "))
    return max(fitting, key=lambda command: len(command.name), default=None)


def defused(text: str, live: re.Pattern[str]) -> str:
    """With a zero-width space after each match, so that a client finds no mention or link there."""
    return live.sub("\\g<0>\u200b", text)


def emoji_bars(chart: Bars) -> list[tuple[str, str]]:
    """Each row's label, and its bar with the count at its end."""
    return [(label, f"{'🟩' * length} {count}".lstrip()) for label, count, length in chart.scaled(_LONGEST_BAR)]


def utf16_length(text: str) -> int:
    """The strictest way in which a service could count a text against its limits."""
    return len(text.encode("utf-16-le", "replace")) // 2
