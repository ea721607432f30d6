"""The games as the page offers them."""

from typing import Any

from wordhall.api import Button, Command, Game, Hall, phrase


def menu(hall: Hall) -> list[dict[str, Any]]:
    return [_entry(hall, game) for game in hall.games]


def _entry(hall: Hall, game: Game) -> dict[str, Any]:
    shortcuts = (*game.shortcuts, Button(phrase("Wins and losses"), f"stats {game.name}", private=True))
    return {
        "name": game.name,
        "title": hall.translate(game.title),
        "summary": hall.translate(game.summary),
        "start": _shortcut(hall, game, Button(phrase("Play"), game.name)),
        "shortcuts": [_shortcut(hall, game, button) for button in shortcuts],
    }


def _shortcut(hall: Hall, game: Game, button: Button) -> dict[str, Any]:
    command = _command(game, button.command)
    return {
        "label": hall.translate(button.label),
        "command": button.command,
        "private": button.private,
        "staff": bool(command and command.staff),
        "levels": next((param.choices for param in command.params if param.name == "level"), ()) if command else (),
    }


def _command(game: Game, line: str) -> Command | None:
    fitting = (command for command in game.commands if f"{line} ".startswith(f"{command.name} "))
    return max(fitting, key=lambda command: len(command.name), default=None)
