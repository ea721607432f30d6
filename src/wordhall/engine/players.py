"""Which player an account is."""

import json
from hashlib import sha256

from wordhall.api import DAY, RELAYED, PlayerId, Room, User
from wordhall.engine.matches import Matches
from wordhall.engine.places import server_id, store_room
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.store.ids import Ids
from wordhall.store.schema import ENGINE, AccountRow, AttemptRow, MemberRow, MemoRow, PlayerRow
from wordhall.store.tables import Tables


def _forgotten_key(connection: str, user_id: str) -> str:
    account = f"{connection} {user_id}"
    return f"forgotten {sha256(account.encode(errors='replace')).hexdigest()}"


def user_of(player: PlayerRow) -> User:
    return User(player.user_id, player.alias or player.name, player.logged_in)


class Players:
    def __init__(self, tables: Tables, matches: Matches, ids: Ids) -> None:
        self._tables = tables
        self._matches = matches
        self._ids = ids

    def __getitem__(self, player: PlayerId) -> PlayerRow:
        row = self._tables.players.get(player)
        if row is None:
            raise KeyError(player)
        return row

    def find(self, connection: str, user: User) -> PlayerRow | None:
        """The player behind an account, if they have ever played. It changes nothing."""
        account = self._tables.accounts.get(user.id, connection)
        if account and account.stands_in_for is not None:
            guest = self._tables.players.get(account.stands_in_for)
            if guest and guest.user_id == user.id and self._matches.of_player(guest.id):
                return guest
        if not (account and account.player) and user.inherits:
            account = self._tables.accounts.get(user.inherits, connection)
        return self._tables.players.get(account.player) if account and account.player else None

    def enrol(self, connection: str, user: User) -> PlayerId:
        """The player behind an account, newly made if need be, who from now on is reached there under that name."""
        known = self.find(connection, user) or self._new_player(connection, user)
        if self._claim_account(connection, user, known.id):
            self._readdress(known, connection, user)
        return known.id

    def rename(self, connection: str, old: User, new: User) -> None:
        self._pass_on_days(connection, old, new)
        player = self.find(connection, old)
        if player is None:
            return
        if (successor := self.find(connection, new)) and successor.id == player.id:
            self.enrol(connection, new)
        # Whoever logs out may leave their name to a stranger, so an account's games do not follow it.
        elif not old.logged_in and self._matches.of_player(player.id):
            account = self._tables.accounts.get(new.id, connection)
            self._tables.accounts.put(AccountRow(new.id, connection, account.player if account else None, player.id))
            self._tables.players.put(player._replace(user_id=new.id, logged_in=new.logged_in, alias=new.name))

    def _pass_on_days(self, connection: str, old: User, new: User) -> None:
        """The days that somebody played before they were forgotten follow them to a new nick."""
        if old.id != new.id and (played := self._tables.memos.get(ENGINE, _forgotten_key(connection, old.id))):
            self._add_days(played._replace(key=_forgotten_key(connection, new.id)))

    def _add_days(self, played: MemoRow) -> None:
        """The nick may already have days of its own, which must stay."""
        both = [played, *filter(None, [self._tables.memos.get(ENGINE, played.key)])]
        days = sorted({tuple(day) for memo in both for day in json.loads(memo.value)})
        expires_at = max(memo.expires_at or 0 for memo in both)
        self._tables.memos.put(played._replace(value=json.dumps(days), expires_at=expires_at))

    def forget(self, player: PlayerId, now: float) -> bool:
        """Erase a player. False if staff's sanctions had to stay, with the name and accounts that they are against.

        So that this buys no second daily attempt, the days that they played are kept for two days, under a hash of each
        account.
        """
        tables, row, accounts = self._tables, self[player], self._tables.accounts_of(player)
        sanctions = [each for each in Sanctions(tables, now).of(player) if each.kind != Kind.BARRED]
        attempts, selves = tables.attempts.group(player), tables.former_selves.where("player", player)
        days = json.dumps([(attempt.game, attempt.day) for attempt in attempts])
        # The nicks that they have taken since are remembered in the same way.
        for user_id, connection in {each[:2] for each in accounts} | {each[:2] for each in selves}:
            self._add_days(MemoRow(ENGINE, _forgotten_key(connection, user_id), days, now + 2 * DAY))
        for account in accounts:
            tables.memos.delete_all(tables.memos_about(account.connection, account.user_id))
            tables.accounts.delete(account.user_id, account.connection)
        tables.erase_placings(tables.placings.group(player))
        self.remove(player)
        if sanctions:
            kept = PlayerId(self._ids.next())
            tables.players.add(row._replace(id=kept, room=None))
            for account in accounts:
                tables.accounts.put(account._replace(player=kept, stands_in_for=None))
            for sanction in sanctions:
                tables.sanctions.put(sanction._replace(player=kept))
            for attempt in attempts:
                tables.attempts.put(attempt._replace(player=kept))
            for former in selves:
                tables.former_selves.put(former._replace(player=kept))
        return not sanctions

    def remove(self, player: PlayerId) -> None:
        """Delete every row that still refers to a player whose accounts have gone."""
        tables = self._tables
        for account in tables.accounts.where("stands_in_for", player):
            tables.accounts.put(account._replace(stands_in_for=None))
            if account.player is None:
                tables.accounts.delete(account.user_id, account.connection)
        tables.former_selves.delete_all(tables.former_selves.where("player", player))
        tables.passes.delete_all(tables.passes.where("player", player))
        for row in tables.matches.where("held_by_player", player):
            self._matches.remove(row.id)
        for table in tables.by_player:
            table.delete_all(table.group(player))

    def visit(self, player: PlayerId, room: Room) -> None:
        """Note that a player used the bot in a room."""
        row, place = self[player], store_room(self._tables, room)
        if row.room != place:
            self._tables.players.put(row._replace(room=place))
            self._tables.members.put(MemberRow(player, server_id(room)))

    def named(self, name: str, room: Room) -> list[PlayerId]:
        """The likeliest players of that name: members of the server, then the logged in, and last the relayed."""
        folded = name.casefold()
        rows = list(self._tables.players_named(folded))
        if short := folded.rpartition("/")[0]:
            rows += [row for row in self._tables.players_named(short) if row.name.casefold() == folded]
        ranks = {
            row.id: (member, row.logged_in, not row.user_id.startswith(RELAYED))
            for row in rows
            if (member := self._tables.members.get(row.id, server_id(room)) is not None)
            or row.connection == room.connection
        }
        return [player for player, rank in ranks.items() if rank == max(ranks.values())]

    def _new_player(self, connection: str, user: User) -> PlayerRow:
        tables = self._tables
        tables.players.add(row := PlayerRow(PlayerId(self._ids.next()), "", "", "", "", False, None))
        for table in tables.by_player:
            table.assume_empty(row.id)
        tables.matches.assume_empty(row.id, "held_by_player")
        if played := tables.memos.get(ENGINE, _forgotten_key(connection, user.id)):
            for game, day in json.loads(played.value):
                tables.attempts.put(AttemptRow(row.id, game, day))
        return row

    def _claim_account(self, connection: str, user: User, player: PlayerId) -> bool:
        """False if the player only has it on loan, until their games are over."""
        accounts = self._tables.accounts
        account = accounts.get(user.id, connection)
        former = accounts.get(user.inherits, connection) if user.inherits else None
        if former and former.player == player and not (account and account.player):
            accounts.delete(former.user_id, connection)
        elif account and account.stands_in_for == player != account.player:
            return False
        if account and account.stands_in_for:
            self._end_loan(self[account.stands_in_for], user)
        if account != (user.id, connection, player, None):
            accounts.put(AccountRow(user.id, connection, player, None))
        return True

    def _end_loan(self, borrower: PlayerRow, nick: User) -> None:
        """Their private posts must no longer go to a nick that is now another player's."""
        own = self._tables.accounts_of(borrower.id)
        if borrower.user_id == nick.id and own:
            back = borrower._replace(connection=own[0].connection, user_id=own[0].user_id, logged_in=False, alias=None)
            self._tables.players.put(back)

    def _readdress(self, player: PlayerRow, connection: str, user: User) -> None:
        # Behind a relay, `cy/discord` answers to `cy` as well.
        called = user.name.rpartition("/")[0] if user.id.startswith(RELAYED) else user.name
        address = (user.name, called.casefold(), connection, user.id, user.logged_in)
        if player[1:6] != address or player.alias:
            self._tables.players.put(PlayerRow(player.id, *address, player.room))
