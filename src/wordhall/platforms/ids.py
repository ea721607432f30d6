"""How the names that an operator writes, in an import, become the ids that a platform would give."""

from typing import Any

from wordhall.api import PlatformError, Room, User


class Ids:
    """This base is for a platform where a name identifies nobody."""

    knows_players_by = "an id"

    def __init__(self, connection: str, casemapping: str | None = None) -> None:
        """`casemapping` is the operator's word on how the service folds upper and lower case."""
        self.connection = connection
        self.casemapping = casemapping

    def has_room(self, options: Any, server: str, room: str) -> bool:
        """Whether these names plainly mean a room of the connection with these options."""
        return False

    def room(self, server: str, room: str) -> Room:
        """Raises ValueError for names of the wrong form."""
        raise self._refusal()

    def accounts(self, name: str) -> list[User]:
        """Who a name may be, likeliest first; a newcomer is the last. Raises ValueError if it identifies nobody."""
        raise self._refusal()

    def _refusal(self) -> PlatformError:
        return PlatformError(
            f"{self.connection} knows players by {self.knows_players_by}, so a name cannot identify one"
        )
