"""Which player an account is."""

import json
from hashlib import sha256

from wordhall.api import DAY, PlayerId, Room, User
from wordhall.engine.codec import decode_room, encode, place_of
from wordhall.engine.matches import Matches
from wordhall.store.ids import Ids
from wordhall.store.schema import AccountRow, AttemptRow, MemberRow, MemoRow, PlayerRow
from wordhall.store.tables import Tables


def account_key(connection: str, user_id: str) -> str:
    return f"{connection} {user_id}"


def _tombstone(account: str) -> str:
    return f"forgotten {sha256(account.encode(errors='replace')).hexdigest()}"


def user_of(player: PlayerRow) -> User:
    return User(player.user_id, player.name, player.logged_in)


class Players:
    def __init__(self, tables: Tables, matches: Matches, ids: Ids) -> None:
        self._tables = tables
        self._matches = matches
        self._ids = ids

    def __getitem__(self, player: int) -> PlayerRow:
        row = self._tables.players.get(player)
        if row is None:
            raise KeyError(player)
        return row

    def find(self, connection: str, user: User) -> PlayerRow | None:
        """The player behind an account, if they have ever played. It changes nothing."""
        account = self._tables.accounts.get(account_key(connection, user.id))
        if account and account.stands_in_for is not None:
            guest = self._tables.players.get(account.stands_in_for)
            if guest and guest.user_id == user.id and self._matches.rows_of(guest):
                return guest
        if not (account and account.player) and user.inherits:
            account = self._tables.accounts.get(account_key(connection, user.inherits))
        return self._tables.players.get(account.player) if account and account.player else None

    def enrol(self, connection: str, user: User) -> PlayerId:
        """The player behind an account, newly made if need be, who from now on is reached there under that name."""
        known = self.find(connection, user)
        if known is None:
            known = PlayerRow(self._ids.next(), "", "", "", "", False, None, "")
            self._tables.players.add(known)
            self._tables.members.assume_empty(known.id)
            if played := self._tables.memos.get(_tombstone(account_key(connection, user.id))):
                for game, day in json.loads(played.value):
                    self._tables.attempts.put(AttemptRow(known.id, game, day))
        self._claim_account(connection, user, known.id)
        self._readdress(known, connection, user)
        return PlayerId(known.id)

    def rename(self, connection: str, old: User, new: User) -> None:
        player = self.find(connection, old)
        if player is None:
            return
        if (successor := self.find(connection, new)) and successor.id == player.id:
            self.enrol(connection, new)
        # Whoever logs out may leave their name to a stranger, so an account's games do not follow it.
        elif not old.logged_in and self._matches.rows_of(player):
            key = account_key(connection, new.id)
            account = self._tables.accounts.get(key)
            self._tables.accounts.put(AccountRow(key, account.player if account else None, player.id))
            self._readdress(player, connection, new)

    def forget(self, player: PlayerId, now: float) -> None:
        """Erase a player. For two days, a hash of each account still tells which daily attempts it has used."""
        tables = self._tables
        attempts = json.dumps([(row.game, row.day) for row in tables.attempts.group(player)])
        for account in tables.accounts_of(player):
            connection, _, user = account.key.partition(" ")
            for memo in tables.memos_about(connection, user):
                tables.memos.delete(memo.key)
            tables.memos.put(MemoRow(_tombstone(account.key), attempts, now + 2 * DAY))
            tables.accounts.delete(account.key)
        for row in tables.matches.group(place_of(player)):
            self._matches.end((row.place, row.slot))
        tables.notes.delete_group(place_of(player))
        for table in tables.by_player:
            table.delete_group(player)

    def visit(self, player: PlayerId, room: Room) -> None:
        """Note that a player used the bot in a room."""
        row = self[player]
        if row.room is None or (last := decode_room(row.room)) != room or last.full_name != room.full_name:
            self._tables.players.put(row._replace(room=encode(room)))
            self._tables.members.put(MemberRow(player, room.server_key))

    def seat(self, player: PlayerId, rooms: list[str]) -> None:
        """Note the rooms whose matches a player has joined, and forget those that they have left."""
        row = self[player]
        if not set(rooms) <= set(row.seats.splitlines()):
            kept = [match.place for match in self._matches.rows_of(row) if not match.place.startswith("player ")]
            self._tables.players.put(row._replace(seats="\n".join(sorted({*kept, *rooms}))))

    def named(self, name: str, room: Room) -> list[PlayerId]:
        """The likeliest players of that name: members of the server first, and then those who are logged in."""
        ranks = {
            PlayerId(row.id): (member, row.logged_in)
            for row in self._tables.players_named(name.casefold())
            if (member := self._tables.members.get(row.id, room.server_key) is not None)
            or row.connection == room.connection
        }
        return [player for player, rank in ranks.items() if rank == max(ranks.values())]

    def _claim_account(self, connection: str, user: User, player: int) -> None:
        key = account_key(connection, user.id)
        account = self._tables.accounts.get(key)
        former = self._tables.accounts.get(account_key(connection, user.inherits)) if user.inherits else None
        if former and former.player == player and not (account and account.player):
            self._tables.accounts.delete(former.key)
        elif account and account.stands_in_for == player:
            return
        self._tables.accounts.put(AccountRow(key, player, None))

    def _readdress(self, player: PlayerRow, connection: str, user: User) -> None:
        address = (user.name, user.name.casefold(), connection, user.id, user.logged_in)
        self._tables.players.put(PlayerRow(player.id, *address, player.room, player.seats))
