"""Makes a player of somebody whom only an imported file knows."""

from wordhall.api import PlayerId, User
from wordhall.store.schema import AccountRow, PlayerRow
from wordhall.store.tables import Tables


def enrol(tables: Tables, connection: str, user: User, player: PlayerId) -> PlayerId:
    tables.players.add(PlayerRow(player, user.name, user.name.casefold(), connection, user.id, user.logged_in, None))
    borrowed = tables.accounts.get(user.id, connection)
    tables.accounts.put(AccountRow(user.id, connection, player, borrowed.stands_in_for if borrowed else None))
    return player
