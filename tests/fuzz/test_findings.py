"""Inputs that once broke a target's rules, where no other test has a place for them."""

import pytest

from tests.fuzz.checks import opened


@pytest.fixture(scope="module")
def irc():
    with opened("irc") as (_, feed):
        yield lambda lines: feed(b"\0" + lines.encode())


@pytest.mark.parametrize(
    "lines",
    [
        "PING " + "é" * 300,
        f":{'x' * 500}!u@h PRIVMSG wordhall :\x01VERSION\x01",
        "::x!u@h PRIVMSG wordhall :hi",
        ":cy!c@h NICK :c y\n:cy!c@h PRIVMSG wordhall :hi",
        f":s MODE #a +b {'m:' * 1000}*",
    ],
    ids=["long token", "long nick", "nick with a colon", "nick with a space", "ban within a thousand bans"],
)
def test_a_broken_server_neither_stops_the_bot_nor_gets_a_bad_line(irc, lines):
    irc(lines)
