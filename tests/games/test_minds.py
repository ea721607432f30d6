"""The engine drops unread the lines that no match `minds`, so `hear` must never do anything about one."""

from random import Random

import pytest

from tests.kit import BOARD
from wordhall.api import Line, Message
from wordhall.engine.codec import encode
from wordhall.engine.turn import GameTurn
from wordhall.games import GAMES

WORDS = ("sight", "hits", "sit", "cot", "dot", "train", "cat", "scramble", "scrambel", "those", "stop", "up", "3", "é")
ANSWERS = ["lights sight hits sit", "cat cot dot dog", "give up", "what a very long train that was"]
MOMENTS = {
    "dealt": [],
    "in play": ["wordhall: aching", "/wait 15"],
    "answered": ["sight hits", "scramble", "/join #b", "cot dot"],
    "dozing": ["!set wordle idle 600", "!set worddle duration 600", "/wait 150"],
}


def some_lines(rng):
    for _ in range(150):
        words = rng.choices(WORDS, k=rng.choice([0, 1, 1, 1, 2, 2, 3, 6]))
        yield rng.choice([" ", " ", ", ", " > ", "->"]).join(words) + rng.choice(["", "!"])
    yield from (*WORDS, *ANSWERS)


def deal_every_kind(chat):
    chat.type("!botgle", "!botgle schedule on", "!wordshrink lights sit", "!wordle coop", "!wordle recap on")
    chat.type("!wordle remind on", "/join #b", "!wordtwist cat dog", "/join #c", "!worddle", "/as ann", "!wordle race")
    chat.type("/as you staff", "/join #hall")
    chat.rig("botgle", letters=BOARD)
    chat.scramble()
    chat.wordle("those")


def reacts(batch, row, line, user):
    """Whether the match claims the line or does anything else about it. Nothing is kept."""
    with batch.step(keep=False):
        live, mark, posts = batch.matches.open(row.place, row.slot), batch.tables.mark(), len(batch.posts)
        message = Message(user, line.text, live.room, addressed=line.addressed)
        claimed = live.match.hear(GameTurn(batch, live.room, message), line)
        return claimed or (encode(live.match), batch.tables.mark(), len(batch.posts)) != (row.state, mark, posts)


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_match_does_nothing_about_a_line_that_it_does_not_mind(open_chat, moment):
    chat = open_chat(games={"scramble": {"doze": 1}})
    deal_every_kind(chat)
    kinds = {kind.kind for game in GAMES for kind in game.matches}
    assert {row.kind for row in chat.rows()} == kinds - {"botgle.season"}
    chat.type(*MOMENTS[moment])
    lines = [
        Line.read(text, private=False, addressed=addressed)
        for text in some_lines(Random(moment))
        for addressed in (False, True)
    ]

    def overlooked(batch):
        found = []
        for row in batch.tables.matches_on("terminal"):
            match = batch.matches.open(row.place, row.slot).match
            unminded = [line for line in lines if not (match.minds(line) and match.could_be_move(line))]
            found += [(row.kind, line) for line in unminded if reacts(batch, row, line, chat.terminal.user)]
        return found

    assert chat.call(overlooked) == []
