"""Hidden words are starred in all that players and games supply, and in nothing that the bot itself must say."""

from dataclasses import replace

from wordhall.api import Bars, Button, Entry, Table, command, phrase, plain, text
from wordhall.games import GAMES


@command("show", "Shows every kind of block")
def show(turn):
    turn.say(
        Bars("zebra", (("a zebra", 1),)),
        Table("zebra", (Entry("zebra", "zebra", text("zebra")),)),
        Button("zebra", copy="zebra"),
        phrase("Try {command}.", command=turn.typed("define zebra")),
    )


def test_every_kind_of_block_is_starred(open_chat):
    chat = open_chat(offered=[replace(GAMES[0], commands=(show,)), *GAMES[1:]])
    chat.type("!block zebra", "!show")
    assert "zebra" not in repr(chat.posts[-1].view)
    assert plain(chat.posts[-1].view).count("****") == 7


def test_a_blocked_word_is_still_printed_in_the_bots_own_commands_and_sentences(chat):
    chat.type("!block wordle", "!block race", "!block join", "!block easy")
    assert "Wordle race: you started one. Say !wordle race to join." in chat.type("!wordle race")
    assert "*" not in chat.type("!help", "!help wordle", "!help worddle", "!worddle nonsense")
