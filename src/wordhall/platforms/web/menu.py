"""What a page needs before it can draw anything: the games, and its own words in the room's language."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from wordhall.api import Game, Hall, Offer, Room
from wordhall.api._umpire import Umpire
from wordhall.platforms.text import command_in


def page_of(hall: Hall, room: Room, offer: Offer, homes: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    return {
        "hall": room.server_name,
        "room": room.id,
        "language": offer.language,
        "words": offer._page_words,
        "on": offer.games,
        "homes": homes,
        "games": [_entry(hall, game, offer.language) for game in hall.games],
        "asksFirst": [command.name for command in hall.commands if command.gives_up],
    }


def _entry(hall: Hall, game: Game, language: str) -> dict[str, Any]:
    translate = partial(hall.translate, language=language)
    start = command_in(game.name, game.commands)
    return {
        "name": game.name,
        "title": translate(game.title),
        "summary": translate(game.summary),
        "staff": bool(start and start.staff),
        "runsOthers": any(issubclass(kind, Umpire) for kind in game.matches),
        "levels": next((param.choices for param in start.params if param.name == "level"), ()) if start else (),
        "shortcuts": [
            {"label": translate(button.label), "command": button.command}
            for button in game.shortcuts
            if not ((command := command_in(button.command, game.commands)) and command.staff)
        ],
    }
