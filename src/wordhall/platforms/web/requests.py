"""What a browser sends over its socket. Each request has an id, and gets one answer with that id."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field, JsonValue, TypeAdapter

from wordhall.api import Action, MatchId
from wordhall.platforms.web.visitor import Visitor

LONGEST_LINE = 500
LARGEST_FRAME = 4096
"""In bytes."""


class _Request(BaseModel, extra="forbid", strict=True):
    id: str = Field(default="", max_length=40, pattern="^[0-9a-z-]*$")


class Line(_Request):
    """From the chat box, or with `game`, from the answer field of a game that has no typed screen."""

    text: str = Field(max_length=LONGEST_LINE)
    private: bool = False
    game: str | None = Field(default=None, max_length=40)


class Press(_Request):
    """Of a button that runs a command."""

    command: str = Field(max_length=LONGEST_LINE)


class Play(_Request):
    match: str = Field(pattern="^[0-9]{1,18}$|^[1-8][0-9]{18}$")
    move: dict[str, JsonValue]


class Ping(_Request):
    """A page cannot see a WebSocket's own pings, so this is how it finds a connection that has silently died."""

    ping: bool


class Unreadable(_Request, extra="ignore"):
    """Just enough of any other frame to say which one was refused."""


REQUESTS: TypeAdapter[Line | Press | Play | Ping] = TypeAdapter(
    Annotated[Line | Press | Play | Ping, Field(union_mode="left_to_right")]
)


def action_of(visitor: Visitor, request: Line | Press | Play) -> Action:
    action = replace(visitor.caller.action(visitor.room), id=f"{visitor.user.id} {request.id}" if request.id else None)
    if isinstance(request, Play):
        return replace(action, match=MatchId(int(request.match)), move=request.move)
    return replace(action, command=request.command) if isinstance(request, Press) else action
