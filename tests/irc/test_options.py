import pytest
from pydantic import ValidationError

from wordhall.games import GAMES
from wordhall.platforms.irc.options import IrcOptions


def options(**changes):
    return IrcOptions.for_games(GAMES)(**{"host": "irc.example.org", "channels": ["#games"]} | changes)


def test_the_port_follows_tls_unless_it_is_given():
    assert options().address == ("irc.example.org", 6697)
    assert options(tls=False).address == ("irc.example.org", 6667)
    assert options(port=7000).address == ("irc.example.org", 7000)


def test_every_option_is_described():
    assert all(field.description for field in IrcOptions.for_games(GAMES).model_fields.values())


@pytest.mark.parametrize(
    "changes",
    [
        {"host": "::1"},
        {"host": "192.0.2.1"},
        {"nick": "[word]|hall_"},
        {"channels": ["##chat", "&local", "#café"]},
        {"channels": ["#Scramble"], "scramble": ["#scramble"]},
        {"masters": ["alice", "*!*@user/alice", "bob!*@*.example.org"]},
    ],
)
def test_ordinary_settings_are_taken(changes):
    assert options(**changes).model_dump(mode="json", include=set(changes)) == changes


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"host": "irc.example.org:6697"}, "with no port"),
        ({"host": "ircs://irc.example.org"}, "name or address alone"),
        ({"host": "irc..example.org"}, "name or address alone"),
        ({"nick": "word hall"}, "letters, digits"),
        ({"nick": "9lives"}, "start with a letter"),
        ({"nick": "wordhall\n"}, "letters, digits"),
        ({"channels": []}, "at least one channel"),
        ({"channels": ["games"]}, '"#games"'),
        ({"channels": ["#a,#b"]}, "one channel name"),
        ({"scramble": ["games"]}, '"#games"'),
        ({"scramble": ["#other"]}, "should be in channels too"),
        ({"masters": ["alice@example.org"]}, "a whole mask"),
        ({"masters": ["alice!*@*"]}, "would fit anybody"),
        ({"tls": False, "ca_file": "ca.pem"}, "needs tls = true"),
    ],
)
def test_a_mistake_is_told_what_would_be_right(changes, advice):
    with pytest.raises(ValidationError, match=advice):
        options(**changes)
