"""Which room an imported table belongs to, and which account each of its names is."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import click

from wordhall.api import LONGEST_NAME, PlatformError, Room, User, listed
from wordhall.cli.config import CONNECTION_NAME, Config
from wordhall.cli.connections import configured
from wordhall.platforms.ids import Ids
from wordhall.platforms.registry import PLATFORMS
from wordhall.platforms.terminal.ids import TerminalIds

TERMINAL = "terminal"


@dataclass(frozen=True)
class Destination:
    room: Room
    accounts: Callable[[str], list[User]]
    """Who a name may be, likeliest first; a newcomer is the last. Raises ValueError if it identifies nobody."""


@dataclass(frozen=True)
class Home:
    """Where a table of players belongs. Streaks need no server."""

    connection: str
    server: str | None
    """Its key."""
    accounts: Callable[[str], list[User]]

    @property
    def by_id(self) -> bool:
        """Anybody can take any name there."""
        return self.connection.partition(".")[0] in ("discord", "matrix", "telegram")


def home(config: Config, connection: str | None, server: str | None, room: str | None, casemapping: str | None) -> Home:
    known = configured(config)
    if connection is None:
        named = [name for name in known if _knows_names(_ids_of(name))] or [*known] or [TERMINAL]
        where = server or room or "", room or server or ""
        fitting = [name for name in known if all(where) and _ids_of(name)(name).has_room(known[name].options, *where)]
        if len(fitting or named) > 1:
            raise click.UsageError(f"the players may be on {listed(fitting or named, 'or')}; choose with --connection")
        [connection] = fitting or named
    _check_known(known, connection)
    ids = _ids_of(connection)(connection, casemapping)
    if not _knows_names(type(ids)):
        raise click.ClickException(
            f"{connection} knows players by {ids.knows_players_by}, so a name cannot identify one"
        )
    if connection == TERMINAL:
        server = server or "home"
    if not (server := server or room):
        return Home(connection, None, ids.accounts)
    place = destination(config, connection, server, room or server, casemapping).room
    if not room and connection.startswith("irc") and place.server != server.lower():
        raise click.UsageError("on IRC each channel is a server of its own; name it, as in --server '#games'")
    return Home(connection, place.server_key, ids.accounts)


def destination(config: Config, connection: str | None, server: str, room: str, casemapping: str | None) -> Destination:
    for option, value in (("--server", server), ("--room", room)):
        if not value.lstrip("#") or " " in value or not value.isprintable() or len(value) > LONGEST_NAME:
            raise click.BadParameter(f"should be one word of up to {LONGEST_NAME} characters", param_hint=option)
    known = configured(config)
    if connection is None:
        fitting = [name for name, each in known.items() if _ids_of(name)(name).has_room(each.options, server, room)]
        if len(fitting) > 1:
            raise click.UsageError(f"{listed(fitting)} all have that room; choose one with --connection")
        connection = fitting[0] if fitting else TERMINAL
    _check_known(known, connection)

    ids = _ids_of(connection)(connection, casemapping)
    try:
        return Destination(ids.room(server, room), ids.accounts)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    except PlatformError as error:
        raise click.ClickException(str(error)) from None


def _check_known(known: Collection[str], connection: str) -> None:
    if known and connection not in (*known, TERMINAL):
        raise click.BadParameter(f"should be {listed([*known, TERMINAL], 'or')}", param_hint="--connection")


def _knows_names(ids: type[Ids]) -> bool:
    """Tell whether what stands in a table can identify a player on that platform."""
    return ids.accounts is not Ids.accounts


def _ids_of(connection: str) -> type[Ids]:
    if connection == TERMINAL:
        return TerminalIds
    table, dot, name = connection.partition(".")
    chats = [platform for platform in PLATFORMS if platform.chat]
    for platform in chats:
        if platform.table == table and (CONNECTION_NAME.fullmatch(name) if platform.named else not dot):
            return platform.load_ids()
    forms = [each.table + ".NAME" * each.named for each in chats if _knows_names(each.load_ids())]
    raise click.BadParameter(f"should be {listed([TERMINAL, *forms], 'or')}", param_hint="--connection")
