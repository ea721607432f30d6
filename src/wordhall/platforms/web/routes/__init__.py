"""The hall's addresses."""

from aiohttp import web

from wordhall.api import Hall
from wordhall.platforms.web.guards import add_headers, refusals, same_site_only
from wordhall.platforms.web.guest_screens import GuestScreens
from wordhall.platforms.web.hub import Hub
from wordhall.platforms.web.limits import Limits
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.pages import Files, compressed
from wordhall.platforms.web.requests import LARGEST_FRAME
from wordhall.platforms.web.routes.base import Context
from wordhall.platforms.web.routes.leaderboards import LeaderboardRoutes
from wordhall.platforms.web.routes.people import PeopleRoutes
from wordhall.platforms.web.routes.rooms import RoomRoutes
from wordhall.platforms.web.routes.screens import ScreenRoutes
from wordhall.platforms.web.routes.staff import StaffRoutes
from wordhall.platforms.web.sockets import Sockets


def application(hall: Hall, options: WebOptions, hub: Hub, guests: GuestScreens) -> web.Application:
    async def health(request: web.Request) -> web.Response:
        if not hall.healthy:
            raise web.HTTPServiceUnavailable(text="the database is failing, or the engine is stuck\n")
        return web.Response(text="ok\n")

    limits = Limits(options.connections_per_address)
    context = Context(hall, options, hub, limits, Sockets(hall, options, limits))
    middlewares = [same_site_only(hall, options), compressed, refusals(hall)]
    app = web.Application(middlewares=middlewares, client_max_size=LARGEST_FRAME)
    app.on_response_prepare.append(add_headers)
    app.add_routes([web.get("/healthz", health), web.get("/static/{name:.+}", Files().serve)])
    app.add_routes(ScreenRoutes(context, guests).routes())
    for part in (RoomRoutes, LeaderboardRoutes, PeopleRoutes, StaffRoutes) if options.hall else ():
        app.add_routes(part(context).routes())
    return app
