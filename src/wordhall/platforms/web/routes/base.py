"""What all routes share."""

from dataclasses import dataclass
from typing import Any, TypeVar

from aiohttp import web
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from yarl import URL

from wordhall.api import Allowance, Hall, Room, phrase
from wordhall.api._console import console_of
from wordhall.platforms.web.guards import address_of
from wordhall.platforms.web.hub import Hub
from wordhall.platforms.web.limits import Limits
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.pages import room_named
from wordhall.platforms.web.refusals import TooMany
from wordhall.platforms.web.sockets import Sockets

M = TypeVar("M", bound=BaseModel)

ROOM = "/r/{room:[^/]+}"


@dataclass(frozen=True)
class Context:
    hall: Hall
    options: WebOptions
    hub: Hub
    limits: Limits
    sockets: Sockets


class Routes:
    def __init__(self, context: Context) -> None:
        self.hall, self.options, self.hub = context.hall, context.options, context.hub
        self.limits, self.sockets = context.limits, context.sockets
        self.console = console_of(context.hall)
        self.entrance = context.hub.entrance
        self.cookies = self.entrance.cookies

    def routes(self) -> list[web.RouteDef]:
        raise NotImplementedError

    def pace(self, request: web.Request, allowance: Allowance) -> None:
        if not allowance.take(address_of(request, self.options)):
            raise TooMany(phrase("There are too many requests from your address. Please wait a moment."))

    def room(self, request: web.Request) -> Room:
        name = request.match_info["room"]
        if room_named(name) != name:
            raise web.HTTPNotFound
        return self.entrance.room(name)

    def link_to(self, request: web.Request, path: str, fragment: str = "") -> str:
        origin = URL(self.options.url or f"http://{request.host}").origin()
        return str(origin.with_path(path).with_fragment(fragment or None))


def as_json(**fields: Any) -> web.Response:
    return web.Response(body=to_json(fields), content_type="application/json")


async def form_of(request: web.Request, form: type[M]) -> M:
    try:
        return form.model_validate_json(await request.read())
    except ValidationError:
        raise web.HTTPBadRequest from None
