"""The screen for a person at a terminal: history, completion, and messages that arrive above the line being typed."""

import os
import re
import shutil
from collections.abc import Iterator

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText, StyleAndTextTuples
from prompt_toolkit.utils import get_cwidth

from wordhall.api import Post, Span, Style, Text, View, phrase, plain, strong, text, view
from wordhall.platforms.terminal.colours import coloured_lines
from wordhall.platforms.terminal.ids import HOME
from wordhall.platforms.terminal.platform import USAGE, Terminal, target_of

_OWN_LINES = {"/help": phrase("what you can type"), "/quit": phrase("leave; your games are kept")}


class _Commands(Completer):
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lower()
        # Whatever symbols come first are taken for the prefix, since each server has its own.
        start = (
            typed if typed.startswith("/") else typed.lstrip("".join(mark for mark in typed[:5] if not mark.isalnum()))
        )
        for line, meaning in self._lines().items():
            if line.startswith(start):
                yield Completion(line, -len(start), display_meta=self._terminal.hall.translate(meaning))

    def _lines(self) -> dict[str, str]:
        hall = self._terminal.hall
        lines = {}
        for command in hall.commands:
            lines[command.name] = command.help
            for choice in command.params[0].choices if command.params else ():
                lines[f"{command.name} {choice}"] = ""
        return (
            lines
            | {f"{verb} {game.name}": "" for verb in ("help", "stats") for game in hall.games}
            | USAGE
            | _OWN_LINES
        )


class PromptScreen:
    holds_back = False

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._colour = not os.environ.get("NO_COLOR")
        self._session: PromptSession[str] | None = None
        self._in_private = False

    async def read(self, terminal: Terminal) -> str | None:
        if self._session is None:
            self._session = PromptSession(
                completer=_Commands(terminal), complete_while_typing=False, reserve_space_for_menu=4
            )
            self._print("", self._welcome(terminal))
        while True:
            try:
                line = await self._session.prompt_async(self._prompt(terminal))
            except KeyboardInterrupt:
                line = "" if self._session.default_buffer.text else "/quit"
            except EOFError:
                return None
            match line.strip():
                case "/quit":
                    return None
                case "/help":
                    self._print("", self._welcome(terminal))
                case "/dm":
                    self._in_private = not self._in_private
                case typed if typed:
                    return f"/dm {line}" if self._in_private and not typed.startswith("/") else line

    def show(self, post: Post, terminal: Terminal) -> None:
        mine = post.user is not None and post.user.id == terminal.user.id
        if not post.quiet:
            self._print(target_of(post), post.own if post.own and mine else post.view)

    def answered(self) -> None:
        """Everything is printed already."""

    def _prompt(self, terminal: Terminal) -> FormattedText:
        player, room, server = terminal.user.name, terminal.room.name, terminal.room.server_name
        if self._in_private and terminal.room.server == HOME:
            where = phrase("{player} to wordhall, in private", player=player)
        elif self._in_private:
            where = phrase("{player} to wordhall, in private on {server}", player=player, server=server)
        elif terminal.room.server == HOME:
            where = phrase("{player} in {room}", player=player, room=room)
        else:
            where = phrase("{player} in {room} of {server}", player=player, room=room, server=server)
        return FormattedText([("bold" * self._colour, f"{terminal.hall.translate(where)}> ")])

    def _welcome(self, terminal: Terminal) -> View:
        translate, help_ = terminal.hall.translate, f"{self._prefix}help"
        games = [self._prefix + game.name for game in terminal.hall.games]
        lines = [
            phrase("{help} explains them. Tab completes, and {quit} leaves.", help=help_, quit="/quit"),
            phrase(
                "{dm_text} is a private message to the bot. {dm} alone switches in and out of private.",
                dm_text="/dm TEXT",
                dm="/dm",
            ),
            phrase("{mention} mentions the bot.", mention="wordhall: TEXT"),
            phrase("{swap} passes the keyboard, and {join} changes room.", swap="/as NAME", join="/join #ROOM"),
        ]
        commands = [help_, "/quit", "/dm TEXT", "/dm", "wordhall: TEXT", "/as NAME", "/join #ROOM"]
        return view(
            text(strong(translate(phrase("Welcome to Wordhall!"))), " ", translate(phrase("Pick a game:"))),
            text([(" ", Span(game, Style.COMMAND)) for game in games]),
            [_highlighted(translate(line), commands) for line in lines],
        )

    def _print(self, target: str, shown: View) -> None:
        plain_lines: Iterator[StyleAndTextTuples] = ([("", line)] for line in plain(shown).splitlines())
        margin = f"{target} │ " if target else ""
        style = ("fg:ansiblue" if target.startswith("#") else "fg:ansimagenta") * self._colour
        pieces: StyleAndTextTuples = []
        width = shutil.get_terminal_size().columns - len(margin) - 1
        lines = coloured_lines(shown) if self._colour else plain_lines
        for line in (row for whole in lines for row in _wrapped(whole, width)):
            pieces += [(style, margin), *line, ("", "\n")]
            margin = margin and f"{' ' * len(target)} │ "
        print_formatted_text(FormattedText(pieces), end="")


def _highlighted(sentence: str, commands: list[str]) -> Text:
    """A translation is a plain string, so the commands in it have to be found again to be styled."""
    parts = re.split(f"({'|'.join(map(re.escape, commands))})", sentence)
    return text([Span(part, Style.COMMAND) if part in commands else part for part in parts])


def _wrapped(line: StyleAndTextTuples, width: int) -> Iterator[StyleAndTextTuples]:
    """Break between words."""
    row: StyleAndTextTuples = []
    used = 0
    for style, words, *_ in line:
        for word in re.findall(r"\S+\s*|\s+", words):
            if row and used + get_cwidth(word.rstrip()) > width:
                yield row
                row, used = [], 0
            row.append((style, word))
            used += get_cwidth(word)
    yield row
