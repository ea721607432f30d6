"""Balances, and what players and staff can do with them."""

from wordhall.api import MEMBER, SWITCH, Entry, Param, Part, PlayerId, Refusal, Table, Takes, command, listed, phrase
from wordhall.engine.bank import Bank, currency_of
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.staff import Staff
from wordhall.engine.turn import GameTurn

_WHOM = Param("member", phrase("A player"), Takes.MEMBER)
_AMOUNT = Param("amount", phrase("A whole number"), Takes.AMOUNT)


def _open_bank(turn: GameTurn) -> Bank:
    if not turn.settings.economy:
        raise Refusal(phrase("The economy is off here. Staff can say {command}.", command=turn.typed("economy on")))
    return Bank(turn.batch, turn.room)


def _sum(turn: GameTurn, bank: Bank, amount: int) -> str:
    """In private, it also says whose coins they are."""
    if not turn.private:
        return bank.in_words(amount)
    return phrase("{amount} in {server}", amount=bank.in_words(amount), server=turn.room.server_name)


@command("balance", phrase("How much somebody has"), MEMBER)
def balance(turn: GameTurn, member: PlayerId | None = None) -> None:
    bank, player = _open_bank(turn), member or turn.player
    turn.reply(turn.name(player), ": ", _sum(turn, bank, bank.balance(player)))


@command("pay", phrase("Pay another player from your balance"), _WHOM, _AMOUNT)
def pay(turn: GameTurn, member: PlayerId, amount: int) -> None:
    bank = _open_bank(turn)
    if Kind.DISQUALIFIED in Sanctions(turn.batch.tables, turn.now).kinds_in(turn.room, turn.player):
        raise Refusal(phrase("You can't pay anybody here while you are disqualified."))
    if member == turn.player:
        raise Refusal(phrase("You can't pay yourself."))
    if amount > bank.balance(turn.player):
        raise Refusal(phrase("You only have {amount}.", amount=bank.in_words(bank.balance(turn.player))))
    reason = f"pay {turn.batch.ids.next()}"
    bank.book(turn.player, -amount, f"{reason} out")
    bank.book(member, amount, f"{reason} in")
    payer, payee = turn.name(turn.player), turn.name(member)
    turn.reply(phrase("{payer} paid {payee} {amount}.", payer=payer, payee=payee, amount=_sum(turn, bank, amount)))


@command("richest", phrase("The ten largest balances"))
def richest(turn: GameTurn) -> None:
    bank = _open_bank(turn)
    top = dict(turn.records.top(bank.board, 10))
    if not top:
        paying = [turn.typed(game.name) for game in turn.batch.rulebook.games if game.daily_prize]
        raise Refusal(
            phrase("Nobody has any {currency} yet.", currency=currency_of(turn.settings)),
            phrase("The daily {command} pays.", command=listed(paying, "or")) if paying else None,
        )
    rows = tuple(Entry(name, bank.in_words(top[player])) for player, name in turn.names(top).items())
    turn.reply(Table(phrase("Richest in {server}", server=turn.room.server_name), rows))


@command("give", phrase("Add to a balance"), _WHOM, _AMOUNT, staff=True)
def give(turn: GameTurn, member: PlayerId, amount: int) -> None:
    Staff(turn).change_balance(bank := _open_bank(turn), member, amount)
    news = phrase("{player} got {amount}.", player=turn.name(member), amount=_sum(turn, bank, amount))
    turn.reply(news, _new_balance(bank, member))


@command("take", phrase("Take from a balance"), _WHOM, _AMOUNT, staff=True)
def take(turn: GameTurn, member: PlayerId, amount: int) -> None:
    Staff(turn).change_balance(bank := _open_bank(turn), member, -amount)
    news = phrase("{player} spent {amount}.", player=turn.name(member), amount=_sum(turn, bank, amount))
    turn.reply(news, _new_balance(bank, member))


def _new_balance(bank: Bank, player: PlayerId) -> Part:
    return phrase("That makes {balance}.", balance=bank.balance(player))


@command("economy", phrase("Whether daily wins pay here"))
def economy(turn: GameTurn) -> None:
    settings, server = turn.settings, turn.room.server_name
    if not settings.economy:
        off = (
            phrase("The economy is off in {server}.", server=server) if turn.private else phrase("The economy is off.")
        )
        turn.reply(off, phrase("Any balances are kept."))
        return
    on = phrase("The economy is on in {server}.", server=server) if turn.private else phrase("The economy is on.")
    games = listed([game.title for game in turn.batch.rulebook.games if game.daily_prize])
    currency = currency_of(settings)
    if settings.pays_logged_in_only:
        pays = phrase("Daily {games} wins pay {currency} to players who are logged in.", games=games, currency=currency)
    else:
        pays = phrase("Daily {games} wins pay {currency}.", games=games, currency=currency)
    turn.reply(on, pays if games else None)


@command(
    "economy on",
    phrase("Pay for daily wins"),
    Param("currency", phrase("Its name, such as coins"), Takes.TEXT, optional=True),
    staff=True,
)
def economy_on(turn: GameTurn, currency: str = "") -> None:
    Staff(turn).open_economy(currency.strip(" ,.!"))
    economy.run(turn)


@command("economy off", phrase("Stop paying, and keep the balances"), staff=True)
def economy_off(turn: GameTurn) -> None:
    Staff(turn).close_economy()
    economy.run(turn)


@command(
    "economy payouts",
    phrase("Choose who is paid"),
    Param("who", phrase("Who is paid"), choices=("everyone", "logged-in")),
    staff=True,
)
def economy_payouts(turn: GameTurn, who: str) -> None:
    Staff(turn).limit_payouts(to_logged_in=who == "logged-in")
    economy.run(turn)


@command(
    "economy households", phrase("Pay everybody at one address, though they are not logged in"), SWITCH, staff=True
)
def economy_households(turn: GameTurn, switch: str) -> None:
    Staff(turn).pay_households(on=switch == "on")
    if switch == "on":
        turn.reply(phrase("Everybody who wins is paid, however many share an address."))
    else:
        turn.reply(phrase("Of those at one address who aren't logged in, only the day's first winner is paid."))


COMMANDS = (balance, pay, richest, give, take, economy, economy_on, economy_off, economy_payouts, economy_households)
