import re

import pytest

from tests.kit import DAY
from wordhall.api import Definition, Message, User
from wordhall.words import Lexicon


def test_define_answers_the_same_whatever_is_in_play(open_chat):
    class Shelf:
        async def define(self, word, language):
            return [Definition("A wandering star.", "Somewhere")] if word == "planet" else []

    chat = open_chat(dictionary=["wordnet"])
    chat.engine.dictionary = Shelf()
    before = chat.type("!define planet")
    chat.scramble("planet", "tenalp")
    assert chat.type("!define Planet") == before == "[#hall] planet: A wandering star (Somewhere)"
    chat.dialogue(f"""
        > /dm define wagon
        [@you] wagon: {Lexicon.bundled().clue("wagon")}
        > !define aahed
        [#hall] you: I have no definition of aahed, but it can be played.
        > !define shit
        [#hall] you: I can't look that up.
        > !define shiit
        [#hall] you: I can't look that up.
        > !define xyzzy
        [#hall] you: That is not a word I know.
    """)


def test_profile(chat):
    chat.win_wordle()
    said = chat.type("/as bob", "!profile you").splitlines()
    assert len(said) == 8
    assert "[#hall] Wordle: won 1 of 1, 100% (streak 1 day, best 1)" in said
    assert "[#hall] Botgle: not played yet" in said


def code_of(chat, name):
    said = chat.type(f"/as {name}", "!link")
    return re.search(r"\[@\w+\] .*!link (\w+) ", said)[1]


@pytest.fixture
def two(chat):
    """Old has a streak of two days, and has not played today."""
    chat.type("!economy on", "/as old", "!wordle remind on")
    for _ in range(2):
        chat.win_wordle()
        chat.type(f"/wait {DAY}")
    return chat


def test_one_streak_follows_the_player(two):
    code = code_of(two, "old")
    assert "Linked!" in two.type("/as new", f"/dm link {code}")
    assert "Streak: 3 days" in two.win_wordle()
    assert "played today's" in two.type("/as old", "!wordle")
    assert two.type("!balance") == "[#hall] old: 8,100 coins"
    assert "[@old] Your streak of 3 days" in two.type(f"/wait {DAY + 30_000}")
    assert "wrong, used or too old" in two.type("/as third", f"!link {code}")


def test_todays_attempt_on_the_other_account_carries_the_longer_streak(two):
    two.type("/as new")
    two.win_wordle()
    code = code_of(two, "old")
    assert "played today's" in two.type("/as new", f"!link {code}", "/as old", "!wordle")
    assert "streak 3, best streak 3" in two.type("!wordle stats")


def test_the_first_of_todays_attempts_stands_and_nothing_is_paid_again(two):
    two.win_wordle(4)
    two.type("/wait 5", "/as new")
    two.win_wordle(1)
    two.type(f"/dm link {(code_of(two, 'old'), two.type('/as new'))[0]}")
    assert "4/6" in two.type("!wordle share")
    assert "played 3, won 100%, streak 3" in two.type("!wordle stats")
    assert two.type("!balance") == f"[#hall] new: {2600 + 2700 + 840 + 2600:,} coins"


def test_a_code_expires_waits_for_open_games_and_cannot_be_guessed_at(two):
    code = code_of(two, "old")
    assert "too old" in two.type("/wait 300", "/as new", f"!link {code}")
    code = code_of(two, "old")
    assert "Finish the games" in two.type("!wordle practice", "/as new", f"!link {code}")
    two.type(*["!link bcdfbcdfbcdf"] * 4)
    code = code_of(two, "old")
    assert "Too many wrong codes" in two.type("/as new", f"!link {code}")


def test_a_nick_that_anybody_could_take_is_not_linked(chat):
    nick, guest = User("nick:ann", "ann", logged_in=False), User("5f2c", "guest", logged_in=False)
    assert "Log in to services" in chat.submit(Message(nick, "link", None))
    code = code_of(chat, "old")
    assert "Log in to services" in chat.submit(Message(nick, f"link {code}", None))
    assert "wrong, used or too old" in chat.submit(Message(guest, f"link {code}", None))
    assert "Linked!" in chat.submit(Message(guest, f"link {code_of(chat, 'old')}", None))
    account = User("account:ann", "ann", inherits=nick.id)
    assert "Linked!" in chat.submit(Message(account, f"link {code_of(chat, 'old')}", None))
    assert "account:ann" not in chat.submit(Message(nick, "mydata", None))
