import pytest
from irctokens import tokenise

from tests.irc.fakes import roster_after
from wordhall.api import EVERYWHERE, User
from wordhall.platforms.irc.hearing import Hearing


def heard(line, masters=()):
    roster = roster_after(
        ":wordhall!w@h JOIN #first",
        ":wordhall!w@h JOIN #Games",
        ":irc 353 wordhall = #Games :wordhall @alice Bob[1] carol carol_",
    )
    hearing = Hearing(roster, masters)
    hearing.hear(tokenise("@msgid=1 :carol!u@h PRIVMSG #games :oops"))
    found = hearing.hear(tokenise(line))
    return found and found[1]


def test_a_channel_is_both_server_and_room():
    message = heard(":Bob[1]!u@h PRIVMSG #GAMES :hello")
    assert (message.room.server, message.room.id, message.room.name) == ("#games", "#games", "#Games")
    assert message.author == User("nick:bob{1}", "Bob[1]", logged_in=False)


def test_an_account_inherits_from_the_nick_of_its_own_name():
    author = heard("@account=Dave :carol!u@h PRIVMSG #games :hello").author
    assert author == User("account:dave", "carol", logged_in=True, inherits="nick:dave")


@pytest.mark.parametrize(
    "said",
    [
        "wordhall: help",
        "WordHall,help",
        "Wordhall. help",
        "@wordhall help",
        " wordhall : help",
        "\x02wordhall\x02: help",
    ],
)
def test_the_bots_name_addresses_it(said):
    message = heard(f":alice!u@h PRIVMSG #games :{said}")
    assert (message.text, message.addressed) == ("help", True)


@pytest.mark.parametrize("said", ["wordhalls: help", "ask wordhall", ": help", ""])
def test_other_lines_are_not_addressed(said):
    message = heard(f":alice!u@h PRIVMSG #games :{said}")
    assert (message.text, message.addressed) == (said, False)


@pytest.mark.parametrize(
    "line",
    [
        ":alice!u@h NOTICE #games :!wordle",
        ":alice!u@h PRIVMSG #games :\x01ACTION crane\x01",
        ":alice!u@h PRIVMSG wordhall :\x01VERSION",
        ":alice!u@h PRIVMSG @#games :!wordle",
        ":alice!u@h PRIVMSG #elsewhere :!wordle",
        ":alice!u@h PRIVMSG #games",
        ":wordhall!w@h PRIVMSG #games :!wordle",
        "@draft/bot :alice!u@h PRIVMSG #games :!wordle",
        "@inspircd.org/bot :alice!u@h PRIVMSG wordhall :help",
        ":irc.example.org PRIVMSG wordhall :help",
        "PRIVMSG wordhall :help",
    ],
)
def test_lines_that_are_never_moves(line):
    assert heard(line) is None


def test_a_private_message_belongs_to_a_shared_channel_or_else_the_first():
    shared = heard(":alice!u@h PRIVMSG WORDHALL :wordle")
    assert (shared.room, shared.home.id, shared.staff_in) == (None, "#games", {"#games"})
    assert heard(":stranger!u@h PRIVMSG wordhall :wordle").home.id == "#first"


@pytest.mark.parametrize(
    ("sender", "master"),
    [
        ("@account=DAVE :carol!u@h", True),
        (":dave!u@h", False),
        (":carol!u@Staff.Example.org", True),
        (":carol!u@staff.example.org.test", False),
        (":Bob[1]!u@home", True),
        (":bob1!u@home", False),
    ],
)
def test_masters_are_accounts_or_masks(sender, master):
    message = heard(f"{sender} PRIVMSG #games :!stop", ["Dave", "*!*@*.example.org", "bob[?]!*@home"])
    assert (message.staff_in is EVERYWHERE) == master


def test_words_that_are_present_nicks_stand_for_people():
    people = heard(":alice!u@h PRIVMSG #games :!pay BOB[1], carol_ @carol! nobody wordhall").people
    assert {word: user.name for word, user in people.items()} == {
        "bob[1]": "Bob[1]",
        "carol_": "carol_",
        "@carol!": "carol",
    }


def test_a_message_says_where_its_author_connects_from():
    message = heard(":stranger!~u@Home.Example PRIVMSG wordhall :wordle")
    assert (message.host, message.mask) == ("home.example", "stranger!~u@Home.Example")


@pytest.mark.parametrize(
    ("line", "aside"),
    [
        ("@+draft/reply=1 :alice!u@h PRIVMSG #games :Sorry!", True),
        ("@+reply=1 :alice!u@h PRIVMSG #games :Sorry!", True),
        (":alice!u@h PRIVMSG #games :Carol: sorry", True),
        (":alice!u@h PRIVMSG #games :sorry @carol!", True),
        ("@+reply=1 :carol!u@h PRIVMSG #games :crane", False),
        ("@+reply=the-bots :alice!u@h PRIVMSG #games :crane", False),
        ("@+reply=1 :alice!u@h PRIVMSG #games :wordhall: crane", False),
        (":alice!u@h PRIVMSG #games :carol", False),
        (":alice!u@h PRIVMSG #games :carol, coral", False),
        (":alice!u@h PRIVMSG #games :crane @wordhall", False),
    ],
)
def test_a_line_for_another_person_is_an_aside(line, aside):
    assert heard(line).aside == aside
