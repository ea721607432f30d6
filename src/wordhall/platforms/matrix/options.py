"""The `[matrix.NAME]` tables of the configuration."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr, model_validator

from wordhall.api import Game, HttpUrl
from wordhall.platforms.options import PlatformOptions

USER_ID = re.compile(r"@[!-9;-?A-~]{1,250}:(?:[\w-]+(?:\.[\w-]+)*|\[[0-9a-fA-F:.]+\])(?::[0-9]+)?", re.ASCII)
ROOM_NAME = re.compile(r"#[^\s:]+:\S+|!\S+")
"""An address, or an id. Since room version 12, an id names no server."""
_KEY_FOLDER = Path("matrix-keys")


def _user(user: str) -> str:
    if not USER_ID.fullmatch(user):
        raise ValueError(f'{user!r} should be a whole Matrix id, such as "@alice:example.org"')
    return user


def _room(room: str) -> str:
    if not (ROOM_NAME.fullmatch(room) and room.isprintable()):
        raise ValueError(f'{room!r} should be a room\'s address, such as "#games:example.org", or its id')
    return room


UserId = Annotated[str, AfterValidator(_user)]
RoomNames = tuple[Annotated[str, AfterValidator(_room)], ...]


class MatrixOptions(PlatformOptions):
    url: HttpUrl = Field(description="The homeserver's address for clients.")
    user: UserId = Field(description="The bot's account, such as `@wordhall:example.org`.")
    password: SecretStr = Field(min_length=1, description="Its password.")
    rooms: RoomNames = Field(default=(), description="The addresses or ids of the rooms to play in.")
    masters: tuple[UserId, ...] = Field(default=(), description="The ids of users who are staff in every room.")
    key_folder: Path = Field(default=_KEY_FOLDER, description="Where the bot keeps its device and encryption keys.")

    @model_validator(mode="before")
    @classmethod
    def _name_the_folder(cls, table: object) -> object:
        """Only a path that was given is taken as relative to the configuration."""
        return {"key_folder": _KEY_FOLDER, **table} if isinstance(table, dict) else table

    @model_validator(mode="after")
    def _check_autostart(self) -> Self:
        for game, rooms in self.autostart.items():
            if strays := [room for room in rooms if room not in self.rooms]:
                raise ValueError(f"{game} names {strays[0]}, which should be in rooms too")
        return self

    @classmethod
    def autostart_key(cls, game: Game) -> tuple[Any, Any]:
        return RoomNames, Field(default=(), description=f"Those of the rooms where {game.title} starts by itself.")

    def findings(self) -> Iterator[str]:
        yield f"The encryption keys of {self.user} are kept in {self.key_folder}. Back it up with the database."
        if not self.rooms:
            yield f"Warning: {self.user} has no rooms, so it plays only in private chats"
        address = urlsplit(self.url)
        if address.scheme == "http" and address.hostname not in ("localhost", "127.0.0.1", "::1"):
            yield f"Warning: the password of {self.user} travels unencrypted, since url does not start with https://"
