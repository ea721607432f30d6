"""The web hall's ids."""

from wordhall.platforms.ids import Ids
from wordhall.platforms.web.options import WebOptions


class WebIds(Ids):
    knows_players_by = "a cookie"

    def has_room(self, options: WebOptions, server: str, room: str) -> bool:
        return server.lower() in ("hall", "web", options.name.lower())
