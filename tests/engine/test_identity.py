import pytest

from tests.kit import BOARD
from wordhall.api import EVERYWHERE, Message, Renamed, User
from wordhall.engine.turn import GameTurn

ALICE = User("nick:alice", "alice", logged_in=False)
AWAY = User("nick:away", "away", logged_in=False)
ACCOUNT = User("account:alice", "alice", inherits="nick:alice")


@pytest.fixture
def say(chat):
    def say(user, text, private=False):
        return chat.submit(Message(user, text, None if private else chat.terminal.room))

    return say


def score(chat, say, user):
    chat.scramble()
    said = say(user, "scramble")
    chat.type("/wait 15")
    return said


def test_an_account_inherits_its_nicks_record_and_the_nick_starts_afresh(chat, say):
    score(chat, say, ALICE)
    assert "2 points" in score(chat, say, ACCOUNT)
    assert "1 point." in score(chat, say, ALICE)
    assert "3 points" in score(chat, say, ACCOUNT)


def test_a_new_nick_stays_in_the_game_and_then_is_its_own_player(chat, say):
    say(ALICE, "!worddle")
    chat.rig("worddle", letters=BOARD)
    chat.submit(Renamed(ALICE, AWAY))
    assert "[@away] Go!" in chat.type("/wait 15")
    assert say(AWAY, "cat", private=True) == "[@away] Accepted: cat."
    assert "[#hall] away: 1 point" in chat.type("/wait 90")
    assert "played 0" in say(AWAY, "!stats worddle")
    assert "alice at Worddle: played 1, won 1" in say(ALICE, "!stats worddle")


def test_a_change_of_nick_between_games_carries_nothing(chat, say):
    score(chat, say, ALICE)
    chat.submit(Renamed(ALICE, AWAY))
    assert "1 point." in score(chat, say, AWAY)


def test_logging_in_keeps_the_game(chat, say):
    say(ALICE, "!wordle")
    chat.submit(Renamed(ALICE, ACCOUNT))
    assert "Solved" in say(ACCOUNT, chat.match("wordle").board.answer)
    assert "streak 1" in say(ACCOUNT, "!wordle stats")


def test_logging_out_does_not_hand_the_account_to_the_nick(chat, say):
    say(ACCOUNT, "!wordle")
    chat.submit(Renamed(ACCOUNT, ALICE))
    assert say(ALICE, "crane") == ""


def test_names_with_spaces_and_names_that_two_share(chat, say):
    for number, name in enumerate(["Mary", "Mary Ann", "Sam", "sam"]):
        say(User(str(number), name), "!help")
    assert "Mary Ann got 5" in chat.type("!economy on", "!give mary ann 5")
    assert "More than one player" in chat.type("!give sam 5")


def test_staff_of_one_connection_are_not_staff_on_another(chat):
    """A linked player's private command belongs to the room where they last played, which may be elsewhere."""

    def is_staff(origin):
        message = Message(ACCOUNT, "give alice 5", None, staff_in=EVERYWHERE)
        return chat.call(lambda batch: GameTurn(batch, chat.terminal.room, message, origin).staff)

    assert is_staff("terminal")
    assert not is_staff("irc.other")
