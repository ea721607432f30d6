"""How fast a player may send frames, and an address may ask for things."""

from wordhall.api import Allowance, phrase, plural
from wordhall.platforms.web.requests import Line, Play, Press

LINES_AT_ONCE, LINES_A_SECOND = 20, 3
MOVES_AT_ONCE, MOVES_A_SECOND = 100, 8
"""Far more than anybody can type or trace. A page that was cut off sends all its moves together."""
FRAMES_AT_ONCE, FRAMES_A_SECOND = 300, 20
"""Of any kind, since pings and refusals are work too."""


class Limits:
    def __init__(self, tabs_per_address: int) -> None:
        self.frames = Allowance(FRAMES_AT_ONCE, FRAMES_A_SECOND)
        self.entries = Allowance(4 * tabs_per_address, tabs_per_address / 15)
        """Sockets, names and staff links, by address."""
        self.reads = Allowance(4 * tabs_per_address, tabs_per_address / 15)
        """Menus, QR codes and leaderboards, by address."""
        self.codes = Allowance(10, 1 / 60)
        """Tries at a device's code or a recovery code, by address."""
        self.renames = Allowance(10, 1 / 60)
        """By player."""
        self.new_rooms = Allowance(10, 1 / 3600)
        """Private ones, by address."""
        self._lines = Allowance(LINES_AT_ONCE, LINES_A_SECOND)
        self._moves = Allowance(MOVES_AT_ONCE, MOVES_A_SECOND)

    def refusal(self, player: str, request: Line | Press | Play) -> str | None:
        """Count a request. Returns why it is one too many, if it is."""
        if isinstance(request, Play):
            return None if self._moves.take(player) else phrase("Not so fast! That didn't count.")
        if self._lines.take(player):
            return None
        return plural(
            "Not so fast! That didn't count. The limit is {count} line a second.",
            "Not so fast! That didn't count. The limit is {count} lines a second.",
            LINES_A_SECOND,
        )
