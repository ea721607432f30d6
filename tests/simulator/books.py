"""The simulator's own account of coins, attempts and who is who, held against each commit."""

from collections import Counter
from dataclasses import dataclass, field

from tests.simulator.machine import require


@dataclass
class Departures:
    """The players who went in one commit."""

    linked: dict = field(default_factory=dict)
    """Each with the player that they became."""
    forgotten: set = field(default_factory=set)


def departures(before, after, asked):
    """`asked` is the messages that may have been in the commit. Nobody goes unless they asked to."""
    gone, earlier = Departures(), {row.id for row in before.players}
    for player in earlier - {row.id for row in after.players}:
        heirs = {after.player_of.get(account) for account, owner in before.player_of.items() if owner == player}
        own = [message.text for place, message in asked if player in _behind(before, place, message.author)]
        if any("forgetme confirm" in text for text in own):
            gone.forgotten.add(player)
        else:
            linking = any("link " in message.text for _, message in asked)
            require(linking and len(heirs) == 1 and None not in heirs, "a player goes only by asking to", player)
            gone.linked[player] = heirs.pop()
    return gone


def _behind(rows, connection, user):
    return rows.players_behind(connection, user.id) or rows.players_behind(connection, user.inherits)


@dataclass
class Books:
    """A restore takes these back with the database."""

    coins: Counter = field(default_factory=Counter)
    """By player and server."""
    days: dict = field(default_factory=dict)
    """For each account, the daily words that it has tried and the days for which it was paid."""
    brought: dict = field(default_factory=dict)
    """The same, for what somebody did today under the names that they had before."""
    fresh: set = field(default_factory=set)
    """The accounts, each with what it did, that were added to `days` in this step."""
    taken: dict = field(default_factory=dict)
    """The ids of the messages that have taken effect, with when."""
    adjusted: Counter = field(default_factory=Counter)
    """What the boards hold beyond the history: staff's adjustments, and games that two linked accounts both played."""

    def check_coins(self, before, after, asked, gone, seen):
        for player, server in list(self.coins):
            if player in gone.linked:
                self.coins[gone.linked[player], server] += self.coins.pop((player, server))
            elif player in gone.forgotten:
                del self.coins[player, server]
        known = {_entry(row, gone) for row in before.ledger if row.player not in gone.forgotten}
        require(known <= {_entry(row, gone) for row in after.ledger}, "the ledger keeps its rows")
        new = [row for row in after.ledger if _entry(row, gone) not in known]
        orders, transfers = Counter(_sum_in(message) for _, message in asked), Counter()
        for row in new:
            kind, number, *_ = row.reason.split()
            self.coins[row.player, row.server] += row.amount
            if kind == "wordle":
                self._check_prize(before, after, row)
            elif kind == "staff" or row.amount < 0:
                order = "pay" if kind == "pay" else "give" if row.amount > 0 else "take", str(abs(row.amount))
                orders[order] -= 1
                require(orders[order] >= 0, "coins move once, and only when somebody asks", row)
            transfers[number, row.server] += row.amount if kind == "pay" else 0
            seen["coins", kind] += kind != "pay" or row.amount < 0
        require(not any(transfers.values()), "coins are conserved", new)
        servers = {f"{row.connection} {row.server}": row.id for row in after.servers}
        held = Counter({(row.player, servers[row.scope]): row.points for row in after.scores if row.board == "balance"})
        booked = Counter()
        for row in after.ledger:
            booked[row.player, row.server] += row.amount
        require(held == booked == self.coins, "coins equal the ledger", held, booked, self.coins)
        require(min(held.values(), default=0) >= 0, "no balance is below zero", held)

    def _check_prize(self, before, after, prize):
        wins = {row.player for row in set(after.placings) - set(before.placings) if row.won}
        require(prize.player in wins and 350 <= prize.amount <= 5000, "a prize is for a win", prize)
        self._once(after, prize.player, ("prize", int(prize.reason.split()[1])), "one prize a day")

    def check_attempts(self, before, after):
        earlier = {row.id for row in before.matches}
        for row, state in after.live:
            if row.kind == "wordle" and state["daily"] and row.id not in earlier:
                self._once(after, row.held_by_player, (row.language, state["day"]), "one attempt a day")

    def _once(self, rows, player, what, promise):
        """By account, so that neither linking nor being forgotten gives a second go."""
        for account in (account for account, owner in rows.player_of.items() if owner == player):
            done = self.days.setdefault(account, set())
            require(what not in done | self.brought.get(account, set()), promise, account, what)
            done.add(what)
            self.fresh.add((account, what))

    def follow(self, old, new, today, *, spoke):
        """A change of nick gives no second go at today's word either.

        If the old account has not spoken in this step, a linked one may have played only after the change.
        """
        if old != new:
            done = {what for what in self.days.get(old, ()) if spoke or (old, what) not in self.fresh}
            done |= self.brought.pop(old, set())
            self.brought[new] = {(what, day) for what, day in done if day == today}

    def free_nicks(self, before, after, gone):
        """A nick whose record has passed to a login is a stranger's again."""
        for account, player in before.player_of.items():
            if account not in after.player_of and player not in gone.forgotten:
                self.days.pop(account, None)


def _entry(row, gone):
    """A link adds to a reason that both accounts have."""
    return gone.linked.get(row.player, row.player), row.reason.partition(" of ")[0], row.server, row.amount, row.at


def _sum_in(message):
    verb, *rest = message.text.lstrip("!?").split() or [""]
    return (verb, rest[-1]) if rest and (verb == "pay" or message.staff_in) else None
