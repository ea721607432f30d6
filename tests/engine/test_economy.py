import pytest
from sqlalchemy import text

from wordhall.api import Message, User
from wordhall.engine.turn import GameTurn


@pytest.fixture
def bank(chat):
    chat.type("!economy on", "/as bob", "/as alice staff", "!give alice 100")
    return chat


@pytest.mark.parametrize("command", ["!balance", "!pay you 1", "!richest", "!give you 1", "!take you 1"])
def test_it_is_off_until_staff_turn_it_on(chat, command):
    assert "The economy is off" in chat.type(command)


@pytest.mark.parametrize(
    "command", ["!economy on", "!economy off", "!economy payouts everyone", "!give bob 1", "!take alice 1"]
)
def test_what_is_for_staff(bank, command):
    assert bank.type("/as bob", command) == "[#hall] bob: That command is for staff."


def test_paying_giving_and_taking(bank):
    bank.dialogue("""
        > !pay @Bob, 99 coins
        [#hall] alice paid bob 99 coins.
        > !balance
        [#hall] alice: 1 coin
        > !pay bob 2
        [#hall] alice: You only have 1 coin.
        > !pay alice 1
        [#hall] alice: You can't pay yourself.
        > !pay bobby 1
        [#hall] alice: I don't know anyone by that name.
        > !pay bob
        [#hall] alice: Try !pay <member> <amount>.
        > !give bob 1,000
        [#hall] bob got 1,000 coins. That makes 1,099.
        > !take bob 2000
        [#hall] alice: That balance is only 1,099 coins, so I took nothing.
        > !take bob 99
        [#hall] bob spent 99 coins. That makes 1,000.
        > !richest
        [#hall] Richest in home
        [#hall] bob: 1,000 coins
        [#hall] alice: 1 coin
    """)
    assert bank.call(lambda batch: batch.tables.connection.scalar(text("SELECT sum(amount) FROM ledger"))) == 1001


@pytest.mark.parametrize(
    "amount", ["-5", "0", "1.5", "1,5", "1 000", "1e2", "five", "1²", "٥", "1000000001", "9" * 5000, "nan", "1_0"]
)
@pytest.mark.parametrize("command", ["!pay bob", "!give alice", "!take alice"])
def test_a_bad_amount_changes_nothing(bank, command, amount):
    assert bank.type(f"{command} {amount}").startswith("[#hall] alice: ")
    assert bank.type("!balance") == "[#hall] alice: 100 coins"


def test_balances_are_per_server_and_kept_while_it_is_off(bank):
    assert "alice: 0 coins" in bank.type("/server away", "!economy on", "!balance")
    bank.type("/server home", "!economy off")
    bank.restart()
    assert "alice: 100 Gold Stars" in bank.type("!economy on Gold Stars", "!balance alice")


def test_payouts_can_be_limited_to_those_logged_in(bank):
    bank.type("!economy payouts logged-in")
    assert "Prize" in bank.win_wordle()
    guest = User("guest", "guest", logged_in=False)
    bank.submit(Message(guest, "!wordle", bank.terminal.room))
    said = bank.submit(Message(guest, bank.match("wordle").board.answer, bank.terminal.room))
    assert "Streak: 1 day." in said
    assert "Prize" not in said


def test_a_whole_balance_can_be_paid_or_taken(bank):
    assert bank.type("!pay bob 100") == "[#hall] alice paid bob 100 coins."
    assert bank.type("!take bob 100") == "[#hall] bob spent 100 coins. That makes 0."


def test_a_prize_is_paid_once_for_its_reason(bank):
    def pay_twice(batch):
        player = batch.players.find("terminal", bank.terminal.user).id
        return [GameTurn(batch, bank.terminal.room).records.pay(player, 7, "a feat") for _ in range(2)]

    assert bank.call(pay_twice) == ["7 coins", None]
    assert bank.type("!balance") == "[#hall] alice: 107 coins"


@pytest.mark.parametrize(
    ("currency", "one"),
    [
        ("gems", "gem"),
        ("gold", "gold"),
        ("pennies", "penny"),
        ("rubies", "ruby"),
        ("cookies", "cookie"),
        ("brass", "brass"),
        ("Gold Stars", "Gold Star"),
    ],
)
def test_one_of_a_currency(bank, currency, one):
    assert bank.type(f"!economy on {currency}", "!give bob 1").endswith(f"bob got 1 {one}. That makes 1.")
